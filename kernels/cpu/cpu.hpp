// The CPU back end. It runs on the calling thread; the caller splits large jobs.
#pragma once

#include <array>
#include <cstddef>

#include "kernels/job.hpp"

namespace lowp::cpu {

using kernels::Job;

// Kernels convert whole blocks: one 512-bit vector of bytes.
inline constexpr std::size_t block = 64;

// Keeps the fact that bits were lost in the lowest bit, so that a second rounding is correct.
inline constexpr lowp_rounding round_to_odd = LOWP_ROUND_STOCHASTIC + 1;

// What a kernel is compiled for. `other` reads a deterministic mode from the job.
enum class RoundingKind { nearest_even, stochastic, other };

constexpr RoundingKind kind_of(lowp_rounding rounding) {
  if (rounding == LOWP_ROUND_NEAREST_EVEN) return RoundingKind::nearest_even;
  return rounding == LOWP_ROUND_STOCHASTIC ? RoundingKind::stochastic : RoundingKind::other;
}

// `bypass_cache` asks for streaming stores, and needs `dst` aligned to `block` bytes.
using Kernel = void(const void* src, void* dst, std::size_t count, const Job& job,
                    bool bypass_cache);

// The kernels of one instruction set, by rounding kind, source and target. A pair without one goes
// through a third format.
struct KernelSet {
  using Row = std::array<Kernel*, detail::last_format + 1>;
  using Table = std::array<Row, detail::last_format + 1>;
  std::array<Table, 3> direct;

  Kernel* find(const Job& job) const {
    return direct[static_cast<std::size_t>(kind_of(job.mode.rounding))][job.from][job.to];
  }
};

// Null if this build lacks the target or this processor cannot run it.
const KernelSet* kernels_for(lowp_cpu_target target);

void run(const KernelSet& kernels, const Job& job, bool bypass_cache);

// The same as run, with a short way through for a few whole blocks.
inline void run_cached(const KernelSet& kernels, const Job& job) {
  constexpr std::size_t short_counts = 15 * block;
  Kernel* kernel = kernels.find(job);
  if (kernel && (job.count & ~short_counts) == 0 && job.mode.rounding != LOWP_ROUND_STOCHASTIC) {
    kernel(job.src, job.dst, job.count, job, false);
  } else {
    run(kernels, job, false);
  }
}

}  // namespace lowp::cpu
