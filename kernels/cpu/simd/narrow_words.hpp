// Stochastic rounding by the steps of detail::narrow, in 32-bit or 64-bit lanes.
#pragma once

#include "kernels/cpu/simd/draws.hpp"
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

template <class Word>
class WordNarrower {
  static constexpr Format from = detail::format_of_word<Word>();
  static constexpr u64 width = from.storage_bits;

 public:
  WordNarrower(const Format& to, Mode mode)
      : limit_(largest_result(to, mode)),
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
    const auto code = hn::Min(round_magnitude(magnitude, random), splat<Word>(limit_));

    const auto is_nan = greater_below_top_bit(magnitude, infinity);
    const auto nan = hn::OrAnd(splat<Word>(nan_), hn::ShiftRightSame(magnitude, dropped_bits_),
                               splat<Word>(payload_mask_));
    auto sign = by_sign<Word>(bits, sign_, 0);
    if (!has_nan_) sign = hn::IfThenZeroElse(is_nan, sign);
    if (!has_negative_zero_) sign = hn::IfThenZeroElse(hn::Eq(code, splat<Word>(0)), sign);
    return hn::Or(hn::IfThenElse(is_nan, nan, code), sign);
  }

  HWY_INLINE Vec<Word> round_magnitude(Vec<Word> magnitude, Vec<Word> random) const {
    using Signed = hwy::MakeSigned<Word>;
    const auto exponent = as<Signed>(hn::ShiftRight<from.mantissa_bits>(magnitude));
    const auto origin =
        as<Word>(hn::Clamp(hn::Sub(exponent, as<Signed>(splat<Word>(1))),
                           as<Signed>(splat<Word>(0)), as<Signed>(splat<Word>(normal_origin_))));
    const auto rebased = hn::Sub(magnitude, hn::ShiftLeft<from.mantissa_bits>(origin));
    const auto shift = hn::Sub(splat<Word>(dropped_bits_ + normal_origin_), origin);
    const auto kept = shift_or_zero<false, Word>(rebased, shift);
    const auto discarded = shift_or_zero<true, Word>(rebased, hn::Sub(splat<Word>(width), shift));
    const auto far_below = shift_or_zero<false, Word>(rebased, hn::Sub(shift, splat<Word>(width)));
    return increment_where<Word>(hn::Gt(hn::Or(discarded, far_below), hn::Not(random)), kept);
  }

 private:
  u64 limit_;
  int normal_origin_;
  int dropped_bits_;
  u64 nan_;
  u64 payload_mask_;
  u64 sign_;
  bool has_nan_;
  bool has_negative_zero_;
};

// Writes each code to a `Code` of its own, even if the target is packed.
template <lowp_format From, class Code>
HWY_NOINLINE void narrow_words(const void* src, void* dst, size_t count, const Job& job,
                               bool bypass_cache) {
  using Word = std::conditional_t<From == LOWP_FORMAT_FLOAT64, u64, u32>;
  const FloatEnvironment environment;
  const WordNarrower<Word> narrow(format_of(job.to), job.mode);
  const hn::Rebind<Code, Tag<Word>> codes;
  const std::uintptr_t distance = job.read_ahead;
  const Draws<Word> draws(job);
  auto state = draws.first_state();
  for (size_t element = 0; element < count; element += lanes<Word>()) {
    const u8* in = static_cast<const u8*>(src) + element * sizeof(CodeOf<From>);
    u8* out = static_cast<u8*>(dst) + element * sizeof(Code);
    read_both_ahead(in, 1, out, 1, distance, bypass_cache);
    const auto bits = sizeof(Word) == 8 ? load<Word>(in) : as<Word>(load_float32<From>(in));
    store(codes, hn::TruncateTo(codes, narrow(bits, draws.next(state))), out, 0, bypass_cache);
  }
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
