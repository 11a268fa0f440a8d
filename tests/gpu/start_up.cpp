// Cases that each need a process in which nothing has touched the GPU yet.
#include <sys/wait.h>
#include <unistd.h>

#include "arrays.hpp"

using namespace lowp_test;

namespace {

lowp_backend side_of(const Sample& sample) {
  lowp_backend ran_on = 0;
  lowp_options options = LOWP_OPTIONS_INIT;
  options.ran_on = &ran_on;
  REQUIRE(sample.fault(options) == no_fault);
  return ran_on;
}

}  // namespace

TEST_CASE("host arrays do not start the GPU, so a later child can use it", "[.untouched]") {
  const Sample large = Sample::periodic({LOWP_FORMAT_FLOAT32, LOWP_FORMAT_BFLOAT16}, {}, 1 << 20);
  for (int call = 0; call < 4; ++call) REQUIRE(side_of(large) == LOWP_BACKEND_CPU);
  const pid_t child = fork();
  if (child == 0) _exit(lowp_gpu_init(backend, 0));
  int status = -1;
  REQUIRE(waitpid(child, &status, 0) == child);
  require_gpu();
  REQUIRE(status == 0);
#ifndef __HIP_PLATFORM_AMD__
  // Counting devices has started the runtime, but lowp still makes no context on the caller's
  // behalf.
  for (int call = 0; call < 4; ++call) REQUIRE(side_of(large) == LOWP_BACKEND_CPU);
  REQUIRE(lowp::gpu::vendor::active_device() == -1);
  REQUIRE(lowp_gpu_init(backend, 0) == LOWP_SUCCESS);
  REQUIRE(lowp::gpu::vendor::active_device() == -1);
#endif
}

TEST_CASE("LOWP_GPU_THRESHOLD=5003 starts the GPU", "[.threshold]") {
  const Sample sample = small_sample();
  REQUIRE(side_of(Sample::periodic({sample.from, sample.to}, {}, 5002)) == LOWP_BACKEND_CPU);
  const lowp_backend side = side_of(sample);
  require_gpu();
  REQUIRE(side == backend);
}

TEST_CASE("with no device, a demand fails and a threshold stays on the CPU", "[.no_device]") {
  const Sample sample = small_sample();
  lowp_options options = LOWP_OPTIONS_INIT;
  options.gpu_threshold = 1;
  REQUIRE(sample.fault(options) == no_fault);
  options.backend = backend;
  REQUIRE_THAT(sample.fault(options),
               ContainsSubstring("back end unavailable: no " LOWP_GPU_PREFIX " device or driver"));
  REQUIRE(lowp_gpu_init(backend, 0) == LOWP_ERROR_BACKEND_UNAVAILABLE);
}
