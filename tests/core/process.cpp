// Threads, fork, memory and environment variables.
#include "children.hpp"
#include "float_modes.hpp"
#include "processors.hpp"

#include <catch2/catch_test_macros.hpp>

#include <sched.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <future>
#include <thread>

using namespace lowp_test;

namespace {

constexpr FormatPair into_packed{LOWP_FORMAT_FLOAT32, LOWP_FORMAT_FLOAT6_E3M2FN_PACKED};

const Sample& small_sample() {
  static const Sample sample = Sample::periodic(into_packed, {}, 64);
  return sample;
}

// Large enough for threads.
const Sample& large_sample() {
  static const Sample sample = Sample::periodic(into_packed, {}, 2'000'003);
  return sample;
}

lowp_options with_threads(std::int32_t threads) {
  lowp_options options = default_cpu.options();
  options.threads = threads;
  return options;
}

// A caller's parallel_for: last task first, each on a new thread that has an unusual mode set.
struct Scheduler {
  FloatMode float_mode = unusual_float_modes.front();
  std::size_t tasks = 0;
  bool modes_kept = true;

  static void run(void* context, std::size_t count, void (*task)(void*, std::size_t),
                  void* task_context) {
    auto& self = *static_cast<Scheduler*>(context);
    for (std::size_t index = count; index-- > 0; ++self.tasks) {
      std::thread([&] {
        self.modes_kept &= keeps_float_mode(self.float_mode, [&] { task(task_context, index); });
      }).join();
    }
  }

  lowp_options options(const Mode& mode, std::int32_t threads) {
    lowp_options result = default_cpu.options(mode);
    result.threads = threads;
    result.parallel_for = run;
    result.parallel_context = this;
    return result;
  }
};

long peak_kibibytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

// The variable that Meson set to a value that the library must refuse.
void check_variable_refused(lowp_status expected) {
  const char* variable = std::getenv("LOWP_TEST_VARIABLE");
  REQUIRE(variable != nullptr);
  const float value = 1;
  lowp_float16 result{filler};
  for (int attempt = 0; attempt < 2; ++attempt) {
    CHECK(lowp_float_to_float16(&value, &result, 1, false) == expected);
    const std::string message = lowp_last_error();
    CAPTURE(message);
    CHECK(message.find(variable) != std::string::npos);
    CHECK(result.data == filler);
  }
  CHECK(lowp_float16_from_float(value, false).data == 0x3C00);
}

// The wait status and the output of lowp-info.
std::pair<int, std::string> run_lowp_info(const std::string& assignment) {
  const char* program = std::getenv("LOWP_TEST_INFO_PROGRAM");
  if (program == nullptr) SKIP("LOWP_TEST_INFO_PROGRAM is not set, as in a cross build.");
  // NOLINTNEXTLINE(bugprone-command-processor): the shell sets the variable and joins the streams.
  FILE* pipe = popen((assignment + " \"$LOWP_TEST_INFO_PROGRAM\" 2>&1").c_str(), "r");
  REQUIRE(pipe != nullptr);
  std::string output(1 << 16, '\0');
  output.resize(std::fread(output.data(), 1, output.size(), pipe));
  return {pclose(pipe), output};
}

}  // namespace

TEST_CASE("The defaults are the best target and the affinity mask") {
  lowp_cpu_target target = 0;
  std::int32_t threads = 0;
  REQUIRE(lowp_get_cpu_defaults(&target, &threads) == LOWP_SUCCESS);
  CHECK(lowp_cpu_target_available(target));
  // SVE is not always faster than NEON, but each x86 target is faster than the one before.
  if (target < LOWP_CPU_TARGET_NEON) CHECK_FALSE(lowp_cpu_target_available(target + 1));
  cpu_set_t mask;
  REQUIRE(sched_getaffinity(0, sizeof(mask), &mask) == 0);
  CHECK(threads == CPU_COUNT(&mask));
}

TEST_CASE("A caller's parallel_for may run tasks in any order and floating-point mode") {
  constexpr std::size_t count = 700'001;
  for (const FormatPair& pair : {into_packed, {LOWP_FORMAT_FLOAT64, LOWP_FORMAT_FLOAT32}}) {
    const Codes inputs = random_codes(pair.first, pair.second, count);
    for (const Mode& mode : one_mode_of_each_kind(pair.second)) {
      const Sample sample(pair, mode, inputs);
      for (const FloatMode& float_mode : unusual_float_modes) {
        INFO(sample.label() << ", set to " << float_mode.name);
        Scheduler scheduler{float_mode};
        CHECK(sample.fault(scheduler.options(mode, 4)) == no_fault);
        CHECK(scheduler.tasks > 1);
        CHECK(scheduler.modes_kept);
      }
    }
  }
}

TEST_CASE("The library's own threads give the same bytes whatever mode they start in") {
  const Sample sample = Sample::periodic({LOWP_FORMAT_FLOAT64, LOWP_FORMAT_FLOAT32}, {}, 700'001);
  for (const FloatMode& float_mode : unusual_float_modes) {
    INFO(float_mode.name);
    CHECK(holds_in_child([&] {
      std::string fault;
      return keeps_float_mode(float_mode, [&] { fault = sample.fault(with_threads(4)); }) &&
             fault.empty() && sample.fault(with_threads(4)).empty();
    }));
  }
}

TEST_CASE("Small arrays, one thread and a caller's parallel_for start no thread") {
  Scheduler scheduler;
  CHECK(small_sample().fault(scheduler.options({}, 4)) == no_fault);
  CHECK(large_sample().fault(scheduler.options({}, 1)) == no_fault);
  CHECK(scheduler.tasks == 0);
  lowp_options serial = with_threads(4);
  serial.parallel_for = [](void*, std::size_t count, void (*task)(void*, std::size_t),
                           void* context) {
    for (std::size_t index = 0; index < count; ++index) task(context, index);
  };
  CHECK(holds_in_child([&] {
    const std::ptrdiff_t before = thread_count();
    return small_sample().fault(with_threads(4)).empty() &&
           large_sample().fault(with_threads(1)).empty() && large_sample().fault(serial).empty() &&
           thread_count() == before;
  }));
}

TEST_CASE("Many callers at once") {
  std::vector<std::future<std::string>> callers(8);
  std::int32_t threads = 0;
  for (auto& caller : callers) {
    caller = std::async(std::launch::async, [options = with_threads(threads++)] {
      std::string faults;
      for (int round = 0; round < 20; ++round) {
        faults += large_sample().fault(options) + small_sample().fault(options);
      }
      return faults;
    });
  }
  for (auto& caller : callers) CHECK(caller.get() == no_fault);
}

TEST_CASE("Children and grandchildren convert, even if forked during a conversion") {
  const auto converts = [] { return large_sample().fault(with_threads(3)).empty(); };
  REQUIRE(converts());
  CHECK(holds_in_child([&] { return converts() && holds_in_child(converts) && converts(); }));

  std::atomic<bool> stop = false;
  auto busy = std::async(std::launch::async, [&] {
    bool right = true;
    while (!stop) right &= converts();
    return right;
  });
  for (int round = 0; round < 20; ++round) CHECK(holds_in_child(converts));
  stop = true;
  CHECK(busy.get());
}

TEST_CASE("Extra memory does not grow with the array") {
  constexpr std::size_t count = 1 << 24;  // so the smallest copy of an array takes 8 MiB
  constexpr long allowed_kibibytes = 2048;
  for (const FormatPair& pair : {into_packed,
                                 {LOWP_FORMAT_FLOAT64, LOWP_FORMAT_FLOAT4_E2M1FN_PACKED},
                                 {LOWP_FORMAT_FLOAT6_E2M3FN_PACKED, LOWP_FORMAT_FLOAT8_E5M2}}) {
    for (const Mode& mode : {Mode{}, stochastic}) {
      INFO(describe(pair.first, pair.second, mode));
      // A child's peak starts from what it holds, not from the parent's peak.
      CHECK(holds_in_child([&] {
        const Bytes src(byte_count(pair.first, count), filler);
        Bytes dst(byte_count(pair.second, count), filler);
        lowp_options options = default_cpu.options(mode);
        options.threads = 2;
        const auto converts = [&](std::size_t length) {
          return lowp_convert(src.data(), pair.first, dst.data(), pair.second, length, &options) ==
                 LOWP_SUCCESS;
        };
        const bool warmed_up = converts(count / 16);
        const long before = peak_kibibytes();
        return warmed_up && converts(count) && peak_kibibytes() - before < allowed_kibibytes;
      }));
    }
  }
}

TEST_CASE("lowp-info lists the formats, and fails on a bad variable") {
  const auto [status, output] = run_lowp_info("");
  CAPTURE(output);
  CHECK(status == 0);
  CHECK(output.find(lowp_version()) != std::string::npos);
  for (const Format& format : formats()) CHECK(output.find(format.name) != std::string::npos);

  for (const std::string variable : {"LOWP_BACKEND", "LOWP_CPU_TARGET", "LOWP_NUM_THREADS"}) {
    const auto [failure, complaint] = run_lowp_info(variable + "=nonsense");
    CAPTURE(variable, complaint);
    CHECK((WIFEXITED(failure) && WEXITSTATUS(failure) != 0));
    CHECK(complaint.find(variable) != std::string::npos);
  }
}

// Meson runs each of the hidden cases below in a process of its own.

TEST_CASE("Variables set the defaults, once, and options override them", "[.good_variables]") {
  const auto check_defaults = [] {
    lowp_cpu_target target = 0;
    std::int32_t threads = 0;
    REQUIRE(lowp_get_cpu_defaults(&target, &threads) == LOWP_SUCCESS);
    CHECK((target == LOWP_CPU_TARGET_SSE2 || target == LOWP_CPU_TARGET_NEON));
    CHECK(threads == 1);
  };
  check_defaults();
  setenv("LOWP_NUM_THREADS", "5", 1);
  setenv("LOWP_CPU_TARGET", "nonsense", 1);
  check_defaults();

  Scheduler scheduler;
  CHECK(large_sample().fault(scheduler.options({}, 0)) == no_fault);
  CHECK(scheduler.tasks == 0);
  CHECK(large_sample().fault(scheduler.options({}, 2)) == no_fault);
  CHECK(scheduler.tasks > 1);
}

TEST_CASE("A variable with an unknown value is an error", "[.invalid_variable]") {
  check_variable_refused(LOWP_ERROR_INVALID_ARGUMENT);
}

TEST_CASE("A variable that names another processor's target is an error", "[.foreign_target]") {
  check_variable_refused(LOWP_ERROR_BACKEND_UNAVAILABLE);
  lowp_options options = LOWP_OPTIONS_INIT;
  options.cpu_target =
      lowp_cpu_target_available(LOWP_CPU_TARGET_SSE2) ? LOWP_CPU_TARGET_SSE2 : LOWP_CPU_TARGET_NEON;
  CHECK(small_sample().fault(options) == no_fault);
}

TEST_CASE("A variable that names a GPU is obeyed or is an error", "[.gpu_variable]") {
  lowp_backend ran_on = LOWP_BACKEND_DEFAULT;
  lowp_options options = LOWP_OPTIONS_INIT;
  options.ran_on = &ran_on;
  const std::string fault = small_sample().fault(options);
  CAPTURE(fault);
  if (fault.empty()) {
    CHECK(ran_on == LOWP_BACKEND_HIP);
  } else {
    CHECK(fault.starts_with(lowp_status_string(LOWP_ERROR_BACKEND_UNAVAILABLE)));
  }
  options.backend = LOWP_BACKEND_CPU;
  CHECK(small_sample().fault(options) == no_fault);
  CHECK(ran_on == LOWP_BACKEND_CPU);
}
