// float32, bfloat16 and float16 to 8 bits or fewer, in deterministic modes.
//
// Each value becomes an 8.8 fixed-point code in a 16-bit lane, and the rest happens in bytes.
#pragma once

#include "kernels/cpu/simd/floats.hpp"
#include "kernels/cpu/simd/packing.hpp"
#include "kernels/cpu/simd/rounding.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

// v * 2^(Up - down), where a result under 1/2 in 8.8 fixed point may become anything under it.
template <int Up>
HWY_INLINE Vec<u16> scale_by_power_of_two(Vec<u16> v, Vec<u16> down) {
  if constexpr (HWY_TARGET == HWY_AVX2) {
    // No variable shift of 16-bit lanes: multiply instead. The high bytes look up entry 0.
    alignas(16) static constexpr u8 powers[16] = {0, 1, 2, 4, 8, 16};
    const auto index = as<u8>(hn::SaturatedSub(splat<u16>(Up + 1), down));
    return hn::Mul(v, as<u16>(hn::TableLookupBytes(hn::LoadDup128(Tag<u8>(), powers), index)));
#if HWY_TARGET <= HWY_AVX3
  } else if constexpr (true) {
    // Unlike Highway's, the instruction itself is defined for counts above 15.
    return Vec<u16>{_mm512_srlv_epi16(hn::ShiftLeft<Up>(v).raw, down.raw)};
#endif
  } else {
    return hn::Shr(hn::ShiftLeft<Up>(v), min_below_top_bit(down, splat<u16>(15)));
  }
}

// Without `SignedNans`, every NaN gives the code of a positive one.
template <lowp_format To, RoundingKind Kind, bool SignedNans = true>
class SmallEncoder {
  static constexpr Format to = format_of(To);
  // Bit 7 of a NaN's magnitude code then tells with_sign to leave it positive.
  static constexpr bool marks_nans = !to.has_nan() || (!SignedNans && to.has_negative_zero());
  static constexpr int dropped_bits = 7 - to.mantissa_bits;
  static constexpr u16 binade = 1 << 7;
  // The bfloat16 bits of the exponent that the target codes as 0.
  static constexpr u16 origin = (127 - to.bias) * binade;

 public:
  explicit SmallEncoder(Mode mode)
      : rounder_(!to.has_sign() && mode.rounding == LOWP_ROUND_NEAREST_EVEN
                     ? LOWP_ROUND_NEAREST_AWAY
                     : mode.rounding),
        limits_(to, mode),
        saturate_(mode.saturate) {}

  // One vector of codes from two of float32 halves.
  HWY_INLINE Vec<u8> operator()(Vec<u16> low0, Vec<u16> high0, Vec<u16> low1,
                                Vec<u16> high1) const {
    Vec<u8> discarded;
    Vec<u8> kept;
    unzip<u8>(as<u8>(fixed_point(low0, high0)), as<u8>(fixed_point(low1, high1)), discarded, kept);
    if constexpr (!to.has_sign()) return rounder_(kept, discarded, hn::Zero(Tag<u8>()));
    const auto signs = unzip_signs(high0, high1);
    return with_sign(rounder_(kept, discarded, signs), signs);
  }

 private:
  // The bfloat16 magnitude that encodes as `code`, were it an ordinary number.
  HWY_INLINE static u16 magnitude_of(u64 code) {
    return static_cast<u16>(origin + (code << dropped_bits));
  }

  // Overflow and NaN become the magnitudes of their codes, and then need no more care.
  HWY_INLINE Vec<u16> clamp(Vec<u16> magnitude, Vec<u16> high) const {
    auto limit = splat<u16>(magnitude_of(limits_.infinite));
    if constexpr (Kind != RoundingKind::nearest_even && to.has_nan()) {
      limit = hn::IfThenElse(
          hn::Eq(magnitude, splat<u16>(bfloat16_infinity)), limit,
          by_sign<u16>(high, magnitude_of(limits_.negative), magnitude_of(limits_.positive)));
    }
    const auto nan = splat<u16>(magnitude_of(to.nan_code() | (marks_nans ? 0x80 : 0)));
    const auto is_number = greater_below_top_bit(splat<u16>(bfloat16_infinity + 1), magnitude);
    return hn::IfThenElse(is_number, min_below_top_bit(magnitude, limit), nan);
  }

  HWY_INLINE Vec<u16> fixed_point(Vec<u16> low, Vec<u16> high) const {
    if constexpr (!to.has_sign()) return power_of_two_fixed_point(low, high);
    const auto magnitude = clamp(sticky_magnitude(low, high), high);
    const auto binades_down =
        hn::ShiftRight<7>(hn::SaturatedSub(splat<u16>(origin + 2 * binade - 1), magnitude));
    // The rebiased bits of a normal number, or else the significand with its leading bit.
    const auto significand = hn::OrAnd(splat<u16>(binade), magnitude, splat<u16>(binade - 1));
    const auto rebased = hn::Max(as<std::int16_t>(hn::Sub(magnitude, splat<u16>(origin))),
                                 as<std::int16_t>(significand));
    const auto fixed = scale_by_power_of_two<8 - dropped_bits>(as<u16>(rebased), binades_down);
    if constexpr (Kind == RoundingKind::nearest_even) return fixed;
    // Directed modes must tell tiny from zero.
    return hn::Max(fixed, hn::Min(magnitude, splat<u16>(1)));
  }

  HWY_INLINE Vec<u16> power_of_two_fixed_point(Vec<u16> low, Vec<u16> high) const {
    using Signed = std::int16_t;
    constexpr u16 smallest = binade / 2;
    const auto bits = hn::Or(high, hn::Min(low, splat<u16>(1)));
    // As a signed number, every negative value is below the smallest.
    const auto clamped = as<u16>(hn::Clamp(as<Signed>(bits), as<Signed>(splat<u16>(smallest)),
                                           as<Signed>(splat<u16>(magnitude_of(to.max_code())))));
    // The smallest value is a bfloat16 subnormal; stretch that half binade into a whole one.
    const auto doubled = hn::Add(clamped, clamped);
    const auto stretched = hn::Sub(doubled, hn::SaturatedSub(splat<u16>(u64{2} * binade), doubled));
    const auto nan = splat<u16>(to.nan_code() << 8);
    if (!saturate_) return hn::IfThenElse(hn::Eq(bits, clamped), stretched, nan);
    return hn::IfThenElse(is_nan(hn::And(bits, splat<u16>(0x7FFF))), nan, stretched);
  }

  HWY_INLINE static Vec<u8> with_sign(Vec<u8> codes, Vec<u8> signs) {
    const auto sign_bit = splat<u8>(to.sign_mask());
    if constexpr (marks_nans) {
      const auto numbers_signs = hn::AndNot(codes, hn::And(signs, splat<u8>(0x80)));
      return hn::OrAnd(as<u8>(hn::ShiftRight<8 - to.bits()>(as<u16>(numbers_signs))), codes,
                       splat<u8>(to.magnitude_mask()));
    } else if constexpr (!to.has_negative_zero()) {
      // The sum's top bit is set for every magnitude but zero.
      return hn::OrAnd(codes, hn::And(signs, hn::Add(codes, splat<u8>(0x7F))), sign_bit);
    } else {
      return hn::OrAnd(codes, signs, sign_bit);
    }
  }

  Rounder<u8, Kind> rounder_;
  CodeLimits limits_;
  bool saturate_;
};

// load(element, low, high) gives one vector of float32 halves, in the order of load_halves<From>.
template <lowp_format From, lowp_format To, class Encoder, class Load>
HWY_INLINE void encode_loop(const Encoder& encode, const u8* src, u8* dst, size_t count,
                            std::uintptr_t distance, bool bypass_cache, const Load& load) {
  constexpr size_t src_size = format_of(From).storage_bits / 8;
  constexpr int dst_bits = format_of(To).storage_bits;
  // Each step loads for the next. The chain is so long that Zen 5 otherwise idles a fifth of the
  // time.
  Vec<u16> next_low0, next_high0, next_low1, next_high1;
  load(0, next_low0, next_high0);
  load(lanes<u16>(), next_low1, next_high1);
  size_t element = 0;
  do {
    const auto low0 = next_low0, high0 = next_high0, low1 = next_low1, high1 = next_high1;
    read_ahead(src + element * src_size, lanes<u8>() * src_size, distance);
    // Packed FP6 fills no whole vector, and so cannot stream.
    if (dst_bits == 6) read_ahead(dst, 1, read_ahead_bytes);
    element += lanes<u8>();
    if (element != count) [[likely]] {
      load(element, next_low0, next_high0);
      load(element + lanes<u16>(), next_low1, next_high1);
    }
    const auto codes =
        restore_order<2 * parts_in_halves<From>, u8>(encode(low0, high0, low1, high1));
    store_codes<dst_bits>(codes, dst, bypass_cache);
    dst += lanes<u8>() * dst_bits / 8;
  } while (element != count);
}

template <lowp_format From, lowp_format To, RoundingKind Kind>
void encode_small(const void* src, void* dst, size_t count, const Job& job, bool bypass_cache) {
  [[maybe_unused]] const EnvironmentFor<From> environment{};
  const auto* in = static_cast<const u8*>(src);
  encode_loop<From, To>(
      SmallEncoder<To, Kind>(job.mode), in, static_cast<u8*>(dst), count, job.read_ahead,
      bypass_cache, [in](size_t element, Vec<u16>& low, Vec<u16>& high) HWY_ATTR {
        load_halves<From>(in + element * (format_of(From).storage_bits / 8), 0, low, high);
      });
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
