// Only children call the library, so each of them meets it untouched.
#include <catch2/catch_test_macros.hpp>
#include <support/scaled_reference.hpp>

#include <atomic>
#include <barrier>
#include <thread>

#include "children.hpp"
#include "views.hpp"

using namespace lowp_test;

TEST_CASE("Many threads race to the first call, and then to the workers", "[first_calls]") {
  const FormatPair pair{LOWP_FORMAT_FLOAT32, LOWP_FORMAT_FLOAT8_E4M3FN};
  const Sample small = Sample::periodic(pair, {}, 64);
  const Sample large = Sample::periodic(pair, {}, 700'001);
  const lowp_statistics statistics = expected_statistics(large);
  const float amax = expected_amax({pair.first, 1, large.inputs.size(), large.inputs}, true);
  lowp_options options = LOWP_OPTIONS_INIT;
  options.threads = 3;

  const std::vector<std::function<bool()>> calls{
      [&] { return small.fault(options).empty(); }, [&] { return large.fault(options).empty(); },
      [&] {
        lowp_statistics found = stale_statistics;
        lowp_options tallied = options;
        tallied.statistics = &found;
        return large.fault(tallied).empty() && text_of(found) == text_of(statistics);
      },
      [&] {
        float found = 0;
        return lowp_amax(large.source.data(), pair.first, 1, large.count, 0, true, &found,
                         &options) == LOWP_SUCCESS &&
               found == amax;
      },
      [&] {
        return lowp_abs(nullptr, nullptr, pair.first, 1, nullptr) == LOWP_ERROR_INVALID_ARGUMENT &&
               std::string(lowp_last_error()) == "src is null";
      }};

  const auto race = [&] {
    std::atomic<bool> right = true;
    std::vector<std::jthread> callers(2 * calls.size());
    std::barrier start(std::ssize(callers));
    for (std::size_t i = 0; i < callers.size(); ++i) {
      callers[i] = std::jthread([&, i] {
        start.arrive_and_wait();
        for (std::size_t turn = 0; turn < 3; ++turn) {
          if (!calls[(i + turn) % calls.size()]()) right = false;
        }
      });
    }
    callers.clear();
    return right.load();
  };
  for (int round = 0; round < 20; ++round) REQUIRE(holds_in_child(race));
}
