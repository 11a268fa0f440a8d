// The drop-in headers against the oracle, used as their originals' callers use them.
#include <lowp/compat/hipsparse_float16.h>
#include <lowp/compat/onnxruntime_float8.h>
#include <lowp/compat/hipsparselt_math.hpp>

#include <support/arrays.hpp>
#include <support/oracle.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <complex>
#include <sstream>
#include <tuple>
#include <vector>

// Some callers only declare the structs.
namespace onnxruntime {
struct Float8E4M3FN;
}

namespace lowp_test {
namespace {

using namespace onnxruntime;

static_assert((0x7E_f8e4m3fn).val == 0x7E && (1.0625000001_f8e4m3fnp8).val == 0x39);
static_assert((0x7E_f8e4m3p8fnuz).val == 0x7E && (1000.0_f8e4m3fnuzp8).val == 0x7F);
static_assert((0x7C_f8e5m2fn).IsInfinity() && (1e9_f8e5m2fnp8).val == 0x7B);
static_assert((0x80_f8e5m2fnuz).IsNaN() && (1.0_f8e5m2fnuzp8).val == 0x40);
static_assert((0x7F_f8e8m0).ToFloat() == 1 && (1.25_f8e8m0f).val == 0x80);

// The limits that the original gets wrong. The rest come from the same code as lowp::Float's.
static_assert(std::numeric_limits<Float8E4M3FN>::max_exponent == 9);
static_assert(std::numeric_limits<Float8E4M3FNUZ>::min_exponent10 == -2);
static_assert(std::numeric_limits<Float8E5M2FNUZ>::epsilon().val == 0x38);
static_assert(std::numeric_limits<Float8E5M2FNUZ>::round_error().val == 0x3C);
static_assert(std::numeric_limits<Float8E4M3FN>::infinity().IsNaN());
static_assert(std::numeric_limits<Float8E5M2>::has_denorm_loss);
static_assert(std::numeric_limits<Float8E8M0>::lowest().val == 0);

static_assert(std::is_trivial_v<hipsparseFloat16> && std::is_standard_layout_v<hipsparseFloat16>);
static_assert(sizeof(hipsparseFloat16) == sizeof(hipsparseFloat16_public));
static_assert(std::is_same_v<decltype(hipsparseFloat16() + hipsparseFloat16()), float>);

float float_of(Code bits) { return std::bit_cast<float>(static_cast<std::uint32_t>(bits)); }
Code bits_of(float value) { return std::bit_cast<std::uint32_t>(value); }

Mode mode_of(bool saturate, lowp_rounding rounding = LOWP_ROUND_DEFAULT) {
  return {rounding, saturate ? LOWP_OVERFLOW_SATURATE : LOWP_OVERFLOW_NONFINITE};
}

// Negative NaNs, then the numbers with -0 before +0, then the other NaNs.
auto place_in_order(lowp_format id, int code) {
  const double value = value_of(id, code);
  const bool negative = absolute_code(code, id) != static_cast<Code>(code);
  if (std::isnan(value)) return negative ? std::tuple(-1, 0.0, -code) : std::tuple(1, 0.0, code);
  return std::tuple(0, value, negative ? 0 : 1);
}

template <class T>
bool scalars_are_right(lowp_format id) {
  static_assert(sizeof(T) == 1 && std::is_trivially_copyable_v<T> && std::is_standard_layout_v<T>);
  static_assert(!std::is_convertible_v<float, T>);
  const T unset;
  bool right = unset.val == 0;
  for (int i = 0; i < 256; ++i) {
    const T a(static_cast<unsigned char>(i), T::FromBits());
    right &= bits_of(a.ToFloat()) == expected_code(i, id, LOWP_FORMAT_FLOAT32);
    right &= bits_of(a) == bits_of(a.ToFloat()) && a.IsNaN() == std::isnan(value_of(id, i));
    if constexpr (std::is_same_v<T, Float8E5M2>)
      right &= a.IsInfinity() == std::isinf(value_of(id, i));
    for (int j = 0; j < 256; ++j) {
      const T b(static_cast<unsigned char>(j), typename T::FromBitsT());
      right &= (a == b) == (i == j) && (a != b) == (i != j);
      right &= (a < b) == (place_in_order(id, i) < place_in_order(id, j));
    }
  }
  for (const Code input : boundary_codes(LOWP_FORMAT_FLOAT32, id)) {
    right &= T(float_of(input)).val == expected_code(input, LOWP_FORMAT_FLOAT32, id, mode_of(true));
    right &= T(float_of(input), false).val ==
             expected_code(input, LOWP_FORMAT_FLOAT32, id, mode_of(false));
  }
  return right;
}

// Every length on both sides of the switch from a loop to the library, and one long array.
template <class T>
bool helpers_are_right(lowp_format id, void (*encode)(const float*, T*, size_t, bool),
                       void (*decode)(const T*, float*, size_t)) {
  encode(nullptr, nullptr, 0, true);
  decode(nullptr, nullptr, 0);
  bool right = true;
  for (std::size_t length = 1; length <= 161; ++length) {
    const Codes inputs = length <= 160 ? random_codes(LOWP_FORMAT_FLOAT32, id, length, length)
                                       : boundary_codes(LOWP_FORMAT_FLOAT32, id);
    const std::size_t count = inputs.size();
    std::vector<float> values(count);
    for (std::size_t i = 0; i < count; ++i) values[i] = float_of(inputs[i]);
    for (const bool saturate : {false, true}) {
      std::vector<T> codes(count + 1, T(filler, T::FromBits()));
      std::vector<float> back(count + 1, 7);
      encode(values.data(), codes.data(), count, saturate);
      decode(codes.data(), back.data(), count);
      right &= codes[count].val == filler && back[count] == 7;
      for (std::size_t i = 0; i < count; ++i) {
        right &=
            codes[i].val == expected_code(inputs[i], LOWP_FORMAT_FLOAT32, id, mode_of(saturate));
        right &= bits_of(back[i]) == expected_code(codes[i].val, id, LOWP_FORMAT_FLOAT32);
      }
    }
  }
  return right;
}

template <class T>
bool negates_every_code(lowp_format id) {
  bool right = true;
  for (Code code = 0; code <= format_of(id).mask(); ++code) {
    T value{};
    value.data = static_cast<decltype(value.data)>(code);
    right &= ::negate(value).data == negated_code(code, id);
  }
  return right;
}

}  // namespace

TEST_CASE("ONNX Runtime's structs and helpers") {
#define LOWP_CHECK_STRUCT(T, id)   \
  CHECK(scalars_are_right<T>(id)); \
  CHECK(helpers_are_right<T>(id, FloatTo##T, T##ToFloat))
  LOWP_CHECK_STRUCT(Float8E4M3FN, LOWP_FORMAT_FLOAT8_E4M3FN);
  LOWP_CHECK_STRUCT(Float8E4M3FNUZ, LOWP_FORMAT_FLOAT8_E4M3FNUZ);
  LOWP_CHECK_STRUCT(Float8E5M2, LOWP_FORMAT_FLOAT8_E5M2);
  LOWP_CHECK_STRUCT(Float8E5M2FNUZ, LOWP_FORMAT_FLOAT8_E5M2FNUZ);
  LOWP_CHECK_STRUCT(Float8E8M0, LOWP_FORMAT_FLOAT8_E8M0FNU);
}

TEST_CASE("Float8E8M0's rounding modes") {
  constexpr lowp_format id = LOWP_FORMAT_FLOAT8_E8M0FNU;
  using RoundMode = Float8E8M0::RoundMode;
  for (const auto& [mode, rounding] :
       {std::pair(RoundMode::Up, LOWP_ROUND_UP), std::pair(RoundMode::Down, LOWP_ROUND_DOWN),
        std::pair(RoundMode::Nearest, LOWP_ROUND_NEAREST_AWAY)}) {
    for (const bool saturate : {false, true}) {
      bool right = true;
      for (const Code input : boundary_codes(LOWP_FORMAT_FLOAT32, id)) {
        right &= Float8E8M0(float_of(input), saturate, mode).val ==
                 expected_code(input, LOWP_FORMAT_FLOAT32, id, mode_of(saturate, rounding));
      }
      CHECK(right);
    }
  }
}

TEST_CASE("ONNX Runtime's helpers and literals fail loudly") {
  std::array<Float8E5M2, 1000> codes;
  CHECK_THROWS_AS(FloatToFloat8E5M2(nullptr, codes.data(), 1000, true), lowp::Error);
  CHECK_THROWS_AS(Float8E5M2ToFloat(codes.data(), nullptr, 1000), lowp::Error);
  CHECK_THROWS_AS(256_f8e4m3fn, lowp::Error);
}

TEST_CASE("hipsparseFloat16 converts and assigns") {
  constexpr lowp_format id = LOWP_FORMAT_FLOAT16;
  bool encodes = true;
  for (const Code input : boundary_codes(LOWP_FORMAT_FLOAT32, id)) {
    const Code expected = expected_code(input, LOWP_FORMAT_FLOAT32, id);
    hipsparseFloat16 assigned{};
    assigned = float_of(input);
    encodes &= assigned.data == expected && hipsparseFloat16(float_of(input)).data == expected &&
               hipsparseFloat16::float_to_float16(float_of(input)) == expected;
  }
  CHECK(encodes);

  bool decodes = true;
  bool computes = true;
  for (Code code = 0; code <= 0xFFFF; ++code) {
    const auto a = std::bit_cast<hipsparseFloat16>(static_cast<std::uint16_t>(code));
    const double x = value_of(id, code);
    decodes &= bits_of(a) == expected_code(code, id, LOWP_FORMAT_FLOAT32) &&
               bits_of(hipsparseFloat16::float16_to_float(a)) == bits_of(a) &&
               static_cast<bool>(a) == (x != 0);
    if (std::isnan(x)) continue;
    hipsparseFloat16 results[] = {a, a, a, a};
    results[0] += 0.1F;
    results[1] -= hipsparseFloat16(3);
    results[2] *= 0.1F;
    results[3] /= hipsparseFloat16(3);
    computes &= results[0].data == code_of(x + 0.1F, id) && results[1].data == code_of(x - 3, id) &&
                results[2].data == code_of(x * 0.1F, id) && results[3].data == code_of(x / 3, id);
  }
  CHECK(decodes);
  CHECK(computes);

  const hipsparseFloat16 two(2);
  float total = 1;
  (((total += two) *= two) -= two) /= two;
  CHECK(total == 2);
  CHECK((std::ostringstream() << hipsparseFloat16(1.5F)).str() == "1.5");
}

TEST_CASE("hipSPARSELt's functions with no vendor headers") {
#if !defined(HIPSPARSELT_CLIENT_ENABLE_FP8_OCP) || !defined(HIPSPARSELT_CLIENT_ENABLE_FP8_FNUZ)
  FAIL("both families should be enabled");
#endif
  CHECK(negates_every_code<hipsparselt_fp8_e4m3>(LOWP_FORMAT_FLOAT8_E4M3FN));
  CHECK(negates_every_code<hipsparselt_fp8_e5m2>(LOWP_FORMAT_FLOAT8_E5M2));
  CHECK(negates_every_code<hipsparselt_fp8_e4m3_fnuz>(LOWP_FORMAT_FLOAT8_E4M3FNUZ));
  CHECK(negates_every_code<hipsparselt_fp8_e5m2_fnuz>(LOWP_FORMAT_FLOAT8_E5M2FNUZ));
  CHECK(negates_every_code<hipsparseFloat16>(LOWP_FORMAT_FLOAT16));
  CHECK(negate(2.5) == -2.5);
  CHECK(negate(std::int8_t{3}) == -3);
  CHECK(negate(std::complex<float>(1, 2)) == std::complex<float>(-1, -2));
  CHECK(negate(lowp::float16(1)).data == 0xBC00);
  CHECK(float_to_bfloat16_truncate(float_of(0xBF800001)).data == 0xBF80);
}

}  // namespace lowp_test
