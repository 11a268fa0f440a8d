// An unkind system. This program's own functions stand in for the C and C++ libraries' ones.
#include <catch2/catch_test_macros.hpp>

#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>

#include <atomic>
#include <cerrno>
#include <climits>
#include <cstring>
#include <new>
#include <thread>

#include "children.hpp"
#include "processors.hpp"

using namespace lowp_test;

namespace {

std::atomic<int> threads_left = INT_MAX;
std::atomic<long> allocations_left = LONG_MAX;

constexpr FormatPair pair{LOWP_FORMAT_FLOAT32, LOWP_FORMAT_FLOAT8_E4M3FN};

// A lock that `call` takes stays held in a child forked meanwhile, unless lowp sees to it.
bool holds_in_children_forked_during(const std::function<bool()>& call) {
  return holds_in_child([&] {
    const std::jthread busy([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) call();
    });
    for (int round = 0; round < 1000; ++round) {
      if (!holds_in_child(call)) return false;
    }
    return true;
  });
}

}  // namespace

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*start)(void*),
                   void* argument) noexcept {
  static const auto real =
      reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"));
  return threads_left-- > 0 ? real(thread, attributes, start, argument) : EAGAIN;
}

// AMD's driver seems to be there.
int access(const char* path, int mode) noexcept {
  if (std::strcmp(path, "/dev/kfd") == 0) return 0;
  return faccessat(AT_FDCWD, path, mode, 0);
}

void* operator new(std::size_t bytes) {
  void* memory = allocations_left-- > 0 ? std::malloc(bytes) : nullptr;
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
// Not inlined, or gcc takes the pairing of new and free for a mistake.
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

TEST_CASE("A call makes do with the threads that can be created, and tries again later") {
  const Sample sample = Sample::periodic(pair, {}, 2'000'003);
  lowp_options options = default_cpu.options();
  options.threads = 4;
  for (int allowed = 0; allowed < 3; ++allowed) {
    CAPTURE(allowed);
    CHECK(holds_in_child([&] {
      const auto converts_with = [&](int workers) {
        return sample.fault(options).empty() && thread_count() == 1 + workers;
      };
      threads_left = allowed;
      const bool made_do = converts_with(allowed) && converts_with(allowed);
      threads_left = INT_MAX;
      return made_do && converts_with(3);
    }));
  }
}

TEST_CASE("Without memory, a list is refused untouched and the other calls work") {
  const Sample sample = Sample::periodic(pair, {}, 2'000'003);
  lowp_options options = default_cpu.options();
  options.threads = 4;
  const Bytes untouched(sample.count, filler);
  Bytes output = untouched;
  const void* src = sample.source.data();

  const auto list_is_refused_until_there_is_enough = [&] {
    const lowp_list_item items[] = {{src, output.data(), 1},
                                    {&sample.source[sizeof(float)], &output[1], sample.count - 1}};
    for (long allowed = 0;; ++allowed) {
      allocations_left = allowed;
      const lowp_status status = lowp_convert_list(items, 2, pair.first, pair.second, &options);
      if (status == LOWP_SUCCESS) return allowed > 0 && output == sample.expected;
      if (status != LOWP_ERROR_OUT_OF_MEMORY || output != untouched) return false;
    }
  };
  CHECK(holds_in_child(list_is_refused_until_there_is_enough));

  CHECK(holds_in_child([&] {
    allocations_left = 0;
    float scale = 0;
    const lowp_quantized matrix{1, sample.count, output.data(), 0, &scale, nullptr};
    lowp_scheme scheme = LOWP_SCHEME_INIT;
    const bool quantizes =
        lowp_scheme_from_name("fp8_e4m3_tensor", &scheme) == LOWP_SUCCESS &&
        lowp_quantize(src, pair.first, 0, &matrix, &scheme, &options) == LOWP_SUCCESS;
    lowp_statistics statistics{};
    options.statistics = &statistics;
    return quantizes &&
           lowp_convert(src, pair.first, output.data(), pair.second, sample.count, &options) ==
               LOWP_SUCCESS &&
           output == sample.expected;
  }));
}

// With AMD's driver, each call asks the dynamic loader for ROCm, under a lock that fork keeps held.
TEST_CASE("A child forked during the search for ROCm converts") {
  const auto converts = [] {
    const float value = 1;
    lowp_float16 result{};
    return lowp_float_to_float16(&value, &result, 1, false) == LOWP_SUCCESS &&
           result.data == 0x3C00;
  };
  CHECK(holds_in_children_forked_during(converts));
}

TEST_CASE("A child forked during a query of the GPU threshold gets its answer") {
  const auto answers = [] {
    std::uint64_t count = 0;
    return lowp_get_gpu_threshold(f32, e4m3, false, nullptr, &count) == LOWP_SUCCESS &&
           count == UINT64_MAX;
  };
  CHECK(holds_in_children_forked_during(answers));
}
