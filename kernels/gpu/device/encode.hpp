// Nearest-even shortcuts from float32, on native instructions where the architecture has them.
// Each must equal the codec, and a device on which one does not is refused.
#pragma once

#include "kernels/gpu/device/chunk.hpp"
#include "kernels/scaling.hpp"

namespace lowp::gpu {

using kernels::as_bits;
using kernels::as_float;

LOWP_DEVICE bool is_nan(float value) { return value != value; }

// Byte `Byte` of each of four words.
template <unsigned Byte>
LOWP_DEVICE u32 gather_bytes(u32 a, u32 b, u32 c, u32 d) {
  constexpr unsigned pick = Byte | (Byte + 4) << 4;
  return vendor::permute_bytes<0x5410>(vendor::permute_bytes<pick>(a, b),
                                       vendor::permute_bytes<pick>(c, d));
}

// The magnitude that encodes as `code`, were it an ordinary number.
LOWP_DEVICE float magnitude_of(const Format& to, u64 code) {
  return as_float((static_cast<u32>(code) << (23 - to.mantissa_bits)) +
                  (static_cast<u32>(127 - to.bias) << 23));
}

// The magnitude code in the low byte. Without a NaN code, bit 7 marks a NaN for with_signs.
template <lowp_format To, bool MaybeNan>
LOWP_DEVICE u32 encode_magnitude(float value, bool saturate) {
  constexpr Format to = format_of(To);
  constexpr int dropped_bits = 23 - to.mantissa_bits;
  constexpr u32 min_normal = static_cast<u32>(128 - to.bias) << 23;
  const float limit = magnitude_of(to, saturate ? to.max_code() : to.overflow_code());
  const float nan = magnitude_of(to, to.nan_code() | (to.has_nan() ? 0 : 0x80));
  const float magnitude =
      MaybeNan && is_nan(value) ? nan : __builtin_fminf(__builtin_fabsf(value), limit);

  // Adding a power of two whose last place is the target's makes the adder round, and leaves the
  // count of those places in the sum's low bits.
  const float binade =
      __builtin_fmaxf(as_float(as_bits(magnitude) & 0x7F800000), as_float(min_normal));
  const u32 places = as_bits(__builtin_fmaf(binade, 1 << dropped_bits, magnitude));
  return places + (as_bits(binade) >> dropped_bits) - (min_normal >> dropped_bits);
}

template <lowp_format To>
LOWP_DEVICE u32 with_signs(u32 codes, u32 signs) {
  constexpr Format to = format_of(To);
  constexpr u32 top_bits = 0x80808080;
  if constexpr (!to.has_nan()) {
    return (codes & ~top_bits) | (signs & ~codes & top_bits) >> (8 - to.bits());
  } else if constexpr (!to.has_negative_zero()) {
    // The sum's top bit is set for every magnitude but zero. No code exceeds 0x80, so none carries.
    return codes | (signs & (codes + ~top_bits) & top_bits);
  } else {
    return codes | (signs & top_bits);
  }
}

// Four codes of 8 bits or fewer, a byte each. The top bit of each byte of `signs` is a sign.
template <lowp_format To, bool MaybeNan = true>
LOWP_DEVICE u32 encode_four(float a, float b, float c, float d, u32 signs, bool saturate) {
  constexpr Format to = format_of(To);
  if constexpr (vendor::has_native(to)) {
    if (saturate || !to.has_nan()) {
      const u32 codes = vendor::permute_bytes<0x5410>(vendor::native_pair<To>(a, b),
                                                      vendor::native_pair<To>(c, d));
      return to.has_nan() && to.has_negative_zero() ? with_signs<To>(codes, signs) : codes;
    }
  }
  return with_signs<To>(gather_bytes<0>(encode_magnitude<To, MaybeNan>(a, saturate),
                                        encode_magnitude<To, MaybeNan>(b, saturate),
                                        encode_magnitude<To, MaybeNan>(c, saturate),
                                        encode_magnitude<To, MaybeNan>(d, saturate)),
                        signs);
}

// Four codes from a byte each to `Bits` each.
template <int Bits>
LOWP_DEVICE u32 pack_four(u32 codes) {
  if constexpr (Bits == 8) {
    return codes;
  } else if constexpr (Bits == 4) {
    return vendor::permute_bytes<0x4420>(codes | codes >> 4, 0);
  } else {
    const u32 pairs = (codes & 0x003F003F) | (codes >> 2 & 0x0FC00FC0);
    return (pairs & 0xFFF) | (pairs >> 4 & 0xFFF000);
  }
}

// The top byte of each of four elements of 16 or 32 bits.
template <int Bits, int Count>
LOWP_DEVICE u32 signs_of(const Chunk<Bits, Count>& chunk, int group) {
  const u32* words = &chunk.words[group * Bits / 8];
  if constexpr (Bits == 32) return gather_bytes<3>(words[0], words[1], words[2], words[3]);
  return vendor::permute_bytes<0x7531>(words[0], words[1]);
}

// Two float16 or bfloat16 codes, without saturation. Neither value may be NaN.
template <lowp_format To>
LOWP_DEVICE u32 encode_two_numbers(float low, float high) {
  if constexpr (vendor::has_native(format_of(To))) {
    return vendor::native_pair<To>(low, high);
  } else {
    static_assert(To == LOWP_FORMAT_BFLOAT16);
    const auto round = [](u32 bits) { return bits + 0x7FFF + (bits >> 16 & 1); };
    return vendor::permute_bytes<0x7632>(round(as_bits(low)), round(as_bits(high)));
  }
}

template <lowp_format To>
LOWP_DEVICE u32 encode_two(u32 low, u32 high, bool saturate) {
  constexpr Format to = format_of(To);
  const auto clamp = [&](u32 bits) {
    const float limit = saturate ? magnitude_of(to, to.max_code()) : __builtin_huge_valf();
    return __builtin_fminf(__builtin_fmaxf(as_float(bits), -limit), limit);
  };
  const u32 numbers = encode_two_numbers<To>(clamp(low), clamp(high));
  const u32 payloads =
      to.keeps_nan_payload() ? vendor::permute_bytes<0x7632>(low << 3, high << 3) & 0x03FF03FF : 0;
  const u32 nans = (vendor::permute_bytes<0x7632>(low, high) & 0x80008000) | payloads |
                   static_cast<u32>(to.nan_code()) * 0x10001;
  const u32 where =
      (is_nan(as_float(low)) ? 0xFFFF : 0) | (is_nan(as_float(high)) ? 0xFFFF0000 : 0);
  return (nans & where) | (numbers & ~where);
}

// A NaN stays a NaN, but may lose its sign and payload.
template <lowp_format From>
LOWP_DEVICE float decode_number(u32 code) {
  if constexpr (From == LOWP_FORMAT_FLOAT16)
    return vendor::float16_to_float(static_cast<u16>(code));
  return as_float(From == LOWP_FORMAT_BFLOAT16 ? code << 16 : code);
}

// detail::widen for float32, bfloat16 and float16.
template <lowp_format From>
LOWP_DEVICE u32 decode_bits(u32 code) {
  const float value = decode_number<From>(code);
  if (From != LOWP_FORMAT_FLOAT16 || !is_nan(value)) return as_bits(value);
  return (code << 16 & 0x80000000) | 0x7FC00000 | code << 13;
}

}  // namespace lowp::gpu
