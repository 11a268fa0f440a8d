// Which kernels a scaled job takes, and in what order. Part of kernels.cu.
#pragma once

#include <algorithm>
#include <bit>

#include "kernels/gpu/device/scaled_kernels.hpp"
#include "kernels/gpu/launch.hpp"

// The tests lower this, to reach the splitting without arrays of gigabytes.
#ifndef LOWP_MAX_PART_ELEMENTS
#define LOWP_MAX_PART_ELEMENTS (1 << 30)
#endif

namespace lowp::gpu {

using kernels::divide_up;

// A launch takes at most this many, so that kernels can count in 32 bits.
inline constexpr u64 max_part_elements = LOWP_MAX_PART_ELEMENTS;
// Blocks this large are taken one at a time, by the whole device.
inline constexpr u64 giant_block_elements = std::min<u64>(1 << 24, max_part_elements / 2);

// Calls visit with each part of `height` by `width`. Parts start on a block, and on a tile of the
// swizzle, unless the job is one block.
template <class Visit>
void for_each_part(const ScaledJob& job, u64 height, u64 width, u64 whole_cols,
                   const Visit& visit) {
  for (u64 row = 0; row < job.rows; row += height) {
    for (u64 col = 0; col < job.cols; col += width) {
      const u64 band = row / job.block_rows;
      const u64 block_col = col / job.block_cols;
      ScaledJob part = job;
      part.rows = std::min(height, job.rows - row);
      part.cols = std::min(width, job.cols - col);
      part.block_rows = std::min(job.block_rows, part.rows);
      part.block_cols = std::min(job.block_cols, part.cols);
      part.wide.first = job.wide.at(row, col);
      part.elements.first = job.elements.at(row, col);
      part.scales.first += job.scales.swizzled
                               ? kernels::swizzled_offset(band, block_col, job.scales.cols)
                               : (band * job.scales.cols + block_col) * job.scales.bytes_each;
      part.first_index += row * whole_cols + col;
      visit(part);
    }
  }
}

template <int Bits>
class ScaledLauncher {
 public:
  ScaledLauncher(const ScaledJob& job, vendor::StreamHandle stream)
      : whole_cols_(job.cols), stream_(stream) {}

  vendor::Error run(const ScaledJob& job) {
    using Operation = kernels::ScaledOperation;
    if (job.operation == Operation::amax) {
      find_largest_in(job, job.tensor_scale);
      return error_;
    }
    if (job.operation == Operation::reencode) {
      launch(double_scales<>, job.scales.count, {job, {}, {}, {}, {}, 0, 0});
      launch_on_chunks(reencode_elements<>, as_one_block(job), wide_count, 1);
      return error_;
    }
    if (job.finds_scales && job.scales.has_padding()) clear(job.scales.first, job.scales.bytes);
    if (job.finds_tensor_scale) find_tensor_wide_scale(job, job.tensor_scale);
    const auto convert = [&](const ScaledJob& part) {
      if (job.operation == Operation::quantize) return quantize(part);
      launch_on_chunks(dequantize<Bits>, part, 128 / Bits, chunks_to_dequantize);
    };
    const bool giant = job.block_rows * job.block_cols >= giant_block_elements;
    for_each_part(job, giant ? job.block_rows : job.rows, giant ? job.block_cols : job.cols,
                  whole_cols_, convert);
    return error_;
  }

 private:
  using Kernel = void (*)(ScaledArguments);

  static bool is_one_block(const ScaledJob& job) {
    return job.block_rows == job.rows && job.block_cols == job.cols;
  }

  static ScaledJob as_one_block(ScaledJob job) {
    job.block_rows = job.rows;
    job.block_cols = job.cols;
    return job;
  }

  void quantize(ScaledJob job) {
    const bool has_room = job.scales.bytes_each == 4 || job.cols >= 8;
    if (job.finds_scales && is_one_block(job) && job.rows * job.cols > 1 << 15 && has_room) {
      // A scale that is narrower than the maximum leaves that to borrow a word of the output.
      u8* word =
          job.elements.first + (0 - reinterpret_cast<std::uintptr_t>(job.elements.first)) % 4;
      find_tensor_wide_scale(
          job, reinterpret_cast<float*>(job.scales.bytes_each == 4 ? job.scales.first : word));
      job.finds_scales = false;
    }
    if (!job.finds_scales)
      return launch_on_chunks(quantize_rows<Bits>, job, wide_count, quantize_chunks<Bits>);
    for_each_launch(job, [&](const ScaledJob& part) {
      const u64 across = divide_up(part.block_cols, wide_count);
      if (part.block_rows == 1 && across <= 32) {
        const ScaledArguments arguments =
            arguments_for(part, std::bit_ceil(across), std::bit_ceil(across));
        return launch(quantize_rows<Bits>, divide_up(chunks_in(arguments), quantize_chunks<Bits>),
                      arguments);
      }
      const u64 team = std::min<u64>(
          block_threads, std::bit_ceil(divide_up(part.block_rows * across, team_chunks<Bits>)));
      launch(quantize_in_teams<Bits>, part.blocks_down() * part.blocks_across() * team,
             arguments_for(part, across, team));
    });
  }

  void find_tensor_wide_scale(ScaledJob job, float* accumulator) {
    find_largest_in(job, accumulator);
    job.tensor_scale = accumulator;
    launch(finish_tensor_scale<>, 1, {job, {}, {}, {}, {}, 0, 0});
  }

  void find_largest_in(ScaledJob job, float* accumulator) {
    clear(accumulator, sizeof(float));
    job.tensor_scale = accumulator;
    job.finds_scales = false;
    if (job.cols != 0)
      launch_on_chunks(find_largest<Bits>, as_one_block(job), wide_count, team_chunks<Bits>);
  }

  template <class Visit>
  void for_each_launch(const ScaledJob& job, const Visit& visit) {
    const bool splits_block = is_one_block(job) && !job.finds_scales;
    const u64 row_unit = splits_block ? 1 : job.scales.swizzled ? 128 : job.block_rows;
    const u64 col_unit = splits_block ? 64 : 4 * job.block_cols;
    const u64 width =
        std::min(job.cols, std::max<u64>(max_part_elements / row_unit / col_unit, 1) * col_unit);
    // Only a block under 8 wide, with a 16-bit scale to find, can be too tall for this.
    if (row_unit > INT32_MAX / 2) error_ = LOWP_GPU(ErrorInvalidValue);
    for_each_part(job, std::max<u64>(max_part_elements / width / row_unit, 1) * row_unit, width,
                  whole_cols_, visit);
  }

  ScaledArguments arguments_for(const ScaledJob& part, u64 chunks_in_block_row,
                                u64 team_size) const {
    return {part,
            format_of(part.elements.format),
            Divisor::of(chunks_in_block_row),
            Divisor::of(part.blocks_across()),
            Divisor::of(part.block_rows),
            whole_cols_,
            static_cast<int>(team_size)};
  }

  static u64 chunks_in(const ScaledArguments& arguments) {
    return arguments.job.rows * arguments.blocks_across.value * arguments.chunks_in_block_row.value;
  }

  void launch_on_chunks(Kernel kernel, const ScaledJob& job, u64 chunk_count,
                        u64 chunks_per_thread) {
    for_each_launch(job, [&](const ScaledJob& part) {
      const ScaledArguments arguments =
          arguments_for(part, divide_up(part.block_cols, chunk_count), 1);
      launch(kernel, divide_up(chunks_in(arguments), chunks_per_thread), arguments);
    });
  }

  // After a failure, nothing more is enqueued.
  void launch(Kernel kernel, u64 threads, const ScaledArguments& arguments) {
    if (error_ != LOWP_GPU(Success)) return;
    error_ = vendor::launch(kernel, static_cast<unsigned>(divide_up(threads, block_threads)),
                            block_threads, arguments, stream_);
  }

  void clear(void* memory, std::size_t bytes) {
    if (error_ == LOWP_GPU(Success)) error_ = LOWP_GPU(MemsetAsync)(memory, 0, bytes, stream_);
  }

  u64 whole_cols_;
  vendor::StreamHandle stream_;
  vendor::Error error_ = LOWP_GPU(Success);
};

}  // namespace lowp::gpu
