// Scaled matrices on the CPU. These run on the calling thread; the caller splits large jobs.
#pragma once

#include "kernels/cpu/cpu.hpp"
#include "kernels/scaled_job.hpp"

namespace lowp::cpu {

using kernels::ScaledJob;

// Its columns start on a block, unless there is one block across. To find scales it must hold
// whole blocks.
struct Region {
  std::size_t row_begin;
  std::size_t row_end;
  std::size_t col_begin;
  std::size_t col_end;
};

// Row pieces of this many elements pass through L1.
inline constexpr std::size_t piece_elements = 2048;

struct ScaledKernels {
  // Quantises, dequantises or re-encodes the region's elements.
  void (*run)(const KernelSet& kernels, const ScaledJob& job, const Region& region,
              bool bypass_cache);
  // As float32 bits.
  std::uint32_t (*largest_magnitude)(const ScaledJob& job, const Region& region);
};

}  // namespace lowp::cpu
