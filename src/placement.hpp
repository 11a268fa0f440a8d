// Finds out where a job's arrays live, and whether the job can run there.
#pragma once

#include "src/plugin_loader.hpp"
#include "src/settings.hpp"

namespace lowp::core {

struct Placement {
  Gpu gpu;  // the owner of any device array, or else a started runtime, or else empty
  kernels::Location src;
  kernels::Location dst;
  int device = 0;  // of any device array

  bool on_host() const { return !src.on_device() && !dst.on_device(); }
  bool on_device() const { return src.on_device() && dst.on_device(); }
  bool pageable() const {
    return src.memory == kernels::Memory::pageable || dst.memory == kernels::Memory::pageable;
  }
};

lowp_status place(const kernels::Job& job, const Settings& settings, Placement& placement);

// One array alone, as both sides of the placement.
lowp_status place_array(const void* array, const Settings& settings, Placement& placement);

// Fails if the caller named a GPU back end that cannot be used, even for an empty job.
inline lowp_status check_demanded_gpu(const Settings& settings) {
  Gpu demanded;
  return settings.demands_gpu() ? open_gpu(settings.backend, demanded) : LOWP_SUCCESS;
}

// Work queued on the caller's stream may still be using host arrays.
inline lowp_status wait_for_stream(const Settings& settings, const Placement& placement) {
  if (!settings.has_stream() || !placement.gpu) return LOWP_SUCCESS;
  return placement.gpu->wait(settings.gpu_stream());
}

}  // namespace lowp::core
