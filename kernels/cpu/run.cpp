// Fits any job to the kernels: alignment, tails, and pairs that go through a third format.
#include <algorithm>

#include "kernels/cpu/cpu.hpp"

namespace lowp::cpu {
namespace {

using kernels::format_of;

// Small enough to stay in L1, and for one tile's reads to overlap the last one's writes.
constexpr std::size_t tile_elements = 512;

void run_direct(const KernelSet& kernels, Kernel* kernel, const Job& job, bool bypass_cache) {
  const std::size_t whole = job.count - job.count % block;
  const bool aligned = reinterpret_cast<std::uintptr_t>(job.dst) % block == 0;
  if (whole != 0) kernel(job.src, job.dst, whole, job, bypass_cache && aligned);
  if (whole != job.count) kernels.run_partial_block(kernel, job.slice(whole, job.count - whole));
}

// A stochastic kernel holds one key, which serves one run of 2^32 indices.
void run_stochastic(const KernelSet& kernels, Kernel* kernel, const Job& job, bool bypass_cache) {
  constexpr std::uint64_t run_length = std::uint64_t{1} << 32;
  for (std::size_t done = 0; done < job.count;) {
    const std::size_t length =
        std::min(job.count - done, run_length - (job.first_index + done) % run_length);
    run_direct(kernels, kernel, job.slice(done, length), bypass_cache);
    done += length;
  }
}

// Two jobs that meet in a third format. One of them is exact, or rounds to odd.
struct Legs {
  Job first;
  Job second;
};

Legs split(const Job& job) {
  constexpr kernels::Mode exact{LOWP_ROUND_NEAREST_EVEN, false};
  const bool stochastic = job.mode.rounding == LOWP_ROUND_STOCHASTIC;
  Legs legs{job, job};
  lowp_format via = LOWP_FORMAT_FLOAT32;
  if (stochastic && job.dst_bits < 8) {
    via = kernels::unpacked(job.to);
    legs.second.mode = exact;
  } else if (job.src_bits == 64) {
    legs.first.mode = {round_to_odd, false};
  } else {
    // bfloat16 holds every value of 8 bits or fewer, and is half the size.
    if (job.src_bits <= 8 && job.dst_bits <= 16 && !stochastic) via = LOWP_FORMAT_BFLOAT16;
    legs.first.mode = exact;
  }
  legs.first.to = legs.second.from = via;
  legs.first.dst_bits = legs.second.src_bits =
      static_cast<std::uint8_t>(format_of(via).storage_bits);
  return legs;
}

void run_unaligned(const KernelSet& kernels, const Job& job, bool bypass_cache);

void run_through_tiles(const KernelSet& kernels, const Job& job, bool bypass_cache) {
  alignas(block) std::byte tile[tile_elements * sizeof(float)];
  const Legs legs = split(job);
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

void run_unaligned(const KernelSet& kernels, const Job& job, bool bypass_cache) {
  Kernel* kernel = kernels.find(job);
  if (kernel == nullptr) {
    run_through_tiles(kernels, job, bypass_cache);
  } else if (job.mode.rounding == LOWP_ROUND_STOCHASTIC) {
    run_stochastic(kernels, kernel, job, bypass_cache);
  } else {
    run_direct(kernels, kernel, job, bypass_cache);
  }
}

}  // namespace

void run_piece(const KernelSet& kernels, const Job& job, bool bypass_cache) {
  if (job.count < min_count_to_align) {
    run_unaligned(kernels, job, false);
    return;
  }
  const std::size_t head = bypass_cache || job.dst_bits >= job.src_bits
                               ? job.head_to_align(job.dst, job.dst_bits, block)
                               : job.head_to_align(job.src, job.src_bits, block);
  if (head != 0) run_unaligned(kernels, job.slice(0, head), false);
  run_unaligned(kernels, job.slice(head, job.count - head), bypass_cache);
}

}  // namespace lowp::cpu
