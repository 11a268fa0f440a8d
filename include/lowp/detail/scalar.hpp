// The codec on C++ values, one at a time.
#pragma once

#include <lowp/detail/codec.hpp>

#include <cstdint>
#include <type_traits>

namespace lowp::detail {

// The float32 bits of every code of a format of 8 bits or fewer.
struct DecodeTable {
  std::uint32_t bits[256]{};

  constexpr explicit DecodeTable(const Format& from) {
    for (std::uint32_t code = 0; code < 256; ++code) bits[code] = widen<std::uint32_t>(from, code);
  }
};

// The saturating nearest-even code of every float32, for a signed format of 8 bits or fewer. The
// key is the float's bits down to the first that is discarded, then whether any lower bit is set.
// A scalar loop runs at 2.0 G/s with it and 0.45 G/s without (Zen 5, gcc 12, no AVX2).
template <lowp_format To>
struct EncodeTable {
  static constexpr int low_bits = 22 - format_of(To).mantissa_bits;
  static constexpr std::uint32_t keys_per_sign = std::uint32_t{1} << (32 - low_bits);

  std::uint8_t codes[2 * keys_per_sign]{};

  static constexpr std::uint64_t key_of(std::uint64_t bits) {
    return (bits >> low_bits) + ((bits + (1U << low_bits) - 1) >> low_bits);
  }

  // The code changes only at a midpoint and after infinity. Asking the codec once for each run,
  // rather than for each key, keeps this within compilers' limits on constant evaluation.
  constexpr EncodeTable() {
    constexpr Format to = format_of(To);
    constexpr std::uint32_t infinity = 0x7F800000;
    std::uint32_t key = 0;
    std::uint32_t lower = 0;
    for (std::uint32_t code = 1; code <= to.max_code(); ++code) {
      const auto upper = widen<std::uint32_t>(to, code);
      const auto midpoint =
          bit_cast<std::uint32_t>((bit_cast<float>(lower) + bit_cast<float>(upper)) / 2);  // exact
      fill_through(key, midpoint - 1);
      fill_through(key, midpoint);
      lower = upper;
    }
    fill_through(key, infinity);
    fill_through(key, 0x7FFFFFFF);
  }

 private:
  constexpr void fill_through(std::uint32_t& key, std::uint32_t last) {
    constexpr Format to = format_of(To);
    constexpr Mode mode = {LOWP_ROUND_NEAREST_EVEN, true};
    const auto positive = static_cast<std::uint8_t>(narrow(to, last, mode));
    const auto negative = static_cast<std::uint8_t>(narrow(to, last | 0x80000000U, mode));
    for (const std::uint64_t last_key = key_of(last); key <= last_key; ++key) {
      codes[key] = positive;
      codes[keys_per_sign + key] = negative;
    }
  }
};

template <lowp_format From>
inline constexpr DecodeTable decode_table{format_of(From)};
template <lowp_format To>
inline constexpr EncodeTable<To> encode_table{};

template <lowp_format From>
LOWP_CONSTEXPR float decode(std::uint32_t code) {
  constexpr Format from = format_of(From);
#if !LOWP_DEVICE_PASS
  if constexpr (from.bits() <= 8) return bit_cast<float>(decode_table<From>.bits[code]);
#endif
  return bit_cast<float>(widen<std::uint32_t>(from, code));
}

template <lowp_format To>
LOWP_CONSTEXPR std::uint32_t encode(float value, Mode mode, std::uint32_t random = 0) {
  constexpr Format to = format_of(To);
  const auto bits = bit_cast<std::uint32_t>(value);
#if !LOWP_DEVICE_PASS
  if constexpr (to.bits() <= 8 && to.has_sign()) {
    constexpr auto max = widen<std::uint32_t>(to, static_cast<std::uint32_t>(to.max_code()));
    const bool in_table =
        mode.rounding == LOWP_ROUND_NEAREST_EVEN && (mode.saturate || bits << 1 <= max << 1);
    if (__builtin_expect(in_table, 1)) return encode_table<To>.codes[EncodeTable<To>::key_of(bits)];
  }
#endif
  return narrow(to, bits, mode, random);
}

}  // namespace lowp::detail
