// The arithmetic of scales, shared by every back end. Each operation is one float32 operation in
// the default floating-point mode, and their order decides the bytes.
#pragma once

#include "kernels/job.hpp"

namespace lowp::kernels {

enum class Scaling : std::uint8_t { by_float, mx, nvfp4 };

LOWP_CONSTEXPR Scaling scaling_of(lowp_format scale) {
  if (scale == LOWP_FORMAT_FLOAT8_E8M0FNU) return Scaling::mx;
  return scale == LOWP_FORMAT_FLOAT8_E4M3FN ? Scaling::nvfp4 : Scaling::by_float;
}

inline constexpr std::uint32_t infinity_bits = 0x7F800000;
inline constexpr std::uint32_t nan_bits = 0x7FC00000;

LOWP_CONSTEXPR float as_float(std::uint32_t bits) { return detail::bit_cast<float>(bits); }
LOWP_CONSTEXPR std::uint32_t as_bits(float value) { return detail::bit_cast<std::uint32_t>(value); }

// Processors differ on the sign of a NaN that arithmetic makes.
LOWP_CONSTEXPR std::uint32_t canonical_bits(float value) {
  return (as_bits(value) & 0x7FFFFFFF) > infinity_bits ? nan_bits : as_bits(value);
}

// Below, `largest` is the bit pattern of a block's largest magnitude, and `g` NVFP4's tensor scale.
struct ScaleRule {
  Scaling scaling;
  bool mx_by_reciprocal;     // the rceil rule
  std::uint32_t mx_addend;   // to the bits before the exponent is taken
  std::int32_t mx_exponent;  // of the element format's largest value
  float element_max;
  float least_scale;

  LOWP_CONSTEXPR std::uint32_t mx_code(std::uint32_t largest) const {
    const std::uint32_t ratio = as_bits(as_float(largest) * (1 / element_max));
    const std::uint32_t rounded_up = ratio <= 0x400000 ? 0 : (ratio + 0x7FFFFF) >> 23;
    const std::int32_t shifted =
        static_cast<std::int32_t>((largest + mx_addend) >> 23) - mx_exponent;
    const std::uint32_t code = mx_by_reciprocal ? rounded_up : shifted < 0 ? 0 : shifted;
    return largest >= infinity_bits ? 0xFF : code;
  }

  // The float32 bits of the other recipes' scales, before they are rounded with saturation.
  LOWP_CONSTEXPR std::uint32_t unrounded(std::uint32_t largest, float g) const {
    float scale = as_float(largest) / element_max;
    if (scaling == Scaling::nvfp4) scale = scale / g;
    const std::uint32_t bits = canonical_bits(scale < least_scale ? least_scale : scale);
    return largest >= infinity_bits ? nan_bits : bits;
  }

  // What elements are divided by under float scales, and otherwise multiplied by.
  LOWP_CONSTEXPR float encode_factor(float scale, float g) const {
    if (scaling == Scaling::by_float) return scale;
    return scaling == Scaling::nvfp4 ? (1 / g) / scale : 1 / scale;
  }

  LOWP_CONSTEXPR float decode_factor(float scale, float g) const {
    return scaling == Scaling::nvfp4 ? scale * g : scale;
  }

  LOWP_CONSTEXPR std::uint32_t code(const Format& scale, std::uint32_t largest, float g) const {
    if (scaling == Scaling::mx) return mx_code(largest);
    const std::uint32_t bits = unrounded(largest, g);
    return scale.bits() == 32 ? bits : detail::narrow(scale, bits, {LOWP_ROUND_NEAREST_EVEN, true});
  }
};

// `max_bits` is the element's largest value as a float32, or 0 for that of its format.
constexpr ScaleRule make_rule(lowp_format element_id, lowp_format scale, lowp_mx_rule mx_rule,
                              std::uint32_t max_bits) {
  const Format element = format_of(element_id);
  if (max_bits == 0)
    max_bits =
        detail::widen<std::uint32_t>(element, static_cast<std::uint32_t>(element.max_code()));
  ScaleRule rule{};
  rule.scaling = scaling_of(scale);
  rule.element_max = as_float(max_bits);
  rule.mx_by_reciprocal = mx_rule == LOWP_MX_RCEIL;
  rule.mx_exponent = static_cast<std::int32_t>(max_bits >> 23) - 127;
  if (mx_rule == LOWP_MX_CEIL) rule.mx_addend = 0x7FFFFF;
  if (mx_rule == LOWP_MX_EVEN) rule.mx_addend = 1U << (22 - element.mantissa_bits);
  rule.least_scale = scale == LOWP_FORMAT_FLOAT16 ? 0x1p-24F : 0x1p-126F;
  if (rule.scaling == Scaling::nvfp4) rule.least_scale = 0x1p-6F;
  return rule;
}

// encode_factor for an E8M0 code, without a division that subnormals would slow.
LOWP_CONSTEXPR std::uint32_t mx_factor_bits(std::uint32_t code) {
  return code < 254 ? (254 - code) << 23 : code == 254 ? 0x400000 : nan_bits;
}

// `largest` is the largest finite magnitude of the tensor; 2688 is E2M1's largest times E4M3FN's.
LOWP_CONSTEXPR float nvfp4_tensor_scale(std::uint32_t largest) {
  const float g = as_float(largest) / 2688;
  return g < 0x1p-120F ? 0x1p-120F : g;
}

// The E4M3FNUZ code of half an E4M3FN code's value.
LOWP_CONSTEXPR std::uint8_t halved_as_fnuz(std::uint8_t code) {
  return (code & 0x7F) == 0x7F ? 0x80 : code == 0x80 ? 0 : code;
}

// NaN if a finite scale has no double.
LOWP_CONSTEXPR std::uint32_t doubled_scale(const Format& scale, std::uint32_t code) {
  const std::uint64_t magnitude = code & scale.magnitude_mask();
  if (scale.is_infinity(code)) return code;
  const std::uint64_t step =
      magnitude > scale.mantissa_mask() ? scale.mantissa_mask() + 1 : magnitude;
  return static_cast<std::uint32_t>(magnitude + step > scale.max_code() ? scale.nan_code()
                                                                        : code + step);
}

template <class Index>
LOWP_CONSTEXPR std::size_t swizzled_offset(Index row, Index col, std::size_t cols) {
  return 512 * (row / 128 * divide_up(cols, 4) + col / 4) +
         (16 * (row % 32) + 4 * (row % 128 / 32) + col % 4);
}

}  // namespace lowp::kernels
