// The kernels for scaled matrices. `Bits` is the width of the wide format.
#pragma once

#include "kernels/gpu/device/quantize_chunk.hpp"

namespace lowp::gpu {

// The chunks that a thread loads before it uses any: 64 bytes, or 128 where it then has to wait
// for the rest of its team.
template <int Bits>
inline constexpr int quantize_chunks = 64 / WideChunk<Bits>::bytes;
template <int Bits>
inline constexpr int team_chunks = 128 / WideChunk<Bits>::bytes;
inline constexpr int chunks_to_dequantize = 4;

LOWP_DEVICE u32 chunk_index(int chunks_per_thread, int turn) {
  return (vendor::block_index() * chunks_per_thread + turn) * block_threads +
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
    const bool leads = (vendor::thread_index() & (arguments.team_size - 1)) == 0;
    const float factor =
        settle_scale(arguments, scale_offset(arguments, places[i]), largest, leads);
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

  const unsigned team_size = arguments.team_size;
  const unsigned member = vendor::thread_index() & (team_size - 1);
  u32 block_col = chunk_index(1, 0) >> __builtin_popcount(team_size - 1);
  const u32 first_row = arguments.blocks_across.take_from(block_col) * arguments.block_rows.value;
  const u32 block_chunks = arguments.block_rows.value * arguments.chunks_in_block_row.value;

  const auto place = [&](u32 first, int i) {
    u32 chunk = first + i * team_size + member;
    const u32 row = chunk < block_chunks
                        ? first_row + arguments.chunks_in_block_row.take_from(chunk)
                        : UINT32_MAX;
    return place_in_block<wide_count>(job, row, block_col, chunk);
  };
  WideChunk<Bits> held[chunks];
  const auto load = [&](u32 first) {
    LOWP_UNROLL
    for (int i = 0; i < chunks; ++i) held[i] = load_wide<Bits>(job, place(first, i));
  };

  const u32 round = team_size * chunks;
  u32 first = 0;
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
  if (first_row >= job.rows) return;
  const float factor = settle_scale(
      arguments, scale_offset(arguments, {first_row, 0, block_col, 0}), largest, member == 0);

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
  constexpr int chunks = team_chunks<Bits>;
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

template <int Bits, int Count>
LOWP_DEVICE Chunk<Bits, Count> encode_products(const ScaledJob& job,
                                               const float (&products)[Count]) {
  // Adding is far cheaper than testing each product, and any NaN survives it.
  float sum = products[0];
  LOWP_UNROLL
  for (int i = 1; i < Count; ++i) sum += products[i];
  Chunk<Bits, Count> out;
  with_wide_format<Bits>(job, [&](auto wide) {
    [[maybe_unused]] constexpr lowp_format to = decltype(wide)::value;
    const auto bits = [&](int i) { return kernels::canonical_bits(products[i]); };
    if (!is_nan(sum) && !job.mode.saturate) {
      LOWP_UNROLL
      for (int i = 0; i < 4; ++i) {
        if constexpr (Bits == 32) out.words[i] = as_bits(products[i]);
        if constexpr (Bits == 16)
          out.words[i] = encode_two_numbers<to>(products[2 * i], products[2 * i + 1]);
      }
      return;
    }
    LOWP_UNROLL
    for (int i = 0; i < 4; ++i) {
      if constexpr (Bits == 32) out.words[i] = detail::saturate_infinity(bits(i), job.mode);
      if constexpr (Bits == 16)
        out.words[i] = encode_two<to>(bits(2 * i), bits(2 * i + 1), job.mode.saturate);
    }
  });
  return out;
}

template <int Bits, int ElementBits>
LOWP_DEVICE void dequantize_chunks(const ScaledArguments& arguments) {
  constexpr int count = 128 / Bits;
  constexpr int chunks = chunks_to_dequantize;
  const ScaledJob& job = arguments.job;
  Place places[chunks];
  Chunk<ElementBits, count> held[chunks];
  u32 scales[chunks];
  LOWP_UNROLL
  for (int i = 0; i < chunks; ++i) {
    places[i] = place_of<count>(arguments, chunk_index(chunks, i));
    held[i] =
        held[i].load_some(address_of<ElementBits>(job.elements, places[i]), 0, places[i].present);
    scales[i] = places[i].present != 0 ? job.scales.load(scale_offset(arguments, places[i])) : 0;
  }

  LOWP_SHARED float entries[1 << ElementBits];
  float* table = entries;
  static_assert(block_threads >= 1 << ElementBits);
  if (const u32 code = vendor::thread_index(); code < 1 << ElementBits) {
    table[code] = as_float(detail::widen<u32>(arguments.element, code));
  }
  vendor::block_barrier();

  float factors[chunks];
  with_scale_format(job, [&](auto scale) {
    constexpr lowp_format format = decltype(scale)::value;
    const float g = format == LOWP_FORMAT_FLOAT8_E4M3FN ? job.g() : 0;
    LOWP_UNROLL
    for (int i = 0; i < chunks; ++i)
      factors[i] = rule_for<format>(job).decode_factor(scale_value<format>(scales[i]), g);
  });
  LOWP_UNROLL
  for (int i = 0; i < chunks; ++i) {
    float products[count];
    LOWP_UNROLL
    for (int j = 0; j < count; ++j)
      products[j] = vendor::multiply(table[held[i].get(j)], factors[i]);
    encode_products<Bits>(job, products)
        .store_some(address_of<Bits>(job.wide, places[i]), 0, places[i].present);
  }
}

template <int Bits>
LOWP_KERNEL(block_threads)
void dequantize(LOWP_KERNEL_ARGUMENT ScaledArguments arguments) {
  if (arguments.job.elements.bits == 8) return dequantize_chunks<Bits, 8>(arguments);
  if (arguments.job.elements.bits == 4) return dequantize_chunks<Bits, 4>(arguments);
  dequantize_chunks<Bits, 6>(arguments);
}

template <class = void>
LOWP_KERNEL(block_threads)
void reencode_elements(LOWP_KERNEL_ARGUMENT ScaledArguments arguments) {
  const ScaledJob& job = arguments.job;
  const Place place = place_of<wide_count>(arguments, chunk_index(1, 0));
  const auto in = load_wide<8>(job, place);
  WideChunk<8> out;
  LOWP_UNROLL
  for (int i = 0; i < wide_count; ++i) out.put(i, kernels::halved_as_fnuz(in.get(i)));
  out.store_some(address_of<8>(job.elements, place), 0, place.present);
}

template <class = void>
LOWP_KERNEL(block_threads)
void double_scales(LOWP_KERNEL_ARGUMENT ScaledArguments arguments) {
  const kernels::Scales& scales = arguments.job.scales;
  kernels::Scales source = scales;
  source.first = arguments.job.source_scales;
  const u64 index = u64{vendor::block_index()} * block_threads + vendor::thread_index();
  if (index < scales.count)
    scales.store(index, kernels::doubled_scale(format_of(scales.format), source.load(index)));
}

}  // namespace lowp::gpu
