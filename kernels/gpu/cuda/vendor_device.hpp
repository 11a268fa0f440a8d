// What device code needs from NVIDIA: thread indices, and the conversion instructions.
#pragma once

#include <lowp/detail/format.hpp>

#include <cstdint>

#include "vendor_host.hpp"

#define LOWP_DEVICE __device__ __forceinline__
#define LOWP_KERNEL(threads) __global__ __launch_bounds__(threads)
#define LOWP_KERNEL_ARGUMENT const __grid_constant__
#define LOWP_SHARED __shared__

namespace lowp::gpu::vendor {

LOWP_DEVICE unsigned thread_index() { return threadIdx.x; }
LOWP_DEVICE unsigned block_index() { return blockIdx.x; }
LOWP_DEVICE void block_barrier() { __syncthreads(); }

// The value of the thread whose index differs by `lane_mask`, below 32. All 32 must call it.
LOWP_DEVICE std::uint32_t shuffle_xor(std::uint32_t value, unsigned lane_mask) {
  return __shfl_xor_sync(0xFFFFFFFF, value, static_cast<int>(lane_mask));
}

LOWP_DEVICE void atomic_max(std::uint32_t* place, std::uint32_t value) { atomicMax(place, value); }
LOWP_DEVICE void atomic_max(std::uint64_t* place, std::uint64_t value) {
  atomicMax(reinterpret_cast<unsigned long long*>(place), value);
}
LOWP_DEVICE void atomic_add(std::uint64_t* place, std::uint64_t value) {
  atomicAdd(reinterpret_cast<unsigned long long*>(place), value);
}

// Each nibble of `Selector` picks one of the eight bytes of a and b.
template <unsigned Selector>
LOWP_DEVICE std::uint32_t permute_bytes(std::uint32_t a, std::uint32_t b) {
  return __byte_perm(a, b, Selector);
}

LOWP_DEVICE float multiply(float a, float b) { return __fmul_rn(a, b); }

// A NaN stays a NaN, but may lose its sign and payload.
LOWP_DEVICE float float16_to_float(std::uint16_t code) {
  float value;
  asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(code));
  return value;
}

LOWP_CONSTEXPR bool has_native(const detail::Format& to) {
#if defined(__CUDA_ARCH_FAMILY_SPECIFIC__) && __CUDA_ARCH__ >= 1000
  if (!to.has_nan()) return true;
#endif
#if __CUDA_ARCH__ >= 890
  if (to.bits() == 8 && to.has_negative_zero()) return true;
#endif
#if __CUDA_ARCH__ >= 800
  if (to.bits() == 16) return true;
#endif
  return same_codes(to, detail::format_of(LOWP_FORMAT_FLOAT16));
}

// Two nearest-even codes, in 16-bit lanes without saturation or in 8-bit lanes with it. NaN gives
// any NaN in 16 bits, and otherwise lowp's code for a positive one. PTX names the high lane first.
template <lowp_format To>
LOWP_DEVICE std::uint32_t native_pair(float low, float high) {
  [[maybe_unused]] std::uint32_t halves = 0;
  [[maybe_unused]] std::uint16_t bytes = 0;
  // NOLINTBEGIN(bugprone-branch-clone): the check does not read the instructions.
  if constexpr (To == LOWP_FORMAT_FLOAT16) {
#if __CUDA_ARCH__ >= 800
    asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(halves) : "f"(high), "f"(low));
#else
    asm("{ .reg .f16 h, l; cvt.rn.f16.f32 h, %1; cvt.rn.f16.f32 l, %2; mov.b32 %0, {l, h}; }"
        : "=r"(halves)
        : "f"(high), "f"(low));
#endif
  } else if constexpr (To == LOWP_FORMAT_BFLOAT16) {
    asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(halves) : "f"(high), "f"(low));
  } else if constexpr (To == LOWP_FORMAT_FLOAT8_E4M3FN) {
    asm("cvt.rn.satfinite.e4m3x2.f32 %0, %1, %2;" : "=h"(bytes) : "f"(high), "f"(low));
  } else if constexpr (To == LOWP_FORMAT_FLOAT8_E5M2) {
    asm("cvt.rn.satfinite.e5m2x2.f32 %0, %1, %2;" : "=h"(bytes) : "f"(high), "f"(low));
  } else if constexpr (To == LOWP_FORMAT_FLOAT6_E2M3FN) {
    asm("cvt.rn.satfinite.e2m3x2.f32 %0, %1, %2;" : "=h"(bytes) : "f"(high), "f"(low));
  } else if constexpr (To == LOWP_FORMAT_FLOAT6_E3M2FN) {
    asm("cvt.rn.satfinite.e3m2x2.f32 %0, %1, %2;" : "=h"(bytes) : "f"(high), "f"(low));
  } else {
    static_assert(To == LOWP_FORMAT_FLOAT4_E2M1FN);
    asm("{ .reg .b8 nibbles; cvt.rn.satfinite.e2m1x2.f32 nibbles, %1, %2; cvt.u16.u8 %0, nibbles; }"
        : "=h"(bytes)
        : "f"(high), "f"(low));
    return (bytes | bytes << 4) & 0x0F0F;
  }
  // NOLINTEND(bugprone-branch-clone)
  return halves | bytes;
}

template <class Arguments>
Error launch(void (*kernel)(Arguments), unsigned blocks, unsigned threads, Arguments arguments,
             StreamHandle stream) {
  void* pointers[] = {&arguments};
  return cudaLaunchKernel(kernel, dim3(blocks), dim3(threads), pointers, 0, stream);
}

}  // namespace lowp::gpu::vendor
