// Times the ONNX Runtime drop-in header, beside the original if the build was given it.
#include "routines.hpp"

#include <lowp/lowp.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <random>
#include <vector>

namespace {

constexpr std::size_t longest = std::size_t{1} << 24;
constexpr std::size_t fresh_span = std::size_t{1} << 16;

// A branch predictor learns a short array that is converted again and again, which flatters code
// with branches. Fresh data moves through 64K elements, too many to learn but still in cache.
enum class Data : std::uint8_t { fresh, repeated };

struct Arrays {
  std::vector<float> values = std::vector<float>(longest);
  std::vector<float> decoded = std::vector<float>(longest);
  std::vector<std::uint8_t> codes = std::vector<std::uint8_t>(longest);
};

double nanoseconds_per_call(const Routine& routine, Arrays& arrays, std::size_t count, Data data) {
  const std::size_t calls = std::max<std::size_t>(1, fresh_span / count);
  const std::size_t step = data == Data::fresh ? count : 0;
  const float* values = arrays.values.data();
  float* decoded = arrays.decoded.data();
  std::uint8_t* codes = arrays.codes.data();
  const auto start = std::chrono::steady_clock::now();
  if (routine.decodes) {
    for (std::size_t i = 0; i < calls; ++i) routine.run(codes + i * step, decoded, count);
  } else {
    for (std::size_t i = 0; i < calls; ++i) routine.run(values + i * step, codes + i * step, count);
  }
  const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;
  return time.count() / static_cast<double>(calls);
}

// The best of several rounds, taken in turn so that both sides meet the same noise.
void report(const std::vector<Routine>& sides, Arrays& arrays, std::size_t count, Data data) {
  std::vector<double> best(sides.size(), 1e300);
  const int rounds = count > 16 * fresh_span ? 3 : count > 128 ? 40 : 12;
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t side = 0; side < sides.size(); ++side) {
      best[side] = std::min(best[side], nanoseconds_per_call(sides[side], arrays, count, data));
    }
  }
  std::printf("%s\t%s\t%s\t%zu\t%.2f", sides[0].type, sides[0].operation,
              data == Data::fresh ? "fresh" : "repeated", count, best[0]);
  if (sides.size() > 1) std::printf("\t%.2f\t%.2f", best[1], best[1] / best[0]);
  std::printf("\n");
}

}  // namespace

int main() {
  lowp_cpu_target target = 0;
  std::int32_t threads = 0;
  if (lowp_get_cpu_defaults(&target, &threads) != LOWP_SUCCESS) {
    std::fprintf(stderr, "%s\n", lowp_last_error());
    return 1;
  }
  std::printf("# %s, threads: %d\n", lowp_cpu_target_name(target), threads);

  std::vector<Routines> tables = {lowp_routines()};
  std::printf("type\toperation\tdata\telements\tlowp ns");
#ifdef HAS_ORIGINAL
  tables.push_back(original_routines());
  std::printf("\toriginal ns\tspeed-up");
#endif
  std::printf("\n");

  Arrays arrays;
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  std::normal_distribution<float> normal;
  for (float& value : arrays.values) value = normal(random);

  // Each type's encoder comes first, and leaves the codes that its decoder reads.
  for (std::size_t row = 0; row < tables[0].size(); ++row) {
    std::vector<Routine> sides;
    sides.reserve(tables.size());
    for (const Routines& table : tables) sides.push_back(table[row]);
    for (const Data data : {Data::fresh, Data::repeated}) {
      for (std::size_t count = 1; count <= 128; ++count) report(sides, arrays, count, data);
      for (const std::size_t count : {256, 1024, 4096}) report(sides, arrays, count, data);
    }
    for (const std::size_t count : {fresh_span, 16 * fresh_span, longest}) {
      report(sides, arrays, count, Data::fresh);
    }
  }
}
