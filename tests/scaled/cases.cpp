// What every back end must give, for each scheme, shape, layout and kind of value.
#include <core/float_modes.hpp>

#include <bit>
#include <cmath>

#include "trials.hpp"

using namespace lowp_test;

namespace {

// Dense from either guard page, unaligned, with gaps that keep the alignment, and with odd ones.
const auto layouts = std::to_array<Layout>(
    {{0, 0, 0}, {std::nullopt, 0, 0}, {1, 0, 0}, {0, 64, 32}, {std::nullopt, 3, 1}, {3, 1, 5}});

constexpr Mode saturating{LOWP_ROUND_NEAREST_EVEN, LOWP_OVERFLOW_SATURATE};

// Scales that can be doubled, NaN and infinity among them.
Quantized reencodable(Inputs& inputs, Shape shape, const lowp_scheme& scheme) {
  Quantized quantized = inputs.arbitrary(shape, scheme);
  for (Code& code : quantized.scales.codes) {
    const float size = std::fabs(float_of(scheme.scale, code));
    const float most = largest_value(scheme.scale) / 2;
    if (std::isfinite(size) && size > most) code = code_of(most, scheme.scale);
  }
  return quantized;
}

}  // namespace

TEST_CASE("each structure of scheme keeps within its arrays", "[scaled][sanitize]") {
  Inputs inputs;
  std::vector<lowp_scheme> schemes = main_schemes();
  schemes.insert(schemes.end(), {fp8({3, 5}), fp8({0, 1}, e4m3, bf16)});
  for (const lowp_scheme& scheme : schemes) {
    for (const Shape shape : {Shape{3, 1024}, Shape{130, 131}}) {
      const Call call{.layout = shape.rows == 3 ? layouts[0] : layouts[4]};
      const Matrix wide = inputs.matrix(inputs.one_of(wide_formats), shape, scheme);
      require_round_trip(wide, scheme, call);
      if (scheme.block_rows == 0) require_amax(wide, call);
      if (scheme.scale != f32) continue;
      require_fnuz(reencodable(inputs, shape, scheme), scheme, false, false, call);
    }
  }
}

TEST_CASE("every scheme converts to and from every wide format", "[scaled]") {
  Inputs inputs;
  for (const lowp_scheme& scheme : all_schemes()) {
    for (lowp_format format : wide_formats) {
      const bool varied = scheme.block_rows == 1 && !is_nvfp4(scheme);
      const Contents contents = varied ? Contents::mixed : Contents::ordinary;
      require_round_trip(inputs.matrix(format, {4, 512}, scheme, contents), scheme);
      require_round_trip(inputs.matrix(format, {3, 131 + inputs.below(200)}, scheme), scheme,
                         {inputs.below(2) == 0 ? Mode{} : random_rounding, inputs.one_of(layouts)});
    }
  }
}

TEST_CASE("tall, wide and ragged matrices, with and without gaps", "[scaled]") {
  constexpr auto shapes = std::to_array<Shape>(
      {{1, 1}, {257, 1}, {5, 2}, {2, 15}, {131, 16}, {260, 33}, {129, 96}, {2, 4096}, {3, 4099}});
  Inputs inputs;
  for (const lowp_scheme& scheme : main_schemes()) {
    for (const Shape shape : shapes) {
      for (const Layout& layout : {layouts[inputs.below(2)], layouts[2 + inputs.below(4)]}) {
        require_round_trip(inputs.matrix(inputs.one_of(wide_formats), shape, scheme), scheme,
                           {.layout = layout});
      }
    }
    for (const Layout& layout : layouts) {
      require_round_trip(inputs.matrix(inputs.one_of(wide_formats), {5, 256}, scheme), scheme,
                         {.layout = layout});
    }
    for (const Shape shape : {Shape{256, 256}, Shape{133, 400}}) {
      require_round_trip(inputs.matrix(inputs.one_of(wide_formats), shape, scheme), scheme);
    }
  }
}

TEST_CASE("a row may end anywhere in a block or a byte", "[scaled]") {
  Inputs inputs;
  for (const lowp_scheme& scheme : {fp8(per_row), mx(packed6), mx(packed4), nvfp4()}) {
    for (std::size_t cols = 1; cols <= 66; ++cols) {
      require_round_trip(inputs.matrix(inputs.one_of(wide_formats), {2, cols}, scheme), scheme,
                         {.layout = layouts[1]});
    }
  }
}

TEST_CASE("float scales take blocks of any shape", "[scaled]") {
  constexpr std::size_t most = SIZE_MAX;
  constexpr auto blocks =
      std::to_array<Shape>({{1, 1},       {3, 5},       {64, 64},
                            {128, 1},     {0, 1},       {0, 128},
                            {2, 0},       {1, 8},       {1, 16},
                            {1, 32},      {1, 48},      {1, 64},
                            {1, 100},     {1, 256},     {16, 16},
                            {200, 136},   {1000, 1000}, {1, 1000},
                            {most, most}, {1, most},    {std::size_t{1} << 32, 7}});
  Inputs inputs;
  for (const Shape block : blocks) {
    for (const Shape shape : {Shape{131, 139}, Shape{66, 512}}) {
      const lowp_scheme scheme =
          fp8(block, inputs.one_of(fp8_formats), inputs.one_of(wide_formats));
      const Matrix wide = inputs.matrix(inputs.one_of(wide_formats), shape, scheme);
      const Layout& layout = shape.cols == 512 ? layouts[0] : inputs.one_of(layouts);
      const Quantized quantized = require_quantize(wide, scheme, {.layout = layout});
      require_dequantize(quantized, scheme, wide.format, {.layout = layout});
      require_quantize(wide, supplying(scheme), {random_rounding, layout}, quantized);
    }
  }
}

TEST_CASE("a row of any length has one scale", "[scaled]") {
  Inputs inputs;
  for (std::size_t cols :
       {8,    24,   64,   128,  200,   256,   512,   768,   1024,  1040,  2048, 3072,
        4096, 4112, 8192, 8200, 14336, 16384, 16400, 32768, 32771, 65536, 70000}) {
    for (lowp_format format : {f32, inputs.below(2) == 0 ? bf16 : f16}) {
      const Shape shape{2 + 4096 / cols, cols};
      require_round_trip(inputs.matrix(format, shape, fp8(per_row)), fp8(per_row));
    }
  }
}

TEST_CASE("zero, subnormal, tiny, huge, NaN and infinite blocks", "[scaled]") {
  std::vector<lowp_scheme> schemes = main_schemes();
  schemes.insert(schemes.end(),
                 {mx(LOWP_FORMAT_FLOAT8_E5M2, LOWP_MX_RCEIL), mx(e4m3, LOWP_MX_CEIL),
                  mx(packed4, LOWP_MX_EVEN), fp8(per_row, fp8_formats[1], f16),
                  fp8(per_group, fp8_formats[2], bf16), fp8({2, 3}, fp8_formats[3])});
  Inputs inputs;
  for (const lowp_scheme& scheme : schemes) {
    for (lowp_format format : wide_formats) {
      for (int contents = 1; contents <= static_cast<int>(Contents::mixed); ++contents) {
        CAPTURE(contents);
        const Shape shape{3, inputs.below(4) == 0 ? 135U : 256U};
        require_round_trip(inputs.matrix(format, shape, scheme, static_cast<Contents>(contents)),
                           scheme, {inputs.below(4) == 0 ? random_rounding : Mode{}});
      }
    }
  }
}

TEST_CASE("element_max lowers what a block's largest magnitude maps to", "[scaled]") {
  Inputs inputs;
  for (double element_max : {240.0, 224.0, 100.1, 1.0, 0x1p-20}) {
    for (const Shape block : named_blocks) {
      lowp_scheme scheme = fp8(block, inputs.one_of(fp8_formats), inputs.one_of(wide_formats));
      scheme.element_max = element_max;
      require_round_trip(inputs.matrix(f32, {16, 256}, scheme, Contents::any_finite), scheme);
    }
  }
}

TEST_CASE("supplied scales are used as they are, however odd", "[scaled]") {
  Inputs inputs;
  for (const lowp_scheme& scheme : all_schemes()) {
    if (scheme.rule != LOWP_MX_FLOOR) continue;
    const Shape shape{scheme.block_rows == 1 ? 24U : 3U, inputs.below(4) == 0 ? 141U : 256U};
    const Matrix wide =
        inputs.matrix(inputs.one_of(wide_formats), shape, fp8({1, 2}), Contents::mixed);
    require_quantize(wide, supplying(scheme), {.layout = inputs.one_of(layouts)},
                     inputs.arbitrary(shape, scheme));
  }
  for (Code code : odd_scales(f32)) {
    CAPTURE(code);
    const Matrix wide =
        inputs.matrix(inputs.one_of(wide_formats), {2, 256}, nvfp4(), Contents::mixed);
    Quantized supplied = inputs.arbitrary({2, 256}, nvfp4());
    supplied.tensor_scale = std::bit_cast<float>(static_cast<std::uint32_t>(code));
    require_round_trip(wide, supplying(nvfp4()), {}, supplied);
    require_round_trip(wide, supplying(nvfp4(), LOWP_SUPPLY_TENSOR_SCALE), {}, supplied);
    supplied.scales.codes = {code};
    for (lowp_format element : fp8_formats) {
      require_round_trip(wide, supplying(fp8(per_tensor, element)), {}, supplied);
    }
  }
}

TEST_CASE("any codes decode with any scales", "[scaled]") {
  Inputs inputs;
  for (const lowp_scheme& scheme : all_schemes()) {
    if (scheme.rule != LOWP_MX_FLOOR) continue;
    const Quantized quantized = inputs.arbitrary({scheme.block_rows == 1 ? 24U : 2U, 256}, scheme);
    for (lowp_format to : wide_formats) {
      require_dequantize(quantized, scheme, to, {inputs.below(2) == 0 ? Mode{} : saturating});
    }
  }
}

TEST_CASE("amax finds the largest magnitude wherever it is", "[scaled]") {
  Inputs inputs;
  for (lowp_format format : wide_formats) {
    for (int contents = 0; contents < static_cast<int>(Contents::mixed); ++contents) {
      for (const Shape shape : {Shape{1, 1}, Shape{70, 3}, Shape{2, 67}, Shape{3, 2048}}) {
        require_amax(inputs.matrix(format, shape, fp8(per_tensor), static_cast<Contents>(contents)),
                     {.layout = inputs.one_of(layouts)});
      }
    }
    require_amax(inputs.matrix(format, {9, 100}, mx(e4m3), Contents::mixed));
  }
}

TEST_CASE("E4M3FN is re-encoded as E4M3FNUZ, in place or not", "[scaled]") {
  Inputs inputs;
  for (const Shape block : {per_tensor, per_row, per_group, per_tile, Shape{1, 1}}) {
    for (lowp_format scale : wide_formats) {
      const lowp_scheme scheme = fp8(block, e4m3, scale);
      for (int shared = 0; shared < 4; ++shared) {
        require_fnuz(reencodable(inputs, {5, 250 + inputs.below(8)}, scheme), scheme,
                     shared % 2 == 1, shared / 2 == 1, {.layout = inputs.one_of(layouts)});
      }
    }
  }
}

TEST_CASE("the bytes do not depend on how the work is shared out", "[scaled]") {
  Inputs inputs;
  const auto require_shared = [&](const lowp_scheme& scheme, Shape shape, const Mode& mode) {
    const Call call{mode, inputs.one_of(layouts), {1, 2, 7}};
    const Matrix wide = inputs.matrix(inputs.one_of(wide_formats), shape, scheme);
    require_round_trip(wide, scheme, call);
    if (scheme.block_rows != 0) return;
    require_amax(wide, {{}, call.layout, call.thread_counts});
    require_fnuz(reencodable(inputs, shape, scheme), scheme, true, true,
                 {{}, call.layout, call.thread_counts});
  };
  require_shared(fp8(per_tensor), {515, 1024}, random_rounding);
  require_shared(fp8({0, 1}), {1031, 515}, {});
  require_shared(fp8(per_row), {3, 180'001}, {});
  require_shared(fp8(per_tile), {650, 832}, random_rounding);
  require_shared(mx(packed6), {1, 540'003}, random_rounding);
  require_shared(swizzled(mx(packed4)), {5600, 96}, {});
  require_shared(swizzled(nvfp4()), {131, 4099}, random_rounding);
}

TEST_CASE("scaling ignores the caller's floating-point mode, and keeps it", "[scaled]") {
  Inputs inputs;
  for (const FloatMode& float_mode : unusual_float_modes) {
    // A vendor's runtime makes no promise about traps.
    if (float_mode.traps && scaled_processors().front().is_gpu()) continue;
    INFO(float_mode.name);
    Call call;
    call.around = [&](const auto& work) { REQUIRE(keeps_float_mode(float_mode, work)); };
    std::vector<lowp_scheme> schemes = main_schemes();
    schemes.insert(schemes.end(), {mx(e4m3, LOWP_MX_RCEIL), fp8(per_row, e4m3, bf16)});
    schemes[1].element_max = 100.1;  // inexact in float32
    for (const lowp_scheme& scheme : schemes) {
      for (Contents contents : {Contents::ordinary, Contents::subnormal, Contents::mixed}) {
        call.mode = inputs.below(3) == 0 ? random_rounding : Mode{};
        require_round_trip(inputs.matrix(inputs.one_of(wide_formats), {4, 160}, scheme, contents),
                           scheme, call);
      }
    }
    call.mode = {};
    for (lowp_format format : wide_formats) {
      require_amax(inputs.matrix(format, {2, 99}, fp8(per_row), Contents::subnormal), call);
      const lowp_scheme scheme = fp8({1, 1}, e4m3, format);
      require_fnuz(reencodable(inputs, {4, 160}, scheme), scheme, false, false, call);
    }
  }
}
