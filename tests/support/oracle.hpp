// What each conversion must give, found by searching the target's list of values. It is slow, it
// shares no code with the library, and it needs the default floating-point mode.
#pragma once

#include <lowp/lowp.h>

#include <cstdint>
#include <span>
#include <string>

namespace lowp_test {

// The bits of one element, in any format.
using Code = std::uint64_t;

enum class Specials {
  ieee,            // the top exponent holds infinity and the NaNs
  top_code_nan,    // all ones after the sign is NaN
  minus_zero_nan,  // FNUZ
  none,
  power_of_two  // E8M0: no sign, no zero, and FF is NaN
};

struct Format {
  lowp_format id;
  const char* name;
  int storage_bits;
  int exponent_bits;
  int mantissa_bits;
  int bias;
  Specials specials;

  bool has_sign() const { return specials != Specials::power_of_two; }
  int bits() const { return (has_sign() ? 1 : 0) + exponent_bits + mantissa_bits; }
  Code mask() const { return ~Code{0} >> (64 - bits()); }
  Code sign_bit() const { return has_sign() ? Code{1} << (bits() - 1) : 0; }
  // Codes from 0 to this one are the finite values that have no sign bit, in rising order.
  Code largest_code() const;
};

// All formats, in the order of their lowp_format values.
std::span<const Format> formats();
const Format& format_of(lowp_format id);

struct Mode {
  lowp_rounding rounding = LOWP_ROUND_DEFAULT;
  lowp_overflow overflow = LOWP_OVERFLOW_DEFAULT;
  std::uint64_t seed = 0;
  std::uint64_t first_index = 0;
};

// The defaults, and each rounding with and without saturation, less those that `to` refuses.
std::span<const Mode> modes_into(lowp_format to);
lowp_options options_of(const Mode& mode);
std::string describe(lowp_format from, lowp_format to, const Mode& mode);

// Exact. Bits above the format's are ignored, here and below.
double value_of(lowp_format format, Code code);

// The value that would follow the largest if the format went on. Not for float64.
double value_past_largest(lowp_format format);

// The result for the element at `position` of an array.
Code expected_code(Code code, lowp_format from, lowp_format to, const Mode& mode = {},
                   std::uint64_t position = 0);
Code code_of(double value, lowp_format to, const Mode& mode = {});
Code negated_code(Code code, lowp_format format);
Code absolute_code(Code code, lowp_format format);

// The generator of stochastic rounding, as docs/formats.md gives it.
std::uint32_t random_bits(std::uint64_t seed, std::uint64_t index);

}  // namespace lowp_test
