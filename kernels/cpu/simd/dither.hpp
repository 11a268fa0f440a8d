// Stochastic rounding from 16 bits or more.
//
// One float addition turns a magnitude into a fixed-point code, to which the top random bits are
// added. What that leaves out can change a code only if the sum is next to a whole number, which
// happens to a few elements in 2^16 whatever the data. Their vectors are rounded again, exactly.
#pragma once

#include "kernels/cpu/simd/encoders.hpp"
#include "kernels/cpu/simd/narrow_words.hpp"
#include "kernels/cpu/simd/packing.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

template <lowp_format From, lowp_format To>
class Ditherer {
  static constexpr Format to = format_of(To);
  static constexpr Format word = format_of(LOWP_FORMAT_FLOAT32);
  static constexpr int dropped_bits = word.mantissa_bits - to.mantissa_bits;
  // The sum's low half is all fraction.
  static constexpr int fraction_bits = std::max(dropped_bits, 16);
  // The most by which the float roundings move the sum.
  static constexpr u64 error = u64{1} << (fraction_bits - dropped_bits);
  // bfloat16's subnormals are float32's, and need no addition.
  static constexpr bool adds = to.bias < word.bias;
  static constexpr u32 min_normal = (word.bias - to.bias + 1) << word.mantissa_bits;
  static constexpr u32 zero_code = adds ? min_normal >> dropped_bits : 0;

 public:
  explicit Ditherer(const Job& job) : draws(job), limit_(largest_result(to, job.mode)) {}

  // One vector of codes, in order. They are right unless is_sure(margin) says otherwise.
  HWY_INLINE Vec<CodeOf<To>> operator()(const u8* src, Vec<u32>& state, Vec<u16>& margin) const {
    Vec<u16> signs;
    const auto codes = half_step(src, 0, state, signs, margin);
    if constexpr (to.bits() == 16) {
      return restore_order<2, u16>(hn::OrAnd(codes, signs, splat<u16>(0x8000)));
    } else {
      Vec<u16> more_signs, other_margin;
      const auto bytes = unzip_bytes(codes, half_step(src, 2, state, more_signs, other_margin));
      margin = hn::Min(margin, other_margin);
      auto all_signs = unzip_signs<u8>(signs, more_signs);
      if constexpr (!to.has_nan()) all_signs = hn::AndNot(bytes, all_signs);
      return restore_order<4, u8>(
          with_signs<To>(hn::Min(bytes, splat<u8>(to.nan_code())), all_signs));
    }
  }

  HWY_INLINE static bool is_sure(Vec<u16> margin) {
    return hn::AllFalse(Tag<u16>(), hn::Lt(margin, splat<u16>(2 * error)));
  }

  Draws<u32> draws;

 private:
  HWY_INLINE static Vec<u32> load_nearest(const u8* src, size_t index) {
    if constexpr (From == LOWP_FORMAT_FLOAT64)
      return narrow_float64_to_float32(load<u64>(src, 2 * index), load<u64>(src, 2 * index + 1));
    return loaded_once(load_float32<From>(src, index));
  }

  // Magnitude codes from two vectors of floats. With 8 bits or fewer, a NaN's is 255.
  HWY_INLINE Vec<u16> half_step(const u8* src, size_t index, Vec<u32>& state, Vec<u16>& signs,
                                Vec<u16>& margin) const {
    const auto first = load_nearest(src, index);
    const auto second = load_nearest(src, index + 1);
    signs = unzip_signs<u16>(first, second);
    const auto first_sum = sum(first, draws.next(state));
    Vec<u16> low, high;
    unzip<u16>(as<u16>(first_sum), as<u16>(sum(second, draws.next(state))), low, high);
    margin = hn::Add(low, splat<u16>(error));
    const auto codes = hn::Sub(hn::ShiftRight<fraction_bits - 16>(high), splat<u16>(zero_code));
    if constexpr (to.bits() == 16) return codes;
    // The addition has made every NaN quiet.
    constexpr u32 first_nan = (word.nan_code() >> dropped_bits) - zero_code;
    return hn::IfThenElse(greater_below_top_bit(splat<u16>(first_nan), codes),
                          hn::Min(codes, splat<u16>(limit_)), splat<u16>(255));
  }

  HWY_INLINE Vec<u32> sum(Vec<u32> bits, Vec<u32> random) const {
    const auto magnitude = hn::And(bits, splat<u32>(word.magnitude_mask()));
    auto fixed = magnitude;
    if constexpr (adds) {
      // Doubles a normal number. A subnormal gets the exponent below, and so loses its low bits.
      const auto addend = hn::Max(as<std::int32_t>(fixed), splat<std::int32_t>(min_normal));
      fixed = as<u32>(hn::Add(as<float>(fixed), as<float>(addend)));
    }
    if constexpr (to.bits() == 16) {
      // The high half has no room to tell overflow and NaN afterwards.
      constexpr u32 payload = to.keeps_nan_payload() ? to.mantissa_mask() / 2 << dropped_bits : 0;
      const auto nan = hn::OrAnd(splat<u32>((zero_code + to.nan_code()) << dropped_bits), magnitude,
                                 splat<u32>(payload));
      const auto limit = splat<std::int32_t>((zero_code + limit_) << dropped_bits);
      fixed = hn::IfThenElse(greater_below_top_bit(splat<u32>(word.overflow_code() + 1), magnitude),
                             as<u32>(hn::Min(as<std::int32_t>(fixed), limit)), nan);
    }
    return hn::Add(hn::ShiftLeft<fraction_bits - dropped_bits>(fixed),
                   hn::ShiftRight<32 - fraction_bits>(random));
  }

  u64 limit_;
};

template <lowp_format From, lowp_format To>
void dither(const void* src, void* dst, size_t count, const Job& job, bool bypass_cache) {
  using Code = CodeOf<To>;
  constexpr int dst_bits = format_of(To).storage_bits;
  const FloatEnvironment environment;
  const Ditherer<From, To> round(job);
  const std::uintptr_t distance = job.read_ahead;
  auto state = round.draws.first_state();
  for (size_t element = 0; element < count; element += lanes<Code>()) {
    const u8* in = static_cast<const u8*>(src) + element * sizeof(CodeOf<From>);
    u8* out = static_cast<u8*>(dst) + element * dst_bits / 8;
    read_both_ahead(in, lanes<Code>() * sizeof(CodeOf<From>), out, 1, distance, bypass_cache);
    Vec<u16> margin;
    auto codes = round(in, state, margin);
    if (!round.is_sure(margin)) [[unlikely]] {
      alignas(block) u8 exact[block];
      narrow_words<From, Code>(in, exact, lanes<Code>(), job.slice(element, lanes<Code>()), false);
      codes = load<Code>(exact);
    }
    store_codes<dst_bits>(codes, out, bypass_cache);
  }
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
