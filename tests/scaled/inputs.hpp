// Schemes and matrices worth quantising.
#pragma once

#include <support/scaled_reference.hpp>

#include <array>
#include <random>

namespace lowp_test {

// Also the formats of float scales.
inline constexpr std::array wide_formats{f32, bf16, f16};
inline constexpr std::array<lowp_format, 4> fp8_formats{
    e4m3, LOWP_FORMAT_FLOAT8_E4M3FNUZ, LOWP_FORMAT_FLOAT8_E5M2, LOWP_FORMAT_FLOAT8_E5M2FNUZ};
// The five of the named schemes, and then the unpacked ones.
inline constexpr std::array<lowp_format, 8> mx_elements{e4m3,
                                                        LOWP_FORMAT_FLOAT8_E5M2,
                                                        packed6,
                                                        LOWP_FORMAT_FLOAT6_E3M2FN_PACKED,
                                                        packed4,
                                                        LOWP_FORMAT_FLOAT6_E2M3FN,
                                                        LOWP_FORMAT_FLOAT6_E3M2FN,
                                                        LOWP_FORMAT_FLOAT4_E2M1FN};

struct Shape {
  std::size_t rows;
  std::size_t cols;
};
inline constexpr Shape per_tensor{0, 0};
inline constexpr Shape per_row{1, 0};
inline constexpr Shape per_group{1, 128};
inline constexpr Shape per_tile{128, 128};
inline constexpr std::array named_blocks{per_tensor, per_row, per_group, per_tile};

lowp_scheme fp8(Shape block, lowp_format element = e4m3, lowp_format scale = f32);
lowp_scheme mx(lowp_format element, lowp_mx_rule rule = LOWP_MX_FLOOR);
lowp_scheme nvfp4(lowp_format element = packed4);
lowp_scheme swizzled(lowp_scheme scheme);
lowp_scheme supplying(lowp_scheme scheme, std::uint32_t flags = LOWP_SUPPLY_SCALES);
std::string describe(const lowp_scheme& scheme);

// Each element format with each rule, layout, scale format and named block.
std::vector<lowp_scheme> all_schemes();
// One of each structure: the four named blocks, MX of each width, NVFP4, and the swizzle.
std::vector<lowp_scheme> main_schemes();

enum class Contents {
  ordinary,  // within a few binades of 1
  zero,
  subnormal,
  tiny,
  huge,
  with_nan,
  with_infinity,
  any_finite,
  mixed  // one of the above for each block
};

// Seeded, so each test case sees the same inputs on every run.
class Inputs {
 public:
  std::size_t below(std::size_t limit) { return random_() % limit; }
  template <class List>
  auto one_of(const List& list) {
    return list[below(list.size())];
  }

  // In each block one element, anywhere, is well above the rest, so a maximum that misses it shows.
  Matrix matrix(lowp_format format, Shape shape, const lowp_scheme& scheme,
                Contents contents = Contents::ordinary);
  // The same with a given largest magnitude for each block.
  Matrix matrix_with_peaks(lowp_format format, Shape shape, const lowp_scheme& scheme,
                           const Codes& peaks);

  // Any bits at all, in elements and scales, with odd_scales() among the latter.
  Quantized arbitrary(Shape shape, const lowp_scheme& scheme);

  // Moves elements to within two steps of where their rounding under `scales` changes. Unless the
  // scheme's scales are supplied, each block keeps its largest magnitude.
  void move_to_ties(Matrix& wide, const lowp_scheme& scheme, const Quantized& scales,
                    const Mode& mode);

 private:
  Code peak(const Format& format, Contents contents);

  std::mt19937_64 random_{5};  // NOLINT(bugprone-random-generator-seed)
};

// Zero, the ends of the subnormal and normal ranges, 1, infinity and NaNs, with either sign.
Codes odd_scales(lowp_format format);

}  // namespace lowp_test
