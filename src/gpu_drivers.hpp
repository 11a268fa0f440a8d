// Whether this process has started a GPU runtime, found out without starting one.
#pragma once

#include <lowp/lowp.h>

#include <array>

#include "src/once.hpp"

namespace lowp::core {

inline constexpr std::array<lowp_backend, 2> gpu_backends{LOWP_BACKEND_CUDA, LOWP_BACKEND_HIP};

bool find_gpu_driver();

inline bool gpu_driver_installed() { return Once<find_gpu_driver>::get(); }

bool runtime_started(lowp_backend backend);

// True in a child of a process that had started one. No runtime survives fork.
bool forked_after_gpu_start();

}  // namespace lowp::core
