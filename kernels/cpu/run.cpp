// Fits any job to the kernels: alignment, tails, and pairs that go through a table or a third
// format.
#include <algorithm>
#include <numeric>

#include "kernels/cpu/cpu.hpp"

namespace lowp::cpu {
namespace {

using kernels::format_of;

// Small enough to stay in L1, and for one tile's reads to overlap the last one's writes.
constexpr std::size_t tile_elements = 512;
// Filling a table costs as much as converting a third of this through tiles.
constexpr std::size_t min_count_for_table = 2048;

// Two jobs that meet in a third format. One of them is exact.
struct Legs {
  Job first;
  Job second;
};

Legs split(const Job& job, lowp_format via) {
  Legs legs{job, job};
  Job& exact = via == kernels::unpacked(job.to) ? legs.second : legs.first;
  exact.mode = {LOWP_ROUND_NEAREST_EVEN, false};
  legs.first.to = legs.second.from = via;
  legs.first.dst_bits = legs.second.src_bits =
      static_cast<std::uint8_t>(format_of(via).storage_bits);
  return legs;
}

void run_unaligned(const KernelSet& kernels, const Job& job, bool bypass_cache);

void run_through(lowp_format via, const KernelSet& kernels, const Job& job, bool bypass_cache) {
  alignas(block) std::byte tile[tile_elements * sizeof(float)];
  const Legs legs = split(job, via);
  for (std::size_t begin = 0; begin < job.count; begin += tile_elements) {
    const std::size_t length = std::min(tile_elements, job.count - begin);
    Job first = legs.first.slice(begin, length);
    first.dst = tile;
    run_unaligned(kernels, first, false);
    Job second = legs.second.slice(begin, length);
    second.src = tile;
    run_unaligned(kernels, second, bypass_cache);
  }
}

// For sources of 8 bits or fewer.
void run_through_tiles(const KernelSet& kernels, const Job& job, bool bypass_cache) {
  // bfloat16 holds every value of 8 bits or fewer, and is half the size.
  run_through(job.dst_bits <= 16 ? LOWP_FORMAT_BFLOAT16 : LOWP_FORMAT_FLOAT32, kernels, job,
              bypass_cache);
}

// A stochastic kernel holds one key, which serves one run of 2^32 indices.
void run_stochastic(const KernelSet& kernels, Kernel* kernel, const Job& job, bool bypass_cache) {
  constexpr std::uint64_t run_length = std::uint64_t{1} << 32;
  const std::size_t group = job.dst_bits < 8 ? kernels::packing_group : 1;
  for (std::size_t done = 0, length = 0; done < job.count; done += length) {
    const std::size_t in_run = run_length - (job.first_index + done) % run_length;
    length = std::min(job.count - done, std::max(in_run - in_run % group, group));
    if (in_run >= group) {
      run_direct(kernels, kernel, job.slice(done, length), bypass_cache);
    } else {
      // The run ends inside a byte.
      run_through(kernels::unpacked(job.to), kernels, job.slice(done, length), false);
    }
  }
}

bool suits_table(const Job& job) {
  return job.dst_bits <= 8 && job.mode.rounding != LOWP_ROUND_STOCHASTIC &&
         job.count >= min_count_for_table;
}

void run_through_table(const KernelSet& kernels, const Job& job, bool bypass_cache) {
  alignas(block) std::array<std::uint8_t, 256> table;
  std::iota(table.begin(), table.end(), 0);
  Job every_code =
      kernels::make_job(kernels::unpacked(job.from), kernels::unpacked(job.to), job.mode);
  every_code.src = every_code.dst = table.data();
  every_code.count = table.size();
  run_through_tiles(kernels, every_code, false);

  const std::size_t whole = job.count - job.count % block;
  kernels.recode(job.slice(0, whole), table.data(), bypass_cache && is_aligned(job.dst));
  run_through_tiles(kernels, job.slice(whole, job.count - whole), false);
}

void run_unaligned(const KernelSet& kernels, const Job& job, bool bypass_cache) {
  Kernel* kernel = kernels.find(job);
  if (kernel == nullptr && suits_table(job)) {
    run_through_table(kernels, job, bypass_cache);
  } else if (kernel == nullptr) {
    run_through_tiles(kernels, job, bypass_cache);
  } else if (job.mode.rounding == LOWP_ROUND_STOCHASTIC) {
    run_stochastic(kernels, kernel, job, bypass_cache);
  } else {
    run_direct(kernels, kernel, job, bypass_cache);
  }
}

// A block that overlaps its neighbour takes a third of the time of a partial one.
bool may_overlap_blocks(const Job& job, std::size_t first) {
  return job.mode.rounding != LOWP_ROUND_STOCHASTIC && job.starts_on_a_byte(first) &&
         job.arrays_are_apart();
}

}  // namespace

void run_direct(const KernelSet& kernels, Kernel* kernel, const Job& job, bool bypass_cache) {
  const std::size_t whole = job.count - job.count % block;
  if (whole != 0) kernel(job.src, job.dst, whole, job, bypass_cache && is_aligned(job.dst));
  if (whole == job.count) return;
  if (const std::size_t last = job.count - block; whole != 0 && may_overlap_blocks(job, last))
    return kernel(job.src_at(last), job.dst_at(last), block, job, false);
  kernels.run_partial_block(kernel, job.slice(whole, job.count - whole));
}

void run_piece(const KernelSet& kernels, const Job& job, bool bypass_cache) {
  if (job.count < min_count_to_align) {
    run_unaligned(kernels, job, false);
    return;
  }
  const std::size_t head = bypass_cache || job.dst_bits >= job.src_bits
                               ? job.head_to_align(job.dst, job.dst_bits, block)
                               : job.head_to_align(job.src, job.src_bits, block);
  if (head == 0) return run_unaligned(kernels, job, bypass_cache);
  if (Kernel* kernel = kernels.find(job); kernel != nullptr && may_overlap_blocks(job, 0)) {
    kernel(job.src, job.dst, kernels::divide_up(head, block) * block, job, false);
  } else {
    run_unaligned(kernels, job.slice(0, head), false);
  }
  run_unaligned(kernels, job.slice(head, job.count - head), bypass_cache);
}

}  // namespace lowp::cpu
