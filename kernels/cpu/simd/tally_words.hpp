// kernels::Tally in vectors, for a tile of float32 or float64 that fits in L1.
#pragma once

#include <algorithm>

#include "kernels/cpu/simd/narrow_words.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

// The last vector is filled with zeros, which no statistic notices.
template <class Word, class Visit>
HWY_INLINE void for_each_word(const void* words, size_t count, const Visit& visit) {
  const auto* in = static_cast<const u8*>(words);
  size_t index = 0;
  for (; (index + 1) * lanes<Word>() <= count; ++index) visit(load<Word>(in, index));
  const size_t done = index * lanes<u8>();
  if (done != count * sizeof(Word))
    visit(as<Word>(hn::LoadN(Tag<u8>(), in + done, count * sizeof(Word) - done)));
}

template <class Word, bool Stochastic>
HWY_INLINE void count_words(const void* words, size_t count, const Job& job,
                            const kernels::RangeEnds& ends, kernels::Totals& totals) {
  constexpr Format word = detail::format_of_word<Word>();
  const Tag<Word> d;
  const Format to = format_of(job.to);
  const WordNarrower<Word> narrower(to, job.mode);
  const Draws<Word> draws(job);
  auto state = draws.first_state();
  const auto infinity = splat<Word>(word.overflow_code());
  auto largest = hn::Zero(d), overflows = largest, nans = largest, flushed = largest;

  for_each_word<Word>(words, count, [&](Vec<Word> bits) HWY_ATTR {
    const auto magnitude = hn::And(bits, splat<Word>(word.magnitude_mask()));
    hn::Mask<Tag<Word>> above, kept;
    if constexpr (Stochastic) {
      const auto code = narrower.round_magnitude(magnitude, draws.next(state));
      above = greater_below_top_bit(code, splat<Word>(to.max_code()));
      kept = greater_below_top_bit(code, hn::Zero(d));
    } else {
      above = greater_below_top_bit(
          magnitude, by_sign<Word>(bits, ends.negative.last_to_fit, ends.positive.last_to_fit));
      kept = greater_below_top_bit(
          magnitude, by_sign<Word>(bits, ends.negative.last_to_flush, ends.positive.last_to_flush));
    }
    const auto is_nan = greater_below_top_bit(magnitude, infinity);
    largest = hn::Max(largest, hn::IfThenZeroElse(is_nan, magnitude));
    nans = increment_where<Word>(is_nan, nans);
    overflows = increment_where<Word>(hn::And(above, greater_below_top_bit(infinity, magnitude)),
                                      overflows);
    flushed = increment_where<Word>(hn::AndNot(kept, greater_below_top_bit(magnitude, hn::Zero(d))),
                                    flushed);
  });
  totals.merge({kernels::as_float64_bits(hn::ReduceMax(d, largest)), hn::ReduceSum(d, overflows),
                hn::ReduceSum(d, nans), hn::ReduceSum(d, flushed)});
}

// Most tiles hold no NaN and nothing near overflow, and need a third of the work. False if this one
// needs it all.
template <class Word>
HWY_INLINE bool count_ordinary_words(const void* words, size_t count, const Job& job,
                                     const kernels::RangeEnds& ends, kernels::Totals& totals) {
  const Tag<Word> d;
  const auto last_to_flush =
      splat<Word>(std::max(ends.positive.last_to_flush, ends.negative.last_to_flush));
  auto largest = hn::Zero(d), tiny = largest;
  for_each_word<Word>(words, count, [&](Vec<Word> bits) HWY_ATTR {
    const auto magnitude = hn::And(bits, splat<Word>(~Word{0} >> 1));
    largest = hn::Max(largest, magnitude);
    // Zero wraps round, and is not counted.
    tiny = increment_where<Word>(hn::Lt(hn::Sub(magnitude, splat<Word>(1)), last_to_flush), tiny);
  });
  const Word top = hn::ReduceMax(d, largest);
  const Word flushed = hn::ReduceSum(d, tiny);
  const bool tiny_ones_flush = job.mode.rounding != LOWP_ROUND_STOCHASTIC &&
                               ends.positive.last_to_flush == ends.negative.last_to_flush;
  if (top > std::min(ends.positive.last_to_fit, ends.negative.last_to_fit)) return false;
  if (flushed != 0 && !tiny_ones_flush) return false;
  totals.merge({kernels::as_float64_bits(top), 0, 0, flushed});
  return true;
}

template <class Word>
void tally_words(const void* words, size_t count, const Job& job, const kernels::RangeEnds& ends,
                 kernels::Totals& totals) {
  if (count_ordinary_words<Word>(words, count, job, ends, totals)) return;
  if (job.mode.rounding != LOWP_ROUND_STOCHASTIC)
    return count_words<Word, false>(words, count, job, ends, totals);
  const FloatEnvironment environment;  // SSE2's variable shifts are made of float conversions
  count_words<Word, true>(words, count, job, ends, totals);
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
