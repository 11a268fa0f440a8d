// Times lowp_convert_strided beside a gather loop and lowp_convert, and what statistics cost.
// One thread; prints the tables of docs/strided.md.
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <utility>
#include <vector>

#include "bench/cpu/timing.hpp"

namespace {

constexpr ptrdiff_t buffer_elements = 1 << 24;

struct View {
  const char* name;
  std::array<size_t, 2> shape;
  std::array<ptrdiff_t, 2> steps;  // in elements
};

constexpr std::array views{
    View{"`a[:, :4000]` of 4096 x 4096", {4096, 4000}, {4096, 1}},
    View{"Transpose of 4096 x 4096", {4096, 4096}, {1, 4096}},
    View{"Transpose of 500 x 500", {500, 500}, {1, 500}},
    View{"`a[:, :3]` of 2^22 x 4", {1 << 22, 3}, {4, 1}},
    View{"`a[::2]` of 2^24", {1, 1 << 23}, {0, 2}},
    View{"Face `a[:, :, :2]` of 256^3", {1 << 16, 2}, {256, 1}},
    View{"Face `a[:, 0, :]` of 256^3", {256, 256}, {1 << 16, 1}},
    View{"`a[::-1]` of 1000003", {1, 1000003}, {0, -1}},
    View{"`a[::3]` of 3000009", {1, 1000003}, {0, 3}},
    View{"`a[:, :22]` of 10007 x 25", {10007, 22}, {25, 1}},
    View{"`a[:, :101]` of 99 x 103", {99, 101}, {103, 1}},
    View{"`a[:, :8]` of 8 x 10", {8, 8}, {10, 1}},
};

template <class Call>
double elements_a_nanosecond(size_t count, Call call) {
  const auto checked = [&] {
    if (call() == LOWP_SUCCESS) return;
    std::fprintf(stderr, "%s\n", lowp_last_error());
    std::exit(1);
  };
  const lowp::bench::Repeats repeats{1 + (size_t{1} << 20) / count, 15};
  return static_cast<double>(count) / lowp::bench::best_time(repeats, checked) * 1e-9;
}

void gather(const View& view, const float* src, float* dst) {
  for (size_t row = 0; row < view.shape[0]; ++row) {
    for (ptrdiff_t column = 0; std::cmp_less(column, view.shape[1]); ++column)
      *dst++ = src[static_cast<ptrdiff_t>(row) * view.steps[0] + column * view.steps[1]];
  }
}

}  // namespace

int main() {
  std::vector<float> src(buffer_elements);
  std::vector<float> gathered(buffer_elements);
  std::vector<std::uint16_t> dst(buffer_elements);
  std::mt19937 generator(src.size());
  std::normal_distribution<float> normal;
  for (float& value : src) value = normal(generator);
  lowp_options options = LOWP_OPTIONS_INIT;
  options.backend = LOWP_BACKEND_CPU;
  options.threads = 1;
  constexpr lowp_format from = LOWP_FORMAT_FLOAT32;

  std::puts("| View | float16 | Packed FP4 |\n|---|--:|--:|");
  for (const View& view : views) {
    const size_t count = view.shape[0] * view.shape[1];
    const std::array strides{view.steps[0] * 4, view.steps[1] * 4};
    const float* first = view.steps[1] < 0 ? &src.back() : src.data();
    std::printf("| %s |", view.name);
    for (const lowp_format to : {LOWP_FORMAT_FLOAT16, LOWP_FORMAT_FLOAT4_E2M1FN_PACKED}) {
      const double strided = elements_a_nanosecond(count, [&] {
        return lowp_convert_strided(first, from, strides.data(), dst.data(), to, nullptr,
                                    view.shape.data(), 2, &options);
      });
      const double plain = elements_a_nanosecond(count, [&] {
        gather(view, first, gathered.data());
        return lowp_convert(gathered.data(), from, dst.data(), to, count, &options);
      });
      std::printf(" %.2f (%.1fx) |", strided, strided / plain);
    }
    std::puts("");
  }

  std::vector<float> with_nans = src;
  for (size_t i = 0; i < with_nans.size(); i += 7) with_nans[i] = std::nanf("");
  std::puts(
      "\n| Target | Elements | Without statistics | With | With, among NaNs "
      "|\n|---|--:|--:|--:|--:|");
  for (const lowp_format to : {LOWP_FORMAT_FLOAT16, LOWP_FORMAT_FLOAT8_E4M3FN}) {
    for (const size_t count : {size_t{1} << 16, src.size()}) {
      const auto speed = [&](const std::vector<float>& values, lowp_statistics* statistics) {
        options.statistics = statistics;
        return elements_a_nanosecond(count, [&] {
          return lowp_convert(values.data(), from, dst.data(), to, count, &options);
        });
      };
      lowp_statistics statistics;
      std::printf("| %s | %zu | %.1f | %.1f | %.1f |\n", lowp_get_format_info(to)->name, count,
                  speed(src, nullptr), speed(src, &statistics), speed(with_nans, &statistics));
    }
  }
}
