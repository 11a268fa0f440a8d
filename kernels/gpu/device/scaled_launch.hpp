// Which kernels a scaled job takes, and in what order. Part of kernels.cu.
#pragma once

#include <algorithm>
#include <bit>

#include "kernels/gpu/device/scaled_kernels.hpp"
#include "kernels/gpu/launch.hpp"

namespace lowp::gpu {

template <int Bits>
class ScaledLauncher {
 public:
  ScaledLauncher(const ScaledJob& job, vendor::StreamHandle stream) : job_(job), stream_(stream) {}

  vendor::Error run() {
    switch (job_.operation) {
      case kernels::ScaledOperation::quantize: quantize(); break;
      case kernels::ScaledOperation::dequantize:
        launch_on_chunks(dequantize<Bits>, job_, 128 / Bits, dequantize_chunks);
        break;
      case kernels::ScaledOperation::amax: launch_find_largest(job_.tensor_scale); break;
      case kernels::ScaledOperation::reencode:
        launch_on_chunks(reencode<>, job_, wide_count, 1);
        break;
    }
    return error_;
  }

 private:
  using Kernel = void (*)(ScaledArguments);

  void quantize() {
    if (job_.finds_scales && job_.scales.has_padding()) clear(job_.scales.first, job_.scales.bytes);
    if (job_.finds_tensor_scale) {
      find_tensor_wide_scale(job_.tensor_scale);
    } else if (job_.finds_scales && job_.scales.count == 1 && job_.cols >= 8 &&
               job_.rows * job_.cols > 1 << 15) {
      // The scale may be narrower than the maximum, which borrows a word of the output instead.
      u8* word =
          job_.elements.first + (0 - reinterpret_cast<std::uintptr_t>(job_.elements.first)) % 4;
      find_tensor_wide_scale(reinterpret_cast<float*>(word));
      job_.finds_scales = false;
    }
    const u64 across = kernels::divide_up(job_.block_cols, wide_count);
    if (!job_.finds_scales)
      return launch_on_chunks(quantize_rows<Bits>, job_, wide_count, quantize_chunks<Bits>);
    if (job_.block_rows == 1 && across <= 32) {
      ScaledArguments arguments = arguments_for(job_, std::bit_ceil(across));
      arguments.team_size = static_cast<int>(std::bit_ceil(across));
      return launch(quantize_rows<Bits>, kernels::divide_up(arguments.units, quantize_chunks<Bits>),
                    arguments);
    }
    ScaledArguments arguments = arguments_for(job_, across);
    const u64 team = std::bit_ceil(kernels::divide_up(job_.block_rows * across, team_chunks<Bits>));
    arguments.team_size = static_cast<int>(std::min<u64>(team, block_threads));
    arguments.units = job_.scales.count;
    launch(quantize_in_teams<Bits>, arguments.units * arguments.team_size, arguments);
  }

  void find_tensor_wide_scale(float* accumulator) {
    launch_find_largest(accumulator);
    ScaledArguments arguments = arguments_for(job_, 1);
    arguments.job.tensor_scale = accumulator;
    launch(finish_tensor_scale<>, 1, arguments);
  }

  void launch_find_largest(float* accumulator) {
    clear(accumulator, sizeof(float));
    if (job_.cols == 0) return;
    ScaledJob whole = job_;
    whole.tensor_scale = accumulator;
    whole.block_rows = 1;
    whole.block_cols = whole.cols;
    launch_on_chunks(find_largest<Bits>, whole, wide_count, amax_chunks<Bits>);
  }

  static ScaledArguments arguments_for(const ScaledJob& job, u64 chunks_in_block_row) {
    return {job,
            format_of(job.elements.format),
            Divisor::of(chunks_in_block_row),
            Divisor::of(job.blocks_across()),
            Divisor::of(job.block_rows),
            Divisor::of(std::max<u64>(job.scales.cols, 1)),
            job.rows * job.blocks_across() * chunks_in_block_row,
            1};
  }

  void launch_on_chunks(Kernel kernel, const ScaledJob& job, u64 chunk_count,
                        u64 chunks_per_thread) {
    const ScaledArguments arguments =
        arguments_for(job, kernels::divide_up(job.block_cols, chunk_count));
    launch(kernel, kernels::divide_up(arguments.units, chunks_per_thread), arguments);
  }

  // After a failure, nothing more is enqueued.
  void launch(Kernel kernel, u64 threads, const ScaledArguments& arguments) {
    const u64 blocks = kernels::divide_up(threads, block_threads);
    if (error_ != LOWP_GPU(Success)) return;
    error_ = blocks > INT32_MAX ? LOWP_GPU(ErrorInvalidValue)
                                : vendor::launch(kernel, static_cast<unsigned>(blocks),
                                                 block_threads, arguments, stream_);
  }

  void clear(void* memory, std::size_t bytes) {
    if (error_ == LOWP_GPU(Success)) error_ = LOWP_GPU(MemsetAsync)(memory, 0, bytes, stream_);
  }

  ScaledJob job_;
  vendor::StreamHandle stream_;
  vendor::Error error_ = LOWP_GPU(Success);
};

}  // namespace lowp::gpu
