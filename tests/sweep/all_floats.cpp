// All 2^32 floats into every narrower format, with and without saturation, on every CPU target.
#include <core/processors.hpp>

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <atomic>
#include <future>
#include <numeric>
#include <thread>

using namespace lowp_test;

namespace {

// A chunk stays in cache while every conversion reads it. It never spans a change of sign or
// exponent, so a code that both of its ends give is the code of everything between them.
constexpr std::uint32_t chunk = 1 << 13;
constexpr std::uint64_t all_floats = std::uint64_t{1} << 32;
constexpr std::uint64_t floats_per_claim = 1 << 24;

// One conversion, with the oracle's output for the latest chunk.
class Conversion {
 public:
  Conversion(lowp_format to, lowp_overflow overflow)
      : to_(to), mode_{LOWP_ROUND_DEFAULT, overflow} {}

  std::string fault(const std::uint32_t* floats, std::uint8_t* output) {
    expect(floats[0]);
    for (const Processor& processor : processors()) {
      if (processor.is_gpu()) continue;
      lowp_options options = processor.options(mode_);
      options.threads = 1;
      // Or the previous target's bytes would stand in for ones that were never written.
      std::fill_n(output, expected_.size(), filler);
      const lowp_status status =
          lowp_convert(floats, LOWP_FORMAT_FLOAT32, output, to_, chunk, &options);
      if (!outcome(status, to_, expected_, output).empty()) {
        return describe(LOWP_FORMAT_FLOAT32, to_, mode_) + ", on " + processor.name + ": " +
               outcome(status, to_, expected_, output, Codes(floats, floats + chunk));
      }
    }
    return {};
  }

 private:
  struct Run {
    Code code;
    std::uint32_t end;  // within the chunk
    bool operator==(const Run&) const = default;
  };

  Code oracle(std::uint32_t bits) const {
    return expected_code(bits, LOWP_FORMAT_FLOAT32, to_, mode_);
  }

  Run run_from(std::uint32_t first, std::uint32_t begin) const {
    const Code code = oracle(first + begin);
    if (oracle(first + chunk - 1) == code) return {code, chunk};
    std::uint32_t same = begin;
    std::uint32_t other = chunk - 1;
    while (other - same > 1) {
      const std::uint32_t middle = std::midpoint(same, other);
      (oracle(first + middle) == code ? same : other) = middle;
    }
    return {code, other};
  }

  void expect(std::uint32_t first) {
    std::vector<Run> runs{run_from(first, 0)};
    while (runs.back().end != chunk) runs.push_back(run_from(first, runs.back().end));
    if (runs == runs_) return;
    runs_ = std::move(runs);
    Codes codes;
    for (const Run& run : runs_) codes.resize(run.end, run.code);
    expected_ = pack(to_, codes);
  }

  lowp_format to_;
  Mode mode_;
  std::vector<Run> runs_;
  Bytes expected_;
};

struct Progress {
  std::atomic<std::uint64_t> claimed = 0;
  std::atomic<std::uint64_t> passed = 0;
};

std::string sweep(Progress& progress) {
  std::vector<Conversion> conversions;
  for (const Format& to : formats()) {
    if (to.bits() >= 32) continue;
    conversions.emplace_back(to.id, LOWP_OVERFLOW_SATURATE);
    conversions.emplace_back(to.id, LOWP_OVERFLOW_NONFINITE);
  }
  alignas(64) std::uint32_t floats[chunk];
  alignas(64) std::uint8_t output[2 * chunk];
  for (std::uint64_t start = progress.claimed.fetch_add(floats_per_claim); start < all_floats;
       start = progress.claimed.fetch_add(floats_per_claim)) {
    for (std::uint64_t first = start; first < start + floats_per_claim; first += chunk) {
      std::iota(floats, floats + chunk, static_cast<std::uint32_t>(first));
      for (Conversion& conversion : conversions) {
        if (std::string fault = conversion.fault(floats, output); !fault.empty()) return fault;
      }
    }
    progress.passed += floats_per_claim;
  }
  return {};
}

}  // namespace

TEST_CASE("Every float32 into every narrower format") {
  if (std::ranges::all_of(processors(), &Processor::is_gpu)) SKIP("No CPU target was chosen.");
  Progress progress;
  std::vector<std::future<std::string>> workers(std::max(1U, std::thread::hardware_concurrency()));
  for (auto& worker : workers) worker = std::async(std::launch::async, sweep, std::ref(progress));
  for (auto& worker : workers) CHECK(worker.get() == no_fault);
  CHECK(progress.passed.load() == all_floats);
}
