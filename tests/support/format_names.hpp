// Short names for the formats that the tests use most.
#pragma once

#include <lowp/lowp.h>

namespace lowp_test {

inline constexpr lowp_format f64 = LOWP_FORMAT_FLOAT64;
inline constexpr lowp_format f32 = LOWP_FORMAT_FLOAT32;
inline constexpr lowp_format f16 = LOWP_FORMAT_FLOAT16;
inline constexpr lowp_format bf16 = LOWP_FORMAT_BFLOAT16;
inline constexpr lowp_format e4m3 = LOWP_FORMAT_FLOAT8_E4M3FN;
inline constexpr lowp_format e8m0 = LOWP_FORMAT_FLOAT8_E8M0FNU;
inline constexpr lowp_format packed6 = LOWP_FORMAT_FLOAT6_E2M3FN_PACKED;
inline constexpr lowp_format packed4 = LOWP_FORMAT_FLOAT4_E2M1FN_PACKED;

}  // namespace lowp_test
