// lowp against the converters in CUDA's headers, which run on the host and round float64 once.
#include <support/arrays.hpp>

#include <catch2/catch_test_macros.hpp>

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>

#include <array>
#include <cmath>
#include <functional>

using namespace lowp_test;

namespace {

// CUDA has its own NaN bytes, so two NaNs count as equal.
void check_agrees(lowp_format from, lowp_format to, const Mode& mode, const Codes& inputs,
                  const std::function<Code(Code)>& cuda) {
  INFO(describe(from, to, mode));
  const lowp_options options = options_of(mode);
  Bytes output(byte_count(to, inputs.size()), filler);
  REQUIRE(lowp_convert(pack(from, inputs).data(), from, output.data(), to, inputs.size(),
                       &options) == LOWP_SUCCESS);
  Codes expected = unpack(to, output.data(), inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Code theirs = cuda(inputs[i]);
    if (!std::isnan(value_of(to, theirs)) || !std::isnan(value_of(to, expected[i]))) {
      expected[i] = theirs;
    }
  }
  const std::string fault = difference(to, pack(to, expected), output.data(), inputs);
  INFO(fault);
  CHECK(fault.empty());
}

Codes inputs_for(lowp_format from, lowp_format to) {
  Codes codes = boundary_codes(from, to);
  const Codes more = random_codes(from, to, 100'000);
  codes.insert(codes.end(), more.begin(), more.end());
  return codes;
}

template <class Value, class Encode>
void check_encoder(lowp_format from, lowp_format to, const Mode& mode, const Encode& encode) {
  check_agrees(from, to, mode, inputs_for(from, to),
               [&](Code code) -> Code { return encode(static_cast<Value>(value_of(from, code))); });
}

void check_decoder(lowp_format from, lowp_format to, const std::function<Code(Code)>& decode) {
  check_agrees(from, to, {}, boundary_codes(from, to), decode);
}

Code code(__half value) { return __half_as_ushort(value); }
Code code(__nv_bfloat16 value) { return __bfloat16_as_ushort(value); }

}  // namespace

TEST_CASE("CUDA's float16 and bfloat16") {
  check_encoder<double>(f64, f16, {}, [](double x) { return code(__double2half(x)); });
  check_encoder<double>(f64, bf16, {}, [](double x) { return code(__double2bfloat16(x)); });
  struct Encoders {
    lowp_rounding rounding;
    __half (*to_float16)(float);
    __nv_bfloat16 (*to_bfloat16)(float);
  };
  for (const Encoders& cuda :
       {Encoders{LOWP_ROUND_NEAREST_EVEN, __float2half_rn, __float2bfloat16_rn},
        Encoders{LOWP_ROUND_TOWARD_ZERO, __float2half_rz, __float2bfloat16_rz},
        Encoders{LOWP_ROUND_UP, __float2half_ru, __float2bfloat16_ru},
        Encoders{LOWP_ROUND_DOWN, __float2half_rd, __float2bfloat16_rd}}) {
    const Mode mode{cuda.rounding};
    check_encoder<float>(f32, f16, mode, [&](float x) { return code(cuda.to_float16(x)); });
    check_encoder<float>(f32, bf16, mode, [&](float x) { return code(cuda.to_bfloat16(x)); });
  }
  check_decoder(f16, f32, [](Code x) { return code_of(__half2float(__ushort_as_half(x)), f32); });
}

TEST_CASE("CUDA's FP8") {
  for (const __nv_fp8_interpretation_t kind : {__NV_E4M3, __NV_E5M2}) {
    const lowp_format to = kind == __NV_E4M3 ? LOWP_FORMAT_FLOAT8_E4M3FN : LOWP_FORMAT_FLOAT8_E5M2;
    for (const __nv_saturation_t saturation : {__NV_SATFINITE, __NV_NOSAT}) {
      const Mode mode{LOWP_ROUND_NEAREST_EVEN,
                      saturation == __NV_NOSAT ? LOWP_OVERFLOW_NONFINITE : LOWP_OVERFLOW_SATURATE};
      check_encoder<double>(f64, to, mode,
                            [&](double x) { return __nv_cvt_double_to_fp8(x, saturation, kind); });
      for (const lowp_format from : {f32, f16, bf16}) {
        check_encoder<float>(from, to, mode,
                             [&](float x) { return __nv_cvt_float_to_fp8(x, saturation, kind); });
      }
    }
    check_decoder(to, f16, [&](Code x) { return __nv_cvt_fp8_to_halfraw(x, kind).x; });
  }
}

TEST_CASE("CUDA's FP6 and FP4") {
  constexpr lowp_format e2m1 = LOWP_FORMAT_FLOAT4_E2M1FN;
  for (const cudaRoundMode rounding : {cudaRoundNearest, cudaRoundZero}) {
    const Mode mode{rounding == cudaRoundZero ? LOWP_ROUND_TOWARD_ZERO : LOWP_ROUND_NEAREST_EVEN};
    for (const lowp_format from : {f64, f32, f16, bf16}) {
      check_encoder<double>(from, LOWP_FORMAT_FLOAT6_E2M3FN, mode, [&](double x) {
        return __nv_cvt_double_to_fp6(x, __NV_E2M3, rounding);
      });
      check_encoder<double>(from, LOWP_FORMAT_FLOAT6_E3M2FN, mode, [&](double x) {
        return __nv_cvt_double_to_fp6(x, __NV_E3M2, rounding);
      });
      check_encoder<double>(from, e2m1, mode, [&](double x) {
        return __nv_cvt_double_to_fp4(x, __NV_E2M1, rounding);
      });
    }
  }
  check_decoder(LOWP_FORMAT_FLOAT6_E2M3FN, f16,
                [](Code x) { return __nv_cvt_fp6_to_halfraw(x & 0x3F, __NV_E2M3).x; });
  check_decoder(LOWP_FORMAT_FLOAT6_E3M2FN, f16,
                [](Code x) { return __nv_cvt_fp6_to_halfraw(x & 0x3F, __NV_E3M2).x; });
  check_decoder(e2m1, f16, [](Code x) { return __nv_cvt_fp4_to_halfraw(x & 0xF, __NV_E2M1).x; });
}

TEST_CASE("CUDA's E8M0, but for negative inputs, whose sign it ignores") {
  Codes inputs = inputs_for(f32, e8m0);
  for (Code& input : inputs) input = absolute_code(input, f32);
  for (const cudaRoundMode rounding : {cudaRoundPosInf, cudaRoundZero}) {
    const Mode mode{rounding == cudaRoundZero ? LOWP_ROUND_TOWARD_ZERO : LOWP_ROUND_UP};
    check_agrees(f32, e8m0, mode, inputs, [&](Code x) {
      return __nv_cvt_float_to_e8m0(static_cast<float>(value_of(f32, x)), __NV_SATFINITE, rounding);
    });
  }
  check_decoder(e8m0, bf16, [](Code x) { return __nv_cvt_e8m0_to_bf16raw(x).x; });
  CHECK(__nv_cvt_float_to_e8m0(-1, __NV_SATFINITE, cudaRoundZero) == 0x7F);
}
