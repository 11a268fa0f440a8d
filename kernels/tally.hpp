// The definition of lowp_statistics. A `Word` is a source value's bits as a float32 or float64.
#pragma once

#include <lowp/detail/random.hpp>

#include "kernels/job.hpp"

namespace lowp::kernels {

// Magnitudes at which a deterministic rounding leaves the target's range, by sign bit. Under
// stochastic rounding, those at which it may.
struct RangeEnds {
  struct OfSign {
    std::uint64_t last_to_flush;
    std::uint64_t last_to_fit;
  };
  OfSign positive;
  OfSign negative;
};

template <class Word>
constexpr RangeEnds range_ends(const Job& job) {
  constexpr Format word = detail::format_of_word<Word>();
  const Format to = format_of(job.to);
  if (is_exact(format_of(job.from), to)) return {{0, word.max_code()}, {0, word.max_code()}};
  const Word largest = detail::widen<Word>(to, static_cast<std::uint32_t>(to.max_code()));
  const Word smallest = detail::widen<Word>(to, to.has_sign() ? 1 : 0);
  if (!to.has_sign()) return {{smallest - 1, largest}, {word.overflow_code(), word.max_code()}};

  constexpr Word binade = Word{1} << word.mantissa_bits;
  const Word half_smallest = smallest > binade ? smallest - binade : smallest / 2;
  const Word step = Word{1} << (word.mantissa_bits - to.mantissa_bits);
  const auto of_sign = [&](bool negative) -> RangeEnds::OfSign {
    switch (job.mode.rounding) {
      case LOWP_ROUND_NEAREST_EVEN: return {half_smallest, largest + step / 2 - to.max_code() % 2};
      case LOWP_ROUND_NEAREST_AWAY: return {half_smallest - 1, largest + step / 2 - 1};
      case LOWP_ROUND_STOCHASTIC: return {smallest - 1, largest};
      default:
        if (!detail::truncates(job.mode.rounding, negative)) return {0, largest};
        return {smallest - 1, largest + step - 1};
    }
  };
  return {of_sign(false), of_sign(true)};
}

// The bits of a magnitude as a double's, which order as integers.
template <class Word>
LOWP_CONSTEXPR std::uint64_t as_float64_bits(Word magnitude) {
  if constexpr (sizeof(Word) == 8) {
    return magnitude;
  } else {
    return detail::widen<std::uint64_t>(format_of(LOWP_FORMAT_FLOAT32), magnitude);
  }
}

template <class Word, class Count = std::uint64_t>
struct Tally {
  Word largest = 0;
  Count overflows = 0;
  Count nans = 0;
  Count flushed = 0;

  LOWP_CONSTEXPR void add(Word bits, const RangeEnds& ends) {
    const Word magnitude = bits & magnitude_mask;
    const bool negative = magnitude != bits;
    const auto last_to_fit =
        static_cast<Word>(negative ? ends.negative.last_to_fit : ends.positive.last_to_fit);
    const auto last_to_flush =
        static_cast<Word>(negative ? ends.negative.last_to_flush : ends.positive.last_to_flush);
    record(magnitude, magnitude > last_to_fit, magnitude <= last_to_flush);
  }

  LOWP_CONSTEXPR void add_stochastic(Word bits, const Format& to, std::uint32_t random) {
    const Word magnitude = bits & magnitude_mask;
    const Word code = detail::round_magnitude(to, magnitude, false, LOWP_ROUND_STOCHASTIC, random);
    record(magnitude, code > static_cast<Word>(to.max_code()), code == 0);
  }

  LOWP_CONSTEXPR void merge(const Tally& other) {
    largest = other.largest > largest ? other.largest : largest;
    overflows += other.overflows;
    nans += other.nans;
    flushed += other.flushed;
  }

  lowp_statistics statistics() const {
    return {detail::bit_cast<double>(as_float64_bits(largest)), overflows, nans, flushed};
  }

 private:
  static constexpr Word magnitude_mask = ~Word{0} >> 1;
  static constexpr auto infinity =
      static_cast<Word>(detail::format_of_word<Word>().overflow_code());

  LOWP_CONSTEXPR void record(Word magnitude, bool above, bool below) {
    largest = magnitude > largest && magnitude <= infinity ? magnitude : largest;
    overflows += above && magnitude < infinity;
    nans += magnitude > infinity;
    flushed += below && magnitude != 0;
  }
};

// Its largest magnitude is a float64's, whatever the source.
using Totals = Tally<std::uint64_t>;

}  // namespace lowp::kernels
