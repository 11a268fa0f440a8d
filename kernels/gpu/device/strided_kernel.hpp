// The kernel for strides and for statistics. A thread converts a chunk of one row at a time.
#pragma once

#include <bit>

#include "kernels/gpu/device/general_kernel.hpp"
#include "kernels/strided.hpp"
#include "kernels/tally.hpp"

namespace lowp::gpu {

// Division of numbers below 2^63 by a multiplication, as GPUs have no instruction for it.
struct WideDivisor {
  u64 value;
  u64 multiplier;
  int shift;

  static WideDivisor of(u64 value) {
    const auto shift = static_cast<int>(std::bit_width(value - 1));
    const __uint128_t excess = (u64{1} << shift) - value;
    return {value, static_cast<u64>((excess << 64) / value) + 1, shift};
  }

  LOWP_DEVICE u64 divide(u64 number) const {
    return (static_cast<u64>(__uint128_t{number} * multiplier >> 64) + number) >> shift;
  }
};

// A chunk's number has one digit for each dimension. Each step of a digit moves this far.
struct Digit {
  WideDivisor base;
  std::int64_t src_bytes;
  std::int64_t dst_bytes;
  u64 indices;
  u64 columns;
};

struct StridedArguments {
  Recipe recipe;
  kernels::RangeEnds ends;
  const u8* src;
  u8* dst;
  lowp_statistics* statistics;  // zeroed beforehand, or null
  u64 first_index;
  u64 row_length;
  std::int64_t src_stride;  // along a row
  std::int64_t dst_stride;
  u64 chunks;
  u64 threads;
  int digit_count;
  Digit digits[LOWP_MAX_RANK + 1];  // least significant first; a row may take two
};

template <class Code>
using ThreadTally = kernels::Tally<Code, u32>;

template <class Code>
LOWP_DEVICE void load_codes(const u8* src, std::int64_t stride, int bits, int present,
                            Code (&codes)[general_count]) {
  with_chunk_type<Code>(bits, [&]<int Bits>(Chunk<Bits, general_count> in) {
    if (Bits < 8 || stride == Bits / 8) {
      in = in.load_some(src, 0, present);
      return for_each_code(codes, [&](Code, int i) { return in.get(i); });
    }
    for_each_code(codes, [&](Code, int i) -> Code {
      return i < present ? *reinterpret_cast<const Unsigned<Bits>*>(src + i * stride) : 0;
    });
  });
}

template <class Code>
LOWP_DEVICE void store_codes(u8* dst, std::int64_t stride, int bits, int present,
                             const Code (&codes)[general_count]) {
  with_chunk_type<Code>(bits, [&]<int Bits>(Chunk<Bits, general_count> out) {
    if (Bits < 8 || stride == Bits / 8) {
      LOWP_UNROLL
      for (int i = 0; i < general_count; ++i) out.put(i, codes[i]);
      out.store_some(dst, 0, present);
    } else if constexpr (Bits >= 8) {
      LOWP_UNROLL
      for (int i = 0; i < general_count; ++i) {
        if (i < present) *reinterpret_cast<Unsigned<Bits>*>(dst + i * stride) = codes[i];
      }
    }
  });
}

template <class Code>
LOWP_DEVICE void tally_codes(const StridedArguments& job, const Code (&codes)[general_count],
                             int present, u64 first_index, ThreadTally<Code>& tally) {
  const Recipe& recipe = job.recipe;
  Code words[general_count] = {};
  for_each_code(words, [&](Code, int i) { return codes[i]; });
  widen_codes(recipe.from, words);
  // No statistic notices a zero.
  for_each_code(words, [&](Code bits, int i) { return i < present ? bits : 0; });
  if (recipe.mode.rounding == LOWP_ROUND_STOCHASTIC) {
    LOWP_UNROLL
    for (int i = 0; i < general_count; ++i) {
      tally.add_stochastic(words[i], recipe.to,
                           detail::random_bits(recipe.random_key, first_index + i));
    }
  } else {
    LOWP_UNROLL
    for (int i = 0; i < general_count; ++i) tally.add(words[i], job.ends);
  }
}

// All of a block's threads call this, and one of them touches the caller's memory.
template <class Code>
LOWP_DEVICE void publish(ThreadTally<Code> tally, lowp_statistics* statistics) {
  constexpr unsigned group = 32;
  LOWP_UNROLL
  for (unsigned mask = 1; mask < group; mask *= 2) {
    Code largest = vendor::shuffle_xor(static_cast<u32>(tally.largest), mask);
    if constexpr (sizeof(Code) == 8)
      largest |= u64{vendor::shuffle_xor(static_cast<u32>(tally.largest >> 32), mask)} << 32;
    tally.merge({largest, vendor::shuffle_xor(tally.overflows, mask),
                 vendor::shuffle_xor(tally.nans, mask), vendor::shuffle_xor(tally.flushed, mask)});
  }
  LOWP_SHARED Code largest[block_threads / group];
  LOWP_SHARED u32 counts[block_threads / group][3];
  if (vendor::thread_index() % group == 0) {
    const unsigned own = vendor::thread_index() / group;
    largest[own] = tally.largest;
    counts[own][0] = tally.overflows;
    counts[own][1] = tally.nans;
    counts[own][2] = tally.flushed;
  }
  vendor::block_barrier();
  if (vendor::thread_index() != 0) return;
  for (unsigned i = 1; i < block_threads / group; ++i)
    tally.merge({largest[i], counts[i][0], counts[i][1], counts[i][2]});
  vendor::atomic_max(reinterpret_cast<u64*>(&statistics->largest_magnitude),
                     kernels::as_float64_bits(tally.largest));
  if (tally.overflows != 0) vendor::atomic_add(&statistics->overflows, tally.overflows);
  if (tally.nans != 0) vendor::atomic_add(&statistics->nans, tally.nans);
  if (tally.flushed != 0) vendor::atomic_add(&statistics->flushed_to_zero, tally.flushed);
}

// `Code` is u64 if either format is float64, and else u32.
template <class Code>
LOWP_KERNEL(block_threads)
void convert_strided(LOWP_KERNEL_ARGUMENT StridedArguments job) {
  ThreadTally<Code> tally;
  LOWP_NO_UNROLL
  for (u64 chunk = u64{vendor::block_index()} * block_threads + vendor::thread_index();
       chunk < job.chunks; chunk += job.threads) {
    std::int64_t src_offset = 0;
    std::int64_t dst_offset = 0;
    u64 index = job.first_index;
    u64 column = 0;
    u64 rest = chunk;
    LOWP_NO_UNROLL
    for (int i = 0; i < job.digit_count; ++i) {
      const Digit& digit = job.digits[i];
      const u64 higher = i + 1 < job.digit_count ? digit.base.divide(rest) : 0;
      const u64 steps = rest - higher * digit.base.value;
      rest = higher;
      src_offset += static_cast<std::int64_t>(steps) * digit.src_bytes;
      dst_offset += static_cast<std::int64_t>(steps) * digit.dst_bytes;
      index += steps * digit.indices;
      column += steps * digit.columns;
    }
    const int present = elements_present<general_count>(column / general_count, job.row_length);
    if (present == 0) continue;
    Code codes[general_count] = {};
    load_codes(job.src + src_offset, job.src_stride, job.recipe.from.storage_bits, present, codes);
    if (job.statistics != nullptr) tally_codes(job, codes, present, index, tally);
    convert_codes(job.recipe, codes, index);
    store_codes(job.dst + dst_offset, job.dst_stride, job.recipe.to.storage_bits, present, codes);
  }
  if (job.statistics != nullptr) publish(tally, job.statistics);
}

// Neighbouring threads take neighbouring chunks of a row. In a transpose only a few do, and the
// rest of a warp takes the same columns of other rows, so both arrays move in whole sectors.
inline void number_chunks(const kernels::StridedJob& strided, StridedArguments& arguments) {
  const auto add = [&](u64 size, std::int64_t src, std::int64_t dst, u64 indices, u64 columns) {
    arguments.digits[arguments.digit_count++] = {WideDivisor::of(size), src, dst, indices, columns};
    arguments.chunks *= size;
  };
  const kernels::Dimension& row = strided.row();
  const auto add_columns = [&](u64 size, u64 step) {
    if (size == 1) return;
    add(size, kernels::column_offset(step, row.src_stride, strided.job.src_bits),
        kernels::column_offset(step, row.dst_stride, strided.job.dst_bits), step, step);
  };
  const auto add_dimension = [&](int i) {
    const kernels::Dimension& dimension = strided.dimensions[i];
    add(dimension.size, dimension.src_stride, dimension.dst_stride, dimension.index_stride, 0);
  };

  const int transposed = strided.transposed_dimension();
  const u64 row_chunks = kernels::divide_up(row.size, general_count);
  const u64 together = transposed >= 0 ? std::min<u64>(row_chunks, 4) : row_chunks;
  arguments.chunks = 1;
  add_columns(together, general_count);
  if (transposed >= 0) add_dimension(transposed);
  add_columns(kernels::divide_up(row_chunks, together), together * general_count);
  for (int i = strided.rank - 2; i >= 0; --i) {
    if (i != transposed) add_dimension(i);
  }
}

}  // namespace lowp::gpu
