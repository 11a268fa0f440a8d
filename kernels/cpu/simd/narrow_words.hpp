// detail::narrow in 32-bit or 64-bit lanes, for any signed target. It serves stochastic rounding,
// which needs every discarded bit, and the modes that no instruction provides.
#pragma once

#include "kernels/cpu/simd/floats.hpp"
#include "kernels/cpu/simd/rounding.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

// Shifts by any count, where Highway's stop at the lane's width.
template <bool Left, class Word>
HWY_INLINE Vec<Word> shift_or_zero(Vec<Word> v, Vec<Word> count) {
  constexpr u64 width = 8 * sizeof(Word);
  const auto in_range = hn::Lt(count, splat<Word>(width));
  // x86's own shifts give zero beyond the width.
  const auto safe = HWY_TARGET <= HWY_AVX2 ? count : hn::And(count, splat<Word>(width - 1));
  const auto shifted = Left ? hn::Shl(v, safe) : hn::Shr(v, safe);
  return HWY_TARGET <= HWY_AVX2 ? shifted : hn::IfThenElseZero(in_range, shifted);
}

template <class Word, RoundingKind Kind>
class WordNarrower {
  static constexpr Format from = detail::format_of_word<Word>();
  static constexpr u64 width = from.storage_bits;
  static constexpr bool stochastic = Kind == RoundingKind::stochastic;

 public:
  WordNarrower(const Format& to, Mode mode)
      : rounder_(mode.rounding),
        limits_(to, mode),
        normal_origin_(from.bias - to.bias),
        dropped_bits_(from.mantissa_bits - to.mantissa_bits),
        nan_(to.nan_code()),
        payload_mask_(to.keeps_nan_payload() ? to.mantissa_mask() : 0),
        sign_(to.sign_mask()),
        has_nan_(to.has_nan()),
        has_negative_zero_(to.has_negative_zero()) {}

  HWY_INLINE Vec<Word> operator()(Vec<Word> bits, Vec<Word> random) const {
    const auto magnitude = hn::And(bits, splat<Word>(from.magnitude_mask()));
    const auto infinity = splat<Word>(from.overflow_code());
    auto limit = splat<Word>(limits_.infinite);
    if constexpr (!stochastic) {
      limit = hn::IfThenElse(hn::Eq(magnitude, infinity), limit,
                             by_sign<Word>(bits, limits_.negative, limits_.positive));
    }
    const auto code = hn::Min(round_magnitude(magnitude, bits, random), limit);

    const auto is_nan = greater_below_top_bit(magnitude, infinity);
    const auto nan = hn::OrAnd(splat<Word>(nan_), hn::ShiftRightSame(magnitude, dropped_bits_),
                               splat<Word>(payload_mask_));
    auto sign = by_sign<Word>(bits, sign_, 0);
    if (!has_nan_) sign = hn::IfThenZeroElse(is_nan, sign);
    if (!has_negative_zero_) sign = hn::IfThenZeroElse(hn::Eq(code, splat<Word>(0)), sign);
    return hn::Or(hn::IfThenElse(is_nan, nan, code), sign);
  }

  HWY_INLINE Vec<Word> round_magnitude(Vec<Word> magnitude, Vec<Word> signs,
                                       Vec<Word> random) const {
    using Signed = hwy::MakeSigned<Word>;
    const auto exponent = as<Signed>(hn::ShiftRight<from.mantissa_bits>(magnitude));
    const auto origin =
        as<Word>(hn::Clamp(hn::Sub(exponent, as<Signed>(splat<Word>(1))),
                           as<Signed>(splat<Word>(0)), as<Signed>(splat<Word>(normal_origin_))));
    const auto rebased = hn::Sub(magnitude, hn::ShiftLeft<from.mantissa_bits>(origin));
    auto shift = hn::Sub(splat<Word>(dropped_bits_ + normal_origin_), origin);
    if constexpr (!stochastic) shift = hn::Min(shift, splat<Word>(width - 1));
    const auto kept = shift_or_zero<false, Word>(rebased, shift);
    const auto discarded = shift_or_zero<true, Word>(rebased, hn::Sub(splat<Word>(width), shift));
    if constexpr (!stochastic) return rounder_(kept, discarded, signs);
    const auto far_below = shift_or_zero<false, Word>(rebased, hn::Sub(shift, splat<Word>(width)));
    return increment_where<Word>(hn::Gt(hn::Or(discarded, far_below), hn::Not(random)), kept);
  }

 private:
  Rounder<Word, RoundingKind::other> rounder_;
  CodeLimits limits_;
  int normal_origin_;
  int dropped_bits_;
  u64 nan_;
  u64 payload_mask_;
  u64 sign_;
  bool has_nan_;
  bool has_negative_zero_;
};

// The random bits, at the top of each lane.
template <class Word, class Sequence>
HWY_INLINE Vec<Word> random_words(Sequence sequence, u64 run_key) {
  const auto bits = random_bits(hn::Rebind<u32, Tag<Word>>(), sequence, run_key);
  if constexpr (sizeof(Word) == 4) {
    return bits;
  } else {
    return hn::ShiftLeft<32>(hn::PromoteTo(Tag<Word>(), bits));
  }
}

template <class Word, class Code, RoundingKind Kind>
void narrow_words(const void* src, void* dst, size_t count, const Job& job, bool bypass_cache) {
  [[maybe_unused]] const EnvironmentFor<LOWP_FORMAT_FLOAT32> environment{};
  const WordNarrower<Word, Kind> narrow(format_of(job.to), job.mode);
  const hn::Rebind<Code, Tag<Word>> codes;
  const std::uintptr_t distance = job.read_ahead;
  const hn::Rebind<u32, Tag<Word>> draws;
  const u64 run_key = detail::key_of_run(job.random_key, job.first_index);
  const auto step = hn::Set(draws, static_cast<u32>(lanes<Word>()) * detail::golden_ratio_32);
  auto sequence = sequence_from(draws, job.first_index, run_key);
  for (size_t index = 0; index * lanes<Word>() < count;
       ++index, sequence = hn::Add(sequence, step)) {
    read_both_ahead(static_cast<const u8*>(src) + index * lanes<u8>(), 1,
                    static_cast<u8*>(dst) + index * lanes<Word>() * sizeof(Code), 1, distance,
                    bypass_cache);
    const auto random = random_words<Word>(sequence, run_key);
    const auto result = narrow(load<Word>(static_cast<const u8*>(src), index), random);
    store(codes, hn::TruncateTo(codes, result), static_cast<u8*>(dst), index, bypass_cache);
  }
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
