// A thread's run of consecutive elements, held in registers as the bytes that memory has.
#pragma once

#include <cstdint>
#include <type_traits>

#include "kernels/job.hpp"
#include "vendor_device.hpp"

// Registers can be indexed by constants only.
#if defined(__CUDACC__) || defined(__clang__)
#define LOWP_UNROLL _Pragma("unroll")
#define LOWP_NO_UNROLL _Pragma("unroll 1")
#else
#define LOWP_UNROLL
#define LOWP_NO_UNROLL
#endif

namespace lowp::gpu {

using kernels::Format;
using kernels::format_of;
using kernels::Mode;
using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

template <int Bits>
using Unsigned = std::conditional_t<
    (Bits <= 8), u8,
    std::conditional_t<(Bits <= 16), u16, std::conditional_t<(Bits <= 32), u32, u64>>>;

template <int Bits, int Count>
struct Chunk {
  static_assert(Bits * Count % 8 == 0);
  static constexpr int bytes = Bits * Count / 8;
  // The widest access that suits every chunk of an aligned array.
  static constexpr int access = (bytes & -bytes) < 16 ? (bytes & -bytes) : 16;
  using Code = std::conditional_t<Bits == 64, u64, u32>;

  u32 words[(bytes + 3) / 4] = {};

  // `Width` bits from bit `Width * i`.
  template <int Width = Bits>
  LOWP_DEVICE Code get(int i) const {
    const int word = i * Width / 32;
    const int shift = i * Width % 32;
    if constexpr (Width == 64) {
      return words[word] | u64{words[word + 1]} << 32;
    } else {
      const u32 spill = shift + Width > 32 ? words[word + 1] << (32 - shift) % 32 : 0;
      return (words[word] >> shift | spill) & (~u32{0} >> (32 - Width));
    }
  }

  // The place must still be zero, and `code` must fit it.
  template <int Width = Bits>
  LOWP_DEVICE void put(int i, Code code) {
    const int word = i * Width / 32;
    const int shift = i * Width % 32;
    words[word] |= static_cast<u32>(code << shift);
    if (shift + Width > 32) words[word + 1] |= static_cast<u32>(u64{code} >> (32 - shift));
  }

  LOWP_HOST_DEVICE static bool is_aligned(const void* array) {
    return reinterpret_cast<std::uintptr_t>(array) % access == 0;
  }

  LOWP_DEVICE static Chunk load(const void* array, u64 index) {
    return load_in<access>(static_cast<const u8*>(array) + index * bytes, bytes);
  }

  LOWP_DEVICE void store(void* array, u64 index) const {
    store_in<access>(static_cast<u8*>(array) + index * bytes, bytes);
  }

  // For the end of an array, or one that is aligned only to its elements.
  LOWP_DEVICE static Chunk load_some(const void* array, u64 index, int count) {
    if (count == Count && is_aligned(array)) return load(array, index);
    return load_in<element_access>(static_cast<const u8*>(array) + index * bytes,
                                   (count * Bits + 7) / 8);
  }

  LOWP_DEVICE void store_some(void* array, u64 index, int count) {
    if (count == Count && is_aligned(array)) return store(array, index);
    if constexpr (Bits < 8) clear_from_bit(count * Bits);
    store_in<element_access>(static_cast<u8*>(array) + index * bytes, (count * Bits + 7) / 8);
  }

 private:
  static constexpr int element_access = (Bits + 7) / 8;

  template <int Size>
  struct alignas(Size) Piece {
    Unsigned<(Size < 4 ? Size * 8 : 32)> parts[(Size + 3) / 4];
  };

  template <int Size>
  LOWP_DEVICE static Chunk load_in(const u8* from, int present) {
    constexpr int parts = (Size + 3) / 4;
    Chunk chunk;
    LOWP_UNROLL
    for (int i = 0; i < bytes / Size; ++i) {
      if (i * Size >= present) continue;
      const Piece<Size> piece = reinterpret_cast<const Piece<Size>*>(from)[i];
      LOWP_UNROLL
      for (int j = 0; j < parts; ++j)
        chunk.template put<Size * 8 / parts>(i * parts + j, piece.parts[j]);
    }
    return chunk;
  }

  template <int Size>
  LOWP_DEVICE void store_in(u8* to, int present) const {
    constexpr int parts = (Size + 3) / 4;
    LOWP_UNROLL
    for (int i = 0; i < bytes / Size; ++i) {
      if (i * Size >= present) continue;
      Piece<Size> piece;
      LOWP_UNROLL
      for (int j = 0; j < parts; ++j) piece.parts[j] = get<Size * 8 / parts>(i * parts + j);
      reinterpret_cast<Piece<Size>*>(to)[i] = piece;
    }
  }

  LOWP_DEVICE void clear_from_bit(int bit) {
    LOWP_UNROLL
    for (int i = 0; i < (bytes + 3) / 4; ++i) {
      const int kept = bit - 32 * i;
      if (kept < 32) words[i] &= kept <= 0 ? 0 : (u32{1} << kept) - 1;
    }
  }
};

// How many of chunk `index`'s elements lie inside the array.
template <int Count>
LOWP_DEVICE int elements_present(u64 index, u64 count) {
  const u64 begin = index * Count;
  if (begin >= count) return 0;
  return count - begin < Count ? static_cast<int>(count - begin) : Count;
}

}  // namespace lowp::gpu
