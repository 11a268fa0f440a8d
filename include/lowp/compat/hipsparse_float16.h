/* Replaces hipSPARSE's hipsparse_float16.h. docs/migrating.md lists the differences. */
#pragma once

#if !defined(__cplusplus) || __cplusplus < 201103L

#include <stdint.h>

typedef struct hipsparseFloat16 {
  uint16_t data;
} hipsparseFloat16;

#elif __cplusplus < 201703L
#error "lowp's hipsparseFloat16 class needs C++17"
#else

#include <lowp/types.hpp>

/* The original includes <cmath> and <iostream>, and its users may count on that. */
#include <cmath>
#include <cstdint>
#include <iostream>

struct hipsparseFloat16_public {
  std::uint16_t data;
};

/* Binary operators and comparisons convert to float, as the original's do. */
class hipsparseFloat16 {
 public:
  std::uint16_t data;

  hipsparseFloat16() = default;
  LOWP_CONSTEXPR explicit hipsparseFloat16(float value) : data(float_to_float16(value)) {}

  LOWP_CONSTEXPR static std::uint16_t float_to_float16(float value) {
    return lowp::float16(value).data;
  }
  LOWP_CONSTEXPR static float float16_to_float(hipsparseFloat16 value) { return value.get(); }

  LOWP_CONSTEXPR operator float() const { return get(); }
  LOWP_CONSTEXPR explicit operator bool() const { return static_cast<bool>(get()); }

  LOWP_CONSTEXPR hipsparseFloat16& operator=(float value) {
    data = float_to_float16(value);
    return *this;
  }
  LOWP_CONSTEXPR hipsparseFloat16& operator+=(float right) { return set(get() += right); }
  LOWP_CONSTEXPR hipsparseFloat16& operator-=(float right) { return set(get() -= right); }
  LOWP_CONSTEXPR hipsparseFloat16& operator*=(float right) { return set(get() *= right); }
  LOWP_CONSTEXPR hipsparseFloat16& operator/=(float right) { return set(get() /= right); }

 private:
  LOWP_CONSTEXPR lowp::float16 get() const { return lowp::float16::from_bits(data); }
  LOWP_CONSTEXPR hipsparseFloat16& set(lowp::float16 value) {
    data = value.data;
    return *this;
  }
};

inline std::ostream& operator<<(std::ostream& stream, const hipsparseFloat16& value) {
  return stream << static_cast<float>(value);
}

template <>
struct lowp::FormatOf<hipsparseFloat16> : lowp::FormatIs<LOWP_FORMAT_FLOAT16> {};

#endif
