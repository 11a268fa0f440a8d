// Chooses the processor for validated jobs, and runs them.
#pragma once

#include <span>

#include "src/crossover.hpp"
#include "src/gpu_drivers.hpp"
#include "src/placement.hpp"

namespace lowp::core {

// The jobs differ only in their arrays, counts and first indices, and none is empty. With more than
// one, this may throw std::bad_alloc, before anything is written.
lowp_status dispatch(std::span<const kernels::Job> jobs, const Settings& settings);

JobKind kind_of(const kernels::Job& job, const Settings& settings, const Placement& placement);

}  // namespace lowp::core
