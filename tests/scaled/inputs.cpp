#include "inputs.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace lowp_test {
namespace {

lowp_scheme scheme_of(lowp_format element, lowp_format scale, lowp_mx_rule rule, Shape block) {
  return {sizeof(lowp_scheme), element, scale, rule, block.rows, block.cols, 0, 0, 0};
}

}  // namespace

lowp_scheme fp8(Shape block, lowp_format element, lowp_format scale) {
  return scheme_of(element, scale, 0, block);
}

lowp_scheme mx(lowp_format element, lowp_mx_rule rule) {
  return scheme_of(element, e8m0, rule, {1, 32});
}

lowp_scheme nvfp4(lowp_format element) { return scheme_of(element, e4m3, 0, {1, 16}); }

lowp_scheme swizzled(lowp_scheme scheme) {
  scheme.layout = LOWP_SCALES_SWIZZLED;
  return scheme;
}

lowp_scheme supplying(lowp_scheme scheme, std::uint32_t flags) {
  scheme.flags = flags;
  return scheme;
}

std::string describe(const lowp_scheme& scheme) {
  std::ostringstream text;
  text << format_of(scheme.element).name << " with " << format_of(scheme.scale).name
       << " scales per " << scheme.block_rows << " x " << scheme.block_cols << ", rule "
       << scheme.rule << ", layout " << scheme.layout << ", flags " << scheme.flags
       << ", element_max " << scheme.element_max;
  return text.str();
}

std::vector<lowp_scheme> all_schemes() {
  std::vector<lowp_scheme> schemes{nvfp4(), nvfp4(LOWP_FORMAT_FLOAT4_E2M1FN)};
  for (lowp_format element : mx_elements) {
    for (lowp_mx_rule rule = 0; rule <= LOWP_MX_EVEN; ++rule) schemes.push_back(mx(element, rule));
  }
  for (std::size_t i = 0, plain = schemes.size(); i < plain; ++i) {
    schemes.push_back(swizzled(schemes[i]));
  }
  for (lowp_format element : fp8_formats) {
    for (lowp_format scale : wide_formats) {
      for (Shape block : named_blocks) schemes.push_back(fp8(block, element, scale));
    }
  }
  return schemes;
}

std::vector<lowp_scheme> main_schemes() {
  return {fp8(per_tensor), fp8(per_row), fp8(per_group),        fp8(per_tile), mx(e4m3),
          mx(packed6),     mx(packed4),  swizzled(mx(packed4)), nvfp4(),       swizzled(nvfp4())};
}

Code Inputs::peak(const Format& format, Contents contents) {
  const Code binade = Code{1} << format.mantissa_bits;
  const Code infinity = format.largest_code() + 1;
  switch (contents) {
    case Contents::ordinary: return (format.bias - 5) * binade + below(10 * binade);
    case Contents::zero: return 0;
    case Contents::subnormal: return 1 + (below(binade - 1) >> below(format.mantissa_bits));
    case Contents::tiny: return binade + below(format.bias / 5 * binade);
    case Contents::huge: return format.largest_code() - below(2) * below(3 * binade);
    case Contents::with_nan: return infinity + (Code{1} << below(format.mantissa_bits));
    case Contents::with_infinity: return infinity;
    case Contents::any_finite: return below(infinity);
    case Contents::mixed: break;
  }
  return peak(format, static_cast<Contents>(below(static_cast<std::size_t>(Contents::mixed))));
}

Matrix Inputs::matrix(lowp_format format, Shape shape, const lowp_scheme& scheme,
                      Contents contents) {
  Codes peaks(Blocks(scheme, shape.rows, shape.cols).count());
  for (Code& code : peaks) code = peak(format_of(format), contents);
  return matrix_with_peaks(format, shape, scheme, peaks);
}

Matrix Inputs::matrix_with_peaks(lowp_format format, Shape shape, const lowp_scheme& scheme,
                                 const Codes& peaks) {
  const Format& facts = format_of(format);
  const Code binade = Code{1} << facts.mantissa_bits;
  const Blocks blocks(scheme, shape.rows, shape.cols);
  Matrix wide{format, shape.rows, shape.cols, Codes(shape.rows * shape.cols)};
  std::vector<std::size_t> seen(peaks.size());
  std::vector<std::size_t> peak_at(peaks.size());
  for (std::size_t i = 0; i < wide.codes.size(); ++i) {
    const std::size_t block = blocks.of(i);
    const Code top = std::min(peaks[block], facts.largest_code());
    const Code drop = binade / 2 + below((below(4) == 0 ? 36 : 4) * binade);
    wide.codes[i] = (drop <= top ? top - drop : below(top / 2 + 1)) | below(2) * facts.sign_bit();
    if (below(++seen[block]) == 0) peak_at[block] = i;
  }
  for (std::size_t block = 0; block < peaks.size(); ++block) {
    wide.codes[peak_at[block]] = peaks[block] | below(2) * facts.sign_bit();
  }
  return wide;
}

Quantized Inputs::arbitrary(Shape shape, const lowp_scheme& scheme) {
  const Blocks blocks(scheme, shape.rows, shape.cols);
  Quantized result{{scheme.element, shape.rows, shape.cols, Codes(shape.rows * shape.cols)},
                   {scheme.scale, blocks.rows(), blocks.cols(), Codes(blocks.count())},
                   float_of(f32, peak(format_of(f32), Contents::ordinary))};
  for (Code& code : result.elements.codes) code = below(256);
  const Codes odd = odd_scales(scheme.scale);
  for (Code& code : result.scales.codes) {
    code = below(8) == 0 ? one_of(odd) : random_() & format_of(scheme.scale).mask();
  }
  return result;
}

void Inputs::move_to_ties(Matrix& wide, const lowp_scheme& scheme, const Quantized& scales,
                          const Mode& mode) {
  const Format& format = format_of(wide.format);
  const Blocks blocks(scheme, wide.rows, wide.cols);
  const std::vector<float> maxima = block_maxima(wide, scheme);
  const bool keep_maxima = (scheme.flags & LOWP_SUPPLY_SCALES) == 0;
  for (std::size_t i = 0; i < wide.codes.size(); ++i) {
    const std::size_t block = blocks.of(i);
    const double fraction = mode.rounding == LOWP_ROUND_STOCHASTIC
                                ? 1 - random_bits(mode.seed, mode.first_index + i) * 0x1p-32
                                : 0.5;
    const Code entry = below(format_of(scheme.element).largest_code());
    const double tie =
        std::lerp(value_of(scheme.element, entry), value_of(scheme.element, entry + 1), fraction);
    const double target = std::fabs(tie * decoding_factor(scales, scheme, block));
    const Code code = code_of(target, wide.format) + one_of(std::array{-2, -1, -1, 0, 0, 1, 1, 2});
    if (code > format.largest_code()) continue;
    if (keep_maxima && (std::fabs(float_of(wide.format, wide.codes[i])) == maxima[block] ||
                        float_of(wide.format, code) > maxima[block])) {
      continue;
    }
    wide.codes[i] = code | below(2) * format.sign_bit();
  }
}

Codes odd_scales(lowp_format format) {
  const Format& facts = format_of(format);
  const Code binade = Code{1} << facts.mantissa_bits;
  const Code largest = facts.largest_code();
  Codes codes;
  for (Code code : {Code{0}, Code{1}, binade / 3, binade - 1, binade, facts.bias * binade,
                    largest + 1 - binade, largest, largest + 1, largest + 2, facts.mask()}) {
    codes.insert(codes.end(), {code & facts.mask(), (code ^ facts.sign_bit()) & facts.mask()});
  }
  return codes;
}

}  // namespace lowp_test
