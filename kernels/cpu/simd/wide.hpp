// Conversions among float64, float32, bfloat16 and float16 that have a short form.
#pragma once

#include "kernels/cpu/simd/draws.hpp"
#include "kernels/cpu/simd/floats.hpp"
#include "kernels/cpu/simd/rounding.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

template <lowp_format From, lowp_format To, bool Saturate, class Convert>
HWY_INLINE void wide_loop(const u8* in, u8* out, size_t count, std::uintptr_t distance,
                          bool bypass_cache, const Convert& convert) {
  using T = CodeOf<To>;
  const size_t src_bytes = lanes<T>() * format_of(From).storage_bits / 8;
  for (const u8* end = out + count * sizeof(T); out != end;
       in += 2 * src_bytes, out += 2 * lanes<u8>()) {
    read_both_ahead(in, 2 * src_bytes, out, 2 * lanes<u8>(), distance, bypass_cache);
    Vec<T> first, second;
    if constexpr (To == LOWP_FORMAT_FLOAT64) {
      convert(in, first, second);
    } else {
      first = convert(in);
      second = convert(in + src_bytes);
    }
    store(Saturate ? saturate_infinity<To, T>(first) : first, out, 0, bypass_cache);
    store(Saturate ? saturate_infinity<To, T>(second) : second, out, 1, bypass_cache);
  }
}

// Calls convert(in) for each vector of the result, or convert(in, first, second) for each two of
// float64. Arrays in the cache get a loop of their own, which is only a few instructions long and
// has no room for tests.
template <lowp_format From, lowp_format To, class Convert>
HWY_INLINE void for_each_vector(const void* src, void* dst, size_t count, const Job& job,
                                bool bypass_cache, const Convert& convert) {
  const auto* in = static_cast<const u8*>(src);
  auto* out = static_cast<u8*>(dst);
  if (job.mode.saturate)
    return wide_loop<From, To, true>(in, out, count, job.read_ahead, bypass_cache, convert);
  if (job.read_ahead == 0 && !bypass_cache)
    return wide_loop<From, To, false>(in, out, count, 0, false, convert);
  wide_loop<From, To, false>(in, out, count, job.read_ahead, bypass_cache, convert);
}

template <lowp_format From>
void widen_to_float32(const void* src, void* dst, size_t count, const Job& job, bool bypass_cache) {
  const EnvironmentFor<From> environment;
  for_each_vector<From, LOWP_FORMAT_FLOAT32>(src, dst, count, job, bypass_cache,
                                             [](const u8* in)
                                                 HWY_ATTR { return load_float32<From>(in); });
}

// x86's own instruction flushes subnormals, so this rounds the halves as integers.
// round(low, high) gives the result for the numbers among them.
template <lowp_format From, bool Alternating, class Round>
HWY_INLINE void round_to_bfloat16(const void* src, void* dst, size_t count, const Job& job,
                                  bool bypass_cache, const Round& round) {
  const EnvironmentFor<From> environment(rounding_to_load<From>(job));
  for_each_vector<From, LOWP_FORMAT_BFLOAT16>(
      src, dst, count, job, bypass_cache, [round](const u8* in) HWY_ATTR {
        Vec<u16> low, high;
        Alternating ? load_alternating_halves(in, low, high) : load_halves<From>(in, 0, low, high);
        const auto nan = hn::OrAnd(splat<u16>(format_of(LOWP_FORMAT_BFLOAT16).nan_code()), high,
                                   splat<u16>(0x8000));
        const auto codes =
            hn::IfThenElse(is_nan(sticky_magnitude(low, high)), nan, round(low, high));
        return restore_order<parts_in_halves<From>, u16>(Alternating ? undo_alternation<u16>(codes)
                                                                     : codes);
      });
}

template <lowp_format From, RoundingKind Kind>
void narrow_to_bfloat16(const void* src, void* dst, size_t count, const Job& job,
                        bool bypass_cache) {
  const Rounder<Kind> rounder(job.mode.rounding);
  round_to_bfloat16<From, alternates<From>>(src, dst, count, job, bypass_cache,
                                            [rounder](Vec<u16> low, Vec<u16> high)
                                                HWY_ATTR { return rounder(low, high); });
}

// Only 16 bits are discarded, so only the high half of the random bits can carry.
template <lowp_format From>
void dither_to_bfloat16(const void* src, void* dst, size_t count, const Job& job,
                        bool bypass_cache) {
  const Draws<u32> draws(job);
  auto state = draws.first_state();
  round_to_bfloat16<From, false>(src, dst, count, job, bypass_cache,
                                 [&](Vec<u16> low, Vec<u16> high) HWY_ATTR {
                                   const auto first = as<u16>(draws.next(state));
                                   Vec<u16> unused, random;
                                   unzip<u16>(first, as<u16>(draws.next(state)), unused, random);
                                   return increment_where<u16>(hn::Gt(low, hn::Not(random)), high);
                                 });
}

// No processor sends ties away from zero. With its lowest bit set, no finite value is a tie.
template <class Word>
HWY_INLINE Vec<Word> nudged(Vec<Word> bits) {
  constexpr Format word = detail::format_of_word<Word>();
  const auto magnitude = hn::And(bits, splat<Word>(word.magnitude_mask()));
  return hn::Or(bits, hn::IfThenZeroElse(hn::Eq(magnitude, splat<Word>(word.overflow_code())),
                                         splat<Word>(1)));
}

template <lowp_format From>
void narrow_to_float16(const void* src, void* dst, size_t count, const Job& job,
                       bool bypass_cache) {
  const EnvironmentFor<From, LOWP_FORMAT_FLOAT16> environment;
  for_each_vector<From, LOWP_FORMAT_FLOAT16>(
      src, dst, count, job, bypass_cache, [](const u8* in) HWY_ATTR {
        return hn::Combine(Tag<u16>(), narrow_float32_to_float16(load_float32<From>(in, 1)),
                           narrow_float32_to_float16(load_float32<From>(in, 0)));
      });
}

// The deterministic modes other than nearest-even, to float16 or from float64 to float32.
template <lowp_format From, lowp_format To>
void narrow_in_mode(const void* src, void* dst, size_t count, const Job& job, bool bypass_cache) {
  const FloatEnvironment environment(job.mode.rounding);
  const bool away = job.mode.rounding == LOWP_ROUND_NEAREST_AWAY;
  for_each_vector<From, To>(src, dst, count, job, bypass_cache, [away](const u8* in) HWY_ATTR {
    if constexpr (To == LOWP_FORMAT_FLOAT32) {
      const auto half = [&](size_t index) HWY_ATTR {
        return away ? nudged<u64>(load<u64>(in, index)) : load<u64>(in, index);
      };
      return narrow_float64_to_float32(half(0), half(1));
    } else {
      const auto half = [&](size_t index) HWY_ATTR {
        const auto bits = load_float32<From>(in, index);
        return narrow_float32_to_float16_in_mode(away ? nudged<u32>(bits) : bits);
      };
      return hn::Combine(Tag<u16>(), half(1), half(0));
    }
  });
}

template <lowp_format From>
void widen_to_float64(const void* src, void* dst, size_t count, const Job& job, bool bypass_cache) {
  const FloatEnvironment environment;
  for_each_vector<From, LOWP_FORMAT_FLOAT64>(
      src, dst, count, job, bypass_cache,
      [](const u8* in, Vec<u64>& first, Vec<u64>& second) HWY_ATTR {
        const auto floats = as<float>(load_float32<From>(in));
        first = as<u64>(hn::PromoteLowerTo(Tag<double>(), floats));
        second = as<u64>(hn::PromoteUpperTo(Tag<double>(), floats));
      });
}

inline void narrow_to_float32(const void* src, void* dst, size_t count, const Job& job,
                              bool bypass_cache) {
  const FloatEnvironment environment;
  for_each_vector<LOWP_FORMAT_FLOAT64, LOWP_FORMAT_FLOAT32>(
      src, dst, count, job, bypass_cache, [](const u8* in) HWY_ATTR {
        return narrow_float64_to_float32(load<u64>(in, 0), load<u64>(in, 1));
      });
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
