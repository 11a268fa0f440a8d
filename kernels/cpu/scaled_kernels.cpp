// Walks a scaled matrix in pieces that stay in L1, so that its memory is read once. The rounding is
// left to the plain kernels. Compiled once for each instruction set.
#include "kernels/cpu/simd/apply_scales.hpp"
#include "kernels/cpu/simd/block_scales.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {
namespace {

using kernels::Rows;
using kernels::ScaledOperation;

// Calls visit(blocks, first, count) for each run of blocks that BlockScales can hold, and that is
// either one block or at most a piece wide. `first` counts blocks in row-major order.
template <class Visit>
HWY_INLINE void for_each_run(const ScaledJob& job, const Region& region, const Visit& visit) {
  const size_t run_blocks =
      std::clamp<size_t>(piece_elements / job.block_cols, 1, BlockScales::capacity);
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

template <class Visit>
HWY_INLINE void for_each_piece(const Region& region, const Visit& visit) {
  for (size_t row = region.row_begin; row < region.row_end; ++row) {
    for (size_t col = region.col_begin; col < region.col_end; col += piece_elements) {
      visit(row, col, std::min(piece_elements, region.col_end - col));
    }
  }
}

Job conversion(lowp_format from, lowp_format to, Mode mode) {
  return {nullptr,
          nullptr,
          0,
          from,
          to,
          mode,
          kernels::Operation::convert,
          static_cast<u8>(format_of(from).storage_bits),
          static_cast<u8>(format_of(to).storage_bits),
          0,
          0};
}

template <lowp_format From>
void quantize(const KernelSet& kernels, const ScaledJob& job, const Region& region,
              bool bypass_cache) {
  static_assert(BlockMaxima<From>::max_blocks == BlockScales::capacity);
  alignas(block) float tile[piece_elements];
  BlockMaxima<From> maxima;
  BlockScales scales(kernels, job);
  const auto apply = job.rule.scaling == kernels::Scaling::by_float ? apply_scales<From, true>
                                                                    : apply_scales<From, false>;
  Job encode = conversion(LOWP_FORMAT_FLOAT32, job.elements.format, job.mode);
  encode.src = tile;
  encode.random_key = job.random_key;

  for_each_run(job, region, [&](const Region& blocks, size_t first, size_t count) HWY_ATTR {
    if (job.finds_scales) {
      maxima.find(job.wide, blocks, job.block_cols, scales.maxima());
      scales.compute(first, count);
    } else {
      scales.load<true>(first, count);
    }
    // Rounding takes longest, so that is when the next run's memory is fetched.
    const size_t run_bytes = (blocks.col_end - blocks.col_begin) * sizeof(CodeOf<From>);
    const size_t ahead = job.finds_scales ? std::max(run_bytes, sizeof(tile) / 2) : sizeof(tile);
    for_each_piece(blocks, [&](size_t row, size_t col, size_t length) HWY_ATTR {
      const u8* src = job.wide.at(row, col);
      apply(src, length, scales.factors(), job.block_cols, tile);
      encode.dst = job.elements.at(row, col);
      encode.count = length;
      encode.first_index = job.first_index + row * job.cols + col;
      encode.read_ahead =
          reinterpret_cast<std::uintptr_t>(src) + ahead - reinterpret_cast<std::uintptr_t>(tile);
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
  BlockScales scales(kernels, job);
  Job decode =
      conversion(job.elements.format, LOWP_FORMAT_FLOAT32, {LOWP_ROUND_NEAREST_EVEN, false});
  Job finish = conversion(LOWP_FORMAT_FLOAT32, job.wide.format, job.mode);
  finish.src = decode.dst = tile;
  const bool to_float32 = job.wide.format == LOWP_FORMAT_FLOAT32;

  for_each_run(job, region, [&](const Region& blocks, size_t first, size_t count) HWY_ATTR {
    scales.load<false>(first, count);
    for_each_piece(blocks, [&](size_t row, size_t col, size_t length) HWY_ATTR {
      decode.src = job.elements.at(row, col);
      finish.dst = job.wide.at(row, col);
      finish.count = decode.count = length;
      run_piece(kernels, decode, false);
      float* products = to_float32 && !bypass_cache ? static_cast<float*>(finish.dst) : tile;
      apply_scales<LOWP_FORMAT_FLOAT32, false>(reinterpret_cast<const u8*>(tile), length,
                                               scales.factors(), job.block_cols, products);
      if (to_float32 && job.mode.saturate) saturate_floats(products, length);
      if (products == tile) run_piece(kernels, finish, bypass_cache);
    });
  });
}

void reencode(const ScaledJob& job, const Region& region) {
  for_each_piece(region, [&](size_t row, size_t col, size_t length) HWY_ATTR {
    const u8* src = job.wide.at(row, col);
    std::transform(src, src + length, job.elements.at(row, col),
                   [](u8 code) { return kernels::halved_as_fnuz(code); });
  });
}

void run_scaled(const KernelSet& kernels, const ScaledJob& job, const Region& region,
                bool bypass_cache) {
  const DefaultFloatEnvironment environment;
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
