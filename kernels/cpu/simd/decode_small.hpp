// 8 bits or fewer to float16, bfloat16 and float32, by byte shuffles from tables.
#pragma once

#include "kernels/cpu/decode_tables.hpp"
#include "kernels/cpu/simd/look_up.hpp"
#include "kernels/cpu/simd/packing.hpp"
#include "kernels/cpu/simd/rounding.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

// The low or high byte of each code's 16-bit value.
template <lowp_format From, const DecodeTables& Tables, bool High>
HWY_INLINE Vec<u8> decode_plane(Vec<u8> codes) {
  constexpr Format from = format_of(From);
  constexpr const DecodePlane& plane = High ? Tables.high : Tables.low;
  if constexpr (all_zero(plane.whole)) {
    return splat<u8>(0);
  } else if constexpr (looks_up_128) {
    if constexpr (from.bits() <= 6 || !from.has_negative_zero())
      return look_up<from.bits()>(plane.whole, codes);
    const auto magnitudes = look_up<7>(plane.whole, codes);
    return High ? hn::OrAnd(magnitudes, codes, splat<u8>(0x80)) : magnitudes;
  }
  const auto low_nibbles = hn::And(codes, splat<u8>(15));
  if constexpr (from.bits() == 4) return look_up_16(plane.whole, low_nibbles);
  auto bytes = codes;
  if constexpr (!plane.is_code_itself()) {
    bytes = look_up_16(plane.low_nibble, low_nibbles);
    if constexpr (!all_zero(plane.high_nibble))
      bytes = hn::Add(bytes, look_up_16(plane.high_nibble, hn::ShiftRight<4>(codes)));
  }
  if constexpr (!all_zero(plane.edges)) {
    const auto wrapped = hn::And(hn::Add(codes, splat<u8>(8)), splat<u8>(from.magnitude_mask()));
    bytes = hn::Add(bytes, look_up_first_16(plane.edges, wrapped));
  }
  if constexpr (from.specials == detail::Specials::fnuz) {
    const auto nan = hn::Eq(codes, splat<u8>(from.nan_code()));
    bytes = hn::IfThenElse(nan, splat<u8>(plane.whole[from.nan_code()]), bytes);
  }
  return bytes;
}

// Two vectors of 16-bit values, from codes that deal_across_blocks has prepared.
template <lowp_format From, lowp_format To, bool Saturate, bool SignedNans = true>
HWY_INLINE void decode_to_16_bits(Vec<u8> codes, Vec<u16>& first, Vec<u16>& second) {
  constexpr const DecodeTables& tables = decode_tables<kernels::unpacked(From), To, Saturate>;
  const auto low = decode_plane<From, tables, false>(codes);
  auto high = decode_plane<From, tables, true>(codes);
  if constexpr (!SignedNans && format_of(From).has_nan()) {
    // The negative NaNs are FNUZ's one, and else the codes above the last negative value.
    constexpr Format from = format_of(From);
    constexpr u64 last =
        from.sign_mask() | (from.has_infinity() ? from.overflow_code() : from.max_code());
    const auto negative_nan = from.has_negative_zero() ? hn::Gt(codes, splat<u8>(last))
                                                       : hn::Eq(codes, splat<u8>(from.nan_code()));
    high = hn::IfThenElse(negative_nan, splat<u8>(0x7F), high);
  }
  first = as<u16>(hn::InterleaveLower(Tag<u8>(), low, high));
  second = as<u16>(hn::InterleaveUpper(Tag<u8>(), low, high));
}

template <lowp_format From, lowp_format To, bool Saturate>
HWY_INLINE void decode_loop(const u8* in, u8* out, size_t count, std::uintptr_t distance,
                            bool bypass_cache) {
  constexpr int src_bits = format_of(From).storage_bits;
  constexpr size_t dst_size = format_of(To).storage_bits / 8;
  // A float32 that came from 8 bits is a bfloat16 and two zero bytes.
  constexpr lowp_format table_format = To == LOWP_FORMAT_FLOAT32 ? LOWP_FORMAT_BFLOAT16 : To;
  constexpr bool table_saturates = Saturate && dst_size == 2;
  const Tag<u16> d;
  for (const u8* end = out + count * dst_size; out != end;
       in += lanes<u8>() * src_bits / 8, out += lanes<u8>() * dst_size) {
    read_both_ahead(in, 1, out, lanes<u8>() * dst_size, distance, bypass_cache);
    Vec<u16> first, second;
    decode_to_16_bits<From, table_format, table_saturates>(
        deal_across_blocks<dst_size>(load_codes<src_bits>(in)), first, second);
    if constexpr (dst_size == 2) {
      store(first, out, 0, bypass_cache);
      store(second, out, 1, bypass_cache);
    } else {
      const auto put = [&](Vec<u16> halves, size_t index) HWY_ATTR {
        const auto bits = as<u32>(halves);
        store(Saturate ? saturate_infinity<To, u32>(bits) : bits, out, index, bypass_cache);
      };
      put(hn::InterleaveLower(d, hn::Zero(d), first), 0);
      put(hn::InterleaveUpper(d, hn::Zero(d), first), 1);
      put(hn::InterleaveLower(d, hn::Zero(d), second), 2);
      put(hn::InterleaveUpper(d, hn::Zero(d), second), 3);
    }
  }
}

// For pairs that are exact, and with looks_up_128 for nearest-even too.
template <lowp_format From, lowp_format To>
void decode_small(const void* src, void* dst, size_t count, const Job& job, bool bypass_cache) {
  const auto* in = static_cast<const u8*>(src);
  auto* out = static_cast<u8*>(dst);
  if constexpr (format_of(From).has_infinity() ||
                !kernels::is_exact(format_of(From), format_of(To))) {
    if (job.mode.saturate)
      return decode_loop<From, To, true>(in, out, count, job.read_ahead, bypass_cache);
  }
  if (job.read_ahead == 0 && !bypass_cache)
    return decode_loop<From, To, false>(in, out, count, 0, false);
  decode_loop<From, To, false>(in, out, count, job.read_ahead, bypass_cache);
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
