// Conversions among float64, float32, bfloat16 and float16 that have a short form.
#pragma once

#include "kernels/cpu/simd/floats.hpp"
#include "kernels/cpu/simd/rounding.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

template <lowp_format From, lowp_format To, bool Saturate, class Convert>
HWY_INLINE void wide_loop(const u8* in, u8* out, size_t count, std::uintptr_t distance,
                          bool bypass_cache, const Convert& convert) {
  using T = hwy::UnsignedFromSize<format_of(To).storage_bits / 8>;
  const size_t src_bytes = lanes<T>() * format_of(From).storage_bits / 8;
  for (const u8* end = out + count * sizeof(T); out != end;
       in += 2 * src_bytes, out += 2 * lanes<u8>()) {
    read_both_ahead(in, 2 * src_bytes, out, 2 * lanes<u8>(), distance, bypass_cache);
    const Vec<T> first = convert(in);
    const Vec<T> second = convert(in + src_bytes);
    store(Saturate ? saturate_infinity<To, T>(first) : first, out, 0, bypass_cache);
    store(Saturate ? saturate_infinity<To, T>(second) : second, out, 1, bypass_cache);
  }
}

// Calls convert(in) for each vector of the result. Arrays in the cache get a loop of their own,
// which is only a few instructions long and has no room for tests.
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
  [[maybe_unused]] const EnvironmentFor<From> environment{};
  for_each_vector<From, LOWP_FORMAT_FLOAT32>(src, dst, count, job, bypass_cache,
                                             [](const u8* in)
                                                 HWY_ATTR { return load_float32<From>(in); });
}

// x86's own instruction flushes subnormals, so this rounds the halves as integers.
// round(in, low, high) gives the result for the numbers among them.
template <lowp_format From, class Round>
HWY_INLINE void round_to_bfloat16(const void* src, void* dst, size_t count, const Job& job,
                                  bool bypass_cache, const Round& round) {
  [[maybe_unused]] const EnvironmentFor<From> environment{};
  for_each_vector<From, LOWP_FORMAT_BFLOAT16>(
      src, dst, count, job, bypass_cache, [round](const u8* in) HWY_ATTR {
        Vec<u16> low, high;
        load_halves<From>(in, 0, low, high);
        const auto nan = hn::OrAnd(splat<u16>(format_of(LOWP_FORMAT_BFLOAT16).nan_code()), high,
                                   splat<u16>(0x8000));
        return restore_order<parts_in_halves<From>, u16>(
            hn::IfThenElse(is_nan(sticky_magnitude(low, high)), nan, round(in, low, high)));
      });
}

template <lowp_format From, RoundingKind Kind>
void narrow_to_bfloat16(const void* src, void* dst, size_t count, const Job& job,
                        bool bypass_cache) {
  const Rounder<u16, Kind> rounder(job.mode.rounding);
  round_to_bfloat16<From>(src, dst, count, job, bypass_cache,
                          [rounder](const u8* /*in*/, Vec<u16> low, Vec<u16> high)
                              HWY_ATTR { return rounder(high, low, high); });
}

// Only 16 bits are discarded, so only the high half of the random bits can carry.
inline void dither_to_bfloat16(const void* src, void* dst, size_t count, const Job& job,
                               bool bypass_cache) {
  const u64 run_key = detail::key_of_run(job.random_key, job.first_index);
  round_to_bfloat16<LOWP_FORMAT_FLOAT32>(
      src, dst, count, job, bypass_cache,
      [run_key, src, first_index = job.first_index](const u8* in, Vec<u16> low, Vec<u16> high)
          HWY_ATTR {
            const Tag<u32> d;
            const u64 index =
                first_index + static_cast<size_t>(in - static_cast<const u8*>(src)) / sizeof(float);
            Vec<u16> unused, random;
            unzip<u16>(
                as<u16>(random_bits(d, sequence_from(d, index, run_key), run_key)),
                as<u16>(random_bits(d, sequence_from(d, index + lanes<u32>(), run_key), run_key)),
                unused, random);
            return increment_where<u16>(hn::Gt(low, hn::Not(random)), high);
          });
}

// Nearest-even only.
template <lowp_format From>
void narrow_to_float16(const void* src, void* dst, size_t count, const Job& job,
                       bool bypass_cache) {
  [[maybe_unused]] const EnvironmentFor<From, LOWP_FORMAT_FLOAT16> environment{};
  for_each_vector<From, LOWP_FORMAT_FLOAT16>(
      src, dst, count, job, bypass_cache, [](const u8* in) HWY_ATTR {
        return hn::Combine(Tag<u16>(), narrow_float32_to_float16(load_float32<From>(in, 1)),
                           narrow_float32_to_float16(load_float32<From>(in, 0)));
      });
}

template <lowp_format From>
void widen_to_float64(const void* src, void* dst, size_t count, const Job& job, bool bypass_cache) {
  const DefaultFloatEnvironment environment;
  const auto* in = static_cast<const u8*>(src);
  const bool saturate = job.mode.saturate;
  const std::uintptr_t distance = job.read_ahead;
  for (size_t index = 0; index * lanes<u32>() < count; ++index) {
    const size_t src_bytes = lanes<u32>() * format_of(From).storage_bits / 8;
    read_both_ahead(in + index * src_bytes, src_bytes,
                    static_cast<u8*>(dst) + 2 * index * lanes<u8>(), 2 * lanes<u8>(), distance,
                    bypass_cache);
    const auto floats = as<float>(load_float32<From>(in, index));
    const auto first = as<u64>(hn::PromoteLowerTo(Tag<double>(), floats));
    const auto second = as<u64>(hn::PromoteUpperTo(Tag<double>(), floats));
    constexpr lowp_format to = LOWP_FORMAT_FLOAT64;
    store(saturate ? saturate_infinity<to, u64>(first) : first, static_cast<u8*>(dst), 2 * index,
          bypass_cache);
    store(saturate ? saturate_infinity<to, u64>(second) : second, static_cast<u8*>(dst),
          2 * index + 1, bypass_cache);
  }
}

// Nearest-even, or else the first leg of a way to a narrower format.
template <bool FirstLeg>
void narrow_float64(const void* src, void* dst, size_t count, const Job& job, bool bypass_cache) {
  const DefaultFloatEnvironment environment;
  for_each_vector<LOWP_FORMAT_FLOAT64, LOWP_FORMAT_FLOAT32>(
      src, dst, count, job, bypass_cache, [](const u8* in) HWY_ATTR {
        if constexpr (FirstLeg) return load_float32<LOWP_FORMAT_FLOAT64, true>(in);
        return as<u32>(hn::Combine(Tag<float>(), hn::DemoteTo(HalfFloats(), load<double>(in, 1)),
                                   hn::DemoteTo(HalfFloats(), load<double>(in, 0))));
      });
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
