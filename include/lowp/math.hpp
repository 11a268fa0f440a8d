// Sign and classification functions. Unqualified calls find them by argument-dependent lookup.
#pragma once

#include <lowp/types.hpp>

#include <cmath>

namespace lowp {

template <lowp_format Format>
LOWP_CONSTEXPR bool isnan(Float<Format> value) {
  return detail::format_of(Format).is_nan(value.bits());
}

template <lowp_format Format>
LOWP_CONSTEXPR bool isinf(Float<Format> value) {
  return detail::format_of(Format).is_infinity(value.bits());
}

template <lowp_format Format>
LOWP_CONSTEXPR bool isfinite(Float<Format> value) {
  return !isnan(value) && !isinf(value);
}

// FNUZ zero and NaN are their own negations. Negating an E8M0 value gives NaN.
template <lowp_format Format>
LOWP_CONSTEXPR Float<Format> negate(Float<Format> value) {
  return -value;
}

template <lowp_format Format>
LOWP_CONSTEXPR Float<Format> abs(Float<Format> value) {
  return Float<Format>::from_bits(detail::abs(detail::format_of(Format), value.bits()));
}

template <lowp_format Format>
LOWP_CONSTEXPR Float<Format> fabs(Float<Format> value) {
  return abs(value);
}

// The FNUZ NaN has no sign, although its top bit is set.
template <lowp_format Format>
LOWP_CONSTEXPR bool signbit(Float<Format> value) {
  return abs(value).bits() != value.bits();
}

template <lowp_format Format>
LOWP_CONSTEXPR Float<Format> copysign(Float<Format> magnitude, Float<Format> sign) {
  return signbit(sign) ? -abs(magnitude) : abs(magnitude);
}

template <lowp_format Format>
LOWP_CONSTEXPR int fpclassify(Float<Format> value) {
  constexpr detail::Format format = detail::format_of(Format);
  if (isnan(value)) return FP_NAN;
  if (isinf(value)) return FP_INFINITE;
  if (!value) return FP_ZERO;
  const bool subnormal = format.has_sign() && abs(value).bits() <= format.mantissa_mask();
  return subnormal ? FP_SUBNORMAL : FP_NORMAL;
}

template <lowp_format Format>
LOWP_CONSTEXPR bool isnormal(Float<Format> value) {
  return fpclassify(value) == FP_NORMAL;
}

template <lowp_format Format>
LOWP_CONSTEXPR Float<Format> nextafter(Float<Format> from, Float<Format> to) {
  if (isnan(from)) return from;
  if (isnan(to) || from == to) return to;
  if (!from) return copysign(Float<Format>::from_bits(1), to);
  const bool grows = (from < to) != signbit(from);
  const unsigned magnitude = abs(from).bits();
  return copysign(Float<Format>::from_bits(grows ? magnitude + 1 : magnitude - 1), from);
}

// The upper half of the float, except that a NaN stays a NaN.
LOWP_CONSTEXPR bfloat16 truncate_to_bfloat16(float value) {
  return bfloat16(value, Rounding::toward_zero);
}

}  // namespace lowp
