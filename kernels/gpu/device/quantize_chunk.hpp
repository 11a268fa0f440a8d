// Sixteen wide elements in registers: their largest magnitude, and their codes under a scale.
#pragma once

#include <lowp/detail/random.hpp>

#include "kernels/gpu/device/blocks.hpp"

namespace lowp::gpu {

inline constexpr int wide_count = 16;

template <int Bits>
using WideChunk = Chunk<Bits, wide_count>;

template <int Bits>
LOWP_DEVICE WideChunk<Bits> load_wide(const ScaledJob& job, const Place& place) {
  return WideChunk<Bits>::load_some(address_of<Bits>(job.wide, place), 0, place.present);
}

template <int Bits, class Visit>
LOWP_DEVICE void with_wide_format(const ScaledJob& job, const Visit& visit) {
  if constexpr (Bits == 32) {
    visit(FormatTag<LOWP_FORMAT_FLOAT32>());
  } else {
    with_format<LOWP_FORMAT_BFLOAT16, LOWP_FORMAT_FLOAT16>(job.wide.format, visit);
  }
}

// As float32 bits.
template <int Bits, bool FiniteOnly = false>
LOWP_DEVICE u32 largest_in(const ScaledJob& job, const WideChunk<Bits>& chunk) {
  // Shifting the sign out leaves each magnitude at the top, where what lies below it cannot matter.
  const u32 infinity = job.wide.format == LOWP_FORMAT_FLOAT16 ? 0xF8000000 : 0xFF000000;
  u32 top = 0;
  LOWP_UNROLL
  for (int i = 0; i < wide_count; ++i) {
    const u32 magnitude = chunk.words[i * Bits / 32] << (Bits == 16 && i % 2 == 0 ? 17 : 1);
    top = magnitude > top && (!FiniteOnly || magnitude < infinity) ? magnitude : top;
  }
  u32 bits = 0;
  with_wide_format<Bits>(
      job, [&](auto from) { bits = decode_bits<decltype(from)::value>(top >> (33 - Bits)); });
  return bits;
}

// Stores the block's scale, or loads it, and returns what its elements are scaled by.
LOWP_DEVICE float settle_scale(const ScaledArguments& arguments, u64 offset, u32 largest,
                               bool stores) {
  const ScaledJob& job = arguments.job;
  float factor = 0;
  with_scale_format(job, [&](auto scale) {
    constexpr lowp_format format = decltype(scale)::value;
    const kernels::ScaleRule rule = rule_for<format>(job);
    const float g = rule.scaling == Scaling::nvfp4 ? job.g() : 0;
    auto* place = reinterpret_cast<Unsigned<format_of(format).bits()>*>(job.scales.first) + offset;
    const u32 code = job.finds_scales ? rule.code(format_of(format), largest, g) : *place;
    if (job.finds_scales && stores) *place = code;
    factor = rule.scaling == Scaling::mx ? as_float(kernels::mx_factor_bits(code))
                                         : rule.encode_factor(scale_value<format>(code), g);
  });
  return factor;
}

// Whether no result can be NaN or change sign, and no step of a division by `factor` leave the
// normal range. `largest` is at least the chunk's largest magnitude.
LOWP_DEVICE bool is_ordinary(const ScaledJob& job, float factor, u32 largest) {
  if (job.mode.rounding != LOWP_ROUND_NEAREST_EVEN) return false;
  if (job.rule.scaling != Scaling::by_float)
    return largest < kernels::infinity_bits && as_bits(factor) < kernels::infinity_bits;
  return largest < as_bits(0x1p60F) && factor <= 0x1p60F &&
         factor >= (largest == 0 ? 0x1p-126F : 0x1p-60F);
}

template <int Bits>
LOWP_DEVICE void encode_ordinary(const ScaledJob& job, const WideChunk<Bits>& chunk, float factor,
                                 u32 (&codes)[4]) {
  float values[wide_count];
  with_wide_format<Bits>(job, [&](auto from) {
    LOWP_UNROLL
    for (int i = 0; i < wide_count; ++i)
      values[i] = decode_number<decltype(from)::value>(chunk.get(i));
  });
  if (job.rule.scaling == Scaling::by_float) {
    // One correction of the product with the reciprocal gives the correctly rounded quotient.
    const float reciprocal = 1 / factor;
    LOWP_UNROLL
    for (float& value : values) {
      const float estimate = value * reciprocal;
      value = __builtin_fmaf(__builtin_fmaf(-factor, estimate, value), reciprocal, estimate);
    }
  } else {
    LOWP_UNROLL
    for (float& value : values) value *= factor;
  }
  const lowp_format element = kernels::unpacked(job.elements.format);
  with_format<LOWP_FORMAT_FLOAT8_E4M3FN, LOWP_FORMAT_FLOAT4_E2M1FN, LOWP_FORMAT_FLOAT8_E5M2,
              LOWP_FORMAT_FLOAT8_E4M3FNUZ, LOWP_FORMAT_FLOAT8_E5M2FNUZ, LOWP_FORMAT_FLOAT6_E2M3FN,
              LOWP_FORMAT_FLOAT6_E3M2FN>(element, [&](auto to) {
    LOWP_UNROLL
    for (int group = 0; group < 4; ++group) {
      const int first = 4 * group;
      const float* four = &values[first];
      codes[group] = encode_four<decltype(to)::value, false>(four[0], four[1], four[2], four[3],
                                                             signs_of(chunk, group), true);
    }
  });
}

// The recipe as it is written. It turns the registers round four at a time, to keep the code short.
template <int Bits>
LOWP_DEVICE void encode_by_codec(const ScaledArguments& arguments, WideChunk<Bits> chunk,
                                 float factor, u64 index, u32 (&codes)[4]) {
  const ScaledJob& job = arguments.job;
  LOWP_NO_UNROLL
  for (int group = 0; group < 4; ++group) {
    u32 four = 0;
    LOWP_UNROLL
    for (int i = 0; i < 4; ++i) {
      float value = 0;
      with_wide_format<Bits>(
          job, [&](auto from) { value = decode_number<decltype(from)::value>(chunk.get(i)); });
      value = job.rule.scaling == Scaling::by_float ? value / factor : value * factor;
      Format to = arguments.element;
      if (!to.has_sign()) __builtin_unreachable();
      const bool stochastic = job.mode.rounding == LOWP_ROUND_STOCHASTIC;
      four |= detail::narrow(to, kernels::canonical_bits(value),
                             {stochastic ? LOWP_ROUND_STOCHASTIC : LOWP_ROUND_NEAREST_EVEN, true},
                             detail::random_bits(job.random_key, index++))
              << 8 * i;
    }
    LOWP_UNROLL
    for (int i = 0; i < 3 * Bits / 8; ++i) chunk.words[i] = chunk.words[i + Bits / 8];
    LOWP_UNROLL
    for (int i = 0; i < 4; ++i) codes[i] = i < 3 ? codes[i + 1] : four;
  }
}

template <int Bits>
LOWP_DEVICE void store_codes(const ScaledJob& job, const Place& place, const u32 (&codes)[4]) {
  Chunk<Bits, wide_count> out;
  LOWP_UNROLL
  for (int group = 0; group < 4; ++group)
    out.template put<4 * Bits>(group, pack_four<Bits>(codes[group]));
  out.store_some(address_of<Bits>(job.elements, place), 0, place.present);
}

template <int Bits>
LOWP_DEVICE void quantize_chunk(const ScaledArguments& arguments, const WideChunk<Bits>& chunk,
                                const Place& place, float factor, u32 largest) {
  const ScaledJob& job = arguments.job;
  u32 codes[4] = {};
  if (is_ordinary(job, factor, largest)) {
    encode_ordinary(job, chunk, factor, codes);
  } else {
    encode_by_codec(arguments, chunk, factor,
                    job.first_index + place.row * arguments.whole_cols + place.col, codes);
  }
  if (job.elements.bits == 8) return store_codes<8>(job, place, codes);
  if (job.elements.bits == 4) return store_codes<4>(job, place, codes);
  store_codes<6>(job, place, codes);
}

}  // namespace lowp::gpu
