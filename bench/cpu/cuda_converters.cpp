// CUDA's host converters, inlined into a loop as a user of its headers would write it.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>
#include <cuda_runtime_api.h>

#include <type_traits>

#include "timing.hpp"

namespace lowp::bench {
namespace {

using Converter = void (*)(const Job&);
using PackedFp4 = __nv_fp4x2_e2m1;

template <class From, class To>
[[gnu::flatten]] void convert(const Job& job) {
  const auto* __restrict src = static_cast<const From*>(job.src);
  auto* __restrict dst = static_cast<To*>(job.dst);
  const size_t count = job.count;
  if constexpr (std::is_same_v<To, PackedFp4>) {
    for (size_t i = 0; i < count / 2; ++i) {
      dst[i] = To(float2{static_cast<float>(src[2 * i]), static_cast<float>(src[2 * i + 1])});
    }
  } else if constexpr (std::is_same_v<From, PackedFp4>) {
    for (size_t i = 0; i < count / 2; ++i) {
      const auto halves = static_cast<__half2>(src[i]);
      dst[2 * i] = static_cast<To>(halves.x);
      dst[2 * i + 1] = static_cast<To>(halves.y);
    }
  } else if constexpr (std::is_same_v<From, __nv_bfloat16> && std::is_same_v<To, __half>) {
    for (size_t i = 0; i < count; ++i) dst[i] = To(static_cast<float>(src[i]));
  } else if constexpr (std::is_same_v<To, double>) {
    for (size_t i = 0; i < count; ++i) dst[i] = static_cast<float>(src[i]);
  } else {
    for (size_t i = 0; i < count; ++i) dst[i] = static_cast<To>(src[i]);
  }
}

template <class Main, class Other>
Converter in_direction(bool from_main) {
  return from_main ? convert<Main, Other> : convert<Other, Main>;
}

template <class Main>
Converter converter_with(lowp_format other, bool from_main) {
  switch (other) {
    case LOWP_FORMAT_FLOAT16: return in_direction<Main, __half>(from_main);
    case LOWP_FORMAT_BFLOAT16: return in_direction<Main, __nv_bfloat16>(from_main);
    case LOWP_FORMAT_FLOAT8_E4M3FN: return in_direction<Main, __nv_fp8_e4m3>(from_main);
    case LOWP_FORMAT_FLOAT8_E5M2: return in_direction<Main, __nv_fp8_e5m2>(from_main);
    case LOWP_FORMAT_FLOAT8_E8M0FNU: return in_direction<Main, __nv_fp8_e8m0>(from_main);
    case LOWP_FORMAT_FLOAT6_E2M3FN: return in_direction<Main, __nv_fp6_e2m3>(from_main);
    case LOWP_FORMAT_FLOAT6_E3M2FN: return in_direction<Main, __nv_fp6_e3m2>(from_main);
    case LOWP_FORMAT_FLOAT4_E2M1FN: return in_direction<Main, __nv_fp4_e2m1>(from_main);
    case LOWP_FORMAT_FLOAT4_E2M1FN_PACKED: return in_direction<Main, PackedFp4>(from_main);
    default: return nullptr;
  }
}

// lowp numbers the wider formats first.
Converter find_converter(lowp_format from, lowp_format to) {
  const lowp_format narrower = std::max(from, to);
  const bool narrowing = from < to;
  switch (std::min(from, to)) {
    case LOWP_FORMAT_FLOAT64:
      if (narrower == LOWP_FORMAT_FLOAT16) return in_direction<double, __half>(narrowing);
      if (narrower == LOWP_FORMAT_BFLOAT16) return in_direction<double, __nv_bfloat16>(narrowing);
      return nullptr;
    case LOWP_FORMAT_FLOAT32: return converter_with<float>(narrower, narrowing);
    case LOWP_FORMAT_FLOAT16: return converter_with<__half>(narrower, narrowing);
    case LOWP_FORMAT_BFLOAT16: return converter_with<__nv_bfloat16>(narrower, narrowing);
    default: return nullptr;
  }
}

}  // namespace

extern "C" int cuda_headers_version() { return CUDART_VERSION; }

extern "C" bool cuda_converts(lowp_format from, lowp_format to) {
  return find_converter(from, to) != nullptr;
}

extern "C" double time_cuda(Job job, Repeats repeats) {
  return best_time(repeats,
                   [&job, converter = find_converter(job.from, job.to)] { converter(job); });
}

}  // namespace lowp::bench
