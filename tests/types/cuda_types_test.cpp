// Interchange with CUDA's types on the host, whose own conversions say what each code means.
#include <cuda.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier)
#define __HIP_PLATFORM_NVIDIA__
#include <lowp/compat/onnxruntime_float8.h>
#include <lowp/compat/hipsparselt_math.hpp>
#include <lowp/vendor.hpp>

#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <catch2/catch_test_macros.hpp>

#include <array>
#include <cmath>

namespace {

static_assert(std::is_same_v<lowp::native_float8_e4m3, lowp::float8_e4m3fn>);
static_assert(std::is_same_v<lowp::native_float8_e5m2, lowp::float8_e5m2>);
static_assert(std::is_same_v<hipsparselt_fp8_e4m3, __nv_fp8_e4m3>);
static_assert(std::is_same_v<hipsparselt_fp8_e5m2, __nv_fp8_e5m2>);
static_assert(std::is_convertible_v<__nv_fp8_e5m2, onnxruntime::Float8E5M2>);
#if !defined(HIPSPARSELT_CLIENT_ENABLE_FP8_OCP) || defined(HIPSPARSELT_CLIENT_ENABLE_FP8_FNUZ)
#error "NVIDIA's platform has OCP FP8 alone"
#endif

template <class Vendor, class T>
bool every_code_keeps_its_value() {
  bool right = true;
  for (unsigned code = 0; code <= T::from_bits(0xFFFF).data; ++code) {
    const T ours = T::from_bits(code);
    const auto theirs = lowp::to_vendor<Vendor>(ours);
    const auto value = static_cast<float>(theirs);
    right &= isnan(ours) ? std::isnan(value) : value == static_cast<float>(ours);
    right &= lowp::from_vendor(theirs).data == code;
    right &= lowp::from_vendor(negate(theirs)).data == (-ours).data;
  }
  return right;
}

template <class Vendor, class T>
bool onnxruntime_keeps_every_code() {
  bool right = true;
  for (int code = 0; code < 256; ++code) {
    const auto theirs = static_cast<Vendor>(T(static_cast<unsigned char>(code), T::FromBits()));
    right &= theirs.__x == code && T(theirs).val == code;
  }
  return right;
}

}  // namespace

TEST_CASE("CUDA's types hold the same codes") {
  CHECK(every_code_keeps_its_value<__half, lowp::float16>());
  CHECK(every_code_keeps_its_value<__nv_bfloat16, lowp::bfloat16>());
  CHECK(every_code_keeps_its_value<__nv_fp8_e4m3, lowp::float8_e4m3fn>());
  CHECK(every_code_keeps_its_value<__nv_fp8_e5m2, lowp::float8_e5m2>());
  CHECK(every_code_keeps_its_value<__nv_fp8_e8m0, lowp::float8_e8m0fnu>());
  CHECK(every_code_keeps_its_value<__nv_fp6_e2m3, lowp::float6_e2m3fn>());
  CHECK(every_code_keeps_its_value<__nv_fp6_e3m2, lowp::float6_e3m2fn>());
  CHECK(every_code_keeps_its_value<__nv_fp4_e2m1, lowp::float4_e2m1fn>());
  CHECK(onnxruntime_keeps_every_code<__nv_fp8_e4m3, onnxruntime::Float8E4M3FN>());
  CHECK(onnxruntime_keeps_every_code<__nv_fp8_e5m2, onnxruntime::Float8E5M2>());
}

TEST_CASE("lowp::convert takes arrays of CUDA's types") {
  const std::array<__half, 2> halves = {__half(1.5F), __half(-1000.0F)};
  std::array<__nv_fp8_e4m3, 2> codes{};
  lowp::convert(halves, codes);
  CHECK(static_cast<float>(codes[0]) == 1.5F);
  CHECK(static_cast<float>(codes[1]) == -448.0F);
}

TEST_CASE("truncation to CUDA's bfloat16 goes toward zero") {
  const hip_bfloat16 truncated = float_to_bfloat16_truncate(std::nextafter(-1.0F, -2.0F));
  CHECK(static_cast<float>(truncated) == -1.0F);
}
