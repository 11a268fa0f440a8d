// This program is not linked to the library, so dlclose can really unload it.
#include <lowp/lowp.h>

#include <catch2/catch_test_macros.hpp>

#include <dlfcn.h>
#include <malloc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <future>
#include <thread>
#include <vector>

#include "children.hpp"

namespace {

using lowp_test::thread_count;

// Heap bytes, mappings and open files.
std::array<std::ptrdiff_t, 3> resources() {
  const auto heap = static_cast<std::ptrdiff_t>(mallinfo2().uordblks);
  std::ifstream mappings("/proc/self/maps");
  return {heap, std::count(std::istreambuf_iterator(mappings), {}, '\n'),
          std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {})};
}

// The kernel may list a thread for a moment after it was joined.
bool threads_fall_to(std::ptrdiff_t count) {
  for (int attempt = 0; attempt < 5000 && thread_count() > count; ++attempt) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return thread_count() <= count;
}

}  // namespace

TEST_CASE("dlclose unloads the library and leaves no thread, memory or file behind") {
  const char* path = std::getenv("LOWP_TEST_LIBRARY");
  REQUIRE(path != nullptr);
  const std::ptrdiff_t threads_before = thread_count();
  const std::vector<float> ones(1 << 20, 1);
  const std::vector<std::uint8_t> expected(ones.size(), 0x38);
  constexpr std::ptrdiff_t rounds = 1000;
  std::array<std::ptrdiff_t, 3> early{};
  for (int round = -20; round < rounds; ++round) {
    // The first rounds fill the C library's caches.
    if (round == 0) early = resources();
    void* library = dlopen(path, RTLD_NOW);
    REQUIRE(library != nullptr);
    const auto convert = reinterpret_cast<decltype(&lowp_convert)>(dlsym(library, "lowp_convert"));
    REQUIRE(convert != nullptr);

    std::vector<std::uint8_t> codes(ones.size());
    lowp_options options = LOWP_OPTIONS_INIT;
    options.threads = 4;
    const auto convert_into = [&](void* dst) {
      return convert(ones.data(), LOWP_FORMAT_FLOAT32, dst, LOWP_FORMAT_FLOAT8_E4M3FN, ones.size(),
                     &options);
    };
    CHECK(convert_into(codes.data()) == LOWP_SUCCESS);
    CHECK((codes == expected));

    // This thread holds an error message, and ends only after the library has gone.
    std::promise<lowp_status> failed;
    std::promise<void> unloaded;
    std::thread caller([&] {
      failed.set_value(convert_into(nullptr));
      unloaded.get_future().wait();
    });
    CHECK(failed.get_future().get() == LOWP_ERROR_INVALID_ARGUMENT);
    CHECK(dlclose(library) == 0);
    CHECK(dlopen(path, RTLD_NOW | RTLD_NOLOAD) == nullptr);
    unloaded.set_value();
    caller.join();
    CHECK(threads_fall_to(threads_before));
  }
  const auto [heap, mappings, files] = resources();
  // A leak of the smallest kind in every round would exceed each of these.
  CHECK(heap - early[0] < 16 * rounds);
  CHECK(mappings - early[1] < rounds / 10);
  CHECK(files == early[2]);
}
