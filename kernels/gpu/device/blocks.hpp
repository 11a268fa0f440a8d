// Where a thread's chunk lies in a scaled matrix, and the scale of its block.
#pragma once

#include <bit>

#include "kernels/gpu/device/converters.hpp"
#include "kernels/scaled_job.hpp"

namespace lowp::gpu {

using kernels::ScaledJob;
using kernels::Scaling;

// Divides numbers below 2^31 in two instructions.
struct Divisor {
  u32 value;
  u32 multiplier;
  int shift;

  static Divisor of(u64 value) {
    const int shift = 31 + static_cast<int>(std::bit_width(value - 1));
    return {static_cast<u32>(value), static_cast<u32>(kernels::divide_up(u64{1} << shift, value)),
            shift};
  }

  LOWP_DEVICE u32 into(u32 number) const {
    return static_cast<u32>(u64{number} * multiplier >> shift);
  }

  // Leaves the remainder in `number`.
  LOWP_DEVICE u32 take_from(u32& number) const {
    const u32 quotient = into(number);
    number -= quotient * value;
    return quotient;
  }
};

// The job is a part of the caller's that is small enough for 32-bit coordinates.
struct ScaledArguments {
  ScaledJob job;
  Format element;
  Divisor chunks_in_block_row;
  Divisor blocks_across;
  Divisor block_rows;
  u64 whole_cols;  // of the caller's matrix, for stochastic rounding
  int team_size;   // threads that share a block
};

struct Place {
  u32 row;
  u32 col;
  u32 block_col;
  int present;  // elements of the chunk inside both its block and the matrix
};

template <int Count>
LOWP_DEVICE Place place_in_block(const ScaledJob& job, u32 row, u32 block_col, u32 chunk) {
  const auto block_cols = static_cast<u32>(job.block_cols);
  const u32 col = block_col * block_cols + chunk * Count;
  const auto in_block = static_cast<int>(block_cols - chunk * Count);
  const auto in_matrix = static_cast<int>(static_cast<u32>(job.cols) - col);
  const int left = in_block < in_matrix ? in_block : in_matrix;
  return {row, col, block_col,
          row >= static_cast<u32>(job.rows) || left < 0 ? 0
          : left < Count                                ? left
                                                        : Count};
}

// Chunks are counted along each row, with every block padded to the same number.
template <int Count>
LOWP_DEVICE Place place_of(const ScaledArguments& arguments, u32 chunk) {
  u32 block_col = arguments.chunks_in_block_row.take_from(chunk);
  const u32 row = arguments.blocks_across.take_from(block_col);
  return place_in_block<Count>(arguments.job, row, block_col, chunk);
}

template <int Bits>
LOWP_DEVICE u8* address_of(const kernels::Rows& rows, const Place& place) {
  if constexpr (Bits % 8 == 0)
    return rows.first + place.row * rows.stride + u64{place.col} * (Bits / 8);
  return rows.first + place.row * rows.stride + u64{place.col / 4} * (Bits / 2);
}

LOWP_DEVICE u64 scale_offset(const ScaledArguments& arguments, const Place& place) {
  const kernels::Scales& scales = arguments.job.scales;
  if (scales.swizzled) return kernels::swizzled_offset(place.row, place.block_col, scales.cols);
  return arguments.block_rows.into(place.row) * scales.cols + place.block_col;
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
  LOWP_NO_UNROLL
  for (int distance = 1; distance < lanes && distance < 32; distance *= 2) {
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
