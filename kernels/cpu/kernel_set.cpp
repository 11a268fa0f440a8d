// Picks the kernel for each pair. Compiled once for each instruction set, as LOWP_KERNEL_SET.
#include <cstring>
#include <utility>

#include "kernels/cpu/simd/decode_small.hpp"
#include "kernels/cpu/simd/dither.hpp"
#include "kernels/cpu/simd/encode_small.hpp"
#include "kernels/cpu/simd/partial_block.hpp"
#include "kernels/cpu/simd/recode.hpp"
#include "kernels/cpu/simd/same_codes.hpp"
#include "kernels/cpu/simd/tally_words.hpp"
#include "kernels/cpu/simd/wide.hpp"

namespace lowp::cpu {
namespace HWY_NAMESPACE {

extern const ScaledKernels scaled_kernels;

namespace {

// Without float16 instructions or variable shifts, the codec itself is fastest.
template <lowp_format From>
void narrow_to_float16_one_by_one(const void* src, void* dst, size_t count, const Job& job,
                                  bool /*bypass_cache*/) {
  const Mode mode = job.mode;
  for (size_t i = 0; i < count; ++i) {
    CodeOf<From> code;
    std::memcpy(&code, static_cast<const u8*>(src) + i * sizeof(code), sizeof(code));
    const auto result = static_cast<u16>(
        detail::convert(format_of(From), format_of(LOWP_FORMAT_FLOAT16), code, mode));
    std::memcpy(static_cast<u8*>(dst) + i * sizeof(result), &result, sizeof(result));
  }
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
  if constexpr (format_of(From).bits() <= 8 || !format_of(To).has_sign()) {
    return nullptr;
  } else if constexpr (To == LOWP_FORMAT_FLOAT32) {
    return narrow_words<From, u32>;
  } else if constexpr (To == LOWP_FORMAT_BFLOAT16 && From != LOWP_FORMAT_FLOAT64) {
    return dither_to_bfloat16<From>;
  } else {
    return dither<From, To>;
  }
}

template <lowp_format From, bool NearestEven>
constexpr Kernel* float16_kernel() {
  if constexpr (format_of(From).bits() <= 8) {
    return NearestEven && looks_up_128 ? decode_small<From, LOWP_FORMAT_FLOAT16> : nullptr;
  } else if constexpr (!has_float16_instructions) {
    return narrow_to_float16_one_by_one<From>;
  } else {
    return NearestEven ? narrow_to_float16<From> : narrow_in_mode<From, LOWP_FORMAT_FLOAT16>;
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
    return nearest_even ? narrow_to_float32 : narrow_in_mode<From, To>;
  } else if constexpr (To == LOWP_FORMAT_FLOAT16) {
    return float16_kernel<From, nearest_even>();
  } else if constexpr (from.bits() <= 8) {
    return nullptr;
  } else if constexpr (to.bits() <= 8) {
    return encode_small < From, To, to.has_sign() ? Kind : RoundingKind::other > ;
  } else {
    return narrow_to_bfloat16<From, Kind>;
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
    recode_any,
    &scaled_kernels,
    tally_words<u32>,
    tally_words<u64>};

}  // namespace
}  // namespace HWY_NAMESPACE

extern constinit const KernelSet LOWP_KERNEL_SET = HWY_NAMESPACE::kernel_set;

}  // namespace lowp::cpu
