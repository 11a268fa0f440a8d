// The CPU back end. It runs on the calling thread; the caller splits large jobs.
#pragma once

#include <array>
#include <cstddef>

#include "kernels/job.hpp"
#include "kernels/tally.hpp"

namespace lowp::cpu {

using kernels::Job;

// Kernels convert one or more whole blocks: one 512-bit vector of bytes.
inline constexpr std::size_t block = 64;
// From memory on Zen 5, this is 12% faster than 2 KB and 7% faster than 16 KB.
inline constexpr std::size_t read_ahead_bytes = 8192;
// Below this, an extra partial block costs more than unaligned vectors do.
inline constexpr std::size_t min_count_to_align = 2048;

inline bool is_aligned(const void* place) {
  return reinterpret_cast<std::uintptr_t>(place) % block == 0;
}

// What a kernel is compiled for. `other` reads a deterministic mode from the job.
enum class RoundingKind { nearest_even, stochastic, other };

constexpr RoundingKind kind_of(lowp_rounding rounding) {
  if (rounding == LOWP_ROUND_NEAREST_EVEN) return RoundingKind::nearest_even;
  return rounding == LOWP_ROUND_STOCHASTIC ? RoundingKind::stochastic : RoundingKind::other;
}

// `bypass_cache` asks for streaming stores, and needs `dst` aligned to `block` bytes.
using Kernel = void(const void* src, void* dst, std::size_t count, const Job& job,
                    bool bypass_cache);

// Adds up to a few thousand source values, as float32 or float64, to the job's statistics.
using TallyKernel = void(const void* words, std::size_t count, const Job& job,
                         const kernels::RangeEnds& ends, kernels::Totals& totals);

// The kernels of one instruction set, by rounding kind, source and target. A pair without one goes
// through a third format.
struct KernelSet {
  using Row = std::array<Kernel*, detail::last_format + 1>;
  using Table = std::array<Row, detail::last_format + 1>;
  std::array<Table, 3> direct;
  // Runs a kernel on a job shorter than a block.
  void (*run_partial_block)(Kernel* kernel, const Job& job);
  // Converts whole blocks between formats of 8 bits or fewer, by 256 unpacked codes.
  void (*recode)(const Job& job, const std::uint8_t* table, bool bypass_cache);
  const struct ScaledKernels* scaled;
  TallyKernel* tally_float32;
  TallyKernel* tally_float64;

  Kernel* find(const Job& job) const {
    return direct[static_cast<std::size_t>(kind_of(job.mode.rounding))][job.from][job.to];
  }
};

// Null if this build lacks the target or this processor cannot run it.
const KernelSet* kernels_for(lowp_cpu_target target);

// One kernel on any count. If it is stochastic, the indices must lie in one run of 2^32.
void run_direct(const KernelSet& kernels, Kernel* kernel, const Job& job, bool bypass_cache);

// After streaming stores the caller must call finish_streaming.
void run_piece(const KernelSet& kernels, const Job& job, bool bypass_cache);

// Streaming stores are weakly ordered, and another thread may read the result next.
inline void finish_streaming() {
#if defined(__x86_64__)
  __builtin_ia32_sfence();
#endif
}

inline void run(const KernelSet& kernels, const Job& job, bool bypass_cache) {
  run_piece(kernels, job, bypass_cache);
  if (bypass_cache) finish_streaming();
}

// The same as run, with the commonest cases inline.
[[gnu::always_inline]] inline void run_short(const KernelSet& kernels, const Job& job) {
  Kernel* kernel = kernels.find(job);
  if (kernel != nullptr && job.mode.rounding != LOWP_ROUND_STOCHASTIC) [[likely]] {
    const auto addresses =
        reinterpret_cast<std::uintptr_t>(job.src) | reinterpret_cast<std::uintptr_t>(job.dst);
    const bool needs_no_peeling = job.count < min_count_to_align || addresses % block == 0;
    if (job.count % block == 0 && job.count != 0 && needs_no_peeling) [[likely]] {
      return kernel(job.src, job.dst, job.count, job, false);
    }
    if (job.count < block && job.count != 0) return kernels.run_partial_block(kernel, job);
    if (needs_no_peeling) return run_direct(kernels, kernel, job, false);
  }
  run(kernels, job, false);
}

}  // namespace lowp::cpu
