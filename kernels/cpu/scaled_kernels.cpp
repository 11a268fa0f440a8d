// Walks a scaled matrix in runs of blocks that stay in the cache, so that its memory is read once.
// Compiled once for each instruction set.
#include <bit>

#include "kernels/cpu/simd/apply_scales.hpp"
#include "kernels/cpu/simd/block_scales.hpp"
#include "kernels/cpu/simd/fused.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {
namespace {

using kernels::make_job;
using kernels::ScaledOperation;

// Where scales are found a run is read twice, so it should fit L1, or L2 if it has several rows.
// With more, long pieces and L3 are twice as fast as short ones, which defeat prefetching.
size_t blocks_in_run(const ScaledJob& job) {
  if (!job.finds_scales) return BlockScales::capacity;
  const size_t row_bytes = job.block_rows <= 16 ? 8 << 10 : 64 << 10;
  return std::clamp<size_t>(row_bytes * 8 / job.wide.bits / job.block_cols, 1,
                            BlockScales::capacity);
}

// Calls visit(run, first, count) for each run of blocks. `first` counts blocks in row-major order.
template <class Visit>
HWY_INLINE void for_each_run(const ScaledJob& job, const Region& region, const Visit& visit) {
  const size_t run_blocks = blocks_in_run(job);
  const size_t across = job.blocks_across();
  const size_t first_block = region.col_begin / job.block_cols;
  const size_t end_block = kernels::divide_up(region.col_end, job.block_cols);
  for (size_t band = region.row_begin / job.block_rows, row = region.row_begin;
       row < region.row_end; ++band) {
    const size_t row_end = std::min(region.row_end, (band + 1) * job.block_rows);
    for (size_t at = first_block, col = region.col_begin; at < end_block; at += run_blocks) {
      const size_t count = std::min(run_blocks, end_block - at);
      const size_t col_end = std::min(region.col_end, (at + count) * job.block_cols);
      visit(Region{row, row_end, col, col_end}, band * across + at, count);
      col = col_end;
    }
    row = row_end;
  }
}

// Cuts the rows of a run into pieces that start on a block or lie inside one.
class Pieces {
 public:
  explicit Pieces(const ScaledJob& job) : block_cols_(job.block_cols) {
    if (std::has_single_bit(block_cols_)) {
      shift_ = std::countr_zero(block_cols_);
    } else if (block_cols_ >= 4 * block || job.blocks_across() == 1) {
      shift_ = inside_one_block;
    } else {
      length_ -= length_ % block_cols_;
    }
  }

  bool suit_fused_kernels() const { return shift_ >= 4; }
  int shift() const { return shift_; }

  // Calls visit(row, col, length, the run's block that holds col).
  template <class Visit>
  HWY_INLINE void for_each(const Region& run, const Visit& visit) const {
    for (size_t row = run.row_begin; row < run.row_end; ++row) {
      for (size_t done = 0, length = 0; done < run.col_end - run.col_begin; done += length) {
        const size_t index = done < block_cols_ ? 0 : done / block_cols_;
        length = std::min(length_, run.col_end - run.col_begin - done);
        if (shift_ == inside_one_block) length = std::min(length, (index + 1) * block_cols_ - done);
        visit(row, run.col_begin + done, length, index);
      }
    }
  }

 private:
  static constexpr int inside_one_block = 63;
  size_t block_cols_;
  size_t length_ = piece_elements;
  int shift_ = 0;
};

// From a run to the memory that will be read next.
size_t distance_to_next(const ScaledJob& job, const Region& run, const Region& region) {
  const size_t size = job.wide.bits / 8;
  if (!job.finds_scales) return read_ahead_bytes;
  if (job.rows == 1) return std::max((run.col_end - run.col_begin) * size, read_ahead_bytes);
  if (run.col_end < region.col_end) return (run.col_end - run.col_begin) * size;
  const size_t back = (run.col_begin - region.col_begin) * size;
  return std::max((run.row_end - run.row_begin) * job.wide.stride - back, read_ahead_bytes);
}

template <lowp_format From>
void quantize(const KernelSet& kernels, const ScaledJob& job, const Region& region,
              bool bypass_cache) {
  static_assert(BlockMaxima<From>::max_blocks == BlockScales::capacity);
  alignas(block) float tile[piece_elements];
  BlockMaxima<From> maxima;
  BlockScales scales(kernels, job);
  const Pieces pieces(job);
  const bool divides = job.rule.scaling == kernels::Scaling::by_float;
  const bool fuses = pieces.suit_fused_kernels() && job.mode.rounding == LOWP_ROUND_NEAREST_EVEN;
  FusedKernel* fused = fuses ? fused_quantizer(From, job.elements.format, divides) : nullptr;
  const auto apply = divides ? apply_scales<From, true> : apply_scales<From, false>;
  Job encode = make_job(LOWP_FORMAT_FLOAT32, job.elements.format, job.mode);
  encode.src = tile;
  encode.random_key = job.random_key;

  for_each_run(job, region, [&](const Region& run, size_t first, size_t count) HWY_ATTR {
    if (job.finds_scales) {
      maxima.find(job.wide, run, job.block_cols, scales.maxima());
      scales.compute(first, count);
    } else {
      scales.load<true>(first, count);
    }
    // Rounding takes longest, so that is when the next run's memory is fetched.
    const size_t distance = distance_to_next(job, run, region);
    pieces.for_each(run, [&](size_t row, size_t col, size_t length, size_t index) HWY_ATTR {
      const Factors factors{scales.factors() + index, pieces.shift()};
      const size_t whole = fused != nullptr ? length - length % block : 0;
      u8* dst = job.elements.at(row, col);
      if (whole != 0)
        fused(job.wide.at(row, col), dst, whole, factors, distance,
              bypass_cache && is_aligned(dst));
      if (whole == length) return;

      const u8* src = job.wide.at(row, col + whole);
      apply(src, length - whole, factors.values + (whole >> factors.shift), job.block_cols, tile);
      encode.dst = job.elements.at(row, col + whole);
      encode.count = length - whole;
      encode.first_index = job.first_index + row * job.cols + col;
      encode.read_ahead =
          reinterpret_cast<std::uintptr_t>(src) + distance - reinterpret_cast<std::uintptr_t>(tile);
      run_piece(kernels, encode, bypass_cache);
    });
  });
}

void saturate_floats(float* values, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    values[i] = kernels::as_float(
        detail::saturate_infinity(kernels::as_bits(values[i]), {LOWP_ROUND_NEAREST_EVEN, true}));
  }
}

void dequantize(const KernelSet& kernels, const ScaledJob& job, const Region& region,
                bool bypass_cache) {
  alignas(block) float tile[piece_elements];
  auto* tile_bytes = reinterpret_cast<u8*>(tile);
  BlockScales scales(kernels, job);
  const Pieces pieces(job);
  const bool fuses = pieces.suit_fused_kernels() && !job.mode.saturate;
  FusedKernel* fused = fuses ? fused_dequantizer(job.elements.format, job.wide.format) : nullptr;
  Job decode = make_job(job.elements.format, LOWP_FORMAT_FLOAT32, {LOWP_ROUND_NEAREST_EVEN, false});
  Job narrow = make_job(LOWP_FORMAT_FLOAT32, job.wide.format, job.mode);
  Job copy = make_job(job.wide.format, job.wide.format, job.mode);
  copy.src = narrow.src = decode.dst = tile;
  // Writing float32 is bound by the stores, which prefetching slows while they stay in the cache.
  const size_t distance = bypass_cache || job.wide.bits == 16 ? read_ahead_bytes : 0;

  for_each_run(job, region, [&](const Region& run, size_t first, size_t count) HWY_ATTR {
    scales.load<false>(first, count);
    const bool ordinary = fused != nullptr && scales.factors_are_ordinary(count);
    pieces.for_each(run, [&](size_t row, size_t col, size_t length, size_t index) HWY_ATTR {
      const Factors factors{scales.factors() + index, pieces.shift()};
      const size_t whole = ordinary ? length - length % block : 0;
      if (u8* dst = job.wide.at(row, col); whole != 0) {
        // Streaming needs alignment, and the blocks decide where the fused kernel starts.
        const bool through_tile = bypass_cache && !is_aligned(dst) && whole == piece_elements;
        fused(job.elements.at(row, col), through_tile ? tile_bytes : dst, whole, factors, distance,
              bypass_cache && is_aligned(dst));
        copy.dst = dst;
        copy.count = whole;
        if (through_tile) run_piece(kernels, copy, true);
      }
      if (whole == length) return;

      decode.src = job.elements.at(row, col + whole);
      narrow.dst = job.wide.at(row, col + whole);
      narrow.count = decode.count = length - whole;
      run_piece(kernels, decode, false);
      apply_scales<LOWP_FORMAT_FLOAT32, false>(tile_bytes, decode.count,
                                               factors.values + (whole >> factors.shift),
                                               job.block_cols, tile);
      if (job.mode.saturate) saturate_floats(tile, decode.count);
      run_piece(kernels, narrow, bypass_cache);
    });
  });
}

void reencode(const ScaledJob& job, const Region& region) {
  for (size_t row = region.row_begin; row < region.row_end; ++row) {
    std::transform(job.wide.at(row, region.col_begin), job.wide.at(row, region.col_end),
                   job.elements.at(row, region.col_begin),
                   [](u8 code) { return kernels::halved_as_fnuz(code); });
  }
}

void run_scaled(const KernelSet& kernels, const ScaledJob& job, const Region& region,
                bool bypass_cache) {
  const FloatEnvironment environment;
  if (job.operation == ScaledOperation::reencode) {
    reencode(job, region);
  } else if (job.operation == ScaledOperation::dequantize) {
    dequantize(kernels, job, region, bypass_cache);
  } else if (job.wide.format == LOWP_FORMAT_FLOAT32) {
    quantize<LOWP_FORMAT_FLOAT32>(kernels, job, region, bypass_cache);
  } else if (job.wide.format == LOWP_FORMAT_BFLOAT16) {
    quantize<LOWP_FORMAT_BFLOAT16>(kernels, job, region, bypass_cache);
  } else {
    quantize<LOWP_FORMAT_FLOAT16>(kernels, job, region, bypass_cache);
  }
  if (bypass_cache) finish_streaming();
}

template <lowp_format From>
u32 largest_as(const ScaledJob& job, const Region& region) {
  return job.finite_only ? largest_in<From, true>(job.wide, region)
                         : largest_in<From, false>(job.wide, region);
}

u32 largest_magnitude(const ScaledJob& job, const Region& region) {
  if (job.wide.format == LOWP_FORMAT_FLOAT32) return largest_as<LOWP_FORMAT_FLOAT32>(job, region);
  return job.wide.format == LOWP_FORMAT_BFLOAT16 ? largest_as<LOWP_FORMAT_BFLOAT16>(job, region)
                                                 : largest_as<LOWP_FORMAT_FLOAT16>(job, region);
}

}  // namespace

extern constinit const ScaledKernels scaled_kernels{run_scaled, largest_magnitude};

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
