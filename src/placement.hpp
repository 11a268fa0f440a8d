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

}  // namespace lowp::core
