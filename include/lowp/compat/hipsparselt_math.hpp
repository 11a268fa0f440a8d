// Replaces hipSPARSELt's hipsparselt_math.hpp and hipsparselt_fp8.hpp. docs/migrating.md lists the
// differences.
#pragma once

#undef HIPSPARSELT_CLIENT_ENABLE_FP8_OCP
#undef HIPSPARSELT_CLIENT_ENABLE_FP8_FNUZ

// The second macro says that a HIP compiler has HIP's headers, before they define the first.
#if defined(__HIP_PLATFORM_AMD__) || defined(__CLANG_HIP_RUNTIME_WRAPPER_H__)
#include <hip/hip_runtime.h>
#endif

// The originals bring in HIP's runtime and hipSPARSELt's API, and their users may count on that.
#if (defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_NVIDIA__)) && \
    __has_include(<hipsparselt/hipsparselt.h>)
#include <hip/hip_runtime.h>
#include <hipsparselt/hipsparselt.h>
#endif

#include <lowp/math.hpp>
#include <lowp/vendor.hpp>

#include <type_traits>

#if defined(__HIP_PLATFORM_AMD__)
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>
#if defined(__HIPCC__) && __has_include(<hip/hip_fp8.h>)
#include <hip/hip_fp8.h>
#endif
#ifdef HIP_FP8_TYPE_OCP
#define HIPSPARSELT_CLIENT_ENABLE_FP8_OCP
using hipsparselt_fp8_e4m3 = __hip_fp8_e4m3;
using hipsparselt_fp8_e5m2 = __hip_fp8_e5m2;
#endif
#ifdef HIP_FP8_TYPE_FNUZ
#define HIPSPARSELT_CLIENT_ENABLE_FP8_FNUZ
using hipsparselt_fp8_e4m3_fnuz = __hip_fp8_e4m3_fnuz;
using hipsparselt_fp8_e5m2_fnuz = __hip_fp8_e5m2_fnuz;
#endif
#define LOWP_HIP_BFLOAT16 hip_bfloat16

#elif defined(__HIP_PLATFORM_NVIDIA__) || defined(__CUDACC__)
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#define HIPSPARSELT_CLIENT_ENABLE_FP8_OCP
using hipsparselt_fp8_e4m3 = __nv_fp8_e4m3;
using hipsparselt_fp8_e5m2 = __nv_fp8_e5m2;
#ifndef hip_bfloat16
using hip_bfloat16 = __nv_bfloat16;
#endif
#define LOWP_HIP_BFLOAT16 __nv_bfloat16

#else  // With neither vendor's headers, lowp's own types stand in.
#define HIPSPARSELT_CLIENT_ENABLE_FP8_OCP
#define HIPSPARSELT_CLIENT_ENABLE_FP8_FNUZ
using hipsparselt_fp8_e4m3 = lowp::float8_e4m3fn;
using hipsparselt_fp8_e5m2 = lowp::float8_e5m2;
using hipsparselt_fp8_e4m3_fnuz = lowp::float8_e4m3fnuz;
using hipsparselt_fp8_e5m2_fnuz = lowp::float8_e5m2fnuz;
#define LOWP_HIP_BFLOAT16 lowp::bfloat16
#endif

LOWP_HOST_DEVICE inline LOWP_HIP_BFLOAT16 float_to_bfloat16_truncate(float value) {
  return lowp::to_vendor<LOWP_HIP_BFLOAT16>(lowp::truncate_to_bfloat16(value));
}
#undef LOWP_HIP_BFLOAT16

namespace lowp::detail {

template <class T, class = void>
inline constexpr bool holds_code = false;
template <class T>
inline constexpr bool holds_code<T, std::void_t<decltype(FormatOf<T>::value)>> = std::is_class_v<T>;

}  // namespace lowp::detail

// Host only, like the original, so that T may be a type such as std::complex.
template <class T>
T negate(T value) {
  if constexpr (lowp::detail::holds_code<T>) {
    return lowp::to_vendor<T>(-lowp::from_vendor(value));
  } else {
    return static_cast<T>(-value);
  }
}
