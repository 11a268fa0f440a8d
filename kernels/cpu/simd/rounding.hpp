// The vector form of the rounding decision and the overflow limit, for lanes of any width.
#pragma once

#include <lowp/detail/random.hpp>

#include "kernels/cpu/simd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

// One of two constants, by the top bit of each lane of `signs`.
template <class T>
HWY_INLINE Vec<T> by_sign(Vec<T> signs, u64 if_negative, u64 if_positive) {
  using Signed = hwy::MakeSigned<T>;
  return as<T>(hn::IfNegativeThenElse(as<Signed>(signs), as<Signed>(splat<T>(if_negative)),
                                      as<Signed>(splat<T>(if_positive))));
}

template <class T>
HWY_INLINE Vec<T> increment_where(hn::Mask<Tag<T>> mask, Vec<T> v) {
  if constexpr (HWY_TARGET <= HWY_AVX3 || HWY_HAVE_SCALABLE) {
    return hn::MaskedAddOr(v, mask, v, splat<T>(1));
  } else {
    return hn::Sub(v, hn::VecFromMask(Tag<T>(), mask));
  }
}

// Scalars derived from the mode once, outside the loop. `Kind` must be deterministic.
template <class T, RoundingKind Kind>
class Rounder {
 public:
  explicit Rounder(lowp_rounding rounding)
      : tie_breaker_(rounding == LOWP_ROUND_NEAREST_EVEN ? 1 : 0),
        positive_(static_cast<T>(~detail::rounding_increment<T>(rounding, false))),
        negative_(static_cast<T>(~detail::rounding_increment<T>(rounding, true))) {}

  // `discarded` is left-aligned in its lanes, and the top bit of `signs` is the sign.
  HWY_INLINE Vec<T> operator()(Vec<T> kept, Vec<T> discarded, Vec<T> signs) const {
    constexpr bool even = Kind == RoundingKind::nearest_even;
    const auto threshold =
        even ? splat<T>(hwy::SignMask<T>()) : by_sign<T>(signs, negative_, positive_);
    const auto nudged = hn::OrAnd(discarded, kept, splat<T>(even ? 1 : tie_breaker_));
    return increment_where<T>(hn::Gt(nudged, threshold), kept);
  }

 private:
  T tie_breaker_;
  T positive_;
  T negative_;
};

// The largest magnitude code that each kind of input may give.
struct CodeLimits {
  CodeLimits(const Format& to, Mode mode)
      : infinite(mode.saturate ? to.max_code() : to.overflow_code()),
        positive(detail::truncates(mode.rounding, false) ? to.max_code() : infinite),
        negative(detail::truncates(mode.rounding, true) ? to.max_code() : infinite) {}

  u64 infinite;
  u64 positive;
  u64 negative;
};

// For results that cannot round past infinity, saturation is a step down from it.
template <lowp_format To, class T>
HWY_INLINE Vec<T> saturate_infinity(Vec<T> codes) {
  constexpr Format to = format_of(To);
  const auto magnitude = hn::And(codes, splat<T>(to.magnitude_mask()));
  return hn::MaskedSubOr(codes, hn::Eq(magnitude, splat<T>(to.overflow_code())), codes,
                         splat<T>(1));
}

// Each lane's index times the golden ratio, plus the low word of the run's key.
template <class D>
HWY_INLINE hn::Vec<D> sequence_from(D d, u64 index, u64 run_key) {
  return hn::MulAdd(hn::Iota(d, 0), hn::Set(d, detail::golden_ratio_32),
                    hn::Set(d, static_cast<u32>(index * detail::golden_ratio_32 + run_key)));
}

// The rest of detail::random_bits.
template <class D>
HWY_INLINE hn::Vec<D> random_bits(D d, hn::Vec<D> sequence, u64 run_key) {
  const auto mixed = hn::Mul(hn::Xor(sequence, hn::ShiftRight<16>(sequence)),
                             hn::Set(d, detail::first_multiplier));
  return hn::Mul(
      hn::Xor3(mixed, hn::ShiftRight<15>(mixed), hn::Set(d, static_cast<u32>(run_key >> 32))),
      hn::Set(d, detail::second_multiplier));
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
