// One vector of codes, a byte each, to and from 8, 6 or 4 bits an element in memory.
#pragma once

#include "kernels/cpu/simd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

using HalfBytes = hn::Half<Tag<u8>>;
using QuarterBytes = hn::Half<HalfBytes>;

// Packed FP6 fills three of every four 32-bit lanes.
struct SixBitShuffles {
  alignas(16) static constexpr u8 spread_bytes[16] = {0, 1, 2, 0, 3, 4,  5,  0,
                                                      6, 7, 8, 0, 9, 10, 11, 0};
  alignas(16) static constexpr u8 gather_bytes[16] = {0,  1,  2,  4,  5, 6, 8, 9,
                                                      10, 12, 13, 14, 0, 0, 0, 0};
  static constexpr u32 spread_words[16] = {0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 9, 10, 11, 0};
  static constexpr u32 gather_words[16] = {0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0};
};

HWY_INLINE Vec<u8> shuffle_in_blocks(Vec<u8> v, const u8* pattern) {
  return hn::TableLookupBytes(v, hn::LoadDup128(Tag<u8>(), pattern));
}

HWY_INLINE Vec<u8> shuffle_words(Vec<u8> v, const u32* pattern) {
  if constexpr (HWY_MAX_BYTES == 16) return v;
  const Tag<u32> d;
  const auto indices = hn::And(hn::LoadU(d, pattern), splat<u32>(lanes<u32>() - 1));
  return as<u8>(hn::TableLookupLanes(as<u32>(v), hn::IndicesFromVec(d, indices)));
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
    const auto rest = hn::ZeroExtendVector(half, hn::LoadU(QuarterBytes(), src + hn::Lanes(half)));
    const auto packed = hn::Combine(Tag<u8>(), rest, hn::LoadU(half, src));
    const auto fours = as<u32>(shuffle_in_blocks(
        shuffle_words(packed, SixBitShuffles::spread_words), SixBitShuffles::spread_bytes));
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
      const auto packed =
          shuffle_words(shuffle_in_blocks(as<u8>(fours), SixBitShuffles::gather_bytes),
                        SixBitShuffles::gather_words);
      const QuarterBytes quarter;
      hn::StoreU(hn::LowerHalf(half, packed), half, dst);
      hn::StoreU(hn::LowerHalf(quarter, hn::UpperHalf(half, packed)), quarter,
                 dst + hn::Lanes(half));
    }
  }
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
