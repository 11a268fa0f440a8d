// The kernels for scaled matrices. `Bits` is the width of the wide format.
#pragma once

#include "kernels/gpu/device/quantize_chunk.hpp"

#ifndef LOWP_QB
#define LOWP_QB 64
#endif
#ifndef LOWP_TB
#define LOWP_TB 128
#endif
#ifndef LOWP_DU
#define LOWP_DU 4
#endif

namespace lowp::gpu {

// Bytes that a thread loads before it uses any.
template <int Bits>
inline constexpr int quantize_chunks = (LOWP_QB + 2 * Bits - 1) / (2 * Bits);
template <int Bits>
inline constexpr int team_chunks = LOWP_TB / (2 * Bits);
template <int Bits>
inline constexpr int amax_chunks = 128 / (2 * Bits);
inline constexpr int dequantize_chunks = LOWP_DU;

LOWP_DEVICE u64 chunk_index(int chunks_per_thread, int turn) {
  return (u64{vendor::block_index()} * chunks_per_thread + turn) * block_threads +
         vendor::thread_index();
}

// For supplied scales, and for blocks of one row that neighbours in a warp can hold.
template <int Bits>
LOWP_KERNEL(block_threads)
void quantize_rows(LOWP_KERNEL_ARGUMENT ScaledArguments arguments) {
  constexpr int chunks = quantize_chunks<Bits>;
  Place places[chunks];
  WideChunk<Bits> held[chunks];
  LOWP_UNROLL
  for (int i = 0; i < chunks; ++i) {
    places[i] = place_of<wide_count>(arguments, chunk_index(chunks, i));
    held[i] = load_wide<Bits>(arguments.job, places[i]);
  }
  LOWP_UNROLL
  for (int i = 0; i < chunks; ++i) {
    const u32 largest = largest_among(largest_in(arguments.job, held[i]), arguments.team_size);
    if (places[i].present == 0) continue;
    const float factor = settle_scale(arguments, places[i].block, largest, places[i].leads);
    quantize_chunk(arguments, held[i], places[i], factor, largest);
  }
}

// For larger blocks, with float scales. What a team cannot hold in registers it reads again, from
// the cache.
template <int Bits>
LOWP_KERNEL(block_threads)
void quantize_in_teams(LOWP_KERNEL_ARGUMENT ScaledArguments arguments) {
  constexpr int chunks = team_chunks<Bits>;
  const ScaledJob& job = arguments.job;
  if (job.elements.bits != 8 || job.rule.scaling != Scaling::by_float || !job.finds_scales)
    __builtin_unreachable();
  const unsigned team_size = arguments.team_size;
  const unsigned member = vendor::thread_index() & (team_size - 1);
  const u64 block = chunk_index(1, 0) / team_size;
  u64 block_col = block;
  const u64 first_row = arguments.blocks_across.take_from(block_col) * job.block_rows;
  const u64 block_chunks = job.block_rows * arguments.chunks_in_block_row.value;

  const auto place = [&](u64 first, int i) {
    u64 chunk = first + i * team_size + member;
    const u64 row = chunk < block_chunks
                        ? first_row + arguments.chunks_in_block_row.take_from(chunk)
                        : job.rows;
    return place_in_block<wide_count>(job, row, block_col, chunk);
  };
  WideChunk<Bits> held[chunks];
  const auto load = [&](u64 first) {
    LOWP_UNROLL
    for (int i = 0; i < chunks; ++i) held[i] = load_wide<Bits>(job, place(first, i));
  };

  const u64 round = u64{team_size} * chunks;
  u64 first = 0;
  u32 largest = 0;
  for (;; first += round) {
    load(first);
    LOWP_UNROLL
    for (int i = 0; i < chunks; ++i) {
      const u32 found = largest_in(job, held[i]);
      largest = found > largest ? found : largest;
    }
    if (first + round >= block_chunks) break;
  }
  largest = largest_in_team(largest, arguments.team_size);
  if (block >= arguments.units) return;
  const float factor = settle_scale(arguments, block, largest, member == 0);

  for (;; load(first -= round)) {
    LOWP_NO_UNROLL
    for (int i = 0; i < chunks; ++i) {
      if (const Place next = place(first, i); next.present != 0)
        quantize_chunk(arguments, held[0], next, factor, largest);
      LOWP_UNROLL
      for (int j = 1; j < chunks; ++j) held[j - 1] = held[j];
    }
    if (first == 0) return;
  }
}

// Raises the word at `tensor_scale`, which starts as 0, to the largest magnitude's bits.
template <int Bits>
LOWP_KERNEL(block_threads)
void find_largest(LOWP_KERNEL_ARGUMENT ScaledArguments arguments) {
  constexpr int chunks = amax_chunks<Bits>;
  const ScaledJob& job = arguments.job;
  WideChunk<Bits> held[chunks];
  LOWP_UNROLL
  for (int i = 0; i < chunks; ++i)
    held[i] = load_wide<Bits>(job, place_of<wide_count>(arguments, chunk_index(chunks, i)));
  u32 largest = 0;
  LOWP_UNROLL
  for (int i = 0; i < chunks; ++i) {
    const u32 found =
        job.finite_only ? largest_in<Bits, true>(job, held[i]) : largest_in(job, held[i]);
    largest = found > largest ? found : largest;
  }
  largest = largest_in_team(largest, block_threads);
  if (vendor::thread_index() != 0) return;
  vendor::atomic_max(reinterpret_cast<u32*>(job.tensor_scale),
                     kernels::canonical_bits(as_float(largest)));
}

// Turns the result of find_largest into NVFP4's tensor scale, or into the only scale.
template <class = void>
LOWP_KERNEL(block_threads)
void finish_tensor_scale(LOWP_KERNEL_ARGUMENT ScaledArguments arguments) {
  if (vendor::thread_index() != 0) return;
  const u32 largest = as_bits(*arguments.job.tensor_scale);
  if (arguments.job.finds_tensor_scale) {
    *arguments.job.tensor_scale = kernels::nvfp4_tensor_scale(largest);
  } else {
    settle_scale(arguments, 0, largest, true);
  }
}

// Calls visit with an empty chunk of `Count` of the job's elements.
template <int Count, class Visit>
LOWP_DEVICE void with_element_chunk(const ScaledJob& job, const Visit& visit) {
  if (job.elements.bits == 8) return visit(Chunk<8, Count>());
  if (job.elements.bits == 4) return visit(Chunk<4, Count>());
  visit(Chunk<6, Count>());
}

template <int Bits>
LOWP_KERNEL(block_threads)
void dequantize(LOWP_KERNEL_ARGUMENT ScaledArguments arguments) {
  constexpr int count = 128 / Bits;
  const ScaledJob& job = arguments.job;
  Chunk<8, count> held[dequantize_chunks];
  u32 scales[dequantize_chunks];
  u8* outputs[dequantize_chunks];
  int present[dequantize_chunks];
  LOWP_UNROLL
  for (int i = 0; i < dequantize_chunks; ++i) {
    const Place place = place_of<count>(arguments, chunk_index(dequantize_chunks, i));
    present[i] = place.present;
    outputs[i] = job.wide.first + place.row * job.wide.stride + place.col * (Bits / 8);
    scales[i] = place.present != 0 ? job.scales.load(scale_offset(arguments, place.block)) : 0;
    with_element_chunk<count>(job, [&](auto in) {
      in = in.load_some(job.elements.at(place.row, place.col), 0, place.present);
      LOWP_UNROLL
      for (int word = 0; word < (in.bytes + 3) / 4; ++word) held[i].words[word] = in.words[word];
    });
  }

  LOWP_SHARED float entries[256];
  float* table = entries;
  for (u32 code = vendor::thread_index(); code < 1U << job.elements.bits; code += block_threads) {
    table[code] = as_float(detail::widen<u32>(arguments.element, code));
  }
  vendor::block_barrier();

  LOWP_UNROLL
  for (int i = 0; i < dequantize_chunks; ++i) {
    float factor = 0;
    with_scale_format(job, [&](auto scale) {
      constexpr lowp_format format = decltype(scale)::value;
      factor = rule_for<format>(job).decode_factor(
          scale_value<format>(scales[i]), format == LOWP_FORMAT_FLOAT8_E4M3FN ? job.g() : 0);
    });
    float values[count];
    with_element_chunk<count>(job, [&](auto in) {
      LOWP_UNROLL
      for (int j = 0; j < count; ++j)
        values[j] = table[held[i].template get<in.bytes * 8 / count>(j)] * factor;
    });
    Chunk<Bits, count> out;
    with_wide_format<Bits>(job, [&](auto to) {
      LOWP_UNROLL
      for (int word = 0; word < 4; ++word) {
        if constexpr (Bits == 32) {
          out.words[word] =
              detail::saturate_infinity(kernels::canonical_bits(values[word]), job.mode);
        } else {
          out.words[word] = encode_two<decltype(to)::value, false>(
              as_bits(values[2 * word]), as_bits(values[2 * word + 1]), job.mode.saturate);
        }
      }
    });
    out.store_some(outputs[i], 0, present[i]);
  }
}

// The first threads also double the scales, of which there are never more than chunks.
template <class = void>
LOWP_KERNEL(block_threads)
void reencode(LOWP_KERNEL_ARGUMENT ScaledArguments arguments) {
  const ScaledJob& job = arguments.job;
  const Place place = place_of<wide_count>(arguments, chunk_index(1, 0));
  const auto in = WideChunk<8>::load_some(job.wide.at(place.row, place.col), 0, place.present);
  WideChunk<8> out;
  LOWP_UNROLL
  for (int i = 0; i < wide_count; ++i) out.put(i, kernels::halved_as_fnuz(in.get(i)));
  out.store_some(job.elements.at(place.row, place.col), 0, place.present);

  if (chunk_index(1, 0) >= job.scales.count) return;
  kernels::Scales source = job.scales;
  source.first = job.source_scales;
  job.scales.store(chunk_index(1, 0), kernels::doubled_scale(format_of(source.format),
                                                             source.load(chunk_index(1, 0))));
}

}  // namespace lowp::gpu
