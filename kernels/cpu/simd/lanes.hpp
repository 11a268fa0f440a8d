// Vector types, and moving lanes between them and memory.
//
// Every header in this folder is compiled once for each instruction set, into its own namespace.
// Vectors travel as arguments and never in structs or arrays, which SVE forbids.
#pragma once

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>

#include "kernels/cpu/cpu.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using kernels::Format;
using kernels::format_of;
using kernels::Mode;
using std::size_t;
using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

template <class T>
using Tag = hn::ScalableTag<T>;
template <class T>
using Vec = hn::Vec<Tag<T>>;

// Whether an instruction can skip lanes at no cost.
inline constexpr bool has_masks = HWY_TARGET <= HWY_AVX3 || HWY_HAVE_SCALABLE;

template <class T>
HWY_INLINE size_t lanes() {
  return hn::Lanes(Tag<T>());
}

template <class T>
HWY_INLINE Vec<T> splat(u64 value) {
  return hn::Set(Tag<T>(), static_cast<T>(value));
}

template <class T, class V>
HWY_INLINE Vec<T> as(V v) {
  return hn::BitCast(Tag<T>(), v);
}

// The `index`th vector from `src`.
template <class T>
HWY_INLINE Vec<T> load(const u8* src, size_t index = 0) {
  return as<T>(hn::LoadU(Tag<u8>(), src + index * lanes<u8>()));
}

// Asks for the `bytes` that lie `distance` beyond `src`. They need not exist.
HWY_INLINE void read_ahead(const u8* src, size_t bytes, std::uintptr_t distance) {
  for (size_t line = 0; line < bytes; line += 64) {
    const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(src) + distance + line;
    __builtin_prefetch(
        reinterpret_cast<const void*>(address));  // NOLINT(performance-no-int-to-ptr)
  }
}

// The same for both arrays of a step. Streaming stores do not read their lines.
HWY_INLINE void read_both_ahead(const u8* src, size_t src_bytes, const u8* dst, size_t dst_bytes,
                                std::uintptr_t distance, bool bypass_cache) {
  if (distance == 0) return;
  read_ahead(src, src_bytes, distance);
  if (!bypass_cache) read_ahead(dst, dst_bytes, distance);
}

// Stores a whole or partial vector as the `index`th of its size from `dst`.
template <class D>
HWY_INLINE void store(D /*tag*/, hn::Vec<D> v, u8* dst, size_t index, bool bypass_cache) {
  const hn::Repartition<u8, D> bytes;
  u8* place = dst + index * hn::Lanes(bytes);
  if constexpr (HWY_ARCH_X86 && hn::MaxLanes(bytes) >= 16) {
    if (bypass_cache) return hn::Stream(hn::BitCast(bytes, v), bytes, place);
  }
#if HWY_TARGET == HWY_AVX2
  if constexpr (hn::MaxLanes(bytes) == 8) {
    if (bypass_cache) {
      return _mm_stream_si64(reinterpret_cast<long long*>(place),
                             hn::GetLane(hn::BitCast(hn::Repartition<std::int64_t, D>(), v)));
    }
  }
#endif
  hn::StoreU(hn::BitCast(bytes, v), bytes, place);
}

template <class V>
HWY_INLINE void store(V v, u8* dst, size_t index, bool bypass_cache) {
  store(hn::DFromV<V>(), v, dst, index, bypass_cache);
}

// For lanes whose top bit is clear. x86 has more signed than unsigned instructions.
template <class V>
HWY_INLINE auto greater_below_top_bit(V a, V b) {
  const hn::DFromV<V> d;
  const hn::RebindToSigned<decltype(d)> di;
  return hn::RebindMask(d, hn::Gt(hn::BitCast(di, a), hn::BitCast(di, b)));
}

// All ones where `key`, whose top bit is clear, is above `last`. Elsewhere `v`.
HWY_INLINE Vec<u16> ones_above(Vec<u16> key, u16 last, Vec<u16> v) {
  if constexpr (has_masks)
    return hn::IfThenElse(greater_below_top_bit(splat<u16>(last + 1), key), v, splat<u16>(0xFFFF));
  return hn::Or(v, hn::VecFromMask(Tag<u16>(), greater_below_top_bit(key, splat<u16>(last))));
}

// One of two vectors, by the top bit of each lane of `signs`.
template <class T>
HWY_INLINE Vec<T> by_sign(Vec<T> signs, Vec<T> if_negative, Vec<T> if_positive) {
  using Signed = hwy::MakeSigned<T>;
  return as<T>(
      hn::IfNegativeThenElse(as<Signed>(signs), as<Signed>(if_negative), as<Signed>(if_positive)));
}

// Swaps the roles of a run's 128-bit block and its place in the block, for `Parts` runs a block.
template <size_t Parts, bool IntoBlocks>
HWY_INLINE Vec<u8> transpose_runs(Vec<u8> bytes) {
  if constexpr (HWY_MAX_BYTES == 16 || Parts == 1) {
    return bytes;
  } else {
    using Run = hwy::UnsignedFromSize<16 / Parts>;
    const Tag<Run> d;
    const size_t blocks = lanes<u8>() / 16;
    const size_t rows = IntoBlocks ? Parts : blocks;
    const auto position = hn::Iota(d, 0);
    const auto source = hn::Add(
        hn::Mul(hn::And(position, splat<Run>(rows - 1)), splat<Run>(IntoBlocks ? blocks : Parts)),
        hn::ShiftRightSame(position, __builtin_ctzll(rows)));
    return as<u8>(hn::TableLookupLanes(as<Run>(bytes), hn::IndicesFromVec(d, source)));
  }
}

// Interleaving works inside 128-bit blocks. This deals bytes across the blocks beforehand, so that
// widening each byte `Parts` times leaves the elements in order.
template <size_t Parts>
HWY_INLINE Vec<u8> deal_across_blocks(Vec<u8> bytes) {
  return transpose_runs<Parts, true>(bytes);
}

HWY_INLINE Vec<u8> shuffle_in_blocks(Vec<u8> v, const u8* pattern) {
  return hn::TableLookupBytes(v, hn::LoadDup128(Tag<u8>(), pattern));
}

// Without VBMI, moving narrow lanes between blocks is slow, so it is done once, at the end.
inline constexpr bool unzips_in_blocks = HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3;

// Splits the double-width lanes of a and b into their low and high halves.
template <class T>
HWY_INLINE void unzip(Vec<T> a, Vec<T> b, Vec<T>& low, Vec<T>& high) {
  if constexpr (unzips_in_blocks) {
    alignas(16) static constexpr u8 lows_first[2][16] = {
        {0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15},
        {0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15}};
    const auto first = as<u64>(shuffle_in_blocks(as<u8>(a), lows_first[sizeof(T) - 1]));
    const auto second = as<u64>(shuffle_in_blocks(as<u8>(b), lows_first[sizeof(T) - 1]));
    low = as<T>(hn::InterleaveLower(Tag<u64>(), first, second));
    high = as<T>(hn::InterleaveUpper(Tag<u64>(), first, second));
  } else {
    low = hn::ConcatEven(Tag<T>(), b, a);
    high = hn::ConcatOdd(Tag<T>(), b, a);
  }
}

// Lanes whose top bits are those of the double-width lanes of a and b, in unzip's order. All ones
// and zero stay so.
template <class T>
HWY_INLINE Vec<T> unzip_signs(Vec<hwy::MakeWide<T>> a, Vec<hwy::MakeWide<T>> b) {
  using Signed = hwy::MakeSigned<T>;
  using Wide = hwy::MakeWide<Signed>;
  if constexpr (unzips_in_blocks)
    return as<T>(hn::ReorderDemote2To(Tag<Signed>(), as<Wide>(a), as<Wide>(b)));
  return hn::ConcatOdd(Tag<T>(), as<T>(b), as<T>(a));
}

// Lanes of 255 or less as bytes, in unzip's order.
HWY_INLINE Vec<u8> unzip_bytes(Vec<u16> a, Vec<u16> b) {
  if constexpr (unzips_in_blocks)
    return hn::ReorderDemote2To(Tag<u8>(), as<std::int16_t>(a), as<std::int16_t>(b));
  return hn::ConcatEven(Tag<u8>(), as<u8>(b), as<u8>(a));
}

// Puts in order a vector that was unzipped from `Parts` others.
template <size_t Parts, class T>
HWY_INLINE Vec<T> restore_order(Vec<T> v) {
  return as<T>(transpose_runs<unzips_in_blocks ? Parts : 1, false>(as<u8>(v)));
}

// Keeps a loaded vector in a register. gcc would load it again for each instruction that uses it.
template <class V>
HWY_INLINE V loaded_once(V v) {
#if HWY_ARCH_X86 && HWY_COMPILER_GCC_ACTUAL
  asm("" : "+v"(v.raw));
#endif
  return v;
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
