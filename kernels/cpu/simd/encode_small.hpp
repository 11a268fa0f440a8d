// 16 bits or more to 8 bits or fewer, in deterministic modes.
#pragma once

#include "kernels/cpu/simd/encoders.hpp"
#include "kernels/cpu/simd/packing.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

// load(element, low, high) gives one vector of float32 halves, in the order of load_halves<From>,
// or of load_alternating_halves.
template <lowp_format From, lowp_format To, bool Alternating = false, class Encoder, class Load>
HWY_INLINE void encode_loop(const Encoder& encoder, const u8* src, u8* dst, size_t count,
                            std::uintptr_t distance, bool bypass_cache, const Load& load) {
  constexpr int dst_bits = format_of(To).storage_bits;
  const auto start = [&](size_t element, auto&... parts) HWY_ATTR {
    read_ahead(src + element * sizeof(CodeOf<From>), lanes<u8>() * sizeof(CodeOf<From>), distance);
    Vec<u16> low0, high0, low1, high1;
    load(element, low0, high0);
    load(element + lanes<u16>(), low1, high1);
    encoder.start(low0, high0, low1, high1, parts...);
  };
  const auto finish = [&](auto... parts) HWY_ATTR {
    auto codes = encoder.finish(parts...);
    if constexpr (Alternating) codes = undo_alternation<u8>(codes);
    // AVX2 streams packed FP6 eight bytes at a time, which this loop is too busy to gain from.
    constexpr bool streams = dst_bits != 6 || HWY_TARGET <= HWY_AVX3;
    if constexpr (!streams) read_ahead(dst, 1, distance);
    store_codes<dst_bits>(restore_order<2 * parts_in_halves<From>, u8>(codes), dst,
                          streams && bypass_cache);
    dst += lanes<u8>() * dst_bits / 8;
  };
  // Each step finishes what the last one started. The whole chain is too long for a scheduler.
  Vec<u8> cells, offsets, signs, grown;
  start(0, cells, offsets, signs, grown);
  for (size_t element = lanes<u8>(); element != count; element += lanes<u8>()) {
    const auto last_cells = cells, last_offsets = offsets, last_signs = signs, last_grown = grown;
    start(element, cells, offsets, signs, grown);
    finish(last_cells, last_offsets, last_signs, last_grown);
  }
  finish(cells, offsets, signs, grown);
}

template <lowp_format From, lowp_format To, RoundingKind Kind>
void encode_small(const void* src, void* dst, size_t count, const Job& job, bool bypass_cache) {
  constexpr bool has_sign = format_of(To).has_sign();
  // Only E8M0 needs float16's subnormals normalised. The other targets read its bits as they are.
  constexpr bool is_raw = From == LOWP_FORMAT_FLOAT16 && has_sign;
  constexpr lowp_format read_as = is_raw ? LOWP_FORMAT_BFLOAT16 : From;
  using Encoder =
      std::conditional_t<has_sign, SmallEncoder<is_raw ? From : LOWP_FORMAT_BFLOAT16, To, Kind>,
                         PowerOfTwoEncoder<To>>;
  // E8M0 treats all that is out of float32's range alike.
  const EnvironmentFor<read_as> environment(has_sign ? rounding_to_load<From>(job)
                                                     : LOWP_ROUND_NEAREST_EVEN);
  const auto* in = static_cast<const u8*>(src);
  encode_loop<read_as, To, alternates<From>>(
      Encoder(job.mode), in, static_cast<u8*>(dst), count, job.read_ahead, bypass_cache,
      [in](size_t element, Vec<u16>& low, Vec<u16>& high) HWY_ATTR {
        const u8* first = in + element * sizeof(CodeOf<From>);
        if constexpr (alternates<From>) return load_alternating_halves(first, low, high);
        load_halves<read_as>(first, 0, low, high);
      });
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
