// Loads the GPU plug-ins that lie beside the library. They are never unloaded.
#pragma once

#include "kernels/plugin.hpp"

namespace lowp::core {

struct Gpu {
  lowp_backend backend = LOWP_BACKEND_CPU;
  const kernels::Plugin* plugin = nullptr;

  explicit operator bool() const { return plugin != nullptr; }
  const kernels::Plugin* operator->() const { return plugin; }
};

// Empty if the plug-in cannot be used. Starts no runtime and reports nothing.
Gpu try_load(lowp_backend backend);

// The same, but says why not.
lowp_status load(lowp_backend backend, Gpu& gpu);

// A back end that has a device: `backend` if that is CUDA or HIP, else the first of them. This
// starts its runtime.
lowp_status open_gpu(lowp_backend backend, Gpu& gpu);

}  // namespace lowp::core
