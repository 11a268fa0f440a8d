// Reading the formats of 16 bits or more as float32 bits, whole or in 16-bit halves.
#pragma once

#include <type_traits>

#include "kernels/cpu/float_environment.hpp"
#include "kernels/cpu/simd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

inline constexpr bool has_float16_instructions = HWY_TARGET != HWY_SSE2;

using HalfWords = hn::Rebind<u16, Tag<u32>>;
using HalfFloat16s = hn::Rebind<hwy::float16_t, Tag<u32>>;
using HalfFloats = hn::Rebind<float, Tag<double>>;

// AVX-512 can tell its float16 conversions to ignore the caller's mode and traps.
inline constexpr bool float16_ignores_mode = HWY_TARGET <= HWY_AVX3;

// For kernels that round as integers. They use the floating-point unit for float16 and float64, and
// on SSE2, where Highway builds variable shifts from it.
template <lowp_format... Formats>
using EnvironmentFor =
    std::conditional_t<HWY_TARGET == HWY_SSE2 ||
                           ((Formats == LOWP_FORMAT_FLOAT64 ||
                             (Formats == LOWP_FORMAT_FLOAT16 && !float16_ignores_mode)) ||
                            ...),
                       DefaultFloatEnvironment, std::false_type>;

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

// A float32 that rounds to 10 mantissa bits or fewer as the float64 would: it keeps 12, the last
// of them sticky. `Directed` also keeps what is out of float32's range from becoming 0 or infinity.
template <bool Directed>
HWY_INLINE hn::Vec<HalfFloats> shorten_float64(Vec<u64> bits) {
  const auto dropped = splat<u64>((u64{1} << 40) - 1);
  auto shortened = hn::AndNot(dropped, hn::Or(bits, hn::Add(hn::And(bits, dropped), dropped)));
  if constexpr (Directed) {
    const Tag<double> d;
    const auto magnitude = hn::Abs(as<double>(shortened));
    const auto clamped = hn::Clamp(magnitude, hn::Set(d, 0x1p-137), hn::Set(d, 0x1.FFFp127));
    const auto ordinary = hn::And(hn::Gt(magnitude, hn::Zero(d)), hn::Lt(magnitude, hn::Inf(d)));
    shortened = as<u64>(hn::IfThenElse(ordinary, hn::CopySignToAbs(clamped, as<double>(bits)),
                                       as<double>(shortened)));
  }
  return hn::DemoteTo(HalfFloats(), as<double>(shortened));
}

// The `index`th vector of float32 bits from `src`. From float64, see shorten_float64.
template <lowp_format From, bool Directed = false>
HWY_INLINE Vec<u32> load_float32(const u8* src, size_t index = 0) {
  if constexpr (From == LOWP_FORMAT_FLOAT64) {
    return as<u32>(hn::Combine(
        Tag<float>(), shorten_float64<Directed>(loaded_once(load<u64>(src, 2 * index + 1))),
        shorten_float64<Directed>(loaded_once(load<u64>(src, 2 * index)))));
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
