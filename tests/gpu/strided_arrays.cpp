// Strided arrays and statistics, with a device involved.
#include <core/views.hpp>

#include <cstring>

#include "arrays.hpp"

using namespace lowp_test;

namespace {

constexpr FormatPair encoding{LOWP_FORMAT_FLOAT32, LOWP_FORMAT_FLOAT8_E4M3FN};

class Statistics {
 public:
  explicit Statistics(Memory memory) : array_(memory, Bytes(sizeof(lowp_statistics), filler)) {}

  lowp_options added_to(lowp_options options) const {
    options.statistics = reinterpret_cast<lowp_statistics*>(array_.data());
    return options;
  }
  lowp_statistics read() const {
    lowp_statistics statistics{};
    std::memcpy(&statistics, array_.read().data(), sizeof(statistics));
    return statistics;
  }

 private:
  Array array_;
};

// The arrays are as long as their spans, so a sanitizer sees any access outside them.
void require_right_on_device(const StridedSample& sample) {
  INFO(sample.label());
  const Array src(Memory::device, sample.source);
  const Statistics statistics(Memory::device);
  const lowp_options plain = options_of(sample.flat.mode);
  for (const lowp_options& options : {plain, statistics.added_to(plain)}) {
    const Array dst(Memory::device, Bytes(sample.expected.size(), filler));
    const lowp_status status = sample.convert(src.data(), dst.data(), options);
    const lowp_statistics found = statistics.read();
    REQUIRE(sample.fault(status, dst.read(), options.statistics != nullptr ? &found : nullptr) ==
            no_fault);
  }
}

void require_statistics(const Sample& sample, Memory src_memory, Memory dst_memory) {
  INFO(sample.label());
  const bool on_device = src_memory == Memory::device && dst_memory == Memory::device;
  const Array src(src_memory, sample.source);
  const Array dst(dst_memory, sample.expected.size());
  const Statistics statistics(on_device ? Memory::device : Memory::pageable);
  lowp_backend ran_on = LOWP_BACKEND_DEFAULT;
  lowp_options options = statistics.added_to(options_of(sample.mode));
  options.ran_on = &ran_on;
  REQUIRE(fault(convert(sample, src, dst, options), sample, dst) == no_fault);
  REQUIRE(text_of(statistics.read()) == text_of(expected_statistics(sample)));
  REQUIRE(ran_on == (on_device ? backend : LOWP_BACKEND_CPU));
}

StridedSample transposed_sample() {
  const Shape shape{37, 45};
  return {encoding,
          {},
          shape,
          View::sliced(encoding.first, shape, {1, 0}, {1, 1}, 0),
          View::dense(encoding.second, shape)};
}

}  // namespace

TEST_CASE("every pair converts strided views on the device", "[sanitize]") {
  require_gpu();
  for_each_random_view(4, 1000, require_right_on_device);
}

TEST_CASE("common views convert across many blocks", "[sanitize]") {
  require_gpu();
  for_each_common_view(encoding, stochastic, require_right_on_device);
  for_each_common_view({LOWP_FORMAT_FLOAT64, LOWP_FORMAT_FLOAT6_E3M2FN_PACKED}, {},
                       require_right_on_device);
}

TEST_CASE("device statistics are exact at the ends of every range") {
  require_gpu();
  std::size_t turn = 0;
  for (const auto& [from, to] : all_pairs()) {
    const std::span modes = modes_into(to);
    for (int i = 0; i < (format_of(from).bits() > 8 ? 4 : 1); ++i) {
      require_statistics({{from, to}, modes[++turn * 2 % modes.size()], range_end_codes(from, to)},
                         Memory::device, Memory::device);
    }
  }
}

TEST_CASE("a thread takes several chunks when the grid is full") {
  require_gpu();
  // Rows of two elements, with one source row, make the most chunks for the least memory.
  constexpr std::size_t rows = (1 << 20) + 777;
  const Sample row(encoding, {}, {code_of(1e6, encoding.first), code_of(1e-6, encoding.first)});
  const Array src(Memory::device, row.source);
  const Array dst(Memory::device, Bytes(2 * rows, filler));
  const Statistics statistics(Memory::device);
  const lowp_options options = statistics.added_to(options_of({}));
  REQUIRE(lowp_convert_strided(src.data(), row.from, Strides{0, 4}.data(), dst.data(), row.to,
                               nullptr, Shape{rows, 2}.data(), 2, &options) == LOWP_SUCCESS);
  REQUIRE(text_of(statistics.read()) == text_of({1e6, rows, 0, rows}));
  const Bytes written = dst.read();
  REQUIRE(std::memcmp(written.data(), row.expected.data(), 2) == 0);
  REQUIRE(std::memcmp(written.data(), written.data() + 2, written.size() - 2) == 0);
}

TEST_CASE("a view converts in place on the device, with statistics", "[sanitize]") {
  require_gpu();
  const Shape shape{70, 90};
  const View view = View::sliced(LOWP_FORMAT_FLOAT16, shape, {1, 0}, {2, -1}, 1);
  const StridedSample sample({LOWP_FORMAT_BFLOAT16, LOWP_FORMAT_FLOAT16}, stochastic, shape, view,
                             view);
  const Array array(Memory::device, sample.source);
  const Statistics statistics(Memory::device);
  const lowp_status status =
      sample.convert(array.data(), array.data(), statistics.added_to(options_of(stochastic)));
  const lowp_statistics found = statistics.read();
  REQUIRE(sample.fault(status, array.read(), &found) == no_fault);
}

TEST_CASE("a strided call with statistics can be captured in a graph") {
  require_gpu();
  REQUIRE(lowp_gpu_init(backend, LOWP_CURRENT_DEVICE) == LOWP_SUCCESS);
  const StridedSample sample = transposed_sample();
  const Array src(Memory::device, sample.source.size());
  const Array dst(Memory::device, sample.expected.size());
  const Statistics statistics(Memory::device);
  const Stream stream;
  const Capture capture(stream);
  const lowp_status status =
      sample.convert(src.data(), dst.data(), statistics.added_to(stream.options()));
  REQUIRE(capture.replay([&] { src.write(sample.source); }) == 2);
  const lowp_statistics found = statistics.read();
  REQUIRE(sample.fault(status, dst.read(), &found) == no_fault);
}

TEST_CASE("with one array on the host, the CPU gathers the statistics") {
  require_gpu();
  for (const FormatPair& pair : {encoding, FormatPair{encoding.second, encoding.first}}) {
    const Sample sample = Sample::periodic(pair, {}, 270'001);
    require_statistics(sample, Memory::pageable, Memory::device);
    require_statistics(sample, Memory::device, Memory::pinned);
  }
}

TEST_CASE("an empty call clears statistics on the device", "[sanitize]") {
  require_gpu();
  const Statistics statistics(Memory::device);
  const lowp_options options = statistics.added_to(options_of({}));
  REQUIRE(lowp_convert(nullptr, encoding.first, nullptr, encoding.second, 0, &options) ==
          LOWP_SUCCESS);
  REQUIRE(text_of(statistics.read()) == text_of({}));
}

TEST_CASE("views and statistics in the wrong memory are refused") {
  require_gpu();
  const StridedSample sample = transposed_sample();
  const Bytes untouched(sample.expected.size(), filler);
  const auto refuses = [&](Memory src_memory, Memory dst_memory, const lowp_options& options,
                           lowp_status status, const char* cause) {
    const Array src(src_memory, sample.source);
    const Array dst(dst_memory, untouched);
    REQUIRE(sample.convert(src.data(), dst.data(), options) == status);
    REQUIRE_THAT(lowp_last_error(), ContainsSubstring(cause));
    REQUIRE(dst.read() == untouched);
  };
  lowp_options options = options_of({});
  constexpr lowp_status invalid = LOWP_ERROR_INVALID_ARGUMENT;
  refuses(Memory::device, Memory::pageable, options, invalid, "only src is on a device");
  refuses(Memory::device, Memory::device, Statistics(Memory::pageable).added_to(options), invalid,
          "statistics must be on device");
  refuses(Memory::pageable, Memory::pinned, Statistics(Memory::device).added_to(options), invalid,
          "statistics must be in host memory");
  options.backend = backend;
  refuses(Memory::pageable, Memory::pageable, options, LOWP_ERROR_UNSUPPORTED, "only on the CPU");
}

TEST_CASE("a contiguous view is offloaded, and crosses the bus, as any array does") {
  require_gpu();
  const Shape shape{5, 1, 301};
  const StridedSample sample(encoding, stochastic, shape, View::dense(encoding.first, shape),
                             View::dense(encoding.second, shape));
  for (const Memory memory : {Memory::pageable, Memory::device}) {
    const Array dst(memory, sample.expected.size());
    lowp_backend ran_on = LOWP_BACKEND_DEFAULT;
    lowp_options options = options_of(stochastic);
    options.backend = backend;
    options.ran_on = &ran_on;
    const lowp_status status = sample.convert(sample.source.data(), dst.data(), options);
    REQUIRE(sample.fault(status, dst.read(), nullptr) == no_fault);
    REQUIRE(ran_on == backend);
  }
}

#ifndef LOWP_EMULATED  // whose device memory is the host's
TEST_CASE("rows may lie more than 2^32 bytes apart on the device") {
  require_gpu();
  constexpr std::ptrdiff_t far = (1LL << 32) + 64;
  const Sample sample(encoding, {}, random_codes(encoding.first, encoding.second, 6));
  const Array src(Memory::device, far + 12);
  const Array dst(Memory::device, sample.count);
  src.write(std::span(sample.source).first(12), far);
  src.write(std::span(sample.source).last(12));
  const lowp_status status =
      lowp_convert_strided(src.data() + far, sample.from, Strides{-far, 4}.data(), dst.data(),
                           sample.to, nullptr, Shape{2, 3}.data(), 2, nullptr);
  REQUIRE(fault(status, sample, dst) == no_fault);
}
#endif
