// A job on arrays of several dimensions. It has been validated, and its dimensions merged.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "kernels/job.hpp"

namespace lowp::kernels {

struct Dimension {
  std::size_t size;
  std::ptrdiff_t src_stride;  // in bytes, but 1 along a packed row
  std::ptrdiff_t dst_stride;
  std::uint64_t index_stride;  // meaningful for stochastic rounding alone
};

// The stride of a row without gaps.
LOWP_CONSTEXPR std::ptrdiff_t unit_stride(int storage_bits) { return (storage_bits + 7) / 8; }

// From the start of a row. In a packed one, `column` must fall on a byte.
inline std::ptrdiff_t column_offset(std::size_t column, std::ptrdiff_t stride, int storage_bits) {
  if (storage_bits < 8) return static_cast<std::ptrdiff_t>(byte_count(column, storage_bits));
  return static_cast<std::ptrdiff_t>(column) * stride;
}

struct StridedJob {
  Job job;   // its arrays point at the first element, and its count is of all of them
  int rank;  // 1 or more
  std::array<Dimension, LOWP_MAX_RANK> dimensions;

  static StridedJob contiguous(const Job& job) {
    return {job, 1, {{{job.count, unit_stride(job.src_bits), unit_stride(job.dst_bits), 1}}}};
  }

  const Dimension& row() const { return dimensions[rank - 1]; }
  bool src_rows_are_dense() const { return row().src_stride == unit_stride(job.src_bits); }
  bool dst_rows_are_dense() const { return row().dst_stride == unit_stride(job.dst_bits); }
  bool is_contiguous() const { return rank == 1 && src_rows_are_dense() && dst_rows_are_dense(); }

  // The dimension along which an array's elements lie closer than along its rows, or else -1.
  int transposed_dimension() const {
    for (const auto stride : {&Dimension::src_stride, &Dimension::dst_stride}) {
      int closest = rank - 1;
      for (int i = rank - 2; i >= 0; --i) {
        const std::ptrdiff_t step = std::abs(dimensions[i].*stride);
        if (step != 0 && step < std::abs(dimensions[closest].*stride)) closest = i;
      }
      if (closest != rank - 1) return closest;
    }
    return -1;
  }
};

}  // namespace lowp::kernels
