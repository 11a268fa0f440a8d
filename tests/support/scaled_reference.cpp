#include "scaled_reference.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace lowp_test {
namespace {

constexpr float positive_nan = std::numeric_limits<float>::quiet_NaN();
constexpr Mode saturating{LOWP_ROUND_NEAREST_EVEN, LOWP_OVERFLOW_SATURATE};

// The result of arithmetic, whose NaNs have no sign or payload, in a format.
Code stored(float value, lowp_format to, const Mode& mode = {}, std::uint64_t position = 0) {
  if (std::isnan(value)) value = positive_nan;
  if (std::isinf(value)) return code_of(value, to, mode);  // float32 saturates too
  return expected_code(std::bit_cast<std::uint32_t>(value), LOWP_FORMAT_FLOAT32, to, mode,
                       position);
}

float larger_or_nan(float a, float b) {
  return std::isnan(a) || std::isnan(b) ? positive_nan : std::max(a, b);
}

Code float_scale(float largest, const lowp_scheme& scheme) {
  const float max = scheme.element_max == 0 ? largest_value(scheme.element)
                                            : static_cast<float>(scheme.element_max);
  const float scale = std::max(largest / max, 0x1p-126F);
  if (scheme.scale == LOWP_FORMAT_FLOAT32) return stored(scale, scheme.scale);
  return std::max<Code>(stored(scale, scheme.scale, saturating), 1);
}

// In values, where kernels work on bits.
Code mx_scale(float largest, const lowp_scheme& scheme) {
  const float max = largest_value(scheme.element);
  if (scheme.rule == LOWP_MX_RCEIL) {
    return stored(largest * (1 / max), scheme.scale, {LOWP_ROUND_UP, LOWP_OVERFLOW_SATURATE});
  }
  if (largest < 0x1p-126F) return 0;
  int exponent = std::ilogb(largest);
  const double significand = std::ldexp(static_cast<double>(largest), -exponent);
  const double half_step = std::ldexp(0.5, -format_of(scheme.element).mantissa_bits);
  if (scheme.rule == LOWP_MX_CEIL && significand > 1) ++exponent;
  if (scheme.rule == LOWP_MX_EVEN && significand >= 2 - half_step) ++exponent;
  return std::clamp(exponent - std::ilogb(max) + 127, 0, 254);
}

Code computed_scale(float largest, float tensor_scale, const lowp_scheme& scheme) {
  if (!std::isfinite(largest)) return stored(positive_nan, scheme.scale);
  if (is_mx(scheme)) return mx_scale(largest, scheme);
  if (!is_nvfp4(scheme)) return float_scale(largest, scheme);
  const float ratio = largest / 6 / tensor_scale;
  return stored(std::isnan(ratio) ? ratio : std::clamp(ratio, 0x1p-6F, 448.0F), scheme.scale);
}

float scaled(float value, float scale, float tensor_scale, const lowp_scheme& scheme) {
  if (is_mx(scheme)) return value * (1 / scale);
  if (is_nvfp4(scheme)) return value * (1 / tensor_scale / scale);
  return value / scale;
}

}  // namespace

Blocks::Blocks(const lowp_scheme& scheme, std::size_t rows, std::size_t cols)
    : rows_(rows),
      cols_(cols),
      height_(scheme.block_rows == 0 ? rows : std::min<std::size_t>(scheme.block_rows, rows)),
      width_(scheme.block_cols == 0 ? cols : std::min<std::size_t>(scheme.block_cols, cols)) {}

float float_of(lowp_format format, Code code) { return static_cast<float>(value_of(format, code)); }

float largest_value(lowp_format format) {
  return float_of(format, format_of(format).largest_code());
}

std::vector<float> block_maxima(const Matrix& wide, const lowp_scheme& scheme) {
  const Blocks blocks(scheme, wide.rows, wide.cols);
  std::vector<float> maxima(blocks.count());
  for (std::size_t i = 0; i < wide.codes.size(); ++i) {
    float& largest = maxima[blocks.of(i)];
    largest = larger_or_nan(largest, std::fabs(float_of(wide.format, wide.codes[i])));
  }
  return maxima;
}

float expected_amax(const Matrix& wide, bool finite_only) {
  float largest = 0;
  for (Code code : wide.codes) {
    const float size = std::fabs(float_of(wide.format, code));
    if (!finite_only || std::isfinite(size)) largest = larger_or_nan(largest, size);
  }
  return largest;
}

Quantized expected_quantized(const Matrix& wide, const lowp_scheme& scheme, const Mode& mode,
                             const Quantized& supplied) {
  const Blocks blocks(scheme, wide.rows, wide.cols);
  Quantized result{{scheme.element, wide.rows, wide.cols, Codes(wide.codes.size())},
                   {scheme.scale, blocks.rows(), blocks.cols(), {}},
                   supplied.tensor_scale};
  if (is_nvfp4(scheme) && scheme.flags == 0) {
    result.tensor_scale = std::max(expected_amax(wide, true) / 2688, 0x1p-120F);
  }
  if ((scheme.flags & LOWP_SUPPLY_SCALES) != 0) {
    result.scales.codes = supplied.scales.codes;
  } else {
    for (float largest : block_maxima(wide, scheme)) {
      result.scales.codes.push_back(computed_scale(largest, result.tensor_scale, scheme));
    }
  }
  const Mode element_mode{mode.rounding, LOWP_OVERFLOW_SATURATE, mode.seed, mode.first_index};
  for (std::size_t i = 0; i < wide.codes.size(); ++i) {
    const float value = float_of(wide.format, wide.codes[i]);
    const float scale = float_of(scheme.scale, result.scales.codes[blocks.of(i)]);
    result.elements.codes[i] =
        stored(scaled(value, scale, result.tensor_scale, scheme), scheme.element, element_mode, i);
  }
  return result;
}

float decoding_factor(const Quantized& quantized, const lowp_scheme& scheme, std::size_t block) {
  const float scale = float_of(scheme.scale, quantized.scales.codes[block]);
  return is_nvfp4(scheme) ? scale * quantized.tensor_scale : scale;
}

Matrix expected_dequantized(const Quantized& quantized, const lowp_scheme& scheme, lowp_format to,
                            const Mode& mode) {
  Matrix wide = quantized.elements;
  wide.format = to;
  const Blocks blocks(scheme, wide.rows, wide.cols);
  for (std::size_t i = 0; i < wide.codes.size(); ++i) {
    const float value = float_of(scheme.element, wide.codes[i]);
    wide.codes[i] = stored(value * decoding_factor(quantized, scheme, blocks.of(i)), to, mode);
  }
  return wide;
}

Quantized expected_as_fnuz(const Quantized& quantized) {
  Quantized result = quantized;
  result.elements.format = LOWP_FORMAT_FLOAT8_E4M3FNUZ;
  for (Code& code : result.elements.codes) {
    code = stored(float_of(LOWP_FORMAT_FLOAT8_E4M3FN, code) / 2, result.elements.format);
  }
  const lowp_format format = result.scales.format;
  for (Code& code : result.scales.codes) {
    const float scale = float_of(format, code);
    const bool too_large = std::isfinite(scale) && std::fabs(scale) > largest_value(format) / 2;
    code = stored(too_large ? positive_nan : 2 * scale, format);
  }
  return result;
}

Bytes stored_scales(const Matrix& scales, const lowp_scheme& scheme, std::uint8_t padding) {
  if (scheme.layout == LOWP_SCALES_PLAIN) return pack(scales.format, scales.codes);
  // Walks the output in order, where kernels compute each entry's address.
  Bytes bytes;
  for (std::size_t top = 0; top < scales.rows; top += 128) {
    for (std::size_t left = 0; left < scales.cols; left += 4) {
      for (std::size_t line = top; line < top + 32; ++line) {
        for (std::size_t row = line; row < top + 128; row += 32) {
          for (std::size_t col = left; col < left + 4; ++col) {
            const bool inside = row < scales.rows && col < scales.cols;
            bytes.push_back(inside ? scales.codes[row * scales.cols + col] : padding);
          }
        }
      }
    }
  }
  return bytes;
}

}  // namespace lowp_test
