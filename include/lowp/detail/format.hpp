// The format table. Limits, special codes, names and kernels are all derived from it.
#pragma once

#include <lowp/lowp.h>

#include <cstdint>

#if defined(__CUDACC__) || defined(__HIP__)
#define LOWP_HOST_DEVICE __attribute__((host)) __attribute__((device))
#else
#define LOWP_HOST_DEVICE
#endif

// Forced inline, so that a constant Format folds away, and so that no copy compiled for one
// instruction set is left for the linker to hand to another.
#define LOWP_CONSTEXPR LOWP_HOST_DEVICE __attribute__((always_inline)) constexpr

namespace lowp::detail {

// Which codes are not ordinary numbers.
enum class Specials : std::uint8_t {
  ieee,          // the top exponent holds infinity and NaNs
  top_is_nan,    // the largest magnitude is NaN
  fnuz,          // the code of minus zero is NaN
  none,          // every code is finite
  power_of_two,  // no sign, zero or subnormals; the top code is NaN
};

struct Format {
  const char* name;
  int storage_bits;
  int exponent_bits;
  int mantissa_bits;
  int bias;
  Specials specials;

  LOWP_CONSTEXPR bool has_sign() const { return specials != Specials::power_of_two; }
  LOWP_CONSTEXPR bool has_negative_zero() const { return has_sign() && specials != Specials::fnuz; }
  LOWP_CONSTEXPR bool has_infinity() const { return specials == Specials::ieee; }
  LOWP_CONSTEXPR bool has_nan() const { return specials != Specials::none; }
  LOWP_CONSTEXPR bool keeps_nan_payload() const { return mantissa_bits >= 10; }

  LOWP_CONSTEXPR int magnitude_bits() const { return exponent_bits + mantissa_bits; }
  LOWP_CONSTEXPR int bits() const { return magnitude_bits() + (has_sign() ? 1 : 0); }
  LOWP_CONSTEXPR std::uint64_t mantissa_mask() const { return low_bits(mantissa_bits); }
  LOWP_CONSTEXPR std::uint64_t magnitude_mask() const { return low_bits(magnitude_bits()); }
  LOWP_CONSTEXPR std::uint64_t sign_mask() const { return has_sign() ? magnitude_mask() + 1 : 0; }
  LOWP_CONSTEXPR std::uint64_t code_mask() const { return sign_mask() | magnitude_mask(); }

  // The largest finite value.
  LOWP_CONSTEXPR std::uint64_t max_code() const {
    if (has_infinity()) return magnitude_mask() - mantissa_mask() - 1;
    const bool top_is_finite = specials == Specials::fnuz || specials == Specials::none;
    return magnitude_mask() - (top_is_finite ? 0 : 1);
  }

  // What overflow gives without saturation. Infinity, or else NaN, always follows the largest
  // value, so kernels handle overflow with one minimum.
  LOWP_CONSTEXPR std::uint64_t overflow_code() const { return max_code() + (has_nan() ? 1 : 0); }

  // What a positive NaN without payload encodes as.
  LOWP_CONSTEXPR std::uint64_t nan_code() const {
    if (specials == Specials::fnuz) return sign_mask();
    if (bits() > 8) return overflow_code() | (std::uint64_t{1} << (mantissa_bits - 1));
    return magnitude_mask();
  }

  LOWP_CONSTEXPR bool is_nan(std::uint64_t code) const {
    if (specials == Specials::fnuz) return code == sign_mask();
    return (code & magnitude_mask()) > (has_infinity() ? overflow_code() : max_code());
  }

  LOWP_CONSTEXPR bool is_infinity(std::uint64_t code) const {
    return has_infinity() && (code & magnitude_mask()) == overflow_code();
  }

 private:
  LOWP_CONSTEXPR static std::uint64_t low_bits(int count) {
    return (std::uint64_t{1} << count) - 1;
  }
};

inline constexpr lowp_format first_format = LOWP_FORMAT_FLOAT64;
inline constexpr lowp_format last_format = LOWP_FORMAT_FLOAT4_E2M1FN_PACKED;

// A function, because device code cannot read a host array. Unknown formats have a null name.
LOWP_CONSTEXPR Format format_of(lowp_format format) {
  using S = Specials;
  // clang-format off
  switch (format) {
    case LOWP_FORMAT_FLOAT64:              return {"float64",              64, 11, 52, 1023, S::ieee};
    case LOWP_FORMAT_FLOAT32:              return {"float32",              32,  8, 23,  127, S::ieee};
    case LOWP_FORMAT_FLOAT16:              return {"float16",              16,  5, 10,   15, S::ieee};
    case LOWP_FORMAT_BFLOAT16:             return {"bfloat16",             16,  8,  7,  127, S::ieee};
    case LOWP_FORMAT_FLOAT8_E4M3FN:        return {"float8_e4m3fn",         8,  4,  3,    7, S::top_is_nan};
    case LOWP_FORMAT_FLOAT8_E4M3FNUZ:      return {"float8_e4m3fnuz",       8,  4,  3,    8, S::fnuz};
    case LOWP_FORMAT_FLOAT8_E5M2:          return {"float8_e5m2",           8,  5,  2,   15, S::ieee};
    case LOWP_FORMAT_FLOAT8_E5M2FNUZ:      return {"float8_e5m2fnuz",       8,  5,  2,   16, S::fnuz};
    case LOWP_FORMAT_FLOAT8_E8M0FNU:       return {"float8_e8m0fnu",        8,  8,  0,  127, S::power_of_two};
    case LOWP_FORMAT_FLOAT6_E2M3FN:        return {"float6_e2m3fn",         8,  2,  3,    1, S::none};
    case LOWP_FORMAT_FLOAT6_E3M2FN:        return {"float6_e3m2fn",         8,  3,  2,    3, S::none};
    case LOWP_FORMAT_FLOAT4_E2M1FN:        return {"float4_e2m1fn",         8,  2,  1,    1, S::none};
    case LOWP_FORMAT_FLOAT6_E2M3FN_PACKED: return {"float6_e2m3fn_packed",  6,  2,  3,    1, S::none};
    case LOWP_FORMAT_FLOAT6_E3M2FN_PACKED: return {"float6_e3m2fn_packed",  6,  3,  2,    3, S::none};
    case LOWP_FORMAT_FLOAT4_E2M1FN_PACKED: return {"float4_e2m1fn_packed",  4,  2,  1,    1, S::none};
    default:                               return {nullptr,                 8,  1,  1,    0, S::none};
  }
  // clang-format on
}

// Whether two formats have the same codes, packed or not.
LOWP_CONSTEXPR bool same_codes(const Format& a, const Format& b) {
  return a.exponent_bits == b.exponent_bits && a.mantissa_bits == b.mantissa_bits &&
         a.bias == b.bias && a.specials == b.specials;
}

}  // namespace lowp::detail
