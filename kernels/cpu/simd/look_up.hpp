// Tables of bytes, read by shuffles.
#pragma once

#include "kernels/cpu/simd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

// An index with its top bit set gives 0. Otherwise only its low four bits count.
HWY_INLINE Vec<u8> look_up_16(const u8* table, Vec<u8> index) {
  constexpr u8 read_bits = HWY_TARGET <= HWY_AVX2 ? 0xFF : 0x8F;
  return hn::TableLookupBytesOr0(hn::LoadDup128(Tag<u8>(), table),
                                 hn::And(index, splat<u8>(read_bits)));
}

// An index of 16 or more gives 0.
HWY_INLINE Vec<u8> look_up_first_16(const u8* table, Vec<u8> index) {
  return look_up_16(table, hn::SaturatedAdd(index, splat<u8>(0x70)));
}

// VBMI shuffles 128 bytes at once. SSE2 has no byte shuffle, so any table costs it the same.
inline constexpr bool looks_up_128 = HWY_TARGET <= HWY_AVX3_DL || HWY_TARGET == HWY_SSE2;

// Only with looks_up_128. Unlike Highway's look-ups, it ignores the bits above an index's `Bits`.
template <int Bits>
Vec<u8> look_up(const u8* table, Vec<u8> index);

#if HWY_TARGET <= HWY_AVX3_DL
template <int Bits>
HWY_INLINE Vec<u8> look_up(const u8* table, Vec<u8> index) {
  const auto part = [&](size_t i) HWY_ATTR { return load<u8>(table, i).raw; };
  if constexpr (Bits <= 6) return Vec<u8>{_mm512_permutexvar_epi8(index.raw, part(0))};
  const Vec<u8> lower{_mm512_permutex2var_epi8(part(0), index.raw, part(1))};
  if constexpr (Bits == 7) return lower;
  const Vec<u8> upper{_mm512_permutex2var_epi8(part(2), index.raw, part(3))};
  return by_sign<u8>(index, upper, lower);
}
#elif HWY_TARGET == HWY_SSE2
// Gathers in registers. Highway's way through memory stalls on every load.
template <int Bits>
HWY_INLINE Vec<u8> look_up(const u8* table, Vec<u8> index) {
  alignas(16) u8 indices[16];
  hn::Store(hn::And(index, splat<u8>((1 << Bits) - 1)), Tag<u8>(), indices);
  asm("" : "+m"(indices));  // or gcc picks the bytes out of the vector, through 16 stores
  u64 halves[2] = {};
  HWY_UNROLL(16)
  for (size_t i = 0; i < 16; ++i) halves[i / 8] |= u64{table[indices[i]]} << (i % 8 * 8);
  return as<u8>(hn::Dup128VecFromValues(Tag<u64>(), halves[0], halves[1]));
}
#endif

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
