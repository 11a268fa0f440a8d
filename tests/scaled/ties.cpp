// What every back end must give where an element's or a scale's rounding changes.
#include <cmath>

#include "trials.hpp"

using namespace lowp_test;

namespace {

// Whatever the scheme's flags do not supply is computed.
void require_ties(Inputs& inputs, lowp_format format, Shape shape, const lowp_scheme& scheme,
                  const Codes& peaks, const Mode& mode) {
  Matrix wide = inputs.matrix_with_peaks(format, shape, scheme, peaks);
  const Quantized scales = expected_quantized(wide, supplying(scheme, 0));
  inputs.move_to_ties(wide, scheme, scales, mode);
  require_quantize(wide, scheme, {mode}, scales);
}

// Finite magnitudes that rise through every binade. Reciprocals are at their worst next to a power
// of two, and exact ties need few mantissa bits.
Codes rising_codes(Inputs& inputs, lowp_format format, std::size_t count) {
  const Format& facts = format_of(format);
  const Code binade = Code{1} << facts.mantissa_bits;
  const Code binades = facts.largest_code() / binade + 1;
  Codes codes(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::array mantissas{Code{0}, Code{1}, binade - 1, inputs.below(32) * binade / 32};
    codes[i] = (i * binades + inputs.below(binades)) / count * binade +
               (inputs.below(3) == 0 ? inputs.one_of(mantissas) : inputs.below(binade));
  }
  return codes;
}

void add_with_neighbours(Codes& codes, double value, lowp_format format) {
  for (int step = -2; step <= 2; ++step) {
    const Code code = code_of(value, format) + step;
    if (code <= format_of(format).largest_code()) codes.push_back(code);
  }
}

double midpoint_above(lowp_format format, Code code) {
  return (value_of(format, code) + value_of(format, code + 1)) / 2;
}

}  // namespace

TEST_CASE("quotients at and next to ties round as division does", "[scaled]") {
  Inputs inputs;
  for (const Shape block : {per_row, per_group, per_tile, Shape{0, 1}}) {
    const Shape shape = block.rows == 1 ? Shape{256, 256} : Shape{4, 16384};
    for (lowp_format element : fp8_formats) {
      const lowp_scheme scheme = fp8(block, element);
      const std::size_t count = Blocks(scheme, shape.rows, shape.cols).count();
      require_ties(inputs, f32, shape, scheme, rising_codes(inputs, f32, count), {});
    }
    const lowp_scheme scheme = fp8(block);
    const std::size_t count = Blocks(scheme, shape.rows, shape.cols).count();
    require_ties(inputs, f32, shape, scheme, rising_codes(inputs, f32, count), random_rounding);
  }
  for (Code peak : rising_codes(inputs, f32, 64)) {
    require_ties(inputs, f32, {2, 512}, fp8(per_tensor, inputs.one_of(fp8_formats)), {peak}, {});
  }
}

TEST_CASE("supplied scales of every size divide exactly at ties", "[scaled]") {
  Inputs inputs;
  const auto require_scales = [&](const lowp_scheme& scheme, Shape shape, const Codes& scales,
                                  const Mode& mode) {
    Quantized supplied = inputs.arbitrary(shape, scheme);
    supplied.scales.codes = scales;
    Matrix wide = inputs.matrix(f32, shape, scheme, Contents::any_finite);
    inputs.move_to_ties(wide, scheme, supplied, mode);
    require_quantize(wide, scheme, {mode}, supplied);
  };
  for (lowp_format element : fp8_formats) {
    require_scales(supplying(fp8(per_group, element)), {256, 512}, rising_codes(inputs, f32, 1024),
                   element == fp8_formats[1] ? random_rounding : Mode{});
  }
  for (lowp_format scale : wide_formats) {
    require_scales(supplying(fp8(per_row, e4m3, scale)), {256, 144},
                   rising_codes(inputs, scale, 256), {});
  }
  for (Code scale : rising_codes(inputs, f32, 128)) {
    require_scales(supplying(fp8(per_tensor)), {1, 1024}, {scale}, {});
  }
}

TEST_CASE("16-bit elements divide exactly", "[scaled]") {
  Inputs inputs;
  for (lowp_format format : {bf16, f16}) {
    // Every mantissa under each of 128 maxima, among them 4.875 under 13.
    Matrix wide{format, 128, 1024, {}};
    const Code step = format == f16 ? 8 : 1;
    for (Code row = 0; row < wide.rows; ++row) {
      for (Code col = 0; col < wide.cols; ++col) {
        wide.codes.push_back(code_of(8, format) + row * step - col * (format == f16 ? 3 : 1));
      }
    }
    require_quantize(wide, fp8(per_row));
    require_quantize(wide, fp8(per_row, fp8_formats[1]));

    // Such elements are too coarse to move to a tie, so the scale moves instead.
    const lowp_scheme scheme = supplying(fp8(per_group));
    Quantized supplied = inputs.arbitrary({256, 512}, scheme);
    wide = {format, 256, 512, {}};
    const Codes values = rising_codes(inputs, format, 1024);
    for (std::size_t block = 0; block < values.size(); ++block) {
      const double value = value_of(format, values[block]);
      const double scale = value / midpoint_above(e4m3, inputs.below(0x7E));
      supplied.scales.codes[block] = (code_of(scale, f32) + inputs.below(3) - 1) & 0x7FFFFFFF;
      for (int i = 0; i < 128; ++i) {
        wide.codes.push_back(code_of(std::ldexp(i % 2 == 0 ? value : -value, i % 9 - 4), format));
      }
    }
    require_quantize(wide, scheme, {}, supplied);
  }
}

TEST_CASE("MX and NVFP4 elements at and next to ties", "[scaled]") {
  Inputs inputs;
  for (const Mode& mode : {Mode{}, random_rounding}) {
    for (lowp_format format : wide_formats) {
      for (lowp_format element : std::span(mx_elements).first(5)) {
        require_ties(inputs, format, {32, 256}, mx(element), rising_codes(inputs, format, 256),
                     mode);
      }
      for (Code top : rising_codes(inputs, format, 8)) {
        Codes peaks(256);
        for (Code& peak : peaks) {
          peak = top - inputs.below(std::min(top, Code{16} << format_of(format).mantissa_bits) + 1);
        }
        require_ties(inputs, format, {16, 256}, nvfp4(), peaks, mode);
      }
    }
  }
}

TEST_CASE("each MX rule changes its scale at the right magnitude", "[scaled]") {
  Inputs inputs;
  for (lowp_format element : std::span(mx_elements).first(5)) {
    const int emax = std::ilogb(largest_value(element));
    const double half_step = std::ldexp(0.5, -format_of(element).mantissa_bits);
    for (lowp_format format : wide_formats) {
      Codes peaks;
      for (int exponent : {-127, -126, emax - 128, emax - 127, emax - 126, -15, -14, 0, 15, 127}) {
        for (double edge : {1.0, largest_value(element) / std::exp2(emax), 2 - half_step}) {
          add_with_neighbours(peaks, std::ldexp(edge, exponent), format);
        }
      }
      for (lowp_mx_rule rule = 0; rule <= LOWP_MX_EVEN; ++rule) {
        const lowp_scheme scheme = mx(element, rule);
        require_quantize(inputs.matrix_with_peaks(format, {1, 32 * peaks.size()}, scheme, peaks),
                         scheme);
      }
    }
  }
}

TEST_CASE("narrow scales at and next to ties", "[scaled]") {
  Inputs inputs;
  const auto require_scales = [&](const lowp_scheme& scheme, const Codes& scales, double factor,
                                  float tensor_scale) {
    Codes peaks;
    for (Code scale : scales) {
      add_with_neighbours(peaks, midpoint_above(scheme.scale, scale) * factor, f32);
    }
    const Shape shape{1, scheme.block_cols * peaks.size()};
    require_quantize(inputs.matrix_with_peaks(f32, shape, scheme, peaks), scheme, {},
                     {{}, {}, tensor_scale});
  };
  Codes every_e4m3;
  for (Code code = 0; code < 0x7E; ++code) every_e4m3.push_back(code);
  for (Code code : rising_codes(inputs, f32, 16)) {
    const float tensor_scale = float_of(f32, code);
    require_scales(supplying(nvfp4(), LOWP_SUPPLY_TENSOR_SCALE), every_e4m3,
                   6.0 * std::min(tensor_scale, 0x1p120F), tensor_scale);
  }
  for (lowp_format scale : {bf16, f16}) {
    require_scales(fp8(per_group, e4m3, scale), rising_codes(inputs, scale, 64), 448, 1);
  }
}
