// The kernel for one array: each block converts one tile.
#pragma once

#include "kernels/gpu/device/converters.hpp"

namespace lowp::gpu {

struct TileArguments {
  const void* src;
  void* dst;
  u64 count;
  u32 fast_blocks;  // whose tiles are whole and aligned
  Recipe recipe;
};

template <class Converter>
inline constexpr u64 tile_elements =
    u64{block_threads} * Converter::chunks_per_thread * Converter::count;

template <class Converter>
LOWP_KERNEL(block_threads)
void convert_tiles(LOWP_KERNEL_ARGUMENT TileArguments job) {
  using In = typename Converter::In;
  constexpr int chunks = Converter::chunks_per_thread;
  constexpr u64 stride = block_threads;
  const u64 first = vendor::block_index() * stride * chunks + vendor::thread_index();

  if (vendor::block_index() < job.fast_blocks) {
    // All loads are in flight before anything waits for one.
    In in[chunks];
    LOWP_UNROLL
    for (int i = 0; i < chunks; ++i) in[i] = In::load(job.src, first + i * stride);
    const Converter convert(job.recipe);
    LOWP_UNROLL
    for (int i = 0; i < chunks; ++i) convert(in[i]).store(job.dst, first + i * stride);
    return;
  }

  const Converter convert(job.recipe);
  LOWP_NO_UNROLL
  for (int i = 0; i < chunks; ++i) {
    const u64 index = first + i * stride;
    const int present = elements_present<Converter::count>(index, job.count);
    if (present == 0) return;
    convert(In::load_some(job.src, index, present)).store_some(job.dst, index, present);
  }
}

}  // namespace lowp::gpu
