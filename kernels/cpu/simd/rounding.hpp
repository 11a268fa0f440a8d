// The steps of rounding and overflow that several kernels share.
#pragma once

#include "kernels/cpu/simd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

template <class T>
HWY_INLINE Vec<T> by_sign(Vec<T> signs, u64 if_negative, u64 if_positive) {
  return by_sign<T>(signs, splat<T>(if_negative), splat<T>(if_positive));
}

template <class T>
HWY_INLINE Vec<T> increment_where(hn::Mask<Tag<T>> mask, Vec<T> v) {
  if constexpr (has_masks) {
    return hn::MaskedAddOr(v, mask, v, splat<T>(1));
  } else {
    return hn::Sub(v, hn::VecFromMask(Tag<T>(), mask));
  }
}

// Rounds the halves of a float32 that is not NaN to bfloat16. `Kind` must be deterministic.
template <RoundingKind Kind>
class Rounder {
 public:
  explicit Rounder(lowp_rounding rounding)
      : positive_(detail::rounding_increment<u16>(rounding, false)),
        negative_(detail::rounding_increment<u16>(rounding, true)) {}

  HWY_INLINE Vec<u16> operator()(Vec<u16> low, Vec<u16> high) const {
    if constexpr (Kind != RoundingKind::nearest_even) {
      const auto last_to_stay = by_sign<u16>(high, u16(~negative_), u16(~positive_));
      return increment_where<u16>(hn::Gt(low, last_to_stay), high);
    } else if constexpr (has_masks) {
      const auto nudged = hn::OrAnd(low, high, splat<u16>(1));
      return increment_where<u16>(hn::Gt(nudged, splat<u16>(0x8000)), high);
    } else {
      // The average keeps the carry of its sum, to which it adds 1 itself.
      const auto increment = hn::Or(hn::And(high, splat<u16>(0x7FFF)), splat<u16>(0x7FFE));
      return hn::Add(high, hn::ShiftRight<15>(hn::AverageRound(low, increment)));
    }
  }

 private:
  u16 positive_;
  u16 negative_;
};

// The magnitude code that overflow gives.
constexpr u64 largest_result(const Format& to, Mode mode) {
  return mode.saturate ? to.max_code() : to.overflow_code();
}

// For results that cannot round past infinity, saturation is a step down from it.
template <lowp_format To, class T>
HWY_INLINE Vec<T> saturate_infinity(Vec<T> codes) {
  constexpr Format to = format_of(To);
  const auto magnitude = hn::And(codes, splat<T>(to.magnitude_mask()));
  return hn::MaskedSubOr(codes, hn::Eq(magnitude, splat<T>(to.overflow_code())), codes,
                         splat<T>(1));
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
