// std::numeric_limits for every lowp::Float, derived from the format table.
#pragma once

#include <lowp/types.hpp>

#include <cstdint>
#include <limits>

namespace lowp::detail {

// The greatest power of ten that is at most `value`, which must be at least 1.
constexpr int floor_log10(double value) { return value < 10 ? 0 : 1 + floor_log10(value / 10); }

// The members of std::numeric_limits<T>, for any T that holds a code and nothing else.
template <lowp_format Id, class T>
class Limits {
  static constexpr Format format = format_of(Id);
  static constexpr std::uint32_t max_code = static_cast<std::uint32_t>(format.max_code());
  static constexpr std::uint32_t min_code = format.has_sign() ? 1U << format.mantissa_bits : 0;

  LOWP_CONSTEXPR static T of_code(std::uint64_t code) {
    return bit_cast<T>(Float<Id>::from_bits(code));
  }
  LOWP_CONSTEXPR static T of_value(double value) { return bit_cast<T>(Float<Id>(value)); }

 public:
  static constexpr bool is_specialized = true;
  static constexpr bool is_signed = format.has_sign();
  static constexpr bool is_integer = false;
  static constexpr bool is_exact = false;
  static constexpr bool is_iec559 = Id == LOWP_FORMAT_FLOAT16;
  static constexpr bool is_bounded = true;
  static constexpr bool is_modulo = false;
  static constexpr bool has_infinity = format.has_infinity();
  static constexpr bool has_quiet_NaN = format.has_nan();
  static constexpr bool has_signaling_NaN = format.bits() > 8;
  static constexpr std::float_denorm_style has_denorm =
      is_signed ? std::denorm_present : std::denorm_absent;
  static constexpr bool has_denorm_loss = false;
  static constexpr bool traps = false;
  static constexpr bool tinyness_before = false;
  static constexpr std::float_round_style round_style =
      is_signed ? std::round_to_nearest : std::round_toward_infinity;

  static constexpr int radix = 2;
  static constexpr int digits = format.mantissa_bits + 1;
  static constexpr int digits10 = floor_log10(1 << (digits - 1));
  static constexpr int max_digits10 = floor_log10(1 << digits) + 2;
  static constexpr int min_exponent =
      static_cast<int>(min_code >> format.mantissa_bits) + 1 - format.bias;
  static constexpr int max_exponent =
      static_cast<int>(max_code >> format.mantissa_bits) + 1 - format.bias;
  static constexpr int min_exponent10 =
      -floor_log10(1 / bit_cast<double>(widen<std::uint64_t>(format, min_code)));
  static constexpr int max_exponent10 =
      floor_log10(bit_cast<double>(widen<std::uint64_t>(format, max_code)));

  LOWP_CONSTEXPR static T min() noexcept { return of_code(min_code); }
  LOWP_CONSTEXPR static T max() noexcept { return of_code(max_code); }
  LOWP_CONSTEXPR static T lowest() noexcept {
    return of_code(is_signed ? negate(format_of(Id), max_code) : 0);
  }
  LOWP_CONSTEXPR static T denorm_min() noexcept { return of_code(is_signed ? 1 : 0); }
  LOWP_CONSTEXPR static T epsilon() noexcept { return of_value(1.0 / (1 << (digits - 1))); }
  LOWP_CONSTEXPR static T round_error() noexcept { return of_value(is_signed ? 0.5 : 1.0); }

  // A format that lacks one of these gives what converting it without saturation gives.
  LOWP_CONSTEXPR static T infinity() noexcept { return of_code(format_of(Id).overflow_code()); }
  LOWP_CONSTEXPR static T quiet_NaN() noexcept { return of_code(format_of(Id).nan_code()); }
  LOWP_CONSTEXPR static T signaling_NaN() noexcept {
    return has_signaling_NaN ? of_code(format_of(Id).overflow_code() + 1) : quiet_NaN();
  }
};

}  // namespace lowp::detail

template <lowp_format Format>
// NOLINTNEXTLINE(bugprone-std-namespace-modification): Float is our type.
class std::numeric_limits<lowp::Float<Format>>
    : public lowp::detail::Limits<Format, lowp::Float<Format>> {};
