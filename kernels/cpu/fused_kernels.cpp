// The plain kernels' loops with a scale in them. Compiled once for each instruction set.
#include "kernels/cpu/simd/decode_small.hpp"
#include "kernels/cpu/simd/encode_small.hpp"
#include "kernels/cpu/simd/fused.hpp"
#include "kernels/cpu/simd/maxima.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {
namespace {

// SSE2 has no fused kernels.
[[maybe_unused]] HWY_INLINE Vec<float> factor_of(const Factors& factors, size_t element) {
  return hn::Set(Tag<float>(), factors.values[element >> factors.shift]);
}

template <bool Divide>
HWY_INLINE Vec<u16> scaled_bits(Vec<u32> bits, Vec<float> factor) {
  return as<u16>(Divide ? hn::Div(as<float>(bits), factor) : hn::Mul(as<float>(bits), factor));
}

// As load_halves, for the scaled values from `element` on.
template <lowp_format From, bool Divide>
HWY_INLINE void load_scaled_halves(const u8* src, size_t element, const Factors& factors,
                                   Vec<u16>& low, Vec<u16>& high) {
  const u8* in = src + element * sizeof(CodeOf<From>);
  const auto first_factor = factor_of(factors, element);
  const auto second_factor = lanes<u32>() < 16 ? first_factor : factor_of(factors, element + 16);
  if constexpr (From == LOWP_FORMAT_BFLOAT16) {
    // Even and odd elements become float32 where they lie.
    const auto pairs = loaded_once(load<u32>(in));
    const auto factor = hn::IfThenElse(hn::FirstN(Tag<float>(), 8), first_factor, second_factor);
    const auto even = scaled_bits<Divide>(hn::ShiftLeft<16>(pairs), factor);
    const auto odd = scaled_bits<Divide>(hn::And(pairs, splat<u32>(0xFFFF0000)), factor);
    const Tag<u16> d;
    if constexpr (HWY_TARGET <= HWY_AVX3_DL) {
      // One instruction each, where Highway's interleaving takes two.
      const auto lane = hn::Iota(d, 0);
      const auto lows =
          hn::MulAdd(hn::And(lane, splat<u16>(1)), splat<u16>(lanes<u16>() - 1), lane);
      low = hn::TwoTablesLookupLanes(d, even, odd, hn::IndicesFromVec(d, lows));
      high = hn::TwoTablesLookupLanes(d, even, odd,
                                      hn::IndicesFromVec(d, hn::Add(lows, splat<u16>(1))));
    } else {
      low = hn::InterleaveEven(d, even, odd);
      high = hn::InterleaveOdd(d, even, odd);
    }
  } else {
    unzip<u16>(scaled_bits<Divide>(load_float32<From>(in, 0), first_factor),
               scaled_bits<Divide>(load_float32<From>(in, 1), second_factor), low, high);
  }
}

template <lowp_format From, lowp_format To, bool Divide>
void quantize(const u8* src, u8* dst, size_t count, Factors factors, std::uintptr_t distance,
              bool bypass_cache) {
  const SmallEncoder<LOWP_FORMAT_BFLOAT16, To, RoundingKind::nearest_even, false> encode(
      {LOWP_ROUND_NEAREST_EVEN, true});
  encode_loop<From, To>(encode, src, dst, count, distance, bypass_cache,
                        [&](size_t element, Vec<u16>& low, Vec<u16>& high) HWY_ATTR {
                          load_scaled_halves<From, Divide>(src, element, factors, low, high);
                        });
}

template <lowp_format From, lowp_format To>
void dequantize(const u8* src, u8* dst, size_t count, Factors factors, std::uintptr_t distance,
                bool bypass_cache) {
  constexpr int src_bits = format_of(From).storage_bits;
  const Rounder<RoundingKind::nearest_even> round(LOWP_ROUND_NEAREST_EVEN);
  const Tag<u16> d;
  const auto put = [&](Vec<u16> values, size_t element) HWY_ATTR {
    // A product is NaN only if the element or the factor is, and then has its bits.
    const auto first = as<u32>(scaled_bits<false>(
        as<u32>(hn::InterleaveLower(d, hn::Zero(d), values)), factor_of(factors, element)));
    const auto second =
        as<u32>(scaled_bits<false>(as<u32>(hn::InterleaveUpper(d, hn::Zero(d), values)),
                                   factor_of(factors, element + lanes<u32>())));
    u8* out = dst + element * sizeof(CodeOf<To>);
    if (distance != 0 && !bypass_cache)
      read_ahead(out, lanes<u16>() * sizeof(CodeOf<To>), distance);
    if constexpr (To == LOWP_FORMAT_FLOAT32) {
      store(first, out, 0, bypass_cache);
      store(second, out, 1, bypass_cache);
    } else if constexpr (To == LOWP_FORMAT_FLOAT16) {
      store(hn::Combine(d, narrow_float32_to_float16(second), narrow_float32_to_float16(first)),
            out, 0, bypass_cache);
    } else {
      Vec<u16> low, high;
      unzip<u16>(as<u16>(first), as<u16>(second), low, high);
      store(restore_order<2, u16>(round(low, high)), out, 0, bypass_cache);
    }
  };
  for (size_t element = 0; element < count;
       element += lanes<u8>(), src += lanes<u8>() * src_bits / 8) {
    read_ahead(src, 1, distance);
    Vec<u16> first, second;
    decode_to_16_bits<From, LOWP_FORMAT_BFLOAT16, false, false>(
        deal_across_blocks<4>(load_codes<src_bits>(src)), first, second);
    put(first, element);
    put(second, element + lanes<u16>());
  }
}

template <lowp_format From, bool Divide, lowp_format... Elements>
FusedKernel* quantizer_among(lowp_format to) {
  FusedKernel* found = nullptr;
  ((found = to == Elements ? quantize<From, Elements, Divide> : found), ...);
  return found;
}

template <lowp_format From>
FusedKernel* quantizer_from(lowp_format to, bool divides) {
  if (divides) {
    return quantizer_among<From, true, LOWP_FORMAT_FLOAT8_E4M3FN, LOWP_FORMAT_FLOAT8_E4M3FNUZ,
                           LOWP_FORMAT_FLOAT8_E5M2, LOWP_FORMAT_FLOAT8_E5M2FNUZ>(to);
  }
  return quantizer_among<From, false, LOWP_FORMAT_FLOAT8_E4M3FN, LOWP_FORMAT_FLOAT8_E5M2,
                         LOWP_FORMAT_FLOAT6_E2M3FN_PACKED, LOWP_FORMAT_FLOAT6_E3M2FN_PACKED,
                         LOWP_FORMAT_FLOAT4_E2M1FN_PACKED>(to);
}

template <lowp_format To, lowp_format... Elements>
FusedKernel* dequantizer_among(lowp_format from) {
  FusedKernel* found = nullptr;
  ((found = from == Elements ? dequantize<Elements, To> : found), ...);
  return found;
}

template <lowp_format To>
FusedKernel* dequantizer_to(lowp_format from) {
  return dequantizer_among<To, LOWP_FORMAT_FLOAT8_E4M3FN, LOWP_FORMAT_FLOAT8_E4M3FNUZ,
                           LOWP_FORMAT_FLOAT8_E5M2, LOWP_FORMAT_FLOAT8_E5M2FNUZ,
                           LOWP_FORMAT_FLOAT6_E2M3FN_PACKED, LOWP_FORMAT_FLOAT6_E3M2FN_PACKED,
                           LOWP_FORMAT_FLOAT4_E2M1FN_PACKED>(from);
}

}  // namespace

FusedKernel* fused_quantizer([[maybe_unused]] lowp_format from, [[maybe_unused]] lowp_format to,
                             [[maybe_unused]] bool divides) {
#if HWY_TARGET == HWY_SSE2
  return nullptr;  // the baseline is not worth the code
#else
  if (from == LOWP_FORMAT_FLOAT32) return quantizer_from<LOWP_FORMAT_FLOAT32>(to, divides);
  if (from == LOWP_FORMAT_BFLOAT16) return quantizer_from<LOWP_FORMAT_BFLOAT16>(to, divides);
  return quantizer_from<LOWP_FORMAT_FLOAT16>(to, divides);
#endif
}

FusedKernel* fused_dequantizer([[maybe_unused]] lowp_format from, [[maybe_unused]] lowp_format to) {
#if HWY_TARGET == HWY_SSE2
  return nullptr;
#else
  if (to == LOWP_FORMAT_FLOAT32) return dequantizer_to<LOWP_FORMAT_FLOAT32>(from);
  if (to == LOWP_FORMAT_BFLOAT16) return dequantizer_to<LOWP_FORMAT_BFLOAT16>(from);
  return dequantizer_to<LOWP_FORMAT_FLOAT16>(from);
#endif
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
