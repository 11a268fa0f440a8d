// This program is not linked to the library, so dlclose can really unload it.
#include <lowp/lowp.h>

#include <catch2/catch_test_macros.hpp>

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <future>
#include <thread>
#include <vector>

namespace {

std::ptrdiff_t thread_count() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

// The kernel may list a thread for a moment after it was joined.
bool threads_fall_to(std::ptrdiff_t count) {
  for (int attempt = 0; attempt < 5000 && thread_count() > count; ++attempt) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return thread_count() <= count;
}

}  // namespace

TEST_CASE("dlclose unloads the library and leaves no thread") {
  const char* path = std::getenv("LOWP_TEST_LIBRARY");
  REQUIRE(path != nullptr);
  const std::ptrdiff_t threads_before = thread_count();
  const std::vector<float> ones(1 << 22, 1);
  for (int round = 0; round < 5; ++round) {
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
    CHECK(std::ranges::count(codes, 0x38) == std::ssize(codes));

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
}
