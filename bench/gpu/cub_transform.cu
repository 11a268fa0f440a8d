// The peer that a CUDA programmer would write: a CUB transform over NVIDIA's own converters.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>
#include <lowp/lowp.h>

#include <cub/device/device_transform.cuh>

#include <type_traits>

namespace {

template <class To>
struct Cast {
  template <class From>
  __device__ To operator()(const From& value) const {
    if constexpr (std::is_constructible_v<To, From>) {
      return static_cast<To>(value);
    } else if constexpr (std::is_constructible_v<float2, From> && !std::is_same_v<From, float2>) {
      return static_cast<To>(static_cast<float2>(value));
    } else {
      return static_cast<To>(static_cast<float>(value));
    }
  }
};

template <>
struct Cast<__nv_bfloat162> {
  __device__ __nv_bfloat162 operator()(__nv_fp4x2_e2m1 pair) const {
    return __float22bfloat162_rn(static_cast<float2>(pair));
  }
};

struct Call {
  const void* src;
  lowp_format from;
  void* dst;
  lowp_format to;
  std::size_t count;
};

template <class From, class To>
bool transform(const Call& call, lowp_format from, lowp_format to, std::size_t per_item) {
  return call.from == from && call.to == to &&
         cub::DeviceTransform::Transform(static_cast<const From*>(call.src),
                                         static_cast<To*>(call.dst), call.count / per_item,
                                         Cast<To>()) == cudaSuccess;
}

template <class A, class B>
bool either_way(const Call& call, lowp_format a, lowp_format b, std::size_t per_item = 1) {
  return transform<A, B>(call, a, b, per_item) || transform<B, A>(call, b, a, per_item);
}

template <class Wide, class WidePair>
bool with_side(const Call& call, lowp_format wide) {
  return either_way<Wide, double>(call, wide, LOWP_FORMAT_FLOAT64) ||
         either_way<Wide, __nv_fp8_e4m3>(call, wide, LOWP_FORMAT_FLOAT8_E4M3FN) ||
         either_way<Wide, __nv_fp8_e5m2>(call, wide, LOWP_FORMAT_FLOAT8_E5M2) ||
         either_way<Wide, __nv_fp8_e8m0>(call, wide, LOWP_FORMAT_FLOAT8_E8M0FNU) ||
         either_way<Wide, __nv_fp6_e2m3>(call, wide, LOWP_FORMAT_FLOAT6_E2M3FN) ||
         either_way<Wide, __nv_fp6_e3m2>(call, wide, LOWP_FORMAT_FLOAT6_E3M2FN) ||
         either_way<Wide, __nv_fp4_e2m1>(call, wide, LOWP_FORMAT_FLOAT4_E2M1FN) ||
         either_way<WidePair, __nv_fp4x2_e2m1>(call, wide, LOWP_FORMAT_FLOAT4_E2M1FN_PACKED, 2);
}

}  // namespace

// Enqueues on the default stream. False if NVIDIA has no converter for the pair.
extern "C" bool cub_convert(const void* src, lowp_format from, void* dst, lowp_format to,
                            std::size_t count) {
  const Call call{src, from, dst, to, count};
  return with_side<float, float2>(call, LOWP_FORMAT_FLOAT32) ||
         with_side<__half, __half2>(call, LOWP_FORMAT_FLOAT16) ||
         with_side<__nv_bfloat16, __nv_bfloat162>(call, LOWP_FORMAT_BFLOAT16) ||
         either_way<float, __half>(call, LOWP_FORMAT_FLOAT32, LOWP_FORMAT_FLOAT16) ||
         either_way<float, __nv_bfloat16>(call, LOWP_FORMAT_FLOAT32, LOWP_FORMAT_BFLOAT16) ||
         either_way<__half, __nv_bfloat16>(call, LOWP_FORMAT_FLOAT16, LOWP_FORMAT_BFLOAT16);
}
