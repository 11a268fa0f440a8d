// A scheme, shape, stride or array that cannot work gets a status and a message that names the
// cause, and nothing is written.
#include <algorithm>
#include <limits>

#include "trials.hpp"

using namespace lowp_test;

namespace {

constexpr lowp_status invalid = LOWP_ERROR_INVALID_ARGUMENT;
constexpr lowp_status unsupported = LOWP_ERROR_UNSUPPORTED;

// The arguments of calls that work, for a test to spoil.
class Arguments {
 public:
  explicit Arguments(const lowp_scheme& valid = fp8(per_row)) : scheme(valid) {}

  lowp_status quantize() { return lowp_quantize(wide, format, stride, &q, &scheme, &options); }
  lowp_status dequantize() { return lowp_dequantize(&q, &scheme, wide, format, stride, &options); }
  lowp_status amax() {
    return lowp_amax(wide, format, q.rows, q.cols, stride, false, q.tensor_scale, &options);
  }
  lowp_status reencode() { return lowp_reencode_as_fnuz(&q, &fnuz, &scheme, &options); }
  lowp_status sizes() {
    return lowp_get_quantized_sizes(&scheme, q.rows, q.cols,
                                    reinterpret_cast<lowp_quantized_sizes*>(part(6)));
  }

  void check_refused(lowp_status status, const std::string& cause, lowp_status expected = invalid) {
    const std::string message = lowp_last_error();
    CAPTURE(cause, message);
    CHECK(status == expected);
    CHECK(message.find(cause) != std::string::npos);
    CHECK(std::ranges::count(memory_, filler) == std::ssize(memory_));
    std::ranges::fill(memory_, filler);
  }

  void check_both_ways(const std::string& cause, lowp_status expected = invalid) {
    check_refused(quantize(), cause, expected);
    check_refused(dequantize(), cause, expected);
  }

  std::uint8_t* part(std::size_t index) { return memory_.data() + 1024 * index; }

 private:
  Bytes memory_ = Bytes(8192, filler);

 public:
  lowp_scheme scheme;
  lowp_options options = LOWP_OPTIONS_INIT;
  lowp_format format = f32;
  std::size_t stride = 0;
  std::uint8_t* wide = part(0);
  lowp_quantized q{2, 64, part(1), 0, part(2), reinterpret_cast<float*>(part(3))};
  lowp_quantized fnuz{2, 64, part(4), 0, part(5), nullptr};
};

template <class Struct, class Field>
Struct with(Struct changed, Field Struct::* field, std::type_identity_t<Field> value) {
  changed.*field = value;
  return changed;
}

}  // namespace

TEST_CASE("the arguments that the refusals start from are accepted") {
  for (const lowp_scheme& scheme : main_schemes()) {
    Arguments call(scheme);
    CHECK(call.quantize() == LOWP_SUCCESS);
    CHECK(call.dequantize() == LOWP_SUCCESS);
    CHECK(call.amax() == LOWP_SUCCESS);
    CHECK(call.sizes() == LOWP_SUCCESS);
    if (scheme.scale == f32) CHECK(call.reencode() == LOWP_SUCCESS);
  }
}

TEST_CASE("a scheme without a recipe is refused") {
  struct Row {
    lowp_scheme scheme;
    const char* cause;
    lowp_status status;
  };
  const lowp_scheme row = fp8(per_row);
  const auto with_max = [&](double max) { return with(row, &lowp_scheme::element_max, max); };
  for (const auto& [scheme, cause, status] : std::to_array<Row>({
           {with(row, &lowp_scheme::size, 0), "size", invalid},
           {fp8(per_row, 0), "element", invalid},
           {fp8(per_row, e4m3, 99), "scale", invalid},
           {mx(e4m3, 4), "rule", invalid},
           {mx(e4m3, -1), "rule", invalid},
           {with(mx(e4m3), &lowp_scheme::layout, 2), "layout", invalid},
           {supplying(row, 4), "flags", invalid},
           {supplying(row, LOWP_SUPPLY_TENSOR_SCALE), "only NVFP4", invalid},
           {with(nvfp4(), &lowp_scheme::rule, LOWP_MX_CEIL), "only for E8M0", invalid},
           {with(mx(e4m3), &lowp_scheme::element_max, 240), "only for float scales", invalid},
           {with_max(-1), "element_max", invalid},
           {with_max(449), "element_max", invalid},
           {with_max(1e-60), "element_max", invalid},
           {with_max(std::numeric_limits<double>::quiet_NaN()), "element_max", invalid},
           {fp8(per_row, packed4), "element", unsupported},
           {fp8(per_row, bf16), "element", unsupported},
           {fp8(per_row, e4m3, LOWP_FORMAT_FLOAT64), "scale", unsupported},
           {mx(LOWP_FORMAT_FLOAT8_E4M3FNUZ), "element", unsupported},
           {nvfp4(e4m3), "element", unsupported},
           {with(mx(e4m3), &lowp_scheme::block_cols, 16), "block", unsupported},
           {with(mx(e4m3), &lowp_scheme::block_rows, 0), "block", unsupported},
           {with(nvfp4(), &lowp_scheme::block_cols, 32), "block", unsupported},
           {swizzled(row), "swizzle", unsupported},
       })) {
    Arguments call(scheme);
    call.check_both_ways(cause, status);
    call.check_refused(call.sizes(), cause, status);
    call.check_refused(call.reencode(), cause, status);
  }
}

TEST_CASE("a scheme from a newer header is accepted if its extra fields are zero") {
  struct {
    lowp_scheme known = mx(packed4);
    std::uint64_t extra = 0;
  } longer;
  longer.known.size = sizeof longer;
  lowp_quantized_sizes sizes{};
  CHECK(lowp_get_quantized_sizes(&longer.known, 1, 64, &sizes) == LOWP_SUCCESS);
  CHECK(sizes.scale_bytes == 2);
  longer.extra = 1;
  CHECK(lowp_get_quantized_sizes(&longer.known, 1, 64, &sizes) != LOWP_SUCCESS);
}

TEST_CASE("an unknown name is refused") {
  Arguments call;
  for (const char* name : {"", "mxfp", "MXFP4", "fp8_e4m3", "fp8_e4m3_", "fp8_e4m3_rows"}) {
    call.check_refused(lowp_scheme_from_name(name, &call.scheme), name);
    CHECK(describe(call.scheme) == describe(fp8(per_row)));
  }
  call.scheme.size = 0;
  call.check_refused(lowp_scheme_from_name("mxfp4", &call.scheme), "size");
}

TEST_CASE("missing and misaligned arrays are refused") {
  Arguments call(nvfp4());
  SECTION("structs") {
    const lowp_scheme* scheme = &call.scheme;
    for (const auto& refused : std::to_array<std::function<lowp_status()>>({
             [&] { return lowp_quantize(call.wide, f32, 0, nullptr, scheme, nullptr); },
             [&] { return lowp_quantize(call.wide, f32, 0, &call.q, nullptr, nullptr); },
             [&] { return lowp_dequantize(nullptr, scheme, call.wide, f32, 0, nullptr); },
             [&] { return lowp_dequantize(&call.q, nullptr, call.wide, f32, 0, nullptr); },
             [&] { return lowp_get_quantized_sizes(scheme, 1, 1, nullptr); },
             [&] { return lowp_scheme_from_name(nullptr, &call.scheme); },
             [&] { return lowp_scheme_from_name("mxfp4", nullptr); },
         })) {
      call.check_refused(refused(), "null");
    }
    call.scheme = fp8(per_row);
    call.check_refused(lowp_reencode_as_fnuz(nullptr, &call.fnuz, scheme, nullptr), "null");
    call.check_refused(lowp_reencode_as_fnuz(&call.q, nullptr, scheme, nullptr), "null");
  }
  SECTION("the wide matrix") {
    call.wide = nullptr;
    call.check_both_ways("null");
    call.check_refused(call.amax(), "null");
    call.wide = call.part(0) + 2;
    call.check_both_ways("aligned");
    call.check_refused(call.amax(), "aligned");
  }
  SECTION("data") {
    call.q.data = nullptr;
    call.check_both_ways("data");
  }
  SECTION("scales") {
    call.q.scales = nullptr;
    call.check_both_ways("scales");
    call.scheme = fp8(per_row);
    call.q.scales = call.part(2) + 2;
    call.check_both_ways("aligned");
    call.check_refused(call.reencode(), "aligned");
  }
  SECTION("the tensor scale, or amax") {
    call.q.tensor_scale = nullptr;
    call.check_both_ways("tensor_scale");
    call.check_refused(call.amax(), "amax");
    call.q.tensor_scale = reinterpret_cast<float*>(call.part(3) + 1);
    call.check_both_ways("aligned");
    call.check_refused(call.amax(), "aligned");
  }
}

TEST_CASE("shapes and strides that cannot work are refused") {
  Arguments call;
  SECTION("a short stride") {
    call.stride = 63;
    call.check_both_ways("row_stride");
    call.check_refused(call.amax(), "row_stride");
  }
  SECTION("short rows") {
    call.q.row_bytes = 63;
    call.check_both_ways("row_bytes");
    call.check_refused(call.reencode(), "row_bytes");
  }
  SECTION("a size that wraps round") {
    call.q.rows = call.q.cols = std::size_t{1} << 32;
    call.check_both_ways("overflow");
    call.check_refused(call.amax(), "overflow");
    call.check_refused(call.sizes(), "overflow");
  }
  SECTION("a stride that wraps round") {
    call.stride = std::size_t{1} << 62;
    call.check_both_ways("overflow");
    call.check_refused(call.amax(), "overflow");
  }
  SECTION("rows that wrap round") {
    call.q.row_bytes = SIZE_MAX;
    call.check_both_ways("overflow");
  }
  SECTION("the wide format") {
    for (lowp_format format : {0, 99, lowp_format{LOWP_FORMAT_FLOAT64}, e4m3}) {
      call.format = format;
      const lowp_status expected = lowp_get_format_info(format) == nullptr ? invalid : unsupported;
      call.check_both_ways("format", expected);
      call.check_refused(call.amax(), "format", expected);
    }
  }
}

TEST_CASE("arrays that overlap are refused") {
  Arguments call(nvfp4());
  const lowp_quantized apart = call.q;
  std::uint8_t* const last_wide = call.wide + 508;
  for (const lowp_quantized& overlapping : {
           with(apart, &lowp_quantized::data, call.wide),
           with(apart, &lowp_quantized::data, last_wide + 3),
           with(apart, &lowp_quantized::scales, last_wide + 3),
           with(apart, &lowp_quantized::tensor_scale, reinterpret_cast<float*>(last_wide)),
       }) {
    call.q = overlapping;
    call.check_both_ways("overlap");
  }
  call.check_refused(call.amax(), "overlap");
  call.q = with(apart, &lowp_quantized::scales, call.part(1) + 63);
  call.check_refused(call.quantize(), "overlap");
  call.q = with(apart, &lowp_quantized::data, last_wide + 4);
  CHECK(call.quantize() == LOWP_SUCCESS);
}

TEST_CASE("options that scaling has no use for are refused") {
  Arguments call;
  const auto check_all = [&](const std::string& cause, lowp_status expected) {
    call.check_both_ways(cause, expected);
    call.check_refused(call.amax(), cause, expected);
    call.check_refused(call.reencode(), cause, expected);
  };
  SECTION("rounding") {
    for (lowp_rounding rounding = LOWP_ROUND_NEAREST_AWAY; rounding <= LOWP_ROUND_DOWN;
         ++rounding) {
      call.options.rounding = rounding;
      call.check_both_ways("round", unsupported);
    }
    call.options.rounding = LOWP_ROUND_STOCHASTIC;
    call.check_refused(call.dequantize(), "round", unsupported);
  }
  SECTION("overflow") {
    call.options.overflow = LOWP_OVERFLOW_NONFINITE;
    call.check_refused(call.quantize(), "always saturate", unsupported);
  }
  SECTION("statistics") {
    call.options.statistics = reinterpret_cast<lowp_statistics*>(call.part(7));
    check_all("statistics", unsupported);
  }
  SECTION("size") {
    call.options.size = 0;
    check_all("size", invalid);
  }
}

TEST_CASE("what cannot be re-encoded is refused") {
  Arguments call;
  SECTION("other schemes") {
    for (const lowp_scheme& scheme : {mx(e4m3), nvfp4(), fp8(per_row, LOWP_FORMAT_FLOAT8_E5M2)}) {
      call.scheme = scheme;
      call.check_refused(call.reencode(), "E4M3FN", unsupported);
    }
  }
  SECTION("another shape") {
    call.fnuz.cols = 32;
    call.check_refused(call.reencode(), "shape");
  }
  SECTION("partly shared arrays") {
    const lowp_quantized apart = call.fnuz;
    for (const lowp_quantized& overlapping :
         {with(apart, &lowp_quantized::data, call.part(1) + 1),
          with(apart, &lowp_quantized::scales, call.part(2) + 4),
          with(call.q, &lowp_quantized::row_bytes, 65)}) {
      call.fnuz = overlapping;
      call.check_refused(call.reencode(), "overlap");
    }
  }
  SECTION("a scale too large to double") {
    for (lowp_format format : wide_formats) {
      const Code least = code_of(largest_value(format) / 2, format) + 1;
      Bytes scales = pack(format, Codes{code_of(1, format), least | format_of(format).sign_bit()});
      call.scheme.scale = format;
      call.q.scales = scales.data();
      call.check_refused(call.reencode(), "double", unsupported);
    }
  }
}
