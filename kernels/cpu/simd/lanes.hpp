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

// Stores a whole or partial vector as the `index`th of its size from `dst`.
template <class D>
HWY_INLINE void store(D /*tag*/, hn::Vec<D> v, u8* dst, size_t index, bool bypass_cache) {
  const hn::Repartition<u8, D> bytes;
  u8* place = dst + index * hn::Lanes(bytes);
  if constexpr (HWY_ARCH_X86 && hn::MaxLanes(bytes) >= 16) {
    if (bypass_cache) return hn::Stream(hn::BitCast(bytes, v), bytes, place);
  }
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

HWY_INLINE Vec<u16> min_below_top_bit(Vec<u16> a, Vec<u16> b) {
  return as<u16>(hn::Min(as<std::int16_t>(a), as<std::int16_t>(b)));
}

// Splits the double-width lanes of a, then b, into their low and high halves.
template <class T>
HWY_INLINE void unzip(Vec<T> a, Vec<T> b, Vec<T>& low, Vec<T>& high) {
  low = hn::ConcatEven(Tag<T>(), b, a);
  high = hn::ConcatOdd(Tag<T>(), b, a);
}

// Interleaving works inside 128-bit blocks. This deals `Parts` runs of bytes across the blocks
// beforehand, so that widening each byte `Parts` times leaves the elements in order.
template <size_t Parts>
HWY_INLINE Vec<u8> deal_across_blocks(Vec<u8> bytes) {
  if constexpr (HWY_MAX_BYTES == 16) {
    return bytes;
  } else {
    using Run = hwy::UnsignedFromSize<16 / Parts>;
    const Tag<Run> d;
    const auto position = hn::Iota(d, 0);
    const auto part = hn::And(position, splat<Run>(Parts - 1));
    const auto source =
        hn::Add(hn::Mul(part, splat<Run>(lanes<u8>() / 16)), hn::ShiftRight<Parts / 2>(position));
    return as<u8>(hn::TableLookupLanes(as<Run>(bytes), hn::IndicesFromVec(d, source)));
  }
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
