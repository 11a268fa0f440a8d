// Chooses the processor for validated jobs, and runs them.
#pragma once

#include <span>

#include "src/crossover.hpp"
#include "src/gpu_drivers.hpp"
#include "src/placement.hpp"

namespace lowp::core {

// No job this short is worth a second thread.
inline constexpr std::size_t max_short_count = 16384;

lowp_status dispatch_list(std::span<const kernels::Job> jobs, const Settings& settings);

JobKind kind_of(const kernels::Job& job, const Settings& settings, const Placement& placement);

[[gnu::always_inline]] inline lowp_status dispatch(const kernels::Job& job,
                                                   const Settings& settings) {
  const bool gpu_unasked =
      !settings.demands_gpu() && !settings.has_stream() && settings.gpu_threshold - 1 >= job.count;
  if (job.count <= max_short_count && gpu_unasked &&
      (settings.memory == LOWP_MEMORY_HOST ||
       (settings.memory == LOWP_MEMORY_DETECT && !gpu_driver_installed()))) [[likely]] {
    settings.report(LOWP_BACKEND_CPU);
    cpu::run_cached(*settings.kernels, job);
    return LOWP_SUCCESS;
  }
  // A copy, so that the short way need not keep the settings in memory.
  return dispatch_list({&job, job.count == 0 ? 0U : 1U}, Settings(settings));
}

}  // namespace lowp::core
