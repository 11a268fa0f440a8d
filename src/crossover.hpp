// Learns whether the CPU or the GPU is faster for a kind of job, by timing the jobs themselves.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "kernels/job.hpp"

namespace lowp::core {

// Below this, a CPU core is done before a GPU could answer.
inline constexpr std::size_t min_timed_count = std::size_t{1} << 17;

// Jobs that are alike in these ways, and in count to within a factor of two, share their timings.
struct JobKind {
  lowp_format from;
  lowp_format to;
  lowp_rounding rounding;
  lowp_cpu_target cpu_target;
  std::size_t threads;
  bool src_on_device;
  bool dst_on_device;
  bool pageable;

  bool operator==(const JobKind&) const = default;
};

// One job's choice of side, and the clock on it.
class Trial {
 public:
  Trial(const JobKind& kind, const kernels::Job& job);

  bool on_gpu() const { return on_gpu_; }
  // A side that failed counts as very slow, so it is seldom tried again.
  void finish(bool succeeded) const;

 private:
  JobKind kind_;
  std::size_t count_;
  bool on_gpu_;
  std::chrono::steady_clock::time_point start_;
};

// UINT64_MAX if the GPU has not been faster at any size.
std::uint64_t measured_crossover(const JobKind& kind);

}  // namespace lowp::core
