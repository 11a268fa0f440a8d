// What only the emulator can arrange: failing calls, several devices, and a faulty one.
#include <dlfcn.h>
#include <unistd.h>

#include <catch2/generators/catch_generators.hpp>

#include <filesystem>

#include "emulator.hpp"
#include "gpu/arrays.hpp"

using namespace lowp_test;

namespace {

// Runs `attempt` with its first runtime call failing, then its second, until none is left to fail.
template <class Attempt>
void fail_each_call(const Attempt& attempt) {
  bool failed = true;
  long call = 0;
  while (failed) {
    INFO("runtime call " << call << " fails");
    attempt([&](const auto& convert) {
      emulator::fail_after(call);
      const lowp_status status = convert();
      failed = !emulator::failure_is_pending();
      emulator::fail_after(-1);
      REQUIRE_FALSE(emulator::has_queued_work());
      return status;
    });
    ++call;
  }
  REQUIRE(call > 3);
}

// Two chunks.
Sample streamed_sample() {
  return Sample::periodic({LOWP_FORMAT_FLOAT64, LOWP_FORMAT_FLOAT32}, {}, 150'000);
}

}  // namespace

TEST_CASE("a failed call gives an error, and never a half-written success") {
  require_gpu();
  const Memory src_memory = GENERATE(Memory::pageable, Memory::device);
  const Memory dst_memory = GENERATE(Memory::pinned, Memory::device);
  const Sample sample = streamed_sample();
  const Array src(src_memory, sample.source);
  lowp_options options = LOWP_OPTIONS_INIT;
  options.backend = backend;
  fail_each_call([&](const auto& with_failure) {
    const Array dst(dst_memory, Bytes(sample.expected.size(), filler));
    const lowp_status status = with_failure([&] { return convert(sample, src, dst, options); });
    if (status == LOWP_SUCCESS) {
      REQUIRE(fault(status, sample, dst) == no_fault);
    } else {
      REQUIRE_THAT(lowp_last_error(), ContainsSubstring("failed"));
      if (status != LOWP_ERROR_DEVICE) REQUIRE(dst.read() == Bytes(sample.expected.size(), filler));
    }
  });
}

TEST_CASE("the CPU finishes an offload that lowp chose, whichever call fails") {
  require_gpu();
  const Sample sample = streamed_sample();
  const Array src(Memory::pinned, sample.source);
  lowp_backend ran_on = 0;
  lowp_options options = LOWP_OPTIONS_INIT;
  options.gpu_threshold = 1;
  options.ran_on = &ran_on;
  fail_each_call([&](const auto& with_failure) {
    const Array dst(Memory::pinned, Bytes(sample.expected.size(), filler));
    const std::string earlier_error = lowp_last_error();
    ran_on = 0;
    const lowp_status status = with_failure([&] { return convert(sample, src, dst, options); });
    REQUIRE(fault(status, sample, dst) == no_fault);
    REQUIRE(lowp_last_error() == earlier_error);
    REQUIRE(ran_on != 0);
  });
  REQUIRE(ran_on == backend);
}

TEST_CASE("a device without free memory leaves the output untouched, and works later") {
  require_gpu();
  const Sample sample = streamed_sample();
  const Array src(Memory::pageable, sample.source);
  const Array dst(Memory::pageable, Bytes(sample.expected.size(), filler));
  lowp_options options = LOWP_OPTIONS_INIT;
  options.backend = backend;
  int out_of_memory = 0;
  // The first calls after a reset check the device, and those after lowp_gpu_init get buffers.
  for (const bool initialised : {false, true}) {
    for (long call = 0; call < 8; ++call) {
      REQUIRE(cudaDeviceReset() == cudaSuccess);
      if (initialised) REQUIRE(lowp_gpu_init(backend, 0) == LOWP_SUCCESS);
      emulator::fail_after(call);
      const lowp_status status = convert(sample, src, dst, options);
      REQUIRE(status != LOWP_SUCCESS);
      REQUIRE(dst.read() == Bytes(sample.expected.size(), filler));
      out_of_memory += status == LOWP_ERROR_OUT_OF_MEMORY ? 1 : 0;
    }
  }
  REQUIRE(out_of_memory >= 6);
  REQUIRE(fault(convert(sample, src, dst, options), sample, dst) == no_fault);
  REQUIRE(emulator::bytes_allocated() <= std::size_t{256} << 20);
}

TEST_CASE("arrays convert on their own device, and the current one stays") {
  require_gpu();
  const Sample sample = small_sample();
  const Array here(Memory::device, sample.expected);
  REQUIRE(cudaSetDevice(1) == cudaSuccess);
  const Array src(Memory::device, sample.source);
  const Array dst(Memory::device, Bytes(sample.expected.size(), filler));
  const Stream stream;
  REQUIRE(cudaSetDevice(0) == cudaSuccess);

  const lowp_status status = convert(sample, src, dst, stream.options());
  stream.wait();
  REQUIRE(fault(status, sample, dst) == no_fault);
  int current = -1;
  REQUIRE(cudaGetDevice(&current) == cudaSuccess);
  REQUIRE(current == 0);

  REQUIRE(convert(sample, src, here) == LOWP_ERROR_INVALID_ARGUMENT);
  REQUIRE_THAT(lowp_last_error(), ContainsSubstring("src is on device 1 and dst on device 0"));
  const Array host(Memory::pageable, sample.source);
  const lowp_list_item items[] = {{src.data(), dst.data(), 8}, {host.data(), here.data(), 8}};
  REQUIRE(lowp_convert_list(items, 2, sample.from, sample.to, nullptr) ==
          LOWP_ERROR_INVALID_ARGUMENT);

  const lowp_device_info* info = nullptr;
  REQUIRE(lowp_get_device_info(backend, 1, &info) == LOWP_SUCCESS);
  REQUIRE(info->fp8_family == LOWP_FP8_FAMILY_NONE);
  REQUIRE(lowp_get_device_info(backend, 0, &info) == LOWP_SUCCESS);
  REQUIRE(info->fp8_family == LOWP_FP8_FAMILY_OCP);
}

TEST_CASE("a device that disagrees with the CPU is refused") {
  require_gpu();
  const Sample sample = small_sample();
  REQUIRE(cudaSetDevice(emulator::faulty_device) == cudaSuccess);
  const Array src(Memory::device, sample.source);
  const Array dst(Memory::device, Bytes(sample.expected.size(), filler));
  REQUIRE(cudaSetDevice(0) == cudaSuccess);
  REQUIRE(lowp_gpu_init(backend, emulator::faulty_device) == LOWP_ERROR_BACKEND_UNAVAILABLE);
  REQUIRE(convert(sample, src, dst) == LOWP_ERROR_BACKEND_UNAVAILABLE);
  REQUIRE_THAT(lowp_last_error(),
               ContainsSubstring("disagrees") && ContainsSubstring("float8_e5m2"));
  REQUIRE(dst.read() == Bytes(sample.expected.size(), filler));
}

TEST_CASE("a missing or mismatched plug-in gives an error for device memory, and not a fault") {
  require_gpu();
  namespace fs = std::filesystem;
  const bool mismatched = GENERATE(false, true);
  const fs::path built = fs::read_symlink("/proc/self/exe").parent_path();
  const fs::path folder = built / ("alone-" + std::to_string(getpid()) + (mismatched ? "m" : ""));
  fs::create_directory(folder);
  fs::copy_file(built / "liblowp.so", folder / "liblowp-copy.so");
  if (mismatched) fs::copy_file(built / "libmismatched_plugin.so", folder / "liblowp-cuda.so");
  void* library = dlopen((folder / "liblowp-copy.so").c_str(), RTLD_NOW | RTLD_LOCAL);
  REQUIRE(library != nullptr);
  const auto run = reinterpret_cast<decltype(&lowp_convert)>(dlsym(library, "lowp_convert"));
  const auto error =
      reinterpret_cast<decltype(&lowp_last_error)>(dlsym(library, "lowp_last_error"));

  const Sample sample = small_sample();
  const Array device(Memory::device, sample.source);
  Bytes out(sample.expected.size());
  CHECK(run(device.data(), sample.from, out.data(), sample.to, sample.count, nullptr) ==
        LOWP_ERROR_BACKEND_UNAVAILABLE);
  CHECK_THAT(error(), ContainsSubstring("src is not host memory") &&
                          ContainsSubstring(mismatched ? "does not match" : "No such file"));
  CHECK(run(sample.source.data(), sample.from, out.data(), sample.to, sample.count, nullptr) ==
        LOWP_SUCCESS);
  CHECK(out == sample.expected);
  fs::remove_all(folder);

  void* plugin = dlopen((built / "liblowp-cuda.so").c_str(), RTLD_NOW | RTLD_LOCAL);
  const auto entry =
      reinterpret_cast<lowp::kernels::PluginEntry*>(dlsym(plugin, "lowp_gpu_plugin"));
  CHECK(entry("0.0.0/0", nullptr) == nullptr);
}
