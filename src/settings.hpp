// Checks a caller's options and fills in their defaults.
#pragma once

#include "kernels/plugin.hpp"
#include "src/environment.hpp"

namespace lowp::core {

// Options whose back end and CPU target are definite.
struct Settings : lowp_options {
  const cpu::KernelSet* kernels;

  bool has_stream() const { return (flags & LOWP_FLAG_STREAM) != 0; }
  kernels::Stream gpu_stream() const { return {has_stream(), stream}; }
  bool demands_gpu() const { return backend > LOWP_BACKEND_CPU; }
  void report(lowp_backend used) const {
    if (ran_on != nullptr) *ran_on = used;
  }
};

lowp_status resolve(const lowp_options* given, Settings& settings);

}  // namespace lowp::core
