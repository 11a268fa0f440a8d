// The entry points for scaled matrices.
#include <scaled/inputs.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "choices.hpp"

namespace lowp_test {
namespace {

lowp_format choose_wide_format(Choices& choices) {
  return wide_formats[choices.below(wide_formats.size())];
}

lowp_scheme choose_float_scheme(Choices& choices, lowp_format element) {
  const auto side = [&] {
    return choices.one_of<std::size_t>({0, 1, 128, SIZE_MAX, choices.length(140)});
  };
  lowp_scheme scheme = fp8({side(), side()}, element, choose_wide_format(choices));
  if (choices.one_in(4)) scheme.element_max = static_cast<double>(choices.length(240));
  return scheme;
}

lowp_scheme choose_scheme(Choices& choices) {
  if (choices.one_in(2))
    return choose_float_scheme(choices, fp8_formats[choices.below(fp8_formats.size())]);
  lowp_scheme scheme = nvfp4(choices.one_of<lowp_format>({packed4, LOWP_FORMAT_FLOAT4_E2M1FN}));
  if (!choices.one_in(3)) {
    scheme = mx(mx_elements[choices.below(mx_elements.size())]);
    scheme.rule = static_cast<lowp_mx_rule>(choices.below(LOWP_MX_EVEN + 1));
  }
  return choices.one_in(3) ? swizzled(scheme) : scheme;
}

lowp_scheme spoil_scheme(Choices& choices, lowp_scheme scheme) {
  if ((is_mx(scheme) || is_nvfp4(scheme)) && choices.flaw()) scheme.block_cols += 1;
  if (choices.flaw()) scheme.element_max = choices.one_of({-1.0, 1e6, 1e-50, std::nan("")});
  if (choices.flaw()) scheme.element = choices.one_of({f32, e8m0, 0, -1});
  scheme.scale = choices.spoil_format(scheme.scale);
  scheme.rule = choices.spoil_enum(scheme.rule);
  scheme.layout = choices.spoil_enum(scheme.layout);
  if (choices.flaw()) scheme.flags |= 4U << choices.below(30);
  if (choices.flaw()) scheme.size = choices.one_of<std::uint32_t>({0, 4, 20, UINT32_MAX});
  return scheme;
}

// Mostly a mode that the call takes. Decoding may overflow, and only encoding may be stochastic.
Mode choose_mode(Choices& choices, bool quantizes) {
  Mode mode = choices.mode();
  const bool stochastic = mode.rounding == LOWP_ROUND_STOCHASTIC && quantizes;
  if (mode.rounding > LOWP_ROUND_NEAREST_EVEN && !stochastic && !choices.flaw()) mode.rounding = 0;
  if (mode.overflow == LOWP_OVERFLOW_NONFINITE && quantizes && !choices.flaw()) mode.overflow = 0;
  return mode;
}

Matrix choose_matrix(Choices& choices, lowp_format format) {
  const std::size_t cols = choices.length(1100);
  const std::size_t rows =
      choices.length(std::max<std::size_t>((choices.one_in(32) ? 600 : 100) / cols, 2));
  return {format, rows, cols, choices.codes(format, rows * cols)};
}

Quantized choose_scales(Choices& choices, Matrix elements, const lowp_scheme& scheme) {
  const Blocks blocks(scheme, elements.rows, elements.cols);
  return {std::move(elements),
          {scheme.scale, blocks.rows(), blocks.cols(), choices.codes(scheme.scale, blocks.count())},
          float_of(f32, choices.codes(f32, 1).front())};
}

Bytes bytes_of(float value) { return pack(f32, Codes{std::bit_cast<std::uint32_t>(value)}); }

// An input that holds `contents`, or an output that must come to.
class Operand {
 public:
  Operand(Choices& choices, lowp_format format, Bytes contents, bool is_output)
      : contents_(std::move(contents)),
        array_(choices, format, is_output ? blank_like(contents_) : contents_),
        data_(choices.spoil_array(array_.data(), format)) {}

  void* data() const { return data_; }
  void check(const Choices& choices) const { array_.check(choices, contents_); }

 private:
  Bytes contents_;
  Array array_;
  void* data_;
};

// A matrix, perhaps with gaps between its rows. The stride is in elements, or bytes if packed.
class Rows {
 public:
  Rows(Choices& choices, const Matrix& matrix, bool is_output)
      : unit_(alignment_of(matrix.format)),
        least_(byte_count(matrix.format, matrix.cols) / unit_),
        stride_(choices.one_in(2) ? least_ + choices.below(5) : 0),
        operand_(choices, matrix.format, lay_out(matrix), is_output) {
    if (least_ > 1 && choices.flaw()) stride_ = least_ - 1;
    if (matrix.rows > 1) stride_ = choices.spoil_size(stride_);
  }

  void* data() const { return operand_.data(); }
  std::size_t stride() const { return stride_; }
  void check(const Choices& choices) const { operand_.check(choices); }

 private:
  Bytes lay_out(const Matrix& matrix) const {
    const std::size_t pitch = std::max(stride_, least_) * unit_;
    Bytes bytes((matrix.rows - 1) * pitch + least_ * unit_, filler);
    for (std::size_t row = 0; row < matrix.rows; ++row) {
      const std::span codes = std::span(matrix.codes).subspan(row * matrix.cols, matrix.cols);
      std::ranges::copy(pack(matrix.format, codes), &bytes[row * pitch]);
    }
    return bytes;
  }

  std::size_t unit_;
  std::size_t least_;
  std::size_t stride_;
  Operand operand_;
};

class QuantizedOperand {
 public:
  QuantizedOperand(Choices& choices, const Quantized& contents, const lowp_scheme& scheme,
                   bool is_output)
      : elements_(choices, contents.elements, is_output),
        scales_(choices, scheme.scale, stored_scales(contents.scales, scheme),
                is_output && (scheme.flags & LOWP_SUPPLY_SCALES) == 0),
        view_{choices.spoil_size(contents.elements.rows),
              choices.spoil_size(contents.elements.cols),
              elements_.data(),
              elements_.stride(),
              scales_.data(),
              nullptr} {
    if (is_output && choices.flaw()) view_.scales = view_.data;
    if (!is_nvfp4(scheme)) return;
    tensor_scale_.emplace(choices, f32, bytes_of(contents.tensor_scale),
                          is_output && scheme.flags == 0);
    view_.tensor_scale = static_cast<float*>(tensor_scale_->data());
  }

  const lowp_quantized* view(Choices& choices) const { return choices.spoil_pointer(&view_); }
  void check(const Choices& choices) const {
    if (tensor_scale_) tensor_scale_->check(choices);
    scales_.check(choices);
    elements_.check(choices);
  }

 private:
  Rows elements_;
  Operand scales_;
  std::optional<Operand> tensor_scale_;
  lowp_quantized view_;
};

}  // namespace

void fuzz_quantize(Choices& choices) {
  lowp_scheme scheme = choose_scheme(choices);
  scheme.flags = choices.one_in(3) ? choices.below(is_nvfp4(scheme) ? 4 : 2) : 0;
  const Mode mode = choose_mode(choices, true);
  const lowp_options options = choices.options(mode);
  const Matrix wide = choose_matrix(choices, choose_wide_format(choices));
  const Quantized supplied = scheme.flags == 0 ? Quantized{} : choose_scales(choices, wide, scheme);
  const Rows src(choices, wide, false);
  const QuantizedOperand dst(choices, expected_quantized(wide, scheme, mode, supplied), scheme,
                             true);
  scheme = spoil_scheme(choices, scheme);
  const lowp_format from = choices.spoil_format(wide.format);
  choices.check_status(
      lowp_quantize(src.data(), from, src.stride(), dst.view(choices), &scheme, &options));
  dst.check(choices);
  src.check(choices);
}

void fuzz_dequantize(Choices& choices) {
  lowp_scheme scheme = choose_scheme(choices);
  const Mode mode = choose_mode(choices, false);
  const lowp_options options = choices.options(mode);
  const lowp_format wide = choose_wide_format(choices);
  const Quantized quantized =
      choose_scales(choices, choose_matrix(choices, scheme.element), scheme);
  const QuantizedOperand src(choices, quantized, scheme, false);
  const Rows dst(choices, expected_dequantized(quantized, scheme, wide, mode), true);
  scheme = spoil_scheme(choices, scheme);
  const lowp_format to = choices.flaw() ? e4m3 : wide;
  choices.check_status(
      lowp_dequantize(src.view(choices), &scheme, dst.data(), to, dst.stride(), &options));
  dst.check(choices);
  src.check(choices);
}

void fuzz_amax(Choices& choices) {
  const lowp_options options = choices.options(choose_mode(choices, false));
  const bool finite_only = choices.one_in(2);
  const Matrix wide = choose_matrix(choices, choose_wide_format(choices));
  const Rows src(choices, wide, false);
  const Operand amax(choices, f32, bytes_of(expected_amax(wide, finite_only)), true);
  const Shape shape{choices.spoil_size(wide.rows), choices.spoil_size(wide.cols)};
  void* result = choices.flaw() ? src.data() : amax.data();
  choices.check_status(lowp_amax(src.data(), choices.spoil_format(wide.format), shape.rows,
                                 shape.cols, src.stride(), finite_only, static_cast<float*>(result),
                                 &options));
  amax.check(choices);
  src.check(choices);
}

void fuzz_reencode(Choices& choices) {
  lowp_scheme scheme = choose_float_scheme(choices, e4m3);
  const lowp_options options = choices.options(choose_mode(choices, false));
  const Quantized quantized = choose_scales(choices, choose_matrix(choices, e4m3), scheme);
  for (const Code code : quantized.scales.codes) {
    const float size = std::fabs(float_of(scheme.scale, code));
    choices.expect_refusal(std::isfinite(size) && size > largest_value(scheme.scale) / 2);
  }
  const QuantizedOperand src(choices, quantized, scheme, false);
  const QuantizedOperand dst(choices, expected_as_fnuz(quantized), scheme, true);
  scheme = spoil_scheme(choices, scheme);
  const lowp_quantized* source = src.view(choices);
  choices.check_status(lowp_reencode_as_fnuz(source, dst.view(choices), &scheme, &options));
  dst.check(choices);
  src.check(choices);
}

}  // namespace lowp_test
