// Host memory for the shared cases, and what needs checking only once.
#include <algorithm>
#include <bit>
#include <limits>

#include "trials.hpp"

namespace lowp_test {
namespace {

class HostBuffer : public Buffer {
 public:
  HostBuffer(const Bytes& contents, std::optional<std::size_t> skew)
      : pages_(contents.size() + skew.value_or(0)),
        contents_(skew ? pages_.begin() + *skew : pages_.end() - contents.size(), contents.size()) {
    std::fill(pages_.begin(), pages_.end(), gap_byte);
    std::ranges::copy(contents, contents_.begin());
  }

  std::uint8_t* data() const override { return contents_.data(); }

  Bytes read() const override {
    const auto untouched = [](const std::uint8_t* first, const std::uint8_t* last) {
      return Bytes(first, last) == Bytes(last - first, gap_byte);
    };
    if (!untouched(pages_.begin(), data())) FAIL("wrote before an array");
    if (!untouched(data() + contents_.size(), pages_.end())) FAIL("wrote past an array");
    return {contents_.begin(), contents_.end()};
  }

 private:
  GuardedBuffer pages_;
  std::span<std::uint8_t> contents_;
};

Matrix row_of(std::initializer_list<float> values) {
  Matrix wide{f32, 1, values.size(), {}};
  for (float value : values) wide.codes.push_back(std::bit_cast<std::uint32_t>(value));
  return wide;
}

// Holds the library to the reference, and the reference to a literal answer.
void require_answer(const Matrix& wide, const lowp_scheme& scheme, Code scale,
                    const Codes& elements) {
  INFO(describe(scheme));
  const Quantized quantized = require_quantize(wide, scheme);
  REQUIRE(quantized.scales.codes == Codes{scale});
  REQUIRE(quantized.elements.codes == elements);
}

}  // namespace

std::unique_ptr<Buffer> place(const Bytes& contents, std::optional<std::size_t> skew) {
  return std::make_unique<HostBuffer>(contents, skew);
}

std::vector<Processor> scaled_processors() {
  std::vector<Processor> cpus = processors();
  std::erase_if(cpus, [](const Processor& processor) { return processor.is_gpu(); });
  if (cpus.empty()) SKIP("LOWP_TEST_PROCESSORS names no CPU target");
  return cpus;
}

TEST_CASE("worked examples") {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  require_answer(row_of({13, 4.875F}), fp8(per_row), 0x3CEDB6DB, {0x7E, 0x72});
  require_answer(row_of({0, -0.0F}), fp8(per_row), 0x00800000, {0x00, 0x80});
  require_answer(row_of({0}), fp8(per_row, e4m3, f16), 0x0001, {0x00});
  require_answer(row_of({1e30F}), fp8(per_row, e4m3, f16), 0x7BFF, {0x7E});
  require_answer(row_of({-infinity, -1}), fp8(per_row), 0x7FC00000, {0x7F, 0x7F});
  require_answer(row_of({infinity}), fp8(per_row, fp8_formats[1], bf16), 0x7FC0, {0x80});
  require_answer(row_of({infinity}), fp8(per_row, fp8_formats[2], f16), 0x7E00, {0x7F});
  require_answer(row_of({6.5F, -1}), mx(packed4), 127, {7, 10});
  require_answer(row_of({6.5F, -1}), mx(packed4, LOWP_MX_EVEN), 127, {7, 10});
  require_answer(row_of({7, -1}), mx(packed4, LOWP_MX_EVEN), 128, {6, 9});
  require_answer(row_of({6.5F, -1}), mx(packed4, LOWP_MX_RCEIL), 128, {5, 9});
  require_answer(row_of({5, -1}), mx(packed4, LOWP_MX_RCEIL), 127, {6, 10});
  require_answer(row_of({5, -1}), mx(packed4, LOWP_MX_CEIL), 128, {4, 9});
  require_answer(row_of({0}), mx(e4m3), 0x00, {0});
  require_answer(row_of({infinity, -1}), mx(packed4), 0xFF, {7, 7});
  require_answer(row_of({2688, -448}), nvfp4(), 0x7E, {7, 10});
  require_answer(row_of({0}), nvfp4(), 0x08, {0});
  require_answer(row_of({infinity, -1}), nvfp4(), 0x7F, {7, 7});
}

TEST_CASE("re-encoding keeps every value") {
  const lowp_scheme scheme = fp8(per_row);
  Inputs inputs;
  const Quantized ocp = require_quantize(inputs.matrix(f32, {16, 512}, scheme), scheme);
  const Matrix before = expected_dequantized(ocp, scheme, f32);
  const Matrix after =
      expected_dequantized(expected_as_fnuz(ocp), fp8(per_row, fp8_formats[1]), f32);
  REQUIRE(std::ranges::equal(before.codes, after.codes,
                             [](Code a, Code b) { return value_of(f32, a) == value_of(f32, b); }));
}

TEST_CASE("schemes have names") {
  std::vector<std::pair<std::string, lowp_scheme>> named{
      {"mxfp8_e4m3", mx(mx_elements[0])}, {"mxfp8_e5m2", mx(mx_elements[1])},
      {"mxfp6_e2m3", mx(mx_elements[2])}, {"mxfp6_e3m2", mx(mx_elements[3])},
      {"mxfp4", mx(mx_elements[4])},      {"nvfp4", nvfp4()}};
  constexpr std::array elements{"fp8_e4m3", "fp8_e4m3fnuz", "fp8_e5m2", "fp8_e5m2fnuz"};
  constexpr std::array blocks{"_tensor", "_row", "_group", "_tile"};
  for (std::size_t i = 0; i < 16; ++i) {
    named.emplace_back(std::string(elements[i / 4]) + blocks[i % 4],
                       fp8(named_blocks[i % 4], fp8_formats[i / 4]));
  }
  for (const auto& [name, expected] : named) {
    CAPTURE(name);
    lowp_scheme scheme = supplying(swizzled(mx(e4m3, LOWP_MX_EVEN)));
    REQUIRE(lowp_scheme_from_name(name.c_str(), &scheme) == LOWP_SUCCESS);
    REQUIRE(describe(scheme) == describe(expected));
    REQUIRE(scheme.size == sizeof scheme);
  }
}

TEST_CASE("the sizes are those of the reference's arrays") {
  Inputs inputs;
  std::vector<lowp_scheme> schemes = all_schemes();
  schemes.insert(schemes.end(), {fp8({3, 5}), fp8({0, 1}), fp8({SIZE_MAX, SIZE_MAX})});
  for (const lowp_scheme& scheme : schemes) {
    for (const auto [rows, cols] : {Shape{1, 1}, Shape{128, 128}, Shape{129, 131}}) {
      INFO(rows << " x " << cols << ", " << describe(scheme));
      const Quantized quantized = inputs.arbitrary({rows, cols}, scheme);
      lowp_quantized_sizes sizes{};
      REQUIRE(lowp_get_quantized_sizes(&scheme, rows, cols, &sizes) == LOWP_SUCCESS);
      REQUIRE(sizes.row_bytes == byte_count(scheme.element, cols));
      REQUIRE(sizes.data_bytes == rows * sizes.row_bytes);
      REQUIRE(sizes.scale_rows == quantized.scales.rows);
      REQUIRE(sizes.scale_cols == quantized.scales.cols);
      REQUIRE(sizes.scale_bytes == stored_scales(quantized.scales, scheme).size());
    }
  }
}

TEST_CASE("an empty matrix needs no arrays") {
  for (const lowp_scheme& scheme : main_schemes()) {
    for (const auto [rows, cols] : {Shape{0, 0}, Shape{0, 64}, Shape{64, 0}}) {
      INFO(rows << " x " << cols << ", " << describe(scheme));
      const lowp_quantized empty{rows, cols, nullptr, 0, nullptr, nullptr};
      REQUIRE(lowp_quantize(nullptr, f32, 0, &empty, &scheme, nullptr) == LOWP_SUCCESS);
      REQUIRE(lowp_dequantize(&empty, &scheme, nullptr, f32, 0, nullptr) == LOWP_SUCCESS);
      if (scheme.scale == f32) {
        REQUIRE(lowp_reencode_as_fnuz(&empty, &empty, &scheme, nullptr) == LOWP_SUCCESS);
      }
      float amax = 1;
      REQUIRE(lowp_amax(nullptr, f32, rows, cols, 0, false, &amax, nullptr) == LOWP_SUCCESS);
      REQUIRE(amax == 0);
      lowp_quantized_sizes sizes{1, 1, 1, 1, 1};
      REQUIRE(lowp_get_quantized_sizes(&scheme, rows, cols, &sizes) == LOWP_SUCCESS);
      REQUIRE(sizes.data_bytes == 0);
    }
  }
}

}  // namespace lowp_test
