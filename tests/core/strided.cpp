// Strided arrays and statistics in host memory.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "views.hpp"

using namespace lowp_test;
using Catch::Matchers::ContainsSubstring;

namespace {

void require_right(const StridedSample& sample, lowp_options options) {
  // The source ends at a page that faults.
  const GuardedBuffer guarded(sample.source.size());
  std::uint8_t* src = guarded.end() - sample.source.size();
  std::ranges::copy(sample.source, src);
  lowp_statistics statistics = stale_statistics;
  for (lowp_statistics* wanted : {&statistics, static_cast<lowp_statistics*>(nullptr)}) {
    options.statistics = wanted;
    Bytes dst(sample.expected.size(), filler);
    REQUIRE(sample.fault(sample.convert(src, dst.data(), options), dst, wanted) == no_fault);
  }
}

void require_right_on_cpus(const StridedSample& sample) {
  INFO(sample.label());
  for (const Processor& processor : processors()) {
    INFO(processor.name);
    if (!processor.is_gpu()) require_right(sample, processor.options(sample.flat.mode));
  }
}

void require_statistics(const Sample& sample) {
  const std::string expected = text_of(expected_statistics(sample));
  for (const Processor& processor : processors()) {
    INFO(sample.label() << " on " << processor.name);
    lowp_statistics statistics = stale_statistics;
    lowp_options options = processor.options(sample.mode);
    options.statistics = &statistics;
    Bytes dst(sample.expected.size());
    const lowp_status status = lowp_convert(sample.source.data(), sample.from, dst.data(),
                                            sample.to, sample.count, &options);
    REQUIRE(outcome(status, sample.to, sample.expected, dst.data()) == no_fault);
    REQUIRE(text_of(statistics) == expected);
  }
}

}  // namespace

TEST_CASE("every pair converts sliced, reversed, transposed and broadcast views") {
  for (const unsigned seed : {1, 2, 3}) for_each_random_view(seed, 3000, require_right_on_cpus);
}

TEST_CASE("common views convert across many tiles") {
  for_each_common_view({f32, e4m3}, {}, require_right_on_cpus);
  for_each_common_view({f64, f16}, stochastic, require_right_on_cpus);
  for_each_common_view({f16, LOWP_FORMAT_FLOAT6_E3M2FN_PACKED}, stochastic, require_right_on_cpus);
  for_each_common_view({packed4, f64}, {}, require_right_on_cpus);
}

TEST_CASE("a view of the highest rank converts") {
  const Shape shape(LOWP_MAX_RANK, 2);
  std::vector<int> fortran_order;
  for (int axis = LOWP_MAX_RANK; axis-- > 0;) fortran_order.push_back(axis);
  require_right({{f32, e4m3},
                 stochastic,
                 shape,
                 View::sliced(f32, shape, fortran_order, Strides(shape.size(), 1), 1),
                 View::dense(e4m3, shape)},
                default_cpu.options(stochastic));
}

TEST_CASE("threads change neither a view's bytes nor its statistics") {
  constexpr FormatPair pair{f64, f32};
  const Shape shape{3, 301, 305};
  const StridedSample sample(pair, stochastic, shape,
                             View::sliced(pair.first, shape, {2, 0, 1}, {1, 1, 1}, 1),
                             View::dense(pair.second, shape));
  lowp_options options = default_cpu.options(stochastic);
  for (options.threads = 1; options.threads <= 3; ++options.threads) require_right(sample, options);

  std::size_t tasks = 0;
  options.parallel_context = &tasks;
  options.parallel_for = [](void* context, std::size_t count, void (*task)(void*, std::size_t),
                            void* task_context) {
    *static_cast<std::size_t*>(context) = count;
    while (count-- > 0) task(task_context, count);
  };
  require_right(sample, options);
  REQUIRE(tasks > 1);
}

TEST_CASE("statistics are exact at the ends of every range, in every mode") {
  for (const auto& [from, to] : all_pairs()) {
    const Codes codes = range_end_codes(from, to);
    for (const Mode& mode : modes_into(to)) require_statistics({{from, to}, mode, codes});
  }
}

TEST_CASE("statistics are exact for each end of a range with nothing unusual beside it") {
  for (const FormatPair& pair :
       {FormatPair{f32, e4m3}, FormatPair{f64, f16}, FormatPair{f32, LOWP_FORMAT_FLOAT8_E8M0FNU}}) {
    for (const Mode& mode : modes_into(pair.second)) {
      for (const Code code : range_end_codes(pair.first, pair.second))
        require_statistics({pair, mode, Codes(19, code)});
    }
  }
}

TEST_CASE("statistics of a few values worked by hand") {
  const std::array values{1.0F, -464.0F, 465.0F, -1e9F, 0x1p-10F, -0x1.1p-10F, 0.0F, NAN};
  std::array<std::uint8_t, values.size()> codes{};
  lowp_statistics statistics = stale_statistics;
  lowp_options options = default_cpu.options();
  options.statistics = &statistics;
  REQUIRE(lowp_convert(values.data(), f32, codes.data(), e4m3, 8, &options) == LOWP_SUCCESS);
  REQUIRE(text_of(statistics) == text_of({1e9, 2, 1, 1}));
  REQUIRE(lowp_convert(nullptr, f32, nullptr, e4m3, 0, &options) == LOWP_SUCCESS);
  REQUIRE(text_of(statistics) == text_of({}));
}

TEST_CASE("stochastic statistics follow the draws across an index of 2^32") {
  for (const lowp_format from : {f64, f32, f16}) {
    const Mode mode{LOWP_ROUND_STOCHASTIC, LOWP_OVERFLOW_DEFAULT, 5, (1ULL << 32) - 2501};
    Codes codes(6000, code_of(460, from));
    for (std::size_t i = 0; i < codes.size(); i += 2) codes[i] = code_of(0x1p-10, from);
    require_statistics({{from, e4m3}, mode, codes});
  }
}

TEST_CASE("views and statistics work in place") {
  lowp_statistics statistics = stale_statistics;
  lowp_options options = default_cpu.options();
  options.statistics = &statistics;
  const Shape shape{70, 90};
  const View view = View::sliced(f16, shape, {1, 0}, {2, -1}, 1);
  const StridedSample sample({LOWP_FORMAT_BFLOAT16, f16}, {}, shape, view, view);
  Bytes array = sample.source;
  REQUIRE(sample.fault(sample.convert(array.data(), array.data(), options), array, &statistics) ==
          no_fault);

  const Sample narrowing = Sample::periodic({f32, e4m3}, {}, 600'001);
  array = narrowing.source;
  const lowp_status status =
      lowp_convert(array.data(), f32, array.data(), e4m3, narrowing.count, &options);
  REQUIRE(outcome(status, e4m3, narrowing.expected, array.data()) == no_fault);
  REQUIRE(text_of(statistics) == text_of(expected_statistics(narrowing)));
}

TEST_CASE("a shape with no elements needs no arrays, whatever its other sizes") {
  const Shape shape{SIZE_MAX, 0, SIZE_MAX};
  REQUIRE(lowp_convert_strided(nullptr, f32, nullptr, nullptr, f16, nullptr, shape.data(), 3,
                               nullptr) == LOWP_SUCCESS);
}

TEST_CASE("layouts that cannot work are refused, with nothing written") {
  Bytes memory(4096, filler);
  std::uint8_t* const src = memory.data() + 1024;
  std::uint8_t* dst = memory.data() + 3072;
  lowp_format to = f16;
  lowp_options options = default_cpu.options();
  const auto refuses = [&](const Shape& shape, const Strides& in, const Strides& out,
                           const char* cause) {
    INFO(cause);
    REQUIRE(lowp_convert_strided(src, f32, in.data(), dst, to, out.data(), shape.data(),
                                 static_cast<std::int32_t>(shape.size()),
                                 &options) == LOWP_ERROR_INVALID_ARGUMENT);
    REQUIRE_THAT(lowp_last_error(), ContainsSubstring(cause));
    REQUIRE(memory == Bytes(memory.size(), filler));
  };
  refuses(Shape(LOWP_MAX_RANK + 1, 1), {}, {}, "rank 17");
  refuses({1ULL << 32, 1ULL << 32}, {}, {}, "product of shape");
  refuses({1ULL << 62}, {0}, {}, "overflows the size");
  refuses({4}, {6}, {}, "src_strides[0] is 6");
  refuses({4}, {PTRDIFF_MAX - 3}, {}, "overflow the address space");
  refuses({2}, {}, {PTRDIFF_MIN}, "overflow the address space");
  refuses({2}, {-(1LL << 62)}, {}, "overflow the address space");
  refuses({4}, {}, {0}, "dst overlap");
  refuses({3, 4}, {}, {6, 2}, "dst overlap");
  refuses({2, 2}, {}, {-2, 2}, "dst overlap");
  refuses({2}, {2048}, {}, "spans of src and dst");
  options.statistics = reinterpret_cast<lowp_statistics*>(dst + 8);
  refuses({8}, {}, {}, "statistics overlaps");
  options.statistics = nullptr;
  to = packed4;
  refuses({2, 4}, {}, {8, 2}, "last stride must be 1");
  refuses({2, 5}, {}, {2, 1}, "dst overlap");
  dst = src;
  to = f32;
  refuses({3, 3}, {12, 4}, {4, 12}, "spans of src and dst");
  dst = src + 1025;
  refuses({3}, {}, {}, "dst is not aligned");
  dst = nullptr;
  refuses({}, {}, {}, "dst is null");
  for (const int rank : {-1, 1}) {
    REQUIRE(lowp_convert_strided(src, f32, nullptr, src, f32, nullptr, nullptr, rank, nullptr) ==
            LOWP_ERROR_INVALID_ARGUMENT);
  }
}

TEST_CASE("lists and sign changes refuse statistics") {
  float value = -1;
  lowp_statistics statistics = stale_statistics;
  lowp_options options = default_cpu.options();
  options.statistics = &statistics;
  const lowp_list_item item{&value, &value, 1};
  REQUIRE(lowp_convert_list(&item, 1, f32, f32, &options) == LOWP_ERROR_UNSUPPORTED);
  REQUIRE(lowp_negate(&value, &value, f32, 1, &options) == LOWP_ERROR_UNSUPPORTED);
  REQUIRE(lowp_abs(&value, &value, f32, 1, &options) == LOWP_ERROR_UNSUPPORTED);
  REQUIRE_THAT(lowp_last_error(), ContainsSubstring("options.statistics"));
  REQUIRE(value == -1);
  REQUIRE(text_of(statistics) == text_of(stale_statistics));
}

TEST_CASE("rows may lie more than 2^32 bytes apart") {
  constexpr std::ptrdiff_t far = (1LL << 32) + 64;
  const GuardedBuffer buffer(far + 64);  // of which two pages are touched
  const Sample sample({f32, e4m3}, {}, random_codes(f32, e4m3, 6));
  std::copy_n(sample.source.data(), 12, buffer.begin() + far);
  std::copy_n(sample.source.data() + 12, 12, buffer.begin());
  Bytes dst(sample.count);
  const lowp_options options = default_cpu.options();
  const lowp_status status =
      lowp_convert_strided(buffer.begin() + far, f32, Strides{-far, 4}.data(), dst.data(), e4m3,
                           nullptr, Shape{2, 3}.data(), 2, &options);
  REQUIRE(outcome(status, e4m3, sample.expected, dst.data()) == no_fault);
}
