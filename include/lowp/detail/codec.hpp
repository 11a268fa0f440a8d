// The definition of every conversion. Every kernel must equal it. No step rounds in floating
// point, so the floating-point mode cannot matter.
#pragma once

#include <lowp/detail/format.hpp>

#include <cstdint>
#include <type_traits>

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define LOWP_DEVICE_PASS 1
#else
#define LOWP_DEVICE_PASS 0
#endif

namespace lowp::detail {

template <class To, class From>
LOWP_CONSTEXPR To bit_cast(const From& from) {
  return __builtin_bit_cast(To, from);
}

struct Mode {
  lowp_rounding rounding;  // never LOWP_ROUND_DEFAULT
  bool saturate;
};

LOWP_CONSTEXPR Mode resolve_mode(const Format& to, lowp_rounding rounding, lowp_overflow overflow) {
  if (rounding == LOWP_ROUND_DEFAULT) {
    rounding = to.has_sign() ? LOWP_ROUND_NEAREST_EVEN : LOWP_ROUND_UP;
  }
  return {rounding,
          overflow == LOWP_OVERFLOW_DEFAULT ? to.bits() <= 8 : overflow == LOWP_OVERFLOW_SATURATE};
}

// float32 for 32-bit words, float64 for 64-bit words.
template <class Word>
LOWP_CONSTEXPR Format format_of_word() {
  static_assert(sizeof(Word) == 4 || sizeof(Word) == 8);
  return format_of(sizeof(Word) == 4 ? LOWP_FORMAT_FLOAT32 : LOWP_FORMAT_FLOAT64);
}

LOWP_CONSTEXPR bool truncates(lowp_rounding rounding, bool negative) {
  return rounding == LOWP_ROUND_TOWARD_ZERO ||
         rounding == (negative ? LOWP_ROUND_UP : LOWP_ROUND_DOWN);
}

// The magnitude rounds up when adding this to the discarded bits, left-aligned in a word, carries.
// Nearest-even also adds the lowest kept bit, and stochastic rounding adds random bits instead.
template <class Word>
LOWP_CONSTEXPR Word rounding_increment(lowp_rounding rounding, bool negative) {
  constexpr Word all = static_cast<Word>(~Word{0});
  if (rounding == LOWP_ROUND_NEAREST_EVEN) return all / 2;
  if (rounding == LOWP_ROUND_NEAREST_AWAY) return all / 2 + 1;
  return truncates(rounding, negative) ? Word{0} : all;
}

// Discards `shift` bits, fewer than a word has, from a value whose top bit is clear.
template <class Word>
LOWP_CONSTEXPR Word shift_and_round(Word value, int shift, bool negative, lowp_rounding rounding,
                                    std::uint32_t random) {
  constexpr int width = format_of_word<Word>().storage_bits;
  const Word increment = rounding == LOWP_ROUND_STOCHASTIC
                             ? static_cast<Word>(random) << (width - 32)
                             : rounding_increment<Word>(rounding, negative);
  const Word tie_breaker = rounding == LOWP_ROUND_NEAREST_EVEN ? (value >> shift) & 1 : 0;
  return (value + (increment >> (width - shift)) + tie_breaker) >> shift;
}

// The code that a finite magnitude would have in `to` if its exponent had no upper limit.
template <class Word>
LOWP_CONSTEXPR Word round_magnitude(const Format& to, Word magnitude, bool negative,
                                    lowp_rounding rounding, std::uint32_t random) {
  constexpr Format from = format_of_word<Word>();
  constexpr int width = from.storage_bits;

  // In the target's normal range this only changes the bias. Below it, it leaves the significand
  // with its leading bit, and each binade further down discards one more bit.
  const int min_normal = from.bias - to.bias + 1;
  int exponent = static_cast<int>(magnitude >> from.mantissa_bits);
  exponent = exponent < 1 ? 1 : exponent;
  exponent = exponent > min_normal ? min_normal : exponent;
  Word rebased = magnitude - (static_cast<Word>(exponent - 1) << from.mantissa_bits);
  const int shift = from.mantissa_bits - to.mantissa_bits + min_normal - exponent;

  // Far below the smallest value, only stochastic rounding cares how far.
  const int excess = shift < width ? 0 : shift - (width - 1);
  if (rounding == LOWP_ROUND_STOCHASTIC) {
    // A 32-bit word has no room for the last of the 32 discarded bits, so add its carry here.
    const Word low_bit = excess > 0 && excess <= width ? (rebased >> (excess - 1)) & 1 : 0;
    rebased = (excess < width ? rebased >> excess : 0) + (width == 32 ? low_bit & random : 0);
  }
  return shift_and_round(rebased, shift - excess, negative, rounding, random);
}

// E8M0 tests the range before rounding, and sends ties up in both nearest modes.
template <class Word>
LOWP_CONSTEXPR std::uint32_t narrow_to_power_of_two(const Format& to, Word bits, Mode mode) {
  constexpr Format from = format_of_word<Word>();
  constexpr Word binade = Word{1} << from.mantissa_bits;
  const auto nan = static_cast<std::uint32_t>(to.nan_code());
  const auto max = static_cast<std::uint32_t>(to.max_code());
  if (from.is_nan(bits)) return nan;

  // The smallest value is a float32 subnormal; stretch that half binade into a whole one.
  const Word smallest = static_cast<Word>(from.bias - to.bias) * binade;
  const bool below = (bits & from.sign_mask()) != 0 || bits < (smallest ? smallest : binade / 2);
  if (below) return mode.saturate ? 0 : nan;
  const Word rebased = bits < binade ? 2 * bits - binade : bits - smallest;
  if (rebased > max * binade) return mode.saturate ? max : nan;

  const bool nearest_even = mode.rounding == LOWP_ROUND_NEAREST_EVEN;
  const Word increment =
      rounding_increment<Word>(nearest_even ? LOWP_ROUND_NEAREST_AWAY : mode.rounding, false);
  return static_cast<std::uint32_t>(
      (rebased + (increment >> (from.storage_bits - from.mantissa_bits))) >> from.mantissa_bits);
}

// Gives a code the sign of a float32 or float64, unless that would turn zero into NaN.
template <class Word>
LOWP_CONSTEXPR std::uint32_t with_sign(const Format& to, Word code, Word bits) {
  const Word sign = bits >> (format_of_word<Word>().storage_bits - to.bits());
  // Negating any code but zero sets the sign's bit. A comparison here becomes a branch in gcc 12.
  const Word allowed = to.has_negative_zero() ? ~Word{0} : Word{0} - code;
  return static_cast<std::uint32_t>(code | (sign & allowed & static_cast<Word>(to.sign_mask())));
}

// Rounds float32 bits (uint32_t) or float64 bits (uint64_t) to a narrower format.
template <class Word>
LOWP_CONSTEXPR std::uint32_t narrow(const Format& to, Word bits, Mode mode,
                                    std::uint32_t random = 0) {
  if (!to.has_sign()) return narrow_to_power_of_two(to, bits, mode);
  constexpr Format from = format_of_word<Word>();
  constexpr auto infinity = static_cast<Word>(from.overflow_code());
  const Word magnitude = bits & static_cast<Word>(from.magnitude_mask());
  const bool negative = magnitude != bits;

  // Zero and the normal range need no variable shift and no limit, which halves the time of a
  // scalar loop. The branch would cost on a GPU, and in narrow formats, where it is unpredictable.
  if (!LOWP_DEVICE_PASS && to.bits() > 8 && to.exponent_bits < from.exponent_bits) {
    const int shift = from.mantissa_bits - to.mantissa_bits;
    const Word rebias = static_cast<Word>(from.bias - to.bias) << from.mantissa_bits;
    const Word min_normal = rebias + (Word{1} << from.mantissa_bits);
    const Word max = rebias + (static_cast<Word>(to.max_code()) << shift);
    if (__builtin_expect(magnitude - 1 >= min_normal - 1 && magnitude <= max, 1)) {
      const Word rebased = (magnitude > rebias ? magnitude : rebias) - rebias;
      return with_sign(to, shift_and_round(rebased, shift, negative, mode.rounding, random), bits);
    }
  }

  const bool stays_finite =
      mode.saturate || (truncates(mode.rounding, negative) && magnitude != infinity);
  const auto limit = static_cast<Word>(stays_finite ? to.max_code() : to.overflow_code());
  Word code = round_magnitude(to, magnitude, negative, mode.rounding, random);
  code = code > limit ? limit : code;

  if (magnitude > infinity) {
    const Word payload = (magnitude - infinity) >> (from.mantissa_bits - to.mantissa_bits);
    code = static_cast<Word>(to.nan_code()) | (to.keeps_nan_payload() ? payload : 0);
    if (!to.has_nan()) return static_cast<std::uint32_t>(code);
  }
  return with_sign(to, code, bits);
}

// The exact value of a code as float32 bits (uint32_t) or float64 bits (uint64_t).
template <class Word>
LOWP_CONSTEXPR Word widen(const Format& from, std::uint32_t code) {
  constexpr Format to = format_of_word<Word>();
  const int shift = to.mantissa_bits - from.mantissa_bits;
  // bfloat16 is the top of a float32, even as a signalling NaN.
  if (from.has_sign() && from.exponent_bits == to.exponent_bits) return Word{code} << shift;

  const Word sign = (code & from.sign_mask()) != 0 ? static_cast<Word>(to.sign_mask()) : 0;
  const auto magnitude = static_cast<std::uint32_t>(code & from.magnitude_mask());
  if (from.is_nan(code)) {
    const Word payload = from.bits() > 8 ? static_cast<Word>(code & from.mantissa_mask()) : 0;
    return sign | static_cast<Word>(to.nan_code()) | (payload << shift);
  }
  if (from.is_infinity(code)) return sign | static_cast<Word>(to.overflow_code());

  const int rebias = to.bias - from.bias;
  if (magnitude > from.mantissa_mask() || !from.has_sign()) {
    const Word bits = (Word{magnitude} << shift) + (static_cast<Word>(rebias) << to.mantissa_bits);
    return bits == 0 ? Word{1} << (to.mantissa_bits - 1) : sign | bits;  // E8M0's 2^-127
  }
  if (magnitude == 0) return sign;
  // Converting a small integer is exact, and normalises it without a loop.
  using Native = std::conditional_t<sizeof(Word) == 4, float, double>;
  const auto normalised = bit_cast<Word>(static_cast<Native>(static_cast<std::int32_t>(magnitude)));
  const int scale = from.bias - 1 + from.mantissa_bits;
  return sign | (normalised - (static_cast<Word>(scale) << to.mantissa_bits));
}

// Widening is exact, so saturation has only infinity to change.
template <class Word>
LOWP_CONSTEXPR Word saturate_infinity(Word bits, Mode mode) {
  constexpr Format format = format_of_word<Word>();
  return mode.saturate && format.is_infinity(bits) ? bits - 1 : bits;
}

// Any code of any format to any other. `random` matters to stochastic rounding alone.
LOWP_CONSTEXPR std::uint64_t convert(const Format& from, const Format& to, std::uint64_t code,
                                     Mode mode, std::uint32_t random = 0) {
  if (same_codes(from, to)) return code & from.code_mask();
  if (from.bits() == 64) return narrow(to, code, mode, random);
  const auto narrow_code = static_cast<std::uint32_t>(code);
  if (to.bits() == 64) return saturate_infinity(widen<std::uint64_t>(from, narrow_code), mode);
  const auto bits = widen<std::uint32_t>(from, narrow_code);
  return to.bits() == 32 ? saturate_infinity(bits, mode) : narrow(to, bits, mode, random);
}

LOWP_CONSTEXPR std::uint64_t negate(const Format& format, std::uint64_t code) {
  if (!format.has_sign()) return format.nan_code();
  const bool has_twin = format.has_negative_zero() || (code & format.magnitude_mask()) != 0;
  return (has_twin ? code ^ format.sign_mask() : code) & format.code_mask();
}

LOWP_CONSTEXPR std::uint64_t abs(const Format& format, std::uint64_t code) {
  return (code & format.sign_mask()) != 0 ? negate(format, code) : code & format.code_mask();
}

}  // namespace lowp::detail
