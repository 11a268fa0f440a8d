// Host arrays on a GPU: every mix of memory, and which side runs.
#include <sys/wait.h>
#include <unistd.h>

#include <catch2/generators/catch_generators.hpp>

#include "arrays.hpp"

using namespace lowp_test;

TEST_CASE("any two kinds of memory convert, in several chunks", "[sanitize]") {
  require_gpu();
  // More chunks than slots, in each direction.
  static const Sample narrowing =
      Sample::periodic({LOWP_FORMAT_FLOAT64, LOWP_FORMAT_FLOAT32}, {}, 800'003);
  static const Sample widening =
      Sample::periodic({LOWP_FORMAT_FLOAT32, LOWP_FORMAT_FLOAT64}, {}, 800'003);
  const Memory src_memory =
      GENERATE(Memory::pageable, Memory::pinned, Memory::device, Memory::managed);
  const Memory dst_memory =
      GENERATE(Memory::pageable, Memory::pinned, Memory::device, Memory::managed);
  const bool src_on_host = src_memory == Memory::pageable || src_memory == Memory::pinned;
  // The wider array is on the host, so the automatic choice may leave the arithmetic to the CPU.
  const Sample& sample = src_on_host ? narrowing : widening;
  for (const lowp_backend asked : {backend, lowp_backend{LOWP_BACKEND_AUTO}}) {
    CAPTURE(src_memory, dst_memory, asked);
    const Array src(src_memory, sample.source);
    const Array dst(dst_memory, Bytes(sample.expected.size(), filler));
    lowp_backend ran_on = 0;
    lowp_options options = LOWP_OPTIONS_INIT;
    options.backend = asked;
    options.ran_on = &ran_on;
    REQUIRE(fault(convert(sample, src, dst, options), sample, dst) == no_fault);
    REQUIRE((ran_on == backend || (ran_on == LOWP_BACKEND_CPU && asked != backend)));
  }
}

TEST_CASE("chunks keep stochastic indices and packed bytes in step") {
  require_gpu();
  const FormatPair pair{LOWP_FORMAT_FLOAT64, LOWP_FORMAT_FLOAT6_E3M2FN_PACKED};
  const Sample sample(pair, stochastic, random_codes(pair.first, pair.second, 300'001));
  for (const lowp_backend asked : {backend, lowp_backend{LOWP_BACKEND_AUTO}}) {
    const Array src(Memory::pageable, sample.source);
    const Array dst(Memory::device, sample.expected.size());
    lowp_options options = options_of(sample.mode);
    options.backend = asked;
    REQUIRE(fault(convert(sample, src, dst, options), sample, dst) == no_fault);
  }
}

TEST_CASE("a threshold decides the side, except for work in place") {
  require_gpu();
  Sample sample = small_sample();
  lowp_backend ran_on = 0;
  lowp_options options = LOWP_OPTIONS_INIT;
  options.ran_on = &ran_on;
  for (const std::size_t threshold : {sample.count + 1, sample.count}) {
    options.gpu_threshold = threshold;
    REQUIRE(sample.fault(options) == no_fault);
    REQUIRE(ran_on == (threshold == sample.count ? backend : lowp_backend{LOWP_BACKEND_CPU}));
    std::uint64_t reported = 0;
    REQUIRE(lowp_get_gpu_threshold(sample.from, sample.to, false, &options, &reported) ==
            LOWP_SUCCESS);
    REQUIRE(reported == threshold);
  }
  void* array = sample.source.data();
  const lowp_status status =
      lowp_convert(array, sample.from, array, sample.to, sample.count, &options);
  REQUIRE(outcome(status, sample.to, sample.expected, array) == no_fault);
  REQUIRE(ran_on == LOWP_BACKEND_CPU);
}

TEST_CASE("without a threshold the GPU gets a turn, and the bytes are the same on either side") {
  require_gpu();
  REQUIRE(lowp_gpu_init(backend, LOWP_CURRENT_DEVICE) == LOWP_SUCCESS);
  // The baseline kernels on one thread are far too slow for the GPU to be ruled out unseen.
  const FormatPair pair{LOWP_FORMAT_BFLOAT16, LOWP_FORMAT_FLOAT4_E2M1FN};
  const Sample sample(pair, stochastic, random_codes(pair.first, pair.second, 1 << 18));
  const Array src(Memory::pinned, sample.source);
  lowp_backend ran_on = 0;
  lowp_options options = options_of(sample.mode);
  options.cpu_target =
      lowp_cpu_target_available(LOWP_CPU_TARGET_SSE2) ? LOWP_CPU_TARGET_SSE2 : LOWP_CPU_TARGET_NEON;
  options.threads = 1;
  options.ran_on = &ran_on;
  std::vector<lowp_backend> sides;
  for (int call = 0; call < 4; ++call) {
    const Array dst(Memory::pinned, Bytes(sample.expected.size(), filler));
    REQUIRE(fault(convert(sample, src, dst, options), sample, dst) == no_fault);
    sides.push_back(ran_on);
  }
  REQUIRE(sides == std::vector<lowp_backend>{LOWP_BACKEND_CPU, LOWP_BACKEND_CPU, backend, backend});
  std::uint64_t crossover = 0;
  REQUIRE(lowp_get_gpu_threshold(pair.first, pair.second, true, &options, &crossover) ==
          LOWP_SUCCESS);
  REQUIRE((crossover == sample.count || crossover == UINT64_MAX));
}

TEST_CASE("a forked child converts host arrays on the CPU and refuses device work") {
  require_gpu();
  const Sample sample = small_sample();
  const Array device(Memory::device, sample.source);
  const Array host(Memory::pageable, sample.expected.size());
  REQUIRE(convert(sample, device, host) == LOWP_SUCCESS);
  const pid_t child = fork();
  if (child == 0) {
    lowp_backend ran_on = 0;
    lowp_options options = LOWP_OPTIONS_INIT;
    options.gpu_threshold = 1;
    options.ran_on = &ran_on;
    if (sample.fault(options) != no_fault || ran_on != LOWP_BACKEND_CPU) _exit(1);
    if (convert(sample, device, host) != LOWP_ERROR_BACKEND_UNAVAILABLE) _exit(2);
    if (std::string(lowp_last_error()).find("forked") == std::string::npos) _exit(3);
    _exit(lowp_gpu_init(backend, 0) == LOWP_ERROR_BACKEND_UNAVAILABLE ? 0 : 4);
  }
  int status = -1;
  REQUIRE(waitpid(child, &status, 0) == child);
  REQUIRE(status == 0);
  REQUIRE(fault(convert(sample, device, host), sample, host) == no_fault);
}
