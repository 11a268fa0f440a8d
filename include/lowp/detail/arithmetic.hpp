// Arithmetic on the bits of float64 values, done in integers. An inexact result is cut short and
// its last bit is set ("rounded to odd"), so narrowing it afterwards rounds as if it were exact.
#pragma once

#include <lowp/detail/codec.hpp>

#include <cstdint>
#include <type_traits>

namespace lowp::detail::odd {

using Bits = std::uint64_t;

inline constexpr int mantissa_bits = format_of(LOWP_FORMAT_FLOAT64).mantissa_bits;
inline constexpr int bias = format_of(LOWP_FORMAT_FLOAT64).bias;
inline constexpr Bits sign = format_of(LOWP_FORMAT_FLOAT64).sign_mask();
inline constexpr Bits infinity = format_of(LOWP_FORMAT_FLOAT64).overflow_code();
inline constexpr Bits nan = format_of(LOWP_FORMAT_FLOAT64).nan_code();
inline constexpr Bits leading_bit = Bits{1} << mantissa_bits;

// The bits of a significand that a left operand never uses: float16's is the longest.
inline constexpr int unused_bits = mantissa_bits - format_of(LOWP_FORMAT_FLOAT16).mantissa_bits;

// significand * 2^exponent
struct Magnitude {
  Bits significand;
  int exponent;
};

LOWP_CONSTEXPR Bits shift_right(Bits value, int shift) {
  if (shift > 63) return value != 0 ? 1 : 0;
  const Bits kept = value >> shift;
  return kept | (kept << shift != value ? 1 : 0);
}

// Moves the top bit of a significand that is not zero to where a float64 has it.
LOWP_CONSTEXPR Magnitude normalise(Magnitude value) {
  const int excess = 63 - __builtin_clzll(value.significand) - mantissa_bits;
  return {excess > 0 ? shift_right(value.significand, excess) : value.significand << -excess,
          value.exponent + excess};
}

// For a finite magnitude that is not zero.
LOWP_CONSTEXPR Magnitude unpack(Bits magnitude) {
  const int field = static_cast<int>(magnitude >> mantissa_bits);
  if (field == 0) return normalise({magnitude, 1 - bias - mantissa_bits});
  return {(magnitude & (leading_bit - 1)) | leading_bit, field - bias - mantissa_bits};
}

// A value beyond float64's normal range stops at its end, which is far beyond every lowp format's.
LOWP_CONSTEXPR Bits pack(Magnitude value) {
  if (value.significand == 0) return 0;
  value = normalise(value);
  const int field = value.exponent + bias + mantissa_bits;
  if (field < 1) return leading_bit;
  if (field > 2 * bias) return infinity - 1;
  return (static_cast<Bits>(field - 1) << mantissa_bits) + value.significand;
}

LOWP_HOST_DEVICE constexpr Bits add(Bits left, Bits right) {
  const bool left_is_larger = (left & ~sign) >= (right & ~sign);
  const Bits larger = left_is_larger ? left : right;
  const Bits smaller = left_is_larger ? right : left;
  if ((larger & ~sign) > infinity) return nan;
  if ((left ^ right) == sign) return (left & ~sign) == infinity ? nan : 0;
  if ((larger & ~sign) == infinity || (smaller & ~sign) == 0) return larger;

  constexpr int guard_bits = 10;
  const Magnitude a = unpack(larger & ~sign);
  const Magnitude b = unpack(smaller & ~sign);
  const Bits first = a.significand << guard_bits;
  const Bits second = shift_right(b.significand << guard_bits, a.exponent - b.exponent);
  const Bits sum = ((left ^ right) & sign) != 0 ? first - second : first + second;
  return (larger & sign) | pack({sum, a.exponent - guard_bits});
}

LOWP_HOST_DEVICE constexpr Bits subtract(Bits left, Bits right) { return add(left, right ^ sign); }

// `left` must be the value of a lowp format, here and in divide.
LOWP_HOST_DEVICE constexpr Bits multiply(Bits left, Bits right) {
  const Bits result_sign = (left ^ right) & sign;
  left &= ~sign;
  right &= ~sign;
  if (left > infinity || right > infinity) return nan;
  const bool has_infinity = left == infinity || right == infinity;
  if (left == 0 || right == 0) return has_infinity ? nan : result_sign;
  if (has_infinity) return result_sign | infinity;

  const Magnitude a = unpack(left);
  const Magnitude b = unpack(right);
  const Bits product = (a.significand >> unused_bits) * b.significand;
  return result_sign | pack({product, a.exponent + unused_bits + b.exponent});
}

LOWP_HOST_DEVICE constexpr Bits divide(Bits left, Bits right) {
  const Bits result_sign = (left ^ right) & sign;
  left &= ~sign;
  right &= ~sign;
  if (left > infinity || right > infinity) return nan;
  if (left == infinity || right == 0) return left == right ? nan : result_sign | infinity;
  if (left == 0 || right == infinity) return result_sign;

  // Two steps of long division give 22 bits, where rounding to 11 needs 13.
  constexpr int step = 63 - mantissa_bits;
  const Magnitude a = unpack(left);
  const Magnitude b = unpack(right);
  const Bits first = a.significand << step;
  const Bits second = (first % b.significand) << step;
  const Bits quotient = ((first / b.significand) << step) + second / b.significand;
  const Bits inexact = second % b.significand != 0 ? 1 : 0;
  return result_sign | pack({quotient | inexact, a.exponent - b.exponent - 2 * step});
}

// Integers of up to 64 bits, float, double and long double.
template <class T>
inline constexpr bool is_number =
    (std::is_integral_v<T> && sizeof(T) <= 8) || std::is_same_v<T, float> ||
    std::is_same_v<T, double> || std::is_same_v<T, long double>;

template <class Number>
LOWP_CONSTEXPR Bits bits_of(Number value) {
  if constexpr (std::is_same_v<Number, double>) {
    return bit_cast<Bits>(value);
  } else if constexpr (std::is_same_v<Number, float>) {
    return widen<Bits>(format_of(LOWP_FORMAT_FLOAT32), bit_cast<std::uint32_t>(value));
  } else if constexpr (std::is_unsigned_v<Number>) {
    return pack({static_cast<Bits>(value), 0});
  } else if constexpr (std::is_integral_v<Number>) {
    const auto wrapped = static_cast<Bits>(+value);
    return value < 0 ? sign | pack({0 - wrapped, 0}) : pack({wrapped, 0});
  } else {
    // A long double has no portable layout. Whichever way the cast rounds, it gives a neighbour.
    constexpr auto max = bit_cast<double>(infinity - 1);
    const Number magnitude = value < 0 ? -value : value;
    if (magnitude > max && magnitude / 2 != magnitude)
      return (value < 0 ? sign : 0) | (infinity - 1);
    const auto neighbour = static_cast<double>(value);
    const auto bits = bit_cast<Bits>(neighbour);
    if (neighbour == value || (bits & ~sign) > infinity) return bits;
    return ((neighbour < 0 ? -neighbour : neighbour) > magnitude ? bits - 1 : bits) | 1;
  }
}

}  // namespace lowp::detail::odd
