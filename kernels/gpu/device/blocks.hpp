// Where a thread's chunk lies in a scaled matrix, and the scale of its block.
#pragma once

#include "kernels/gpu/device/converters.hpp"
#include "kernels/scaled_job.hpp"

namespace lowp::gpu {

using kernels::ScaledJob;
using kernels::Scaling;

// Most shapes are powers of two, and a division costs as much as several elements.
struct Divisor {
  u64 value;
  int shift;  // negative unless `value` is a power of two

  static Divisor of(u64 value) {
    return {value, (value & (value - 1)) == 0 ? __builtin_ctzll(value) : -1};
  }

  // Leaves the remainder in `number`.
  LOWP_DEVICE u64 take_from(u64& number) const {
    const u64 quotient = shift >= 0 ? number >> shift : number / value;
    number -= quotient * value;
    return quotient;
  }
};

struct ScaledArguments {
  ScaledJob job;
  Format element;
  Divisor chunks_in_block_row;
  Divisor blocks_across;
  Divisor block_rows;
  Divisor scale_cols;
  u64 units;      // chunks, or blocks for the kernel that works in teams
  int team_size;  // threads that share a block
};

struct Place {
  u64 row;
  u64 col;
  u64 block;    // in row-major order
  int present;  // elements of the chunk inside both its block and the matrix
  bool leads;   // the chunk is the first of its block's row
};

template <int Count>
LOWP_DEVICE Place place_in_block(const ScaledJob& job, u64 row, u64 block_col, u64 chunk) {
  const u64 first = block_col * job.block_cols;
  const u64 width = job.cols - first < job.block_cols ? job.cols - first : job.block_cols;
  return {row, first + chunk * Count, 0, row < job.rows ? elements_present<Count>(chunk, width) : 0,
          chunk == 0};
}

// Chunks are counted along each row, with every block padded to the same number.
template <int Count>
LOWP_DEVICE Place place_of(const ScaledArguments& arguments, u64 chunk) {
  const ScaledJob& job = arguments.job;
  const bool inside = chunk < arguments.units;
  u64 block_col = arguments.chunks_in_block_row.take_from(chunk);
  u64 block = block_col;
  u64 row = 0;
  if (job.rows > 1) {
    row = arguments.blocks_across.take_from(block_col);
    u64 within = row;
    if (job.block_rows > 1)
      block = arguments.block_rows.take_from(within) * arguments.blocks_across.value + block_col;
  }
  Place place = place_in_block<Count>(job, row, block_col, chunk);
  place.block = block;
  if (!inside) place.present = 0;
  return place;
}

LOWP_DEVICE u64 scale_offset(const ScaledArguments& arguments, u64 block) {
  if (!arguments.job.scales.swizzled) return block;
  const u64 row = arguments.scale_cols.take_from(block);
  return kernels::swizzled_offset(row, block, arguments.scale_cols.value);
}

template <lowp_format Format>
using FormatTag = std::integral_constant<lowp_format, Format>;

// Calls visit with `format` as a constant. It must be one of those listed.
template <lowp_format First, lowp_format... Rest, class Visit>
LOWP_DEVICE void with_format(lowp_format format, const Visit& visit) {
  if constexpr (sizeof...(Rest) != 0) {
    if (format != First) return with_format<Rest...>(format, visit);
  }
  visit(FormatTag<First>());
}

template <class Visit>
LOWP_DEVICE void with_scale_format(const ScaledJob& job, const Visit& visit) {
  with_format<LOWP_FORMAT_FLOAT8_E8M0FNU, LOWP_FORMAT_FLOAT8_E4M3FN, LOWP_FORMAT_FLOAT32,
              LOWP_FORMAT_BFLOAT16, LOWP_FORMAT_FLOAT16>(job.scales.format, visit);
}

// The rule, with what the scale's format says of it made constant.
template <lowp_format Scale>
LOWP_DEVICE kernels::ScaleRule rule_for(const ScaledJob& job) {
  kernels::ScaleRule rule = job.rule;
  rule.scaling = kernels::scaling_of(Scale);
  return rule;
}

template <lowp_format Scale>
LOWP_DEVICE float scale_value(u32 code) {
  if constexpr (format_of(Scale).bits() > 8) return decode_number<Scale>(code);
  return as_float(detail::widen<u32>(format_of(Scale), code));
}

// The largest of each aligned run of `lanes` threads, up to 32.
LOWP_DEVICE u32 largest_among(u32 value, int lanes) {
  LOWP_UNROLL
  for (int distance = 1; distance < 32; distance *= 2) {
    if (distance >= lanes) break;
    const u32 other = vendor::shuffle_xor(value, distance);
    value = other > value ? other : value;
  }
  return value;
}

// The same for up to a whole block of threads. Once in a kernel at most.
LOWP_DEVICE u32 largest_in_team(u32 value, int team_size) {
  value = largest_among(value, team_size);
  if (team_size <= 32) return value;
  LOWP_SHARED u32 of_warps[block_threads / 32];
  const unsigned warp = vendor::thread_index() / 32;
  if (vendor::thread_index() % 32 == 0) of_warps[warp] = value;
  vendor::block_barrier();
  for (int other = 1; other < team_size / 32; ++other)
    value = of_warps[warp ^ other] > value ? of_warps[warp ^ other] : value;
  return value;
}

}  // namespace lowp::gpu
