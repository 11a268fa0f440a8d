// What device code needs from AMD: thread indices, and the conversion instructions. It uses
// compiler builtins alone, so it needs neither HIP's device headers nor its device libraries.
#pragma once

#include <lowp/detail/format.hpp>

#include <cstdint>

#include "vendor_host.hpp"

#define LOWP_DEVICE __attribute__((device, always_inline)) inline
#define LOWP_KERNEL(threads) __attribute__((global, amdgpu_flat_work_group_size(1, threads)))
#define LOWP_KERNEL_ARGUMENT const
#define LOWP_SHARED __attribute__((shared))

namespace lowp::gpu::vendor {

LOWP_DEVICE unsigned thread_index() { return __builtin_amdgcn_workitem_id_x(); }
LOWP_DEVICE unsigned block_index() { return __builtin_amdgcn_workgroup_id_x(); }

// The barrier instruction alone orders no memory.
LOWP_DEVICE void block_barrier() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

// The value of the thread whose index differs by `lane_mask`, below 32. All 32 must call it. The
// instruction takes the index modulo the wave's size, so this serves wave32 and wave64 alike.
LOWP_DEVICE std::uint32_t shuffle_xor(std::uint32_t value, unsigned lane_mask) {
  return __builtin_amdgcn_ds_bpermute(static_cast<int>((thread_index() ^ lane_mask) * 4),
                                      static_cast<int>(value));
}

// Managed memory may lie across PCIe, which has compare-and-swap but no maximum.
template <class Word>
LOWP_DEVICE void atomic_max(Word* place, Word value) {
  Word seen = __hip_atomic_load(place, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  while (seen < value &&
         !__hip_atomic_compare_exchange_weak(place, &seen, value, __ATOMIC_RELAXED,
                                             __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)) {
  }
}
LOWP_DEVICE void atomic_add(std::uint64_t* place, std::uint64_t value) {
  __hip_atomic_fetch_add(place, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

// Each nibble of `Selector` picks one of the eight bytes of a and b.
template <unsigned Selector>
LOWP_DEVICE std::uint32_t permute_bytes(std::uint32_t a, std::uint32_t b) {
  constexpr unsigned one_to_a_byte = (Selector & 0xF) | (Selector & 0xF0) << 4 |
                                     (Selector & 0xF00) << 8 | (Selector & 0xF000) << 12;
  return __builtin_amdgcn_perm(b, a, one_to_a_byte);
}

// LLVM may fold a bare product into a float16 cast as an FMA with +0, which loses the sign of -0.
LOWP_DEVICE float multiply(float a, float b) {
  float product = a * b;
#if defined(__HIP_DEVICE_COMPILE__)
  asm("" : "+v"(product));
#endif
  return product;
}

// A NaN stays a NaN, but may lose its sign and payload.
LOWP_DEVICE float float16_to_float(std::uint16_t code) {
  return __builtin_bit_cast(_Float16, code);
}

LOWP_CONSTEXPR bool has_native(const detail::Format& to) {
#if defined(__gfx942__)
  if (to.specials == detail::Specials::fnuz) return true;
#elif defined(__gfx950__) || defined(__gfx1200__) || defined(__gfx1201__)
  if (to.bits() == 8 && to.has_negative_zero()) return true;
#endif
#if defined(__gfx950__)
  if (to.bits() == 16 || to.bits() == 4) return true;
#endif
  return same_codes(to, detail::format_of(LOWP_FORMAT_FLOAT16));
}

template <class Half>
LOWP_DEVICE std::uint32_t cast_pair(float low, float high) {
  using Floats = float __attribute__((ext_vector_type(2)));
  using Halves = Half __attribute__((ext_vector_type(2)));
  return __builtin_bit_cast(std::uint32_t, __builtin_convertvector(Floats{low, high}, Halves));
}

// Two nearest-even codes, in 16-bit lanes without saturation or in 8-bit lanes with it. NaN gives
// any NaN in 16 bits, and otherwise lowp's code for a positive one.
template <lowp_format To>
LOWP_DEVICE std::uint32_t native_pair(float low, float high) {
  constexpr detail::Format to = detail::format_of(To);
  if constexpr (To == LOWP_FORMAT_FLOAT16) {
    return cast_pair<_Float16>(low, high);
  } else if constexpr (To == LOWP_FORMAT_BFLOAT16) {
    return cast_pair<__bf16>(low, high);
  } else {
    // Whether the instructions saturate depends on a mode register, so they get clamped values.
    constexpr auto max = __builtin_bit_cast(
        float, static_cast<std::uint32_t>((to.max_code() << (23 - to.mantissa_bits)) +
                                          (std::uint64_t{127 - to.bias} << 23)));
    const float a = __builtin_amdgcn_fmed3f(low, max, -max);
    const float b = __builtin_amdgcn_fmed3f(high, max, -max);
    std::uint32_t codes = 0;
    if constexpr (to.bits() == 4) {
#if defined(__gfx950__)
      codes = __builtin_amdgcn_cvt_scalef32_pk_fp4_f32(0, a, b, 1.0F, 0);
      codes = (codes & 0xF) | (codes & 0xF0) << 4;
#endif
    } else if constexpr (to.exponent_bits == 4) {
      codes = __builtin_amdgcn_cvt_pk_fp8_f32(a, b, 0, false);
    } else {
      codes = __builtin_amdgcn_cvt_pk_bf8_f32(a, b, 0, false);
    }
    constexpr auto nan = static_cast<std::uint32_t>(to.nan_code());
    return (__builtin_isnan(low) ? nan : codes & 0xFF) |
           (__builtin_isnan(high) ? nan << 8 : codes & 0xFF00);
  }
}

template <class Arguments>
Error launch(void (*kernel)(Arguments), unsigned blocks, unsigned threads, Arguments arguments,
             StreamHandle stream) {
  void* pointers[] = {&arguments};
  return hipLaunchKernel(reinterpret_cast<const void*>(kernel), dim3(blocks), dim3(threads),
                         pointers, 0, stream);
}

}  // namespace lowp::gpu::vendor
