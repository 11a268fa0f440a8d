// lowp::Float, the scalar type of every format, for host and device code. It needs no linking.
#pragma once

#include <lowp/lowp.h>
#include <lowp/detail/arithmetic.hpp>
#include <lowp/detail/random.hpp>
#include <lowp/detail/scalar.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <typeindex>  // the lightest header that declares std::hash

namespace lowp {

enum class Rounding : lowp_rounding {
  standard = LOWP_ROUND_DEFAULT,  // nearest-even, but up for E8M0
  nearest_even = LOWP_ROUND_NEAREST_EVEN,
  nearest_away = LOWP_ROUND_NEAREST_AWAY,
  toward_zero = LOWP_ROUND_TOWARD_ZERO,
  up = LOWP_ROUND_UP,
  down = LOWP_ROUND_DOWN,
};

enum class Overflow : lowp_overflow {
  standard = LOWP_OVERFLOW_DEFAULT,  // saturate into 8 bits or fewer, else non-finite
  saturate = LOWP_OVERFLOW_SATURATE,
  nonfinite = LOWP_OVERFLOW_NONFINITE,
};

template <lowp_format Format>
class Float;

// `value` is the format of an element type. Specialise it to let lowp::convert take your own.
template <class T>
struct FormatOf {};

template <lowp_format Format>
using FormatIs = std::integral_constant<lowp_format, Format>;

template <class T>
inline constexpr lowp_format format_of = FormatOf<std::remove_cv_t<T>>::value;

template <>
struct FormatOf<double> : FormatIs<LOWP_FORMAT_FLOAT64> {};
template <>
struct FormatOf<float> : FormatIs<LOWP_FORMAT_FLOAT32> {};
template <lowp_format Format>
struct FormatOf<Float<Format>> : FormatIs<Format> {};

namespace detail {

template <lowp_format Format>
struct CStructOf;

template <class T>
inline constexpr bool is_float = false;
template <lowp_format Format>
inline constexpr bool is_float<Float<Format>> = true;

template <class T>
using IfValue = std::enable_if_t<odd::is_number<T> || is_float<T>, int>;

}  // namespace detail

// lowp::float16, lowp::float8_e4m3fn and so on.
#define LOWP_DEFINE_TYPE(t, T)                              \
  template <>                                               \
  struct detail::CStructOf<LOWP_FORMAT_##T> {               \
    using type = lowp_##t;                                  \
  };                                                        \
  template <>                                               \
  struct FormatOf<lowp_##t> : FormatIs<LOWP_FORMAT_##T> {}; \
  using t = Float<LOWP_FORMAT_##T>;  // NOLINT(bugprone-macro-parentheses)
LOWP_FOR_EACH_TYPE(LOWP_DEFINE_TYPE)
#undef LOWP_DEFINE_TYPE

// The C struct is the base class, so the C functions take values and arrays with no cast.
template <lowp_format Format>
class Float : public detail::CStructOf<Format>::type {
 public:
  using CStruct = typename detail::CStructOf<Format>::type;
  using Bits = decltype(CStruct::data);

  // Uninitialised, like a float. Float{} has code 0.
  Float() = default;

  LOWP_CONSTEXPR Float(CStruct code) : CStruct(code) {}

  // From an integer, float, double, long double or another Float, rounding once.
  template <class Value, detail::IfValue<Value> = 0>
  LOWP_CONSTEXPR explicit Float(Value value, Rounding rounding = Rounding::standard,
                                Overflow overflow = Overflow::standard)
      : Float(rounded(value, mode_of(static_cast<lowp_rounding>(rounding), overflow), 0)) {}

  template <class Value, detail::IfValue<Value> = 0>
  LOWP_CONSTEXPR Float(Value value, Overflow overflow)
      : Float(value, Rounding::standard, overflow) {}

  // What lowp_convert gives the element at `index` under LOWP_ROUND_STOCHASTIC.
  template <class Value, detail::IfValue<Value> = 0>
  LOWP_CONSTEXPR static Float stochastic(Value value, std::uint64_t seed, std::uint64_t index,
                                         Overflow overflow = Overflow::standard) {
    static_assert(detail::format_of(Format).has_sign(), "E8M0 has no stochastic rounding");
    return rounded(value, mode_of(LOWP_ROUND_STOCHASTIC, overflow),
                   detail::random_bits(detail::key_of_seed(seed), index));
  }

  // Bits above the format's are dropped, by both of these.
  LOWP_CONSTEXPR static Float from_bits(std::uint64_t bits) {
    return CStruct{static_cast<Bits>(bits & detail::format_of(Format).code_mask())};
  }
  LOWP_CONSTEXPR Bits bits() const { return from_bits(this->data).data; }

  // Exact, hence implicit. An expression that mixes types is therefore evaluated in float.
  LOWP_CONSTEXPR operator float() const { return detail::decode<Format>(this->data); }

  // These two bypass float, whose subnormals the processor may be treating as zero.
  LOWP_CONSTEXPR explicit operator double() const { return detail::bit_cast<double>(wide(*this)); }
  LOWP_CONSTEXPR explicit operator bool() const {
    return !detail::format_of(Format).has_sign() || is_nan() || rank() != 0;
  }

  LOWP_CONSTEXPR Float operator+() const { return *this; }
  LOWP_CONSTEXPR Float operator-() const {
    return from_bits(detail::negate(detail::format_of(Format), bits()));
  }

  // Each rounds the exact result once, in the format's standard mode.
  template <class Value, detail::IfValue<Value> = 0>
  LOWP_HOST_DEVICE constexpr Float& operator+=(Value right) {
    return assign(detail::odd::add(wide(*this), wide(right)));
  }
  template <class Value, detail::IfValue<Value> = 0>
  LOWP_HOST_DEVICE constexpr Float& operator-=(Value right) {
    return assign(detail::odd::subtract(wide(*this), wide(right)));
  }
  template <class Value, detail::IfValue<Value> = 0>
  LOWP_HOST_DEVICE constexpr Float& operator*=(Value right) {
    return assign(detail::odd::multiply(wide(*this), wide(right)));
  }
  template <class Value, detail::IfValue<Value> = 0>
  LOWP_HOST_DEVICE constexpr Float& operator/=(Value right) {
    return assign(detail::odd::divide(wide(*this), wide(right)));
  }

  friend LOWP_CONSTEXPR Float operator+(Float left, Float right) { return left += right; }
  friend LOWP_CONSTEXPR Float operator-(Float left, Float right) { return left -= right; }
  friend LOWP_CONSTEXPR Float operator*(Float left, Float right) { return left *= right; }
  friend LOWP_CONSTEXPR Float operator/(Float left, Float right) { return left /= right; }

  friend LOWP_CONSTEXPR bool operator==(Float left, Float right) {
    return !left.is_nan() && !right.is_nan() && left.rank() == right.rank();
  }
  friend LOWP_CONSTEXPR bool operator<(Float left, Float right) {
    return !left.is_nan() && !right.is_nan() && left.rank() < right.rank();
  }
  friend LOWP_CONSTEXPR bool operator!=(Float left, Float right) { return !(left == right); }
  friend LOWP_CONSTEXPR bool operator>(Float left, Float right) { return right < left; }
  friend LOWP_CONSTEXPR bool operator<=(Float left, Float right) {
    return left < right || left == right;
  }
  friend LOWP_CONSTEXPR bool operator>=(Float left, Float right) { return right <= left; }

 private:
  LOWP_CONSTEXPR bool is_nan() const { return detail::format_of(Format).is_nan(bits()); }

  // Rises with the value. Both zeros have rank 0.
  LOWP_CONSTEXPR int rank() const {
    const auto magnitude = static_cast<int>(bits() & detail::format_of(Format).magnitude_mask());
    return magnitude == bits() ? magnitude : -magnitude;
  }

  LOWP_CONSTEXPR static detail::Mode mode_of(lowp_rounding rounding, Overflow overflow) {
    return detail::resolve_mode(detail::format_of(Format), rounding,
                                static_cast<lowp_overflow>(overflow));
  }

  // A value as float64 bits, rounded to odd if it needs more than 53.
  template <class Value>
  LOWP_CONSTEXPR static std::uint64_t wide(Value value) {
    if constexpr (detail::is_float<Value>) {
      return detail::widen<std::uint64_t>(detail::format_of(format_of<Value>), value.data);
    } else {
      return detail::odd::bits_of(value);
    }
  }

  template <class Value>
  LOWP_CONSTEXPR static Float rounded(Value value, detail::Mode mode, std::uint32_t random) {
    if constexpr (std::is_same_v<Value, Float>) {
      return from_bits(value.data);
    } else if constexpr (std::is_same_v<Value, float> || detail::is_float<Value>) {
      return from_bits(detail::encode<Format>(value, mode, random));
    } else {
      return from_bits(detail::narrow(detail::format_of(Format), wide(value), mode, random));
    }
  }

  LOWP_HOST_DEVICE constexpr Float& assign(std::uint64_t float64_bits) {
    const detail::Mode mode = mode_of(LOWP_ROUND_DEFAULT, Overflow::standard);
    return *this = from_bits(detail::narrow(detail::format_of(Format), float64_bits, mode));
  }
};

}  // namespace lowp

template <lowp_format Format>
// NOLINTNEXTLINE(bugprone-std-namespace-modification): Float is our type.
struct std::hash<lowp::Float<Format>> {
  // The two zeros are equal, so they share a hash.
  LOWP_CONSTEXPR std::size_t operator()(lowp::Float<Format> value) const noexcept {
    return value ? value.bits() : 0;
  }
};
