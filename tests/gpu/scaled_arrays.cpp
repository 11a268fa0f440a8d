// Device memory for the cases in tests/scaled, and what only a device does with scales.
#include <catch2/generators/catch_generators.hpp>
#include <scaled/trials.hpp>

#include "arrays.hpp"

namespace lowp_test {
namespace {

// It ends where its allocation does, so a sanitizer sees any access past it.
class DeviceBuffer : public Buffer {
 public:
  DeviceBuffer(const Bytes& contents, std::size_t skew)
      : skew_(skew), array_(Memory::device, skew + contents.size()) {
    Bytes all(skew, gap_byte);
    all.insert(all.end(), contents.begin(), contents.end());
    array_.write(all);
  }

  std::uint8_t* data() const override { return array_.data() + skew_; }

  Bytes read() const override {
    if (skew_ != 0 && array_.read(0, skew_) != Bytes(skew_, gap_byte))
      FAIL("wrote before an array");
    return array_.read(skew_);
  }

 private:
  std::size_t skew_;
  Array array_;
};

float* as_float(const Array& array) { return reinterpret_cast<float*>(array.data()); }

// The arrays of a round trip, all blank, and the reference's contents for them.
struct RoundTrip {
  RoundTrip(const lowp_scheme& chosen, Memory memory, const Quantized& supplied = {})
      : scheme(chosen),
        wide(Inputs().matrix(bf16, {130, 272}, scheme)),
        expected(expected_quantized(wide, scheme, {}, supplied)),
        src(memory, Bytes(byte_count(bf16, wide.codes.size()), filler)),
        data(memory, Bytes(stored_rows(expected.elements).size(), filler)),
        scales(memory, Bytes(stored_scales(expected.scales, scheme).size(), filler)),
        tensor_scale(memory, Bytes(4, filler)),
        result(memory, src.read()),
        view{wide.rows, wide.cols, data.data(), 0, scales.data(), as_float(tensor_scale)} {}

  lowp_status quantize(const lowp_options& options) const {
    return lowp_quantize(src.data(), bf16, 0, &view, &scheme, &options);
  }
  lowp_status dequantize(const lowp_options& options) const {
    return lowp_dequantize(&view, &scheme, result.data(), bf16, 0, &options);
  }
  lowp_status amax(const Array& out, const lowp_options& options) const {
    return lowp_amax(src.data(), bf16, wide.rows, wide.cols, 0, false, as_float(out), &options);
  }

  void require_results() const {
    const Bytes decoded = stored_rows(expected_dequantized(expected, scheme, bf16));
    REQUIRE(difference(scheme.scale, stored_scales(expected.scales, scheme),
                       scales.read().data()) == no_fault);
    REQUIRE(difference(scheme.element, stored_rows(expected.elements), data.read().data()) ==
            no_fault);
    REQUIRE(difference(bf16, decoded, result.read().data()) == no_fault);
  }

  void require_blank() const {
    for (const Array* array : {&data, &scales, &tensor_scale, &result}) {
      const Bytes bytes = array->read();
      REQUIRE((bytes == Bytes(bytes.size(), filler)));
    }
  }

  lowp_scheme scheme;
  Matrix wide;
  Quantized expected;
  Array src;
  Array data;
  Array scales;
  Array tensor_scale;
  Array result;
  lowp_quantized view;
};

}  // namespace

std::unique_ptr<Buffer> place(const Bytes& contents, std::optional<std::size_t> skew) {
  return std::make_unique<DeviceBuffer>(contents, skew.value_or(0));
}

std::vector<Processor> scaled_processors() {
  require_gpu();
  return {{lowp_backend_name(backend), backend, LOWP_CPU_TARGET_DEFAULT}};
}

TEST_CASE("a graph captures the scaled functions") {
  require_gpu();
  REQUIRE(lowp_gpu_init(backend, LOWP_CURRENT_DEVICE) == LOWP_SUCCESS);
  for (const lowp_scheme& scheme : main_schemes()) {
    INFO(describe(scheme));
    const RoundTrip trip(scheme, Memory::device);
    const Array amax(Memory::device, 4);
    const Stream stream;
    const Capture capture(stream);
    CHECK(trip.quantize(stream.options()) == LOWP_SUCCESS);
    CHECK(trip.dequantize(stream.options()) == LOWP_SUCCESS);
    CHECK(trip.amax(amax, stream.options()) == LOWP_SUCCESS);
    capture.replay([&] {
      trip.require_blank();
      trip.src.write(stored_rows(trip.wide));
      // A maximum that was reset outside the graph would keep these large values.
      for (const Array* array : {&amax, &trip.scales, &trip.tensor_scale}) {
        array->write(Bytes(4, gap_byte));
      }
    });
    trip.require_results();
    REQUIRE(amax.read() == stored_float(expected_amax(trip.wide, false)));
  }
}

TEST_CASE("a tensor scale that is only read may be in host memory", "[sanitize]") {
  require_gpu();
  const Memory memory = GENERATE(Memory::pageable, Memory::pinned);
  RoundTrip trip(supplying(nvfp4(), LOWP_SUPPLY_TENSOR_SCALE), Memory::device, {{}, {}, 0.013F});
  const Array on_host(memory, stored_float(trip.expected.tensor_scale));
  trip.view.tensor_scale = as_float(on_host);
  trip.src.write(stored_rows(trip.wide));
  const Stream stream;
  REQUIRE(trip.quantize(stream.options()) == LOWP_SUCCESS);
  REQUIRE(trip.dequantize(stream.options()) == LOWP_SUCCESS);
  stream.wait();
  trip.require_results();
}

TEST_CASE("on a device, a scale too large to double becomes NaN") {
  for (lowp_format format : wide_formats) {
    const lowp_scheme scheme = fp8(per_row, e4m3, format);
    Quantized quantized = Inputs().arbitrary({2, 64}, scheme);
    const Code most = code_of(largest_value(format) / 2, format);
    quantized.scales.codes = {most, (most + 1) | format_of(format).sign_bit()};
    require_fnuz(quantized, scheme, false, true);
  }
}

TEST_CASE("the maximum of an empty matrix is written to the device") {
  require_gpu();
  const Array amax(Memory::device, Bytes(4, filler));
  REQUIRE(lowp_amax(nullptr, f32, 0, 8, 0, false, as_float(amax), nullptr) == LOWP_SUCCESS);
  REQUIRE(amax.read() == stored_float(0));
}

TEST_CASE("scaled arrays must all be where the call runs") {
  require_gpu();
  RoundTrip on_device(nvfp4(), Memory::device);
  const RoundTrip on_host(nvfp4(), Memory::pageable);
  lowp_options options = LOWP_OPTIONS_INIT;
  SECTION("host arrays with a GPU demanded") {
    options.backend = backend;
    CHECK(on_host.quantize(options) == LOWP_ERROR_UNSUPPORTED);
    CHECK(on_host.dequantize(options) == LOWP_ERROR_UNSUPPORTED);
    CHECK(on_host.amax(on_host.tensor_scale, options) == LOWP_ERROR_UNSUPPORTED);
  }
  SECTION("device arrays with the CPU demanded") {
    options.backend = LOWP_BACKEND_CPU;
    CHECK(on_device.quantize(options) == LOWP_ERROR_INVALID_ARGUMENT);
    CHECK(on_device.dequantize(options) == LOWP_ERROR_INVALID_ARGUMENT);
  }
  SECTION("scales on the host") {
    on_device.view.scales = on_host.view.scales;
    CHECK(on_device.quantize(options) == LOWP_ERROR_INVALID_ARGUMENT);
    CHECK(on_device.dequantize(options) == LOWP_ERROR_INVALID_ARGUMENT);
  }
  SECTION("one written float on the other side") {
    on_device.view.tensor_scale = on_host.view.tensor_scale;
    CHECK(on_device.quantize(options) == LOWP_ERROR_INVALID_ARGUMENT);
    CHECK(on_device.amax(on_host.tensor_scale, options) == LOWP_ERROR_INVALID_ARGUMENT);
    CHECK(on_host.amax(on_device.tensor_scale, options) == LOWP_ERROR_INVALID_ARGUMENT);
  }
  on_device.require_blank();
  on_host.require_blank();
}

TEST_CASE("tensor-wide maxima work in managed memory", "[scaled]") {
  require_gpu();
  const lowp_options options = LOWP_OPTIONS_INIT;
  for (const lowp_scheme& scheme : {nvfp4(), fp8(per_tensor)}) {
    const RoundTrip trip(scheme, Memory::managed);
    trip.src.write(stored_rows(trip.wide));
    REQUIRE(trip.quantize(options) == LOWP_SUCCESS);
    REQUIRE(trip.dequantize(options) == LOWP_SUCCESS);
    trip.require_results();
  }
}

}  // namespace lowp_test
