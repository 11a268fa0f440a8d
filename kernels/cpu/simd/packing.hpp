// One vector of codes, a byte each, to and from 8, 6 or 4 bits an element in memory.
#pragma once

#include "kernels/cpu/simd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

using HalfBytes = hn::Half<Tag<u8>>;
using QuarterBytes = hn::Half<HalfBytes>;

// Packed FP6 has three bytes where a 32-bit lane has four. These move between the two, and serve
// for bytes and for 32-bit lanes alike.
template <class T>
struct ThreeInFour {
  alignas(64) T spread[64 / sizeof(T)];
  alignas(64) T gather[64 / sizeof(T)];
};

template <class T>
inline constexpr ThreeInFour<T> three_in_four = [] {
  ThreeInFour<T> indices{};
  for (size_t i = 0; i < 64 / sizeof(T); ++i) {
    indices.spread[i] = static_cast<T>(i - (i + 1) / 4);
    indices.gather[i] = static_cast<T>(i + i / 3);
  }
  return indices;
}();

template <class T>
HWY_INLINE Vec<u8> shuffle_lanes(Vec<u8> v, const T* pattern) {
  const auto indices = hn::And(hn::LoadU(Tag<T>(), pattern), splat<T>(lanes<T>() - 1));
  return as<u8>(hn::TableLookupLanes(as<T>(v), hn::IndicesFromVec(Tag<T>(), indices)));
}

inline constexpr bool shuffles_any_byte =
    HWY_TARGET <= HWY_AVX3_DL || HWY_ARCH_ARM || HWY_MAX_BYTES == 16;

HWY_INLINE Vec<u8> load_three_in_four(const u8* src) {
  const HalfBytes half;
  const auto rest = hn::ZeroExtendVector(half, hn::LoadU(QuarterBytes(), src + hn::Lanes(half)));
  const auto packed = HWY_TARGET <= HWY_AVX3 ? hn::LoadN(Tag<u8>(), src, lanes<u8>() / 4 * 3)
                                             : hn::Combine(Tag<u8>(), rest, hn::LoadU(half, src));
  if constexpr (shuffles_any_byte) return shuffle_lanes(packed, three_in_four<u8>.spread);
  return shuffle_in_blocks(shuffle_lanes(packed, three_in_four<u32>.spread),
                           three_in_four<u8>.spread);
}

HWY_INLINE void store_three_in_four(Vec<u8> v, u8* dst) {
  const auto packed = shuffles_any_byte
                          ? shuffle_lanes(v, three_in_four<u8>.gather)
                          : shuffle_lanes(shuffle_in_blocks(v, three_in_four<u8>.gather),
                                          three_in_four<u32>.gather);
  if constexpr (HWY_TARGET <= HWY_AVX3)
    return hn::StoreN(packed, Tag<u8>(), dst, lanes<u8>() / 4 * 3);
  const HalfBytes half;
  const QuarterBytes quarter;
  hn::StoreU(hn::LowerHalf(half, packed), half, dst);
  hn::StoreU(hn::LowerHalf(quarter, hn::UpperHalf(half, packed)), quarter, dst + hn::Lanes(half));
}

// Bits above each code are unspecified.
template <int Bits>
HWY_INLINE Vec<u8> load_codes(const u8* src) {
  const HalfBytes half;
  if constexpr (Bits == 8) {
    return load<u8>(src);
  } else if constexpr (Bits == 4) {
    const auto pairs = hn::PromoteTo(Tag<u16>(), hn::LoadU(half, src));
    return as<u8>(hn::Or(pairs, hn::ShiftLeft<4>(hn::And(pairs, splat<u16>(0xF0)))));
  } else {
    const auto fours = as<u32>(load_three_in_four(src));
    const auto pairs = hn::BitwiseIfThenElse(splat<u32>(0xFFFF), fours, hn::ShiftLeft<4>(fours));
    return as<u8>(hn::BitwiseIfThenElse(splat<u32>(0x00FF00FF), pairs, hn::ShiftLeft<2>(pairs)));
  }
}

// Bits above each code must be zero.
template <int Bits>
HWY_INLINE void store_codes(Vec<u8> codes, u8* dst, bool bypass_cache) {
  if constexpr (Bits == 8) {
    store(codes, dst, 0, bypass_cache);
  } else {
    const HalfBytes half;
    const auto pairs = hn::SatWidenMulPairwiseAdd(Tag<std::int16_t>(), codes,
                                                  as<std::int8_t>(splat<u16>(1 + (256 << Bits))));
    if constexpr (Bits == 4) {
      store(half, hn::TruncateTo(half, as<u16>(pairs)), dst, 0, bypass_cache);
    } else {
      const auto fours = hn::WidenMulPairwiseAdd(Tag<std::int32_t>(), pairs,
                                                 as<std::int16_t>(splat<u32>(1 + (65536 << 12))));
      store_three_in_four(as<u8>(fours), dst);
    }
  }
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
