// 8 bits or fewer to 8 bits or fewer, by a table that the caller fills.
#pragma once

#include <cstring>

#include "kernels/cpu/simd/look_up.hpp"
#include "kernels/cpu/simd/packing.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

// Each row of 16 entries holds its difference from the row before. Rows past an index give 0.
template <int Bits>
HWY_INLINE Vec<u8> look_up_by_rows(const u8* differences, Vec<u8> index) {
  auto entries = look_up_16(differences, index);
  for (size_t row = 16; row < size_t{1} << Bits; row += 16)
    entries = hn::Xor(entries, look_up_16(differences + row, hn::Sub(index, splat<u8>(row))));
  return entries;
}

template <int Bits, int SrcBits, int DstBits>
void recode(const Job& job, const u8* table, bool bypass_cache) {
  constexpr int half_bits = std::min(Bits, 7);
  alignas(block) u8 own[256];
  std::memcpy(own, table, sizeof(own));
  for (size_t row = 16; !looks_up_128 && row < size_t{1} << Bits; row += 16) {
    const hn::FixedTag<u8, 16> d;
    if (row != 128)
      hn::Store(hn::Xor(hn::LoadU(d, table + row), hn::LoadU(d, table + row - 16)), d, own + row);
  }
  const std::uintptr_t distance = job.read_ahead;
  const auto* in = static_cast<const u8*>(job.src);
  auto* out = static_cast<u8*>(job.dst);
  for (const u8* end = in + job.src_bytes(); in != end;
       in += lanes<u8>() * SrcBits / 8, out += lanes<u8>() * DstBits / 8) {
    read_both_ahead(in, 1, out, 1, distance, bypass_cache);
    auto codes = load_codes<SrcBits>(in);
    if constexpr (looks_up_128) {
      codes = look_up<Bits>(own, codes);
    } else {
      const auto index = hn::And(codes, splat<u8>((1 << half_bits) - 1));
      const auto lower = look_up_by_rows<half_bits>(own, index);
      codes = Bits == 8 ? by_sign<u8>(codes, look_up_by_rows<7>(own + 128, index), lower) : lower;
    }
    store_codes<DstBits>(codes, out, bypass_cache);
  }
}

template <int Bits, int SrcBits>
void recode_from(const Job& job, const u8* table, bool bypass_cache) {
  if (job.dst_bits == 4) return recode<Bits, SrcBits, 4>(job, table, bypass_cache);
  if (job.dst_bits == 6) return recode<Bits, SrcBits, 6>(job, table, bypass_cache);
  recode<Bits, SrcBits, 8>(job, table, bypass_cache);
}

inline void recode_any(const Job& job, const u8* table, bool bypass_cache) {
  const int bits = format_of(job.from).bits();
  if (job.src_bits == 4) return recode_from<4, 4>(job, table, bypass_cache);
  if (job.src_bits == 6) return recode_from<6, 6>(job, table, bypass_cache);
  if (bits == 4) return recode_from<4, 8>(job, table, bypass_cache);
  if (bits == 6) return recode_from<6, 8>(job, table, bypass_cache);
  recode_from<8, 8>(job, table, bypass_cache);
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
