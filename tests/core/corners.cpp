// Rare meetings of two features, each of which is tested on its own elsewhere.
#include <catch2/catch_test_macros.hpp>

#include "children.hpp"
#include "float_modes.hpp"
#include "views.hpp"

using namespace lowp_test;

TEST_CASE("Each flushing flag, set alone, changes no byte") {
  const std::uint64_t usual = control_register();
  for (const FormatPair& pair : {FormatPair{f32, f64}, {f64, f32}}) {
    const Sample sample(pair, {}, boundary_codes(pair.first, pair.second));
    for (std::uint64_t flag = 1; flag <= flush_bits; flag *= 2) {
      if ((flag & flush_bits) == 0) continue;
      set_control_register(usual | flag);
      const std::string fault = sample.fault(default_cpu.options());
      set_control_register(usual);
      CAPTURE(flag, sample.label());
      CHECK(fault == no_fault);
    }
  }
}

TEST_CASE("Narrowing in place goes in order, with or without statistics") {
  const Sample sample = Sample::periodic({f32, e4m3}, {}, 2'000'003);
  lowp_options options = default_cpu.options();
  options.threads = 4;
  options.parallel_for = [](void*, std::size_t count, void (*task)(void*, std::size_t),
                            void* context) {
    while (count > 0) task(context, --count);
  };
  lowp_statistics statistics{};
  for (lowp_statistics* wanted : {&statistics, options.statistics}) {
    options.statistics = wanted;
    Bytes array = sample.source;
    const lowp_status status =
        lowp_convert(array.data(), f32, array.data(), e4m3, sample.count, &options);
    CHECK(outcome(status, e4m3, sample.expected, array.data()) == no_fault);
  }
}

TEST_CASE("A list's output may not lie in a long source, even beyond a short one inside it") {
  std::vector<float> source(64, 1);
  Bytes output(65);
  const std::vector<lowp_list_item> items{
      {&source[0], &output[0], 64}, {&source[1], &output[64], 1}, {&source[2], &source[32], 1}};
  CHECK(lowp_convert_list(items.data(), items.size(), f32, e4m3, nullptr) ==
        LOWP_ERROR_INVALID_ARGUMENT);
  CHECK(output == Bytes(65));
}

TEST_CASE("A child of a parent with workers starts its own") {
  const Sample sample = Sample::periodic({f32, e4m3}, {}, 2'000'003);
  lowp_options options = default_cpu.options();
  options.threads = 3;
  REQUIRE(sample.fault(options) == no_fault);
  CHECK(holds_in_child([&] {
    const std::ptrdiff_t before = thread_count();
    return sample.fault(options).empty() && thread_count() == before + 2;
  }));
}
