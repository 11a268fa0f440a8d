// Reading the formats of 16 bits or more as float32 bits, whole or in 16-bit halves.
#pragma once

#include <type_traits>

#include "kernels/cpu/float_environment.hpp"
#include "kernels/cpu/simd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

inline constexpr bool has_float16_instructions = HWY_TARGET != HWY_SSE2;

// What holds one unpacked code.
template <lowp_format Format>
using CodeOf = hwy::UnsignedFromSize<(format_of(Format).storage_bits + 7) / 8>;

using HalfWords = hn::Rebind<u16, Tag<u32>>;
using HalfFloat16s = hn::Rebind<hwy::float16_t, Tag<u32>>;
using HalfFloats = hn::Rebind<float, Tag<double>>;

// AVX-512 can tell its float16 conversions to ignore the caller's mode and traps.
inline constexpr bool float16_ignores_mode = HWY_TARGET <= HWY_AVX3;

struct AnyEnvironment {
  explicit AnyEnvironment(lowp_rounding /*rounding*/ = LOWP_ROUND_NEAREST_EVEN) {}
};

// For kernels that use the floating-point unit only to read or write float16 and float64.
template <lowp_format... Formats>
using EnvironmentFor =
    std::conditional_t<((Formats == LOWP_FORMAT_FLOAT64 ||
                         (Formats == LOWP_FORMAT_FLOAT16 && !float16_ignores_mode)) ||
                        ...),
                       FloatEnvironment, AnyEnvironment>;

// The rounding that load_float32 needs. See shorten_float64.
template <lowp_format From>
lowp_rounding rounding_to_load(const Job& job) {
  return From == LOWP_FORMAT_FLOAT64 ? job.mode.rounding : LOWP_ROUND_NEAREST_EVEN;
}

HWY_INLINE Vec<u32> widen_float16(hn::Vec<HalfWords> codes) {
#if HWY_TARGET <= HWY_AVX3
  return as<u32>(Vec<float>{_mm512_maskz_cvt_roundph_ps(0xFFFF, codes.raw, _MM_FROUND_NO_EXC)});
#elif HWY_TARGET != HWY_SSE2
  return as<u32>(hn::PromoteTo(Tag<float>(), hn::BitCast(HalfFloat16s(), codes)));
#else
  const auto words = hn::PromoteTo(Tag<u32>(), codes);
  const auto magnitude = hn::And(words, splat<u32>(0x7FFF));
  const auto normal = hn::Add(hn::ShiftLeft<13>(magnitude), splat<u32>(112 << 23));
  const auto subnormal = hn::Mul(hn::ConvertTo(Tag<float>(), as<std::int32_t>(magnitude)),
                                 hn::Set(Tag<float>(), 0x1p-24F));
  const auto above = [&](u32 code) { return greater_below_top_bit(magnitude, splat<u32>(code)); };
  return hn::Or3(hn::IfThenElse(above(0x3FF), normal, as<u32>(subnormal)),
                 hn::ShiftLeft<16>(hn::Xor(words, magnitude)),
                 hn::Or(hn::IfThenElseZero(above(0x7BFF), splat<u32>(0x7F800000)),
                        hn::IfThenElseZero(above(0x7C00), splat<u32>(0x00400000))));
#endif
}

template <lowp_format From>
HWY_INLINE Vec<u32> widen_half(hn::Vec<HalfWords> codes) {
  if constexpr (From == LOWP_FORMAT_FLOAT16) return widen_float16(codes);
  return hn::ShiftLeft<16>(hn::PromoteTo(Tag<u32>(), codes));
}

// Nearest-even. Needs has_float16_instructions.
HWY_INLINE hn::Vec<HalfWords> narrow_float32_to_float16(Vec<u32> bits) {
#if HWY_TARGET <= HWY_AVX3
  // No intrinsic sets {sae} on this instruction in gcc 12.
  hn::Vec<HalfWords> codes;
  asm("vcvtps2ph $0, %{sae%}, %1, %0" : "=v"(codes.raw) : "v"(bits.raw));
  return codes;
#else
  return hn::BitCast(HalfWords(), hn::DemoteTo(HalfFloat16s(), as<float>(bits)));
#endif
}

// In the rounding mode of the FloatEnvironment. Needs has_float16_instructions.
HWY_INLINE hn::Vec<HalfWords> narrow_float32_to_float16_in_mode(Vec<u32> bits) {
#if HWY_TARGET <= HWY_AVX3
  return {_mm512_maskz_cvtps_ph(0xFFFF, as<float>(bits).raw, _MM_FROUND_CUR_DIRECTION)};
#elif HWY_TARGET == HWY_AVX2
  return {_mm256_cvtps_ph(as<float>(bits).raw, _MM_FROUND_CUR_DIRECTION)};
#else
  return narrow_float32_to_float16(bits);
#endif
}

// In the rounding mode of the FloatEnvironment.
HWY_INLINE Vec<u32> narrow_float64_to_float32(Vec<u64> first, Vec<u64> second) {
  return as<u32>(hn::Combine(Tag<float>(), hn::DemoteTo(HalfFloats(), as<double>(second)),
                             hn::DemoteTo(HalfFloats(), as<double>(first))));
}

// A value that rounds to 10 mantissa bits or fewer as the float64 would: it keeps 12, the last of
// them sticky. That is a float32 unless out of its range, where the FloatEnvironment must round the
// way that the result will.
HWY_INLINE Vec<u64> shorten_float64(Vec<u64> bits) {
  const auto dropped = splat<u64>((u64{1} << 40) - 1);
  return hn::AndNot(dropped, hn::Or(bits, hn::Add(hn::And(bits, dropped), dropped)));
}

// The `index`th vector of float32 bits from `src`. From float64, see shorten_float64.
template <lowp_format From>
HWY_INLINE Vec<u32> load_float32(const u8* src, size_t index = 0) {
  if constexpr (From == LOWP_FORMAT_FLOAT64) {
    return narrow_float64_to_float32(shorten_float64(loaded_once(load<u64>(src, 2 * index))),
                                     shorten_float64(loaded_once(load<u64>(src, 2 * index + 1))));
  } else if constexpr (From == LOWP_FORMAT_FLOAT32) {
    return load<u32>(src, index);
  } else {
    const auto codes =
        hn::LoadU(HalfWords(), reinterpret_cast<const u16*>(src) + index * lanes<u32>());
    return widen_half<From>(codes);
  }
}

// How many vectors one vector of halves is unzipped from.
template <lowp_format From>
inline constexpr size_t parts_in_halves = From == LOWP_FORMAT_BFLOAT16 ? 1 : 2;

// The `index`th vector of each half of the float32 bits from `src`.
template <lowp_format From>
HWY_INLINE void load_halves(const u8* src, size_t index, Vec<u16>& low, Vec<u16>& high) {
  if constexpr (From == LOWP_FORMAT_BFLOAT16) {
    low = hn::Zero(Tag<u16>());
    high = loaded_once(load<u16>(src, index));
  } else {
    unzip<u16>(as<u16>(loaded_once(load_float32<From>(src, 2 * index))),
               as<u16>(loaded_once(load_float32<From>(src, 2 * index + 1))), low, high);
  }
}

template <lowp_format From>
inline constexpr bool alternates = HWY_TARGET == HWY_AVX2 && From == LOWP_FORMAT_FLOAT32;

// As load_halves, but with the lanes of the two vectors alternating. The loads do the shifting,
// which on AVX2 halves the instructions.
HWY_INLINE void load_alternating_halves(const u8* src, Vec<u16>& low, Vec<u16>& high) {
  low = hn::OddEven(load<u16>(src + lanes<u8>() - 2), load<u16>(src));
  high = hn::OddEven(load<u16>(src, 1), load<u16>(src + 2));
}

// Gives results of alternating halves the order that they would have had from load_halves.
template <class T>
HWY_INLINE Vec<T> undo_alternation(Vec<T> v) {
  alignas(16) static constexpr u8 apart[2][16] = {
      {0, 2, 4, 6, 1, 3, 5, 7, 8, 10, 12, 14, 9, 11, 13, 15},
      {0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15}};
  return as<T>(shuffle_in_blocks(as<u8>(v), apart[sizeof(T) - 1]));
}

// A bfloat16 magnitude whose lowest bit also says whether the low half is nonzero. It compares
// with every even code, and rounds to 5 mantissa bits or fewer, as the float32 would.
HWY_INLINE Vec<u16> sticky_magnitude(Vec<u16> low, Vec<u16> high) {
  return hn::OrAnd(hn::Min(low, splat<u16>(1)), high, splat<u16>(0x7FFF));
}

inline constexpr u16 bfloat16_infinity = format_of(LOWP_FORMAT_BFLOAT16).overflow_code();

HWY_INLINE auto is_nan(Vec<u16> magnitude) {
  return greater_below_top_bit(magnitude, splat<u16>(bfloat16_infinity));
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
