// The kernel for any pair and mode, and for lists: the codec itself, with formats read at run time.
#pragma once

#include <lowp/detail/random.hpp>

#include "kernels/gpu/device/converters.hpp"

namespace lowp::gpu {

inline constexpr int general_count = 8;
inline constexpr int general_chunks_per_thread = 2;
inline constexpr u64 general_tile_elements =
    u64{block_threads} * general_chunks_per_thread * general_count;

struct Arrays {
  const void* src;
  void* dst;
  u64 count;
  u64 first_index;
};

template <int Capacity>
struct GeneralArguments {
  Recipe recipe;
  int size;
  u32 first_block[Capacity];
  Arrays arrays[Capacity];
};

// Calls visit with an empty Chunk of `bits` bits an element, up to the width of Code.
template <class Code, class Visit>
LOWP_DEVICE void with_chunk_type(int bits, const Visit& visit) {
  if (bits == 32) return visit(Chunk<32, general_count>());
  if (bits == 16) return visit(Chunk<16, general_count>());
  if (bits == 8) return visit(Chunk<8, general_count>());
  if (bits == 6) return visit(Chunk<6, general_count>());
  if (bits == 4) return visit(Chunk<4, general_count>());
  if constexpr (sizeof(Code) == 8) visit(Chunk<64, general_count>());
}

template <class Code, class Change>
LOWP_DEVICE void for_each_code(Code (&codes)[general_count], const Change& change) {
  LOWP_UNROLL
  for (int i = 0; i < general_count; ++i) codes[i] = change(codes[i], i);
}

template <class Code>
LOWP_DEVICE void widen_codes(const Format& from, Code (&codes)[general_count]) {
  if (same_codes(from, format_of(LOWP_FORMAT_BFLOAT16)) && sizeof(Code) == 4) {
    for_each_code(codes, [](Code code, int) { return decode_bits<LOWP_FORMAT_BFLOAT16>(code); });
  } else if (same_codes(from, format_of(LOWP_FORMAT_FLOAT16)) && sizeof(Code) == 4) {
    for_each_code(codes, [](Code code, int) { return decode_bits<LOWP_FORMAT_FLOAT16>(code); });
  } else if (from.storage_bits < 8 * static_cast<int>(sizeof(Code))) {
    for_each_code(
        codes, [&](Code code, int) { return detail::widen<Code>(from, static_cast<u32>(code)); });
  }
}

// detail::convert, with each choice made once for the chunk and not for every element.
template <class Code>
LOWP_DEVICE void convert_codes(const Recipe& recipe, Code (&codes)[general_count],
                               u64 first_index) {
  const Format& from = recipe.from;
  const Format& to = recipe.to;
  const Mode mode = recipe.mode;
  if (same_codes(from, to)) {
    return for_each_code(
        codes, [&](Code code, int) { return code & static_cast<Code>(from.code_mask()); });
  }
  widen_codes(from, codes);

  if (to.storage_bits == 8 * sizeof(Code)) {
    for_each_code(codes, [&](Code bits, int) { return detail::saturate_infinity(bits, mode); });
  } else if (!to.has_sign()) {
    for_each_code(codes, [&](Code bits, int) { return detail::narrow(to, bits, mode); });
  } else if (mode.rounding == LOWP_ROUND_STOCHASTIC) {
    for_each_code(codes, [&](Code bits, int i) {
      return detail::narrow(to, bits, {LOWP_ROUND_STOCHASTIC, mode.saturate},
                            detail::random_bits(recipe.random_key, first_index + i));
    });
  } else if (mode.rounding == LOWP_ROUND_NEAREST_EVEN) {
    for_each_code(codes, [&](Code bits, int) {
      return detail::narrow(to, bits, {LOWP_ROUND_NEAREST_EVEN, mode.saturate});
    });
  } else {
    for_each_code(codes, [&](Code bits, int) { return detail::narrow(to, bits, mode); });
  }
}

// `Code` is u64 if either format is float64, and else u32.
template <class Code, int Capacity>
LOWP_KERNEL(block_threads)
void convert_general(LOWP_KERNEL_ARGUMENT GeneralArguments<Capacity> list) {
  int owner = 0;
  for (int step = 64; step > 0 && Capacity > 1; step /= 2) {
    static_assert(Capacity <= 128);
    if (owner + step < list.size && list.first_block[owner + step] <= vendor::block_index())
      owner += step;
  }
  const Arrays& arrays = list.arrays[owner];
  const u32 tile = vendor::block_index() - list.first_block[owner];

  LOWP_NO_UNROLL
  for (int turn = 0; turn < general_chunks_per_thread; ++turn) {
    const u64 index =
        (u64{tile} * general_chunks_per_thread + turn) * block_threads + vendor::thread_index();
    const int present = elements_present<general_count>(index, arrays.count);
    if (present == 0) return;
    Code codes[general_count] = {};
    with_chunk_type<Code>(list.recipe.from.storage_bits, [&](auto in) {
      in = in.load_some(arrays.src, index, present);
      for_each_code(codes, [&](Code, int i) { return in.get(i); });
    });
    convert_codes(list.recipe, codes, arrays.first_index + index * general_count);
    with_chunk_type<Code>(list.recipe.to.storage_bits, [&](auto out) {
      LOWP_UNROLL
      for (int i = 0; i < general_count; ++i) out.put(i, codes[i]);
      out.store_some(arrays.dst, index, present);
    });
  }
}

}  // namespace lowp::gpu
