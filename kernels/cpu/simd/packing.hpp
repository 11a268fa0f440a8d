// One vector of codes, a byte each, to and from 8, 6 or 4 bits an element in memory.
#pragma once

#include "kernels/cpu/simd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

using HalfBytes = hn::Half<Tag<u8>>;
using QuarterBytes = hn::Half<HalfBytes>;

// Packed FP6 has three bytes where a 32-bit lane has four. These move between the two, and serve
// for bytes and for 32-bit lanes alike. Spreading bytes repeats the middle one of each three.
template <class T>
struct ThreeInFour {
  alignas(64) T spread[64 / sizeof(T)];
  alignas(64) T gather[64 / sizeof(T)];
};

template <class T>
inline constexpr ThreeInFour<T> three_in_four = [] {
  ThreeInFour<T> indices{};
  for (size_t i = 0; i < 64 / sizeof(T); ++i) {
    indices.spread[i] = static_cast<T>(i - (i + (sizeof(T) == 1 ? 2 : 1)) / 4);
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
#if HWY_TARGET == HWY_AVX2
  // The second load overlaps the first, so that it ends with the data.
  alignas(32) static constexpr u8 spread[32] = {0, 1, 1,  2,  3,  4,  4,  5,  6,  7, 7,
                                                8, 9, 10, 10, 11, 4,  5,  5,  6,  7, 8,
                                                8, 9, 10, 11, 11, 12, 13, 14, 14, 15};
  return hn::TableLookupBytes(
      hn::Combine(Tag<u8>(), hn::LoadU(HalfBytes(), src + 8), hn::LoadU(HalfBytes(), src)),
      load<u8>(spread));
#else
  const HalfBytes half;
  const auto rest = hn::ZeroExtendVector(half, hn::LoadU(QuarterBytes(), src + hn::Lanes(half)));
  const auto packed = HWY_TARGET <= HWY_AVX3 ? hn::LoadN(Tag<u8>(), src, lanes<u8>() / 4 * 3)
                                             : hn::Combine(Tag<u8>(), rest, hn::LoadU(half, src));
  if constexpr (shuffles_any_byte) return shuffle_lanes(packed, three_in_four<u8>.spread);
  return shuffle_in_blocks(shuffle_lanes(packed, three_in_four<u32>.spread),
                           three_in_four<u8>.spread);
#endif
}

HWY_INLINE void store_three_in_four(Vec<u8> v, u8* dst, bool bypass_cache) {
  const auto packed = shuffles_any_byte
                          ? shuffle_lanes(v, three_in_four<u8>.gather)
                          : shuffle_lanes(shuffle_in_blocks(v, three_in_four<u8>.gather),
                                          three_in_four<u32>.gather);
  const HalfBytes half;
  const QuarterBytes quarter;
  const auto first_two = hn::LowerHalf(half, packed);
  const auto third = hn::LowerHalf(quarter, hn::UpperHalf(half, packed));
  // Only the quarters are aligned, so those are what streams.
  if (HWY_TARGET <= HWY_AVX2 && bypass_cache) {
    store(quarter, hn::LowerHalf(quarter, first_two), dst, 0, true);
    store(quarter, hn::UpperHalf(quarter, first_two), dst, 1, true);
    store(quarter, third, dst, 2, true);
  } else {
    store(half, first_two, dst, 0, false);
    store(quarter, third, dst, 2, false);
  }
}

// Bits above each code are unspecified.
template <int Bits>
HWY_INLINE Vec<u8> load_codes(const u8* src) {
  const HalfBytes half;
  if constexpr (Bits >= 8) {
    return load<u8>(src);
  } else if constexpr (Bits == 4) {
    const auto pairs = hn::PromoteTo(Tag<u16>(), hn::LoadU(half, src));
    return as<u8>(hn::OrAnd(pairs, hn::ShiftLeft<4>(pairs), splat<u16>(0x0F00)));
  } else if constexpr (HWY_TARGET <= HWY_AVX3_DL) {
    return as<u8>(hn::MultiRotateRight(as<u64>(load_three_in_four(src)),
                                       as<u8>(splat<u64>(0x3A3426201A140600))));
  } else {
    // The low half of each 32-bit lane starts with a pair of codes, and the high half ends with
    // one.
    const auto halves = as<u16>(load_three_in_four(src));
    const auto pairs = hn::OddEven(hn::ShiftRight<4>(halves), halves);
    return as<u8>(hn::BitwiseIfThenElse(splat<u16>(0x00FF), pairs, hn::ShiftLeft<2>(pairs)));
  }
}

// Bits above each code must be zero.
template <int Bits, class V>
HWY_INLINE void store_codes(V codes, u8* dst, bool bypass_cache) {
  if constexpr (Bits >= 8) {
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
      store_three_in_four(as<u8>(fours), dst, bypass_cache);
    }
  }
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
