// Conversions among float64, float32, bfloat16 and float16 that have a short form.
#pragma once

#include "kernels/cpu/simd/floats.hpp"
#include "kernels/cpu/simd/rounding.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

// Calls convert(in) for each vector of the result. A loop for each way to finish keeps the tests
// out of loops that are only a few instructions long.
template <lowp_format From, lowp_format To, bool Saturate, bool BypassCache, class Convert>
HWY_INLINE void wide_loop(const u8* in, u8* out, size_t count, const Convert& convert) {
  using T = hwy::UnsignedFromSize<format_of(To).storage_bits / 8>;
  constexpr size_t src_size = format_of(From).storage_bits / 8;
  for (const u8* end = out + count * sizeof(T); out != end;
       in += 2 * lanes<T>() * src_size, out += 2 * lanes<u8>()) {
    const Vec<T> first = convert(in);
    const Vec<T> second = convert(in + lanes<T>() * src_size);
    store(Saturate ? saturate_infinity<To, T>(first) : first, out, 0, BypassCache);
    store(Saturate ? saturate_infinity<To, T>(second) : second, out, 1, BypassCache);
  }
}

template <lowp_format From, lowp_format To, class Convert>
HWY_INLINE void for_each_vector(const void* src, void* dst, size_t count, const Job& job,
                                bool bypass_cache, const Convert& convert) {
  const auto* in = static_cast<const u8*>(src);
  auto* out = static_cast<u8*>(dst);
  if (job.mode.saturate) {
    if (bypass_cache) return wide_loop<From, To, true, true>(in, out, count, convert);
    return wide_loop<From, To, true, false>(in, out, count, convert);
  }
  if (bypass_cache) return wide_loop<From, To, false, true>(in, out, count, convert);
  wide_loop<From, To, false, false>(in, out, count, convert);
}

template <lowp_format From>
void widen_to_float32(const void* src, void* dst, size_t count, const Job& job, bool bypass_cache) {
  [[maybe_unused]] const EnvironmentFor<From> environment{};
  for_each_vector<From, LOWP_FORMAT_FLOAT32>(src, dst, count, job, bypass_cache,
                                             [](const u8* in)
                                                 HWY_ATTR { return load_float32<From>(in); });
}

// x86's own instruction flushes subnormals, so this rounds the halves as integers.
template <lowp_format From, RoundingKind Kind>
void narrow_to_bfloat16(const void* src, void* dst, size_t count, const Job& job,
                        bool bypass_cache) {
  [[maybe_unused]] const EnvironmentFor<From> environment{};
  const Rounder<u16, Kind> round(job.mode.rounding);
  for_each_vector<From, LOWP_FORMAT_BFLOAT16>(
      src, dst, count, job, bypass_cache, [round](const u8* in) HWY_ATTR {
        Vec<u16> low, high;
        load_halves<From>(in, 0, low, high);
        const auto nan = hn::OrAnd(splat<u16>(format_of(LOWP_FORMAT_BFLOAT16).nan_code()), high,
                                   splat<u16>(0x8000));
        return hn::IfThenElse(is_nan(sticky_magnitude(low, high)), nan, round(high, low, high));
      });
}

// Nearest-even only.
template <lowp_format From>
void narrow_to_float16(const void* src, void* dst, size_t count, const Job& job,
                       bool bypass_cache) {
  const DefaultFloatEnvironment environment;
  for_each_vector<From, LOWP_FORMAT_FLOAT16>(
      src, dst, count, job, bypass_cache, [](const u8* in) HWY_ATTR {
        const hn::Rebind<hwy::float16_t, HalfWords> halves;
        const auto first = hn::DemoteTo(halves, as<float>(load_float32<From>(in, 0)));
        const auto second = hn::DemoteTo(halves, as<float>(load_float32<From>(in, 1)));
        return hn::Combine(Tag<u16>(), hn::BitCast(HalfWords(), second),
                           hn::BitCast(HalfWords(), first));
      });
}

using HalfFloats = hn::Rebind<float, Tag<double>>;

inline void widen_to_float64(const void* src, void* dst, size_t count, const Job& job,
                             bool bypass_cache) {
  const DefaultFloatEnvironment environment;
  for_each_vector<LOWP_FORMAT_FLOAT32, LOWP_FORMAT_FLOAT64>(
      src, dst, count, job, bypass_cache, [](const u8* in) HWY_ATTR {
        return as<u64>(hn::PromoteTo(Tag<double>(),
                                     hn::LoadU(HalfFloats(), reinterpret_cast<const float*>(in))));
      });
}

// Nearest-even, or else round-to-odd.
template <bool ToOdd>
HWY_INLINE auto demote_float64(Vec<double> exact) {
  const hn::RebindToUnsigned<HalfFloats> words;
  const auto nearest = hn::DemoteTo(HalfFloats(), exact);
  if constexpr (!ToOdd) return hn::BitCast(words, nearest);
  // Stepping the nearest value toward the exact one, and then setting the lowest bit, can be done
  // on its float64 form; but infinity must step too, which only the float32 form allows.
  const auto back = hn::PromoteTo(Tag<double>(), nearest);
  const auto overshot = hn::VecFromMask(Tag<double>(), hn::Gt(hn::Abs(back), hn::Abs(exact)));
  const auto inexact = hn::VecFromMask(Tag<double>(), hn::Ne(back, exact));
  const auto truncated =
      hn::Add(hn::BitCast(words, nearest), hn::TruncateTo(words, as<u64>(overshot)));
  return hn::OrAnd(truncated, hn::TruncateTo(words, as<u64>(inexact)), hn::Set(words, 1));
}

template <bool ToOdd>
void narrow_float64(const void* src, void* dst, size_t count, const Job& job, bool bypass_cache) {
  const DefaultFloatEnvironment environment;
  for_each_vector<LOWP_FORMAT_FLOAT64, LOWP_FORMAT_FLOAT32>(
      src, dst, count, job, bypass_cache, [](const u8* in) HWY_ATTR {
        return hn::Combine(Tag<u32>(), demote_float64<ToOdd>(load<double>(in, 1)),
                           demote_float64<ToOdd>(load<double>(in, 0)));
      });
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
