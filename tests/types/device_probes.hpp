// Every probe as a function of one index, so that a GPU thread and the host can run the same case.
#pragma once

#include "probes.hpp"

#include <lowp/compat/hipsparse_float16.h>
#include <lowp/compat/onnxruntime_float8.h>

namespace lowp_test {

// Enough for every 16-bit code, and for every pair of 8-bit codes.
inline constexpr unsigned case_count = 1 << 16;

LOWP_HOST_DEVICE inline Word scrambled(unsigned index) { return lowp::detail::key_of_seed(index); }

// Every upper half, over a lower half that is zero, one, a tie or arbitrary.
LOWP_HOST_DEVICE inline std::uint32_t float_pattern(unsigned index) {
  const Word noise = scrambled(index);
  const Word lower_halves[] = {0, 1, 0x8000, noise >> 48};
  return static_cast<std::uint32_t>(index << 16 | lower_halves[noise % 4]);
}

template <class T>
struct TypeProbe {
  Unary of_code;
  Binary of_pair;
  Compound with_double;
  Constructed from_pattern;
  Converted to_others;
  Word landmarks, literal;

  LOWP_HOST_DEVICE static TypeProbe run(unsigned index) {
    using namespace lowp::literals;
    const Word noise = scrambled(index);
    const Word partner = sizeof(T) == 1 ? index >> 8 : noise >> 16;
    const How how = {static_cast<lowp_rounding>((noise >> 8) % 7),
                     static_cast<lowp_overflow>((noise >> 16) % 3), 5, index};
    // A double between 2^-32 and 2^32 whose lower half is the float's pattern.
    const Word exponent = 991 + (noise >> 24) % 64;
    const Word pattern = (noise & 0x800FFFFF00000000) | exponent << 52 | float_pattern(index);
    return {unary<T>(index),
            binary<T>(index, partner),
            compound<T>(index, bit_cast<double>(pattern)),
            constructed<T>(pattern, how),
            converted<T>(index, how),
            abs_restores_landmarks<T>(),
            T(1.1_f16).data};
  }
};

template <class T>
struct OnnxRuntimeProbe {
  Word value, is_nan, equal, unequal, less, saturated, unsaturated, max;

  LOWP_HOST_DEVICE static OnnxRuntimeProbe run(unsigned index) {
    const T a(static_cast<unsigned char>(index), T::FromBits());
    const T b(static_cast<unsigned char>(index >> 8), T::FromBits());
    const auto x = bit_cast<float>(float_pattern(index));
    return {bit_cast<std::uint32_t>(a.ToFloat()),
            a.IsNaN(),
            a == b,
            a != b,
            a < b,
            T(x).val,
            T(x, false).val,
            std::numeric_limits<T>::max().val};
  }
};

struct HipsparseProbe {
  Word value, as_bool, encoded, computed;

  LOWP_HOST_DEVICE static HipsparseProbe run(unsigned index) {
    const auto a = bit_cast<hipsparseFloat16>(static_cast<std::uint16_t>(index));
    const auto x = bit_cast<float>(float_pattern(index));
    hipsparseFloat16 b = a;
    (((b += 0.1F) *= a) -= a) /= 3;
    return {bit_cast<std::uint32_t>(static_cast<float>(a)), static_cast<bool>(a),
            hipsparseFloat16(x).data, b.data};
  }
};

}  // namespace lowp_test
