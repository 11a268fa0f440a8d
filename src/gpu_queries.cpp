// The entry points that start a GPU or ask about one.
#include "src/dispatch.hpp"
#include "src/validate.hpp"

namespace lowp::core {
namespace {

lowp_status open_backend(lowp_backend backend, Gpu& gpu) {
  if (backend < LOWP_BACKEND_DEFAULT || backend > LOWP_BACKEND_HIP || backend == LOWP_BACKEND_CPU) {
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "backend %d is not a GPU back end", backend);
  }
  LOWP_TRY(environment().backend.apply(backend));
  if (backend != LOWP_BACKEND_CPU) return open_gpu(backend, gpu);
  return LOWP_FAIL(LOWP_ERROR_BACKEND_UNAVAILABLE, "LOWP_BACKEND=cpu rules out the GPU");
}

lowp_status open_device(lowp_backend backend, Gpu& gpu, int& device) {
  if (device < LOWP_CURRENT_DEVICE)
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "device %d is negative", device);
  LOWP_TRY(open_backend(backend, gpu));
  if (device == LOWP_CURRENT_DEVICE) return gpu->current_device(&device);
  int count = 0;
  LOWP_TRY(gpu->count_devices(&count));
  if (device < count) return LOWP_SUCCESS;
  return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "there is no device %d: %s has %d", device,
                   lowp_backend_name(gpu.backend), count);
}

}  // namespace
}  // namespace lowp::core

using namespace lowp::core;

lowp_status lowp_get_device_count(lowp_backend backend, int32_t* count) {
  LOWP_TRY(require(count, "count"));
  Gpu gpu;
  LOWP_TRY(open_backend(backend, gpu));
  return gpu->count_devices(count);
}

lowp_status lowp_get_device_info(lowp_backend backend, int32_t device,
                                 const lowp_device_info** info) {
  LOWP_TRY(require(static_cast<const void*>(info), "info"));
  Gpu gpu;
  LOWP_TRY(open_device(backend, gpu, device));
  return gpu->describe(device, info);
}

lowp_status lowp_gpu_init(lowp_backend backend, int32_t device) {
  Gpu gpu;
  LOWP_TRY(open_device(backend, gpu, device));
  return gpu->start(device);
}

lowp_status lowp_get_gpu_threshold(lowp_format from, lowp_format to, bool pinned,
                                   const lowp_options* options, uint64_t* count) {
  LOWP_TRY(require(count, "count"));
  Settings settings;
  LOWP_TRY(resolve(options, settings));
  Job job;
  LOWP_TRY(describe_job(Operation::convert, from, to, settings, job));
  if (settings.backend == LOWP_BACKEND_CPU || forked_after_gpu_start()) {
    *count = UINT64_MAX;
  } else if (settings.demands_gpu()) {
    *count = 1;
  } else if (settings.gpu_threshold != 0) {
    *count = settings.gpu_threshold;
  } else {
    const lowp::kernels::Location host{pinned ? lowp::kernels::Memory::pinned
                                              : lowp::kernels::Memory::pageable};
    *count = measured_crossover(kind_of(job, settings, {{}, host, host}));
  }
  return LOWP_SUCCESS;
}
