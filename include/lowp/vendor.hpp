// Bit-exact interchange with CUDA's and HIP's types. They are only declared here, so this header
// works with any toolkit version: include the vendor's header for each type that you use.
#pragma once

#include <lowp/types.hpp>

#if defined(__HIP_PLATFORM_AMD__) || (defined(__HIP__) && !defined(__HIP_PLATFORM_NVIDIA__))
#define LOWP_VENDOR_AMD 1
#else
#define LOWP_VENDOR_AMD 0
#endif

// Whether the platform's FP8 is FNUZ. A HIP compiler's host pass does not know the GPU, so a
// gfx942 program that shares the aliases below between host and device must define this as 1.
#ifndef LOWP_NATIVE_FP8_FNUZ
#if defined(__gfx940__) || defined(__gfx941__) || defined(__gfx942__)
#define LOWP_NATIVE_FP8_FNUZ 1
#else
#define LOWP_NATIVE_FP8_FNUZ 0
#endif
#endif

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses)
#define LOWP_VENDOR_TYPE(name, T) \
  struct name;                    \
  template <>                     \
  struct lowp::FormatOf<name> : lowp::FormatIs<LOWP_FORMAT_##T> {};

LOWP_VENDOR_TYPE(__half, FLOAT16)
#if LOWP_VENDOR_AMD
LOWP_VENDOR_TYPE(__hip_bfloat16, BFLOAT16)
LOWP_VENDOR_TYPE(__hip_fp8_e4m3, FLOAT8_E4M3FN)
LOWP_VENDOR_TYPE(__hip_fp8_e5m2, FLOAT8_E5M2)
LOWP_VENDOR_TYPE(__hip_fp8_e4m3_fnuz, FLOAT8_E4M3FNUZ)
LOWP_VENDOR_TYPE(__hip_fp8_e5m2_fnuz, FLOAT8_E5M2FNUZ)
#ifdef __HIPCC__
LOWP_VENDOR_TYPE(hip_bfloat16, BFLOAT16)
#else
// Under a host compiler this one is an unnamed struct, which cannot be declared.
#include <hip/hip_bfloat16.h>
template <>
struct lowp::FormatOf<hip_bfloat16> : lowp::FormatIs<LOWP_FORMAT_BFLOAT16> {};
#endif
#else
LOWP_VENDOR_TYPE(__nv_bfloat16, BFLOAT16)
LOWP_VENDOR_TYPE(__nv_fp8_e4m3, FLOAT8_E4M3FN)
LOWP_VENDOR_TYPE(__nv_fp8_e5m2, FLOAT8_E5M2)
LOWP_VENDOR_TYPE(__nv_fp8_e8m0, FLOAT8_E8M0FNU)
LOWP_VENDOR_TYPE(__nv_fp6_e2m3, FLOAT6_E2M3FN)
LOWP_VENDOR_TYPE(__nv_fp6_e3m2, FLOAT6_E3M2FN)
LOWP_VENDOR_TYPE(__nv_fp4_e2m1, FLOAT4_E2M1FN)
#endif
#undef LOWP_VENDOR_TYPE
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

namespace lowp {

template <class Vendor>
LOWP_CONSTEXPR Float<format_of<Vendor>> from_vendor(const Vendor& value) {
  return detail::bit_cast<Float<format_of<Vendor>>>(value);
}

template <class Vendor>
LOWP_CONSTEXPR Vendor to_vendor(Float<format_of<Vendor>> value) {
  return detail::bit_cast<Vendor>(value);
}

#if LOWP_NATIVE_FP8_FNUZ
using native_float8_e4m3 = float8_e4m3fnuz;
using native_float8_e5m2 = float8_e5m2fnuz;
#else
using native_float8_e4m3 = float8_e4m3fn;
using native_float8_e5m2 = float8_e5m2;
#endif

}  // namespace lowp
