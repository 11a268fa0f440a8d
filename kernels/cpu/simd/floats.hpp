// Reading float32, bfloat16 and float16 as float32 bits, whole or in 16-bit halves.
#pragma once

#include <type_traits>

#include "kernels/cpu/float_environment.hpp"
#include "kernels/cpu/simd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

inline constexpr bool has_float16_instructions = HWY_TARGET != HWY_SSE2;

using HalfWords = hn::Rebind<u16, Tag<u32>>;

// For kernels that round as integers. They use the floating-point unit to read float16, and on
// SSE2, where Highway builds variable shifts from it.
template <lowp_format From>
using EnvironmentFor = std::conditional_t<From == LOWP_FORMAT_FLOAT16 || HWY_TARGET == HWY_SSE2,
                                          DefaultFloatEnvironment, std::false_type>;

HWY_INLINE Vec<u32> widen_float16(hn::Vec<HalfWords> codes) {
  if constexpr (has_float16_instructions) {
    const hn::Rebind<hwy::float16_t, HalfWords> halves;
    return as<u32>(hn::PromoteTo(Tag<float>(), hn::BitCast(halves, codes)));
  } else {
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
  }
}

// The `index`th vector of float32 bits from `src`.
template <lowp_format From>
HWY_INLINE Vec<u32> load_float32(const u8* src, size_t index = 0) {
  if constexpr (From == LOWP_FORMAT_FLOAT32) {
    return load<u32>(src, index);
  } else {
    const auto codes =
        hn::LoadU(HalfWords(), reinterpret_cast<const u16*>(src) + index * lanes<u32>());
    if constexpr (From == LOWP_FORMAT_FLOAT16) return widen_float16(codes);
    return hn::ShiftLeft<16>(hn::PromoteTo(Tag<u32>(), codes));
  }
}

// The `index`th vector of each half of the float32 bits from `src`.
template <lowp_format From>
HWY_INLINE void load_halves(const u8* src, size_t index, Vec<u16>& low, Vec<u16>& high) {
  if constexpr (From == LOWP_FORMAT_BFLOAT16) {
    low = hn::Zero(Tag<u16>());
    high = load<u16>(src, index);
  } else {
    unzip<u16>(as<u16>(load_float32<From>(src, 2 * index)),
               as<u16>(load_float32<From>(src, 2 * index + 1)), low, high);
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
