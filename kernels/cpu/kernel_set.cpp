// Picks the kernel for each pair. Compiled once for each instruction set, as LOWP_KERNEL_SET.
#include <utility>

#include "kernels/cpu/simd/decode_small.hpp"
#include "kernels/cpu/simd/encode_small.hpp"
#include "kernels/cpu/simd/narrow_words.hpp"
#include "kernels/cpu/simd/partial_block.hpp"
#include "kernels/cpu/simd/same_codes.hpp"
#include "kernels/cpu/simd/tally_words.hpp"
#include "kernels/cpu/simd/wide.hpp"

namespace lowp::cpu {
namespace HWY_NAMESPACE {

extern const ScaledKernels scaled_kernels;

namespace {

void narrow_float64_otherwise(const void* src, void* dst, size_t count, const Job& job,
                              bool bypass_cache) {
  Kernel* kernel = job.mode.rounding == round_to_odd ? narrow_float64<true>
                                                     : narrow_words<u64, u32, RoundingKind::other>;
  kernel(src, dst, count, job, bypass_cache);
}

template <lowp_format From, lowp_format To>
constexpr Kernel* exact_kernel() {
  constexpr Format from = format_of(From);
  constexpr Format to = format_of(To);
  if constexpr (detail::same_codes(from, to)) {
    return same_codes<from.storage_bits, to.storage_bits>;
  } else if constexpr (to.bits() == 64) {
    if constexpr (from.bits() > 8) return widen_to_float64<From>;
    return nullptr;
  } else if constexpr (from.bits() == 16) {
    return widen_to_float32<From>;
  } else if constexpr (to.bits() > 8) {
    return decode_small<From, To>;
  } else {
    return nullptr;
  }
}

template <lowp_format From, lowp_format To>
constexpr Kernel* stochastic_kernel() {
  constexpr Format from = format_of(From);
  constexpr Format to = format_of(To);
  if constexpr (From == LOWP_FORMAT_FLOAT32 && To == LOWP_FORMAT_BFLOAT16) {
    return dither_to_bfloat16;
  } else if constexpr (from.bits() >= 32 && to.storage_bits >= 8) {
    return narrow_words<hwy::UnsignedFromSize<from.bits() / 8>,
                        hwy::UnsignedFromSize<to.storage_bits / 8>, RoundingKind::stochastic>;
  } else {
    return nullptr;
  }
}

template <lowp_format From, lowp_format To, RoundingKind Kind>
constexpr Kernel* pick_kernel() {
  constexpr Format from = format_of(From);
  constexpr Format to = format_of(To);
  constexpr bool nearest_even = Kind == RoundingKind::nearest_even;
  if constexpr (kernels::is_exact(from, to)) {
    return exact_kernel<From, To>();
  } else if constexpr (Kind == RoundingKind::stochastic) {
    return stochastic_kernel<From, To>();
  } else if constexpr (To == LOWP_FORMAT_FLOAT32) {
    return nearest_even ? narrow_float64<false> : narrow_float64_otherwise;
  } else if constexpr ((from.bits() == 64 && (to.bits() <= 8 || !nearest_even)) ||
                       from.bits() <= 8) {
    return nullptr;
  } else if constexpr (to.bits() <= 8) {
    return encode_small < From, To, to.has_sign() ? Kind : RoundingKind::other > ;
  } else if constexpr (To == LOWP_FORMAT_BFLOAT16) {
    return narrow_to_bfloat16<From, Kind>;
  } else if constexpr (nearest_even && has_float16_instructions) {
    return narrow_to_float16<From>;
  } else {
    return From == LOWP_FORMAT_FLOAT32 ? narrow_words<u32, u16, RoundingKind::other> : nullptr;
  }
}

template <RoundingKind Kind, lowp_format From, lowp_format... To>
constexpr KernelSet::Row make_row(std::integer_sequence<lowp_format, To...> /*from 0*/) {
  return {nullptr, pick_kernel<From, To + 1, Kind>()...};
}

template <RoundingKind Kind, lowp_format... From>
constexpr KernelSet::Table make_table(std::integer_sequence<lowp_format, From...> formats) {
  return {KernelSet::Row{}, make_row<Kind, From + 1>(formats)...};
}

constexpr std::make_integer_sequence<lowp_format, detail::last_format> formats;
constexpr KernelSet kernel_set{
    {make_table<RoundingKind::nearest_even>(formats), make_table<RoundingKind::stochastic>(formats),
     make_table<RoundingKind::other>(formats)},
    run_partial_block,
    &scaled_kernels,
    tally_words<u32>,
    tally_words<u64>};

}  // namespace
}  // namespace HWY_NAMESPACE

extern constinit const KernelSet LOWP_KERNEL_SET = HWY_NAMESPACE::kernel_set;

}  // namespace lowp::cpu
