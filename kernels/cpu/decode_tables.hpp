// Tables from a code of 8 bits or fewer to one byte of its 16-bit value, built by the codec.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "kernels/job.hpp"

namespace lowp::cpu {

struct DecodePlane {
  // For processors that can look up 64 entries or more at once.
  alignas(64) std::uint8_t whole[256];

  // For the rest, the byte is the sum of three 16-entry look-ups. Ordinary numbers are linear in
  // the code, and so in its nibbles. The eight lowest and highest magnitudes get a correction.
  alignas(16) std::uint8_t low_nibble[16];
  alignas(16) std::uint8_t high_nibble[16];
  alignas(16) std::uint8_t edges[16];

  // Whether the two nibbles' look-ups only add up to the code again.
  constexpr bool is_code_itself() const {
    for (int i = 0; i < 16; ++i)
      if (low_nibble[i] != i || high_nibble[i] != 16 * i) return false;
    return true;
  }
};

constexpr bool all_zero(std::span<const std::uint8_t> table) {
  return std::ranges::all_of(table, [](std::uint8_t entry) { return entry == 0; });
}

struct DecodeTables {
  DecodePlane low;
  DecodePlane high;
};

constexpr DecodePlane make_decode_plane(kernels::Format from, kernels::Format to, bool saturate,
                                        int shift) {
  const auto linear = [&](std::uint64_t code) {
    const std::uint64_t sign = (code & from.sign_mask()) != 0 ? to.sign_mask() : 0;
    const std::uint64_t magnitude = code & from.magnitude_mask();
    const auto rebias = static_cast<std::uint64_t>(to.bias - from.bias);
    return (sign + (magnitude << (to.mantissa_bits - from.mantissa_bits)) +
            (rebias << to.mantissa_bits)) >>
           shift;
  };
  DecodePlane plane{};
  for (std::uint64_t code = 0; code < 256; ++code) {
    plane.whole[code] = static_cast<std::uint8_t>(
        detail::convert(from, to, code & from.code_mask(), {LOWP_ROUND_NEAREST_EVEN, saturate}) >>
        shift);
  }
  for (std::uint64_t i = 0; i < 16; ++i) {
    const std::uint64_t edge = (i - 8) & from.magnitude_mask();
    plane.low_nibble[i] = static_cast<std::uint8_t>(linear(i));
    plane.high_nibble[i] = static_cast<std::uint8_t>(linear(16 * i) - linear(0));
    plane.edges[i] = static_cast<std::uint8_t>(plane.whole[edge] - linear(edge));
  }
  return plane;
}

template <lowp_format From, lowp_format To, bool Saturate>
inline constexpr DecodeTables decode_tables{
    make_decode_plane(kernels::format_of(From), kernels::format_of(To), Saturate, 0),
    make_decode_plane(kernels::format_of(From), kernels::format_of(To), Saturate, 8)};

}  // namespace lowp::cpu
