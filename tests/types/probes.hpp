// Each probe applies a group of functions to one input and returns the results as plain numbers.
// The host tests hold them against the oracle, and the device test holds the GPU against the host.
#pragma once

#include <lowp/lowp.hpp>

#include <cstdint>
#include <limits>
#include <type_traits>

namespace lowp_test {

using Word = std::uint64_t;
using lowp::detail::bit_cast;

// The ten types have consecutive formats.
inline constexpr lowp_format first_type = LOWP_FORMAT_FLOAT16;
inline constexpr int type_count = 10;

struct Unary {
  Word bits, as_float, as_double, as_bool, hash;
  Word plus, minus, negate, abs, fabs;
  Word signbit, isnan, isinf, isfinite, isnormal, fpclassify;
};

struct Binary {
  Word sum, difference, product, quotient;
  Word equal, unequal, less, greater, at_most, at_least;
  Word copysign, nextafter;
};

struct Compound {
  Word sum, difference, product, quotient;
};

struct Converted {
  Word to[type_count];
};

struct Constructed {
  Word from_float, from_double, from_signed, from_unsigned;
};

// Through the C struct, which unlike from_bits keeps bits above the format's.
template <class T>
LOWP_HOST_DEVICE T stored(Word pattern) {
  return typename T::CStruct{static_cast<typename T::Bits>(pattern)};
}

template <class T>
LOWP_HOST_DEVICE Unary unary(Word pattern) {
  const T x = stored<T>(pattern);
  return {x.bits(),
          bit_cast<std::uint32_t>(static_cast<float>(x)),
          bit_cast<Word>(static_cast<double>(x)),
          static_cast<bool>(x),
          std::hash<T>()(x),
          (+x).bits(),
          (-x).data,
          negate(x).data,
          abs(x).data,
          fabs(x).data,
          signbit(x),
          isnan(x),
          isinf(x),
          isfinite(x),
          isnormal(x),
          static_cast<Word>(fpclassify(x))};
}

template <class T>
LOWP_HOST_DEVICE Binary binary(Word left, Word right) {
  const T a = stored<T>(left);
  const T b = stored<T>(right);
  return {(a + b).data,
          (a - b).data,
          (a * b).data,
          (a / b).data,
          a == b,
          a != b,
          (a < b),
          (a > b),
          a <= b,
          a >= b,
          copysign(a, b).data,
          nextafter(a, b).data};
}

template <class T>
LOWP_HOST_DEVICE Compound compound(Word left, double right) {
  const T a = stored<T>(left);
  T results[] = {a, a, a, a};
  results[0] += right;
  results[1] -= right;
  results[2] *= right;
  results[3] /= right;
  return {results[0].data, results[1].data, results[2].data, results[3].data};
}

// The arguments that lowp_convert would take.
struct How {
  lowp_rounding rounding;
  lowp_overflow overflow;
  std::uint64_t seed;
  std::uint64_t index;
};

// Stochastic rounding into E8M0 does not compile, so it is reported as code 0.
template <class T, class Value>
LOWP_HOST_DEVICE Word construct(Value value, How how) {
  const auto overflow = static_cast<lowp::Overflow>(how.overflow);
  if (how.rounding != LOWP_ROUND_STOCHASTIC) {
    return T(value, static_cast<lowp::Rounding>(how.rounding), overflow).data;
  }
  Word code = 0;
  if constexpr (std::numeric_limits<T>::is_signed) {
    code = T::stochastic(value, how.seed, how.index, overflow).data;
  }
  return code;
}

// `pattern` is read as each of the four source types in turn.
template <class T>
LOWP_HOST_DEVICE Constructed constructed(Word pattern, How how) {
  return {construct<T>(bit_cast<float>(static_cast<std::uint32_t>(pattern)), how),
          construct<T>(bit_cast<double>(pattern), how),
          construct<T>(static_cast<std::int64_t>(pattern), how), construct<T>(pattern, how)};
}

template <class T>
LOWP_HOST_DEVICE Converted converted(Word pattern, How how) {
#define LOWP_CONSTRUCT(t, FORMAT) construct<lowp::t>(stored<T>(pattern), how),
  return {{LOWP_FOR_EACH_TYPE(LOWP_CONSTRUCT)}};
#undef LOWP_CONSTRUCT
}

// abs and fabs keep the type, restore the code of a value given a minus sign, and never return a
// negative NaN. These are the properties that libcu++ tests of its own small formats.
template <class T>
LOWP_HOST_DEVICE constexpr bool abs_restores_landmarks() {
  using Limits = std::numeric_limits<T>;
  static_assert(std::is_same_v<decltype(abs(T{})), T>);
  static_assert(std::is_same_v<decltype(fabs(T{})), T>);
  const T landmarks[] = {T{},
                         Limits::min(),
                         Limits::max(),
                         Limits::infinity(),
                         Limits::quiet_NaN(),
                         Limits::signaling_NaN()};
  for (const T value : landmarks) {
    const T lowered = copysign(value, Limits::lowest());
    const T results[] = {abs(value), fabs(value), abs(lowered), fabs(lowered)};
    for (const T result : results) {
      if (result.data != value.data || signbit(result)) return false;
    }
  }
  return true;
}

}  // namespace lowp_test
