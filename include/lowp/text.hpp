// Literals and streams. Decimal text is read as a long double and then rounded once.
#pragma once

#include <lowp/types.hpp>

#include <istream>
#include <ostream>

namespace lowp {

inline namespace literals {

// nvcc warns that device code treats long double as double.
#ifdef __NVCC__
#pragma nv_diagnostic push
#pragma nv_diag_suppress 20208
#endif

// Both 2_f16 and 2.0_f16 are the number two.
#define LOWP_DEFINE_LITERALS(type, suffix)                                           \
  LOWP_CONSTEXPR type operator""_##suffix(long double value) { return type(value); } \
  LOWP_CONSTEXPR type operator""_##suffix(unsigned long long value) { return type(value); }
LOWP_DEFINE_LITERALS(float16, f16)
LOWP_DEFINE_LITERALS(bfloat16, bf16)
LOWP_DEFINE_LITERALS(float8_e4m3fn, e4m3fn)
LOWP_DEFINE_LITERALS(float8_e4m3fnuz, e4m3fnuz)
LOWP_DEFINE_LITERALS(float8_e5m2, e5m2)
LOWP_DEFINE_LITERALS(float8_e5m2fnuz, e5m2fnuz)
LOWP_DEFINE_LITERALS(float8_e8m0fnu, e8m0fnu)
LOWP_DEFINE_LITERALS(float6_e2m3fn, e2m3fn)
LOWP_DEFINE_LITERALS(float6_e3m2fn, e3m2fn)
LOWP_DEFINE_LITERALS(float4_e2m1fn, e2m1fn)
#undef LOWP_DEFINE_LITERALS

#ifdef __NVCC__
#pragma nv_diagnostic pop
#endif

}  // namespace literals

template <class Char, class Traits, lowp_format Format>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& stream,
                                             Float<Format> value) {
  return stream << static_cast<double>(value);
}

// Rounds to nearest, E8M0 too, so that a printed value reads back. A failed read changes nothing.
template <class Char, class Traits, lowp_format Format>
std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& stream,
                                             Float<Format>& value) {
  long double number = 0;
  if (stream >> number) value = Float<Format>(number, Rounding::nearest_even);
  return stream;
}

}  // namespace lowp
