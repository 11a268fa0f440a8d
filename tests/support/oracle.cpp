#include "oracle.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <vector>

namespace lowp_test {
namespace {

constexpr auto all_formats = std::to_array<Format>({
    {LOWP_FORMAT_FLOAT64, "float64", 64, 11, 52, 1023, Specials::ieee},
    {LOWP_FORMAT_FLOAT32, "float32", 32, 8, 23, 127, Specials::ieee},
    {LOWP_FORMAT_FLOAT16, "float16", 16, 5, 10, 15, Specials::ieee},
    {LOWP_FORMAT_BFLOAT16, "bfloat16", 16, 8, 7, 127, Specials::ieee},
    {LOWP_FORMAT_FLOAT8_E4M3FN, "float8_e4m3fn", 8, 4, 3, 7, Specials::top_code_nan},
    {LOWP_FORMAT_FLOAT8_E4M3FNUZ, "float8_e4m3fnuz", 8, 4, 3, 8, Specials::minus_zero_nan},
    {LOWP_FORMAT_FLOAT8_E5M2, "float8_e5m2", 8, 5, 2, 15, Specials::ieee},
    {LOWP_FORMAT_FLOAT8_E5M2FNUZ, "float8_e5m2fnuz", 8, 5, 2, 16, Specials::minus_zero_nan},
    {LOWP_FORMAT_FLOAT8_E8M0FNU, "float8_e8m0fnu", 8, 8, 0, 127, Specials::power_of_two},
    {LOWP_FORMAT_FLOAT6_E2M3FN, "float6_e2m3fn", 8, 2, 3, 1, Specials::none},
    {LOWP_FORMAT_FLOAT6_E3M2FN, "float6_e3m2fn", 8, 3, 2, 3, Specials::none},
    {LOWP_FORMAT_FLOAT4_E2M1FN, "float4_e2m1fn", 8, 2, 1, 1, Specials::none},
    {LOWP_FORMAT_FLOAT6_E2M3FN_PACKED, "float6_e2m3fn_packed", 6, 2, 3, 1, Specials::none},
    {LOWP_FORMAT_FLOAT6_E3M2FN_PACKED, "float6_e3m2fn_packed", 6, 3, 2, 3, Specials::none},
    {LOWP_FORMAT_FLOAT4_E2M1FN_PACKED, "float4_e2m1fn_packed", 4, 2, 1, 1, Specials::none},
});

double value_from_fields(const Format& format, Code code) {
  const Code implicit_one = Code{1} << format.mantissa_bits;
  const int exponent = static_cast<int>(code / implicit_one);
  const bool subnormal = exponent == 0 && format.specials != Specials::power_of_two;
  const Code significand = code % implicit_one + (subnormal ? 0 : implicit_one);
  return std::ldexp(static_cast<double>(significand),
                    (subnormal ? 1 : exponent) - format.bias - format.mantissa_bits);
}

// Entry `code` of the format's list. The lists of float32 and float64 are too long to store.
double magnitude(const Format& format, Code code) {
  static const auto lists = [] {
    std::array<std::vector<double>, all_formats.size() + 1> result;
    for (const Format& each : all_formats) {
      for (Code entry = 0; each.bits() <= 16 && entry <= each.largest_code(); ++entry) {
        result.at(each.id).push_back(value_from_fields(each, entry));
      }
    }
    return result;
  }();
  if (format.bits() == 64) return std::bit_cast<double>(code);
  if (format.bits() == 32) return std::bit_cast<float>(static_cast<std::uint32_t>(code));
  return lists[format.id][code];
}

// The last entry of the list that is at most `value`.
Code floor_code(const Format& format, double value) {
  Code first = 0;
  for (Code length = format.largest_code() + 1; length > 1; length -= length / 2) {
    first += magnitude(format, first + length / 2) <= value ? length / 2 : 0;
  }
  return first;
}

bool same_codes(const Format& a, const Format& b) {
  return a.exponent_bits == b.exponent_bits && a.mantissa_bits == b.mantissa_bits &&
         a.bias == b.bias;
}

Code infinity_code(const Format& format) { return format.largest_code() + 1; }

// `payload` is a NaN's mantissa, moved to the top of 64 bits.
Code nan_code(const Format& to, bool negative, Code payload) {
  const Code sign = negative ? to.sign_bit() : 0;
  if (to.specials == Specials::power_of_two) return 0xFF;
  if (to.specials == Specials::minus_zero_nan) return 0x80;
  if (to.specials == Specials::none) return to.largest_code();
  if (to.bits() == 8) return sign | 0x7F;
  if (to.id == LOWP_FORMAT_BFLOAT16) return sign | 0x7FC0;
  const Code quiet = Code{1} << 63;
  return sign | infinity_code(to) | (payload | quiet) >> (64 - to.mantissa_bits);
}

Code converted_nan(Code code, const Format& from, const Format& to) {
  if (from.id == LOWP_FORMAT_BFLOAT16 && to.id == LOWP_FORMAT_FLOAT32) return code << 16;
  const Code payload = from.bits() >= 16 ? code << (64 - from.mantissa_bits) : 0;
  return nan_code(to, (code & from.sign_bit()) != 0, payload);
}

Code power_of_two_code(double value, const Format& to, lowp_rounding rounding, bool saturate) {
  if (value < magnitude(to, 0)) return saturate ? 0x00 : 0xFF;
  if (value > magnitude(to, 0xFE)) return saturate ? 0xFE : 0xFF;
  const Code below = floor_code(to, value);
  const double ratio = value / magnitude(to, below);
  if (rounding == LOWP_ROUND_TOWARD_ZERO || rounding == LOWP_ROUND_DOWN) return below;
  const bool up = rounding == LOWP_ROUND_DEFAULT || rounding == LOWP_ROUND_UP;
  return (up ? ratio > 1 : ratio >= 1.5) ? below + 1 : below;
}

// The entry that a finite value rounds to, or one past the list if it overflows.
Code rounded_entry(double value, const Format& to, const Mode& mode, std::uint64_t position) {
  const double size = std::fabs(value);
  const Code below = floor_code(to, size);
  const double low = magnitude(to, below);
  if (low == size) return below;
  const double high =
      below == to.largest_code() ? value_past_largest(to.id) : magnitude(to, below + 1);
  const double middle = (low + high) / 2;
  bool away = false;
  switch (mode.rounding) {
    case LOWP_ROUND_TOWARD_ZERO: break;
    case LOWP_ROUND_UP: away = value > 0; break;
    case LOWP_ROUND_DOWN: away = value < 0; break;
    case LOWP_ROUND_NEAREST_AWAY: away = size >= middle; break;
    case LOWP_ROUND_STOCHASTIC: {
      // Exact: neighbours are a power of two apart.
      const double discarded = std::floor((std::min(size, high) - low) / (high - low) * 0x1p32);
      away = discarded + random_bits(mode.seed, mode.first_index + position) >= 0x1p32;
      break;
    }
    default: away = size > middle || (size == middle && below % 2 == 1);
  }
  return away ? below + 1 : below;
}

Code number_code(double value, const Format& to, const Mode& mode, std::uint64_t position) {
  const bool saturate = mode.overflow == LOWP_OVERFLOW_DEFAULT
                            ? to.bits() <= 8
                            : mode.overflow == LOWP_OVERFLOW_SATURATE;
  if (!to.has_sign()) return power_of_two_code(value, to, mode.rounding, saturate);
  const Code sign = std::signbit(value) ? to.sign_bit() : 0;
  const Code entry =
      std::isinf(value) ? to.largest_code() + 1 : rounded_entry(value, to, mode, position);
  if (entry == 0 && to.specials == Specials::minus_zero_nan) return 0;
  if (entry <= to.largest_code()) return sign | entry;
  if (saturate || to.specials == Specials::none) return sign | to.largest_code();
  if (to.specials == Specials::ieee) return sign | infinity_code(to);
  return nan_code(to, sign != 0, 0);
}

bool sign_is_fixed(Code code, const Format& format) {
  return format.specials == Specials::minus_zero_nan && (code & 0x7F) == 0;
}

}  // namespace

Code Format::largest_code() const {
  const Code all_ones = mask() & ~sign_bit();
  if (specials == Specials::ieee) return all_ones - (Code{1} << mantissa_bits);
  const bool top_is_nan = specials == Specials::top_code_nan || specials == Specials::power_of_two;
  return top_is_nan ? all_ones - 1 : all_ones;
}

std::span<const Format> formats() { return all_formats; }

const Format& format_of(lowp_format id) { return all_formats.at(id - 1); }

std::span<const Mode> modes_into(lowp_format to) {
  static const std::vector<Mode> modes = [] {
    std::vector<Mode> result(1);
    for (lowp_rounding rounding = 0; rounding <= LOWP_ROUND_STOCHASTIC; ++rounding) {
      result.push_back({rounding, LOWP_OVERFLOW_SATURATE, 7, 1'000'003});
      result.push_back({rounding, LOWP_OVERFLOW_NONFINITE, 0xFEDCBA9876543210, 0x500000001});
    }
    return result;
  }();
  return std::span(modes).first(modes.size() - (to == LOWP_FORMAT_FLOAT8_E8M0FNU ? 2 : 0));
}

lowp_options options_of(const Mode& mode) {
  lowp_options options = LOWP_OPTIONS_INIT;
  options.rounding = mode.rounding;
  options.overflow = mode.overflow;
  options.seed = mode.seed;
  options.first_index = mode.first_index;
  return options;
}

std::string describe(lowp_format from, lowp_format to, const Mode& mode) {
  constexpr std::array roundings{"default rounding", "nearest-even", "nearest-away",
                                 "toward zero",      "up",           "down",
                                 "stochastic"};
  constexpr std::array overflows{"default overflow", "saturating", "not saturating"};
  return std::string(format_of(from).name) + " to " + format_of(to).name + ", " +
         roundings.at(mode.rounding) + ", " + overflows.at(mode.overflow);
}

double value_of(lowp_format format, Code code) {
  const Format& facts = format_of(format);
  const bool negative = (code & facts.sign_bit()) != 0;
  const Code entry = code & facts.mask() & ~facts.sign_bit();
  double size = std::numeric_limits<double>::quiet_NaN();
  if (entry <= facts.largest_code()) {
    if (!(negative && sign_is_fixed(code, facts))) size = magnitude(facts, entry);
  } else if (facts.specials == Specials::ieee && entry == infinity_code(facts)) {
    size = std::numeric_limits<double>::infinity();
  }
  return negative ? -size : size;
}

double value_past_largest(lowp_format format) {
  return value_from_fields(format_of(format), format_of(format).largest_code() + 1);
}

Code expected_code(Code code, lowp_format from, lowp_format to, const Mode& mode,
                   std::uint64_t position) {
  const Format& source = format_of(from);
  const Format& target = format_of(to);
  code &= source.mask();
  if (same_codes(source, target)) return code;
  const double value = value_of(from, code);
  return std::isnan(value) ? converted_nan(code, source, target)
                           : number_code(value, target, mode, position);
}

Code code_of(double value, lowp_format to, const Mode& mode) {
  return expected_code(std::bit_cast<Code>(value), LOWP_FORMAT_FLOAT64, to, mode);
}

Code negated_code(Code code, lowp_format format) {
  const Format& facts = format_of(format);
  if (!facts.has_sign()) return 0xFF;
  return (sign_is_fixed(code, facts) ? code : code ^ facts.sign_bit()) & facts.mask();
}

Code absolute_code(Code code, lowp_format format) {
  const Format& facts = format_of(format);
  return (sign_is_fixed(code, facts) ? code : code & ~facts.sign_bit()) & facts.mask();
}

std::uint32_t random_bits(std::uint64_t seed, std::uint64_t index) {
  constexpr std::uint64_t step = 0x9E3779B97F4A7C15;
  constexpr std::uint64_t run_length = std::uint64_t{1} << 32;
  std::uint64_t key = seed + step;
  key ^= key >> 30;
  key *= 0xBF58476D1CE4E5B9;
  key ^= key >> 27;
  key *= 0x94D049BB133111EB;
  key ^= key >> 31;
  key += index / run_length * step;

  std::uint64_t bits = (index * 0x9E3779B9 + key) % run_length;
  bits = (bits ^ bits >> 16) * 0x85EBCA6B % run_length;
  bits = (bits ^ bits >> 15 ^ key / run_length) * 0xC2B2AE35 % run_length;
  return static_cast<std::uint32_t>(bits);
}

}  // namespace lowp_test
