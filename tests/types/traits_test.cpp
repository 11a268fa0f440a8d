// Layout, constant evaluation, limits, literals, streams and the range functions.
#include "probes.hpp"

#include <support/oracle.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <cmath>
#include <iomanip>
#include <span>
#include <sstream>
#include <unordered_set>
#include <vector>

namespace lowp_test {
namespace {

using namespace lowp::literals;

template <class T, class CStruct>
constexpr bool behaves_at_compile_time() {
  static_assert(std::is_trivial_v<T> && std::is_standard_layout_v<T>);
  static_assert(sizeof(T) == sizeof(CStruct));
  static_assert(alignof(T) == alignof(CStruct));
  static_assert(std::is_convertible_v<T, CStruct> && std::is_convertible_v<CStruct, T>);
  static_assert(std::is_convertible_v<T*, CStruct*> && !std::is_convertible_v<float, T>);
  static_assert(std::is_same_v<decltype(T{} + T{}), T>);
  static_assert(std::is_same_v<decltype(T{} + 1.0F), float>);
  T x(1);
  (x += x) *= 2.0;
  return abs_restores_landmarks<T>() && x == T(4.0F) && x / T(2.0) - T(1.0L) == T(1_f16) &&
         nextafter(x, T(1)) < x && isfinite(x) && fpclassify(x) == FP_NORMAL;
}
#define LOWP_ASSERT(t, T) static_assert(behaves_at_compile_time<lowp::t, lowp_##t>());
LOWP_FOR_EACH_TYPE(LOWP_ASSERT)

static_assert((1.5_f16).data == 0x3E00 && (1.5_bf16).data == 0x3FC0 && (-2_f16).data == 0xC000);
static_assert((1.5_e4m3fn).data == 0x3C && (1.5_e4m3fnuz).data == 0x44);
static_assert((1.5_e5m2).data == 0x3E && (1.5_e5m2fnuz).data == 0x42);
static_assert((1.5_e2m3fn).data == 0x0C && (1.5_e3m2fn).data == 0x0E && (1.5_e2m1fn).data == 3);
static_assert((1.25_e8m0fnu).data == 0x80 && (1_e8m0fnu).data == 0x7F);
static_assert((1.0625_e4m3fn).data == 0x38 && (1.0625000001_e4m3fn).data == 0x39);
static_assert(isinf(1_f16 / 0_f16) && isnan(0_f16 / 0_f16) && 1_e5m2 / 0_e5m2 == 57344_e5m2);
static_assert(lowp::float16(true) == 1_f16 && lowp::float16(std::int8_t{-128}) == -128_f16);
static_assert(lowp::float16(1e9F, lowp::Overflow::saturate) == 65504_f16);
static_assert(lowp::float4_e2m1fn::from_bits(0xF3).data == 3);

// Operands at and beyond the ends of float64's normal range.
static_assert(isinf(1_f16 /= 5e-324) && isinf(60000_f16 *= 1e308) && !(1e-7_f16 *= 5e-324));
static_assert((1_e8m0fnu += 5e-324) == 2_e8m0fnu && (1_e8m0fnu -= 5e-324) == 1_e8m0fnu);

// What numeric_limits says, free of the type so that one function checks all ten.
struct LimitValues {
  Word min, max, lowest, denorm_min, epsilon, round_error, infinity, quiet_nan, signaling_nan;
  bool is_signed, has_infinity, has_quiet_nan, has_signaling_nan, has_denorm;
  int digits, digits10, max_digits10, min_exponent, max_exponent, min_exponent10, max_exponent10;
};

template <class T, class L = std::numeric_limits<T>>
constexpr LimitValues limit_values() {
  static_assert(L::is_specialized && L::is_bounded && L::radix == 2);
  static_assert(!L::is_integer && !L::is_exact && !L::is_modulo && !L::traps);
  static_assert(!L::has_denorm_loss && !L::tinyness_before);
  static_assert(L::is_iec559 == std::is_same_v<T, lowp::float16>);
  static_assert((L::round_style == std::round_to_nearest) == L::is_signed);
  return {L::min().data,
          L::max().data,
          L::lowest().data,
          L::denorm_min().data,
          L::epsilon().data,
          L::round_error().data,
          L::infinity().data,
          L::quiet_NaN().data,
          L::signaling_NaN().data,
          L::is_signed,
          L::has_infinity,
          L::has_quiet_NaN,
          L::has_signaling_NaN,
          L::has_denorm == std::denorm_present,
          L::digits,
          L::digits10,
          L::max_digits10,
          L::min_exponent,
          L::max_exponent,
          L::min_exponent10,
          L::max_exponent10};
}

void check_limits(lowp_format id, const LimitValues& limits) {
  const Format& format = format_of(id);
  INFO(format.name);
  const auto value = [id](Word code) { return value_of(id, code); };
  const double max = value(format.largest_code());
  const double min = format.has_sign() ? std::ldexp(1.0, 1 - format.bias) : value(0);
  const Mode unsaturated = {.overflow = LOWP_OVERFLOW_NONFINITE};
  CHECK(value(limits.min) == min);
  CHECK(value(limits.max) == max);
  CHECK(value(limits.lowest) == (format.has_sign() ? -max : min));
  CHECK(value(limits.denorm_min) == std::ldexp(min, -format.mantissa_bits));
  CHECK(value(limits.epsilon) == value(code_of(1, id) + 1) - 1);
  CHECK(value(limits.round_error) == (format.has_sign() ? 0.5 : 1));
  CHECK(limits.infinity == code_of(HUGE_VAL, id, unsaturated));
  CHECK(limits.quiet_nan == code_of(std::nan(""), id));
  CHECK(limits.has_infinity == std::isinf(value(limits.infinity)));
  CHECK(limits.has_quiet_nan == std::isnan(value(limits.signaling_nan)));
  CHECK(limits.has_signaling_nan == (format.bits() == 16));
  CHECK(limits.has_signaling_nan == (limits.signaling_nan < limits.quiet_nan));
  CHECK(limits.is_signed == format.has_sign());
  CHECK(limits.has_denorm == (format.mantissa_bits > 0));
  CHECK(limits.digits == format.mantissa_bits + 1);
  CHECK(limits.digits10 == std::floor(format.mantissa_bits * std::log10(2)));
  CHECK(limits.max_digits10 == std::ceil(1 + limits.digits * std::log10(2)));
  CHECK(limits.min_exponent == std::ilogb(min) + 1);
  CHECK(limits.max_exponent == std::ilogb(max) + 1);
  CHECK(limits.min_exponent10 == std::ceil(std::log10(min)));
  CHECK(limits.max_exponent10 == std::floor(std::log10(max)));
}

template <class T>
bool finite_values_read_back() {
  std::stringstream stream;
  stream << std::setprecision(std::numeric_limits<T>::max_digits10);
  for (Word code = 0; code <= format_of(lowp::format_of<T>).mask(); ++code) {
    const T value = T::from_bits(code);
    if (!isfinite(value)) continue;
    T read{};
    stream << value << ' ';
    if (!(stream >> read) || read.data != code) return false;
  }
  return true;
}

template <class T>
bool c_functions_take_arrays(lowp_status (*encode)(const float*, typename T::CStruct*, size_t,
                                                   bool),
                             lowp_status (*decode)(const typename T::CStruct*, float*, size_t)) {
  const std::array<float, 3> values = {1, 2, 4};
  std::array<T, 3> codes{};
  std::array<float, 3> back{};
  return encode(values.data(), codes.data(), 3, true) == LOWP_SUCCESS && codes[2] == T(4) &&
         decode(codes.data(), back.data(), 3) == LOWP_SUCCESS && back == values;
}

template <class Call>
lowp_status thrown_status(Call call) {
  try {
    call();
  } catch (const lowp::Error& error) {
    CHECK(*error.what() != '\0');
    return error.status();
  }
  return LOWP_SUCCESS;
}

}  // namespace

TEST_CASE("numeric_limits follows the standard's definitions") {
#define LOWP_CHECK_LIMITS(t, T) check_limits(LOWP_FORMAT_##T, limit_values<lowp::t>());
  LOWP_FOR_EACH_TYPE(LOWP_CHECK_LIMITS)
}

TEST_CASE("each type keeps landmarks, reads back its text and fits the C functions") {
#define LOWP_CHECK_TYPE(t, T)                \
  CHECK(abs_restores_landmarks<lowp::t>());  \
  CHECK(finite_values_read_back<lowp::t>()); \
  CHECK(c_functions_take_arrays<lowp::t>(lowp_float_to_##t, lowp_##t##_to_float));
  LOWP_FOR_EACH_TYPE(LOWP_CHECK_TYPE)
}

TEST_CASE("a long double is rounded once") {
  using Limits = std::numeric_limits<long double>;
  using lowp::float8_e4m3fn;
  using lowp::Rounding;
  CHECK(float8_e4m3fn(std::nextafter(1.0625L, 2.0L)).data == 0x39);
  CHECK(float8_e4m3fn(std::nextafter(-1.1875L, 0.0L)).data == 0xB9);
  CHECK(lowp::float16(Limits::denorm_min(), Rounding::up).data == 0x0001);
  CHECK(lowp::float16(Limits::lowest(), Rounding::toward_zero).data == 0xFBFF);
  CHECK(lowp::float16(Limits::infinity(), Rounding::toward_zero).data == 0x7C00);
  CHECK(lowp::float16(-0.0L).data == 0x8000);
  CHECK(isnan(lowp::float16(Limits::quiet_NaN())));
}

TEST_CASE("a failed read leaves the value") {
  lowp::float16 value = 3_f16;
  std::istringstream stream("x");
  CHECK_FALSE(stream >> value);
  CHECK(value.data == (3_f16).data);
}

TEST_CASE("equal values are one key of a hash table") {
  const std::unordered_set<lowp::float16> keys = {0_f16, -0_f16, 1_f16};
  CHECK(keys.size() == 2);
}

TEST_CASE("truncation to bfloat16 keeps the upper half, and NaN") {
  for (std::uint32_t upper = 0; upper <= 0xFFFF; ++upper) {
    for (const std::uint32_t lower : {0x0000U, 0x0001U, 0x8000U, 0xFFFFU}) {
      const auto value = bit_cast<float>(upper << 16 | lower);
      const Word expected = std::isnan(value) ? (upper & 0x8000) | 0x7FC0 : upper;
      if (lowp::truncate_to_bfloat16(value).data != expected) FAIL(upper << ' ' << lower);
    }
  }
  SUCCEED();
}

TEST_CASE("range functions deduce formats") {
  const double source[] = {1.1, -2.0, 1e9};
  std::vector<lowp::float8_e4m3fn> codes(3);
  lowp::convert(source, codes);
  CHECK(codes == std::vector{1.125_e4m3fn, -2_e4m3fn, 448_e4m3fn});

  lowp::Options options;
  options.rounding = LOWP_ROUND_TOWARD_ZERO;
  lowp::convert(std::span(source).first(1), std::span(codes).first(1), options);
  lowp::negate(codes, codes);
  CHECK(codes == std::vector{-1_e4m3fn, 2_e4m3fn, -448_e4m3fn});
  lowp::abs(codes, codes);

  std::array<lowp_bfloat16, 3> c_structs{};
  std::array<float, 3> back{};
  lowp::convert(codes, c_structs);
  lowp::convert(c_structs.data(), back.data(), 3);
  CHECK(back == std::array<float, 3>{1, 2, 448});
}

TEST_CASE("range functions throw before they write") {
  const std::vector<float> source(3, 1);
  std::vector<lowp::float8_e8m0fnu> codes(4);
  CHECK(thrown_status([&] { lowp::convert(source, codes); }) == LOWP_ERROR_INVALID_ARGUMENT);
  lowp::Options options;
  options.rounding = LOWP_ROUND_STOCHASTIC;
  CHECK(thrown_status([&] { lowp::convert(source.data(), codes.data(), 3, options); }) ==
        LOWP_ERROR_UNSUPPORTED);
  CHECK(codes[0].data == 0);
}

}  // namespace lowp_test
