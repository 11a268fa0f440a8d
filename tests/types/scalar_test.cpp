// The operations of lowp::Float against the oracle.
#include "probes.hpp"

#include <support/arrays.hpp>
#include <support/oracle.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <cfenv>
#include <cmath>
#include <cstring>
#include <random>
#include <vector>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace lowp_test {
namespace {

struct Type {
  lowp_format id;
  Unary (*unary)(Word);
  Binary (*binary)(Word, Word);
  Compound (*compound)(Word, double);
  Constructed (*constructed)(Word, How);
  Converted (*converted)(Word, How);

  const Format& format() const { return format_of(id); }
  Word code_count() const { return format().mask() + 1; }
  Word pattern_count() const { return Word{1} << format().storage_bits; }
};

#define LOWP_ROW(t, T)                                       \
  {LOWP_FORMAT_##T,   unary<lowp::t>,       binary<lowp::t>, \
   compound<lowp::t>, constructed<lowp::t>, converted<lowp::t>},
constexpr Type types[] = {LOWP_FOR_EACH_TYPE(LOWP_ROW)};

// Catch2 is too slow for millions of assertions, so only a failure reaches it.
void expect(const Type& type, const char* what, Word actual, Word expected, Word a, Word b) {
  if (actual == expected) return;
  FAIL(type.format().name << ' ' << what << std::hex << " of " << a << ", " << b << " is " << actual
                          << ", not " << expected);
}
#define EXPECT(actual, expected) expect(type, #actual, actual, expected, a, b)

How how_of(const Mode& mode, Word position) {
  return {mode.rounding, mode.overflow, mode.seed, mode.first_index + position};
}

// Of the two doubles around `nearest + error`, the odd one, which narrows as that sum would.
double to_odd(double nearest, double error) {
  if (std::isnan(nearest)) return std::nan("");
  if (error == 0 || !std::isfinite(error) || (bit_cast<Word>(nearest) & 1) != 0) return nearest;
  return std::nextafter(nearest, std::copysign(HUGE_VAL, error));
}

double odd_sum(double a, double b) {
  const double sum = a + b;
  return to_odd(sum, std::abs(a) >= std::abs(b) ? b - (sum - a) : a - (sum - b));
}

Compound expected_arithmetic(lowp_format id, double a, double b) {
  const double remainder = std::fma(-(a / b), b, a);
  return {code_of(odd_sum(a, b), id), code_of(odd_sum(a, -b), id),
          code_of(to_odd(a * b, std::fma(a, b, -(a * b))), id),
          code_of(to_odd(a / b, remainder / b), id)};
}

// Searches the codes on either side for the nearest value in the direction of `to`.
Word expected_next(const Type& type, Word from, Word to) {
  const double start = value_of(type.id, from);
  const double goal = value_of(type.id, to);
  if (std::isnan(start)) return from;
  if (std::isnan(goal) || start == goal) return to;
  const Word sign = type.format().sign_bit();
  Word nearest = to;
  for (const Word code : {Word{0}, Word{1}, sign + 1, from - 1, from + 1}) {
    const double value = value_of(type.id, code);
    const double best = value_of(type.id, nearest);
    const bool on_the_way =
        start < goal ? start < value && value <= best : best <= value && value < start;
    if (code <= type.format().mask() && on_the_way) nearest = code;
  }
  return nearest;
}

bool is_negative(const Type& type, Word code) {
  const bool fnuz_nan = type.format().specials == Specials::minus_zero_nan && code == 0x80;
  return (code & type.format().sign_bit()) != 0 && !fnuz_nan;
}

void check_pair(const Type& type, Word a, Word b) {
  const double x = value_of(type.id, a);
  const double y = value_of(type.id, b);
  const Binary got = type.binary(a, b);
  const Compound expected = expected_arithmetic(type.id, x, y);
  EXPECT(got.sum, expected.sum);
  EXPECT(got.difference, expected.difference);
  EXPECT(got.product, expected.product);
  EXPECT(got.quotient, expected.quotient);
  EXPECT(got.equal, x == y);
  EXPECT(got.unequal, x != y);
  EXPECT(got.less, x < y);
  EXPECT(got.greater, x > y);
  EXPECT(got.at_most, x <= y);
  EXPECT(got.at_least, x >= y);
  const Word magnitude = absolute_code(a, type.id);
  EXPECT(got.copysign, is_negative(type, b) ? negated_code(magnitude, type.id) : magnitude);
  EXPECT(got.nextafter, expected_next(type, a, b));
}

// The integer as a double that narrows as the integer would. Both halves convert exactly.
template <class Integer>
double odd_double(Integer value) {
  const Integer low = value % 4096;
  return odd_sum(static_cast<double>(value - low), static_cast<double>(low));
}

}  // namespace

TEST_CASE("unary functions on every stored pattern") {
  for (const Type& type : types) {
    const Format& format = type.format();
    const double min_normal = format.has_sign() ? std::ldexp(1.0, 1 - format.bias) : 0;
    for (Word a = 0, b = 0; a < type.pattern_count(); ++a) {
      const Word code = a & format.mask();
      const double x = value_of(type.id, code);
      const int kind = x != 0 && std::abs(x) < min_normal ? FP_SUBNORMAL : std::fpclassify(x);
      const Unary got = type.unary(a);
      EXPECT(got.bits, code);
      EXPECT(got.as_float, expected_code(code, type.id, LOWP_FORMAT_FLOAT32));
      EXPECT(got.as_double, expected_code(code, type.id, LOWP_FORMAT_FLOAT64));
      EXPECT(got.as_bool, x != 0);
      EXPECT(got.hash, x == 0 ? 0 : code);
      EXPECT(got.plus, code);
      EXPECT(got.minus, negated_code(code, type.id));
      EXPECT(got.negate, negated_code(code, type.id));
      EXPECT(got.abs, absolute_code(code, type.id));
      EXPECT(got.fabs, absolute_code(code, type.id));
      EXPECT(got.signbit, is_negative(type, code));
      EXPECT(got.isnan, std::isnan(x));
      EXPECT(got.isinf, std::isinf(x));
      EXPECT(got.isfinite, std::isfinite(x));
      EXPECT(got.isnormal, kind == FP_NORMAL);
      EXPECT(got.fpclassify, static_cast<Word>(kind));
    }
  }
  SUCCEED();
}

TEST_CASE("binary functions on every pair of codes of 8 bits or fewer") {
  for (const Type& type : types) {
    if (type.code_count() > 256) continue;
    for (Word a = 0; a < type.code_count(); ++a) {
      for (Word b = 0; b < type.code_count(); ++b) check_pair(type, a, b);
    }
  }
  SUCCEED();
}

TEST_CASE("binary functions on every 16-bit code with chosen partners") {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed)
  for (const Type& type : types) {
    if (type.code_count() <= 256) continue;
    const Word infinity = type.format().largest_code() + 1;
    for (Word a = 0; a < type.code_count(); ++a) {
      const Word special = std::array<Word, 4>{0, 1, infinity - 1, infinity}[random() % 4];
      for (const Word b :
           {a, a ^ 0x8000, random(), a ^ (random() & 0x8FFF), special | (random() & 0x8000)}) {
        check_pair(type, a, b & 0xFFFF);
      }
    }
  }
  SUCCEED();
}

TEST_CASE("compound assignment rounds once when the operand is a double") {
  std::mt19937_64 random(2);  // NOLINT(bugprone-random-generator-seed)
  for (const Type& type : types) {
    for (int trial = 0; trial < 10000; ++trial) {
      // Aim each operation at a value or a midpoint, and miss by at most the operand's last bit.
      const Word a = random() % type.code_count();
      const Word target_code = random() % type.code_count();
      const double x = value_of(type.id, a);
      const double target =
          (value_of(type.id, target_code) + value_of(type.id, target_code + random() % 2)) / 2;
      for (const double aimed : {target - x, x - target, target / x, x / target}) {
        const Word b = bit_cast<Word>(aimed) + (std::isnormal(aimed) ? random() % 3 - 1 : 0);
        const Compound got = type.compound(a, bit_cast<double>(b));
        const Compound expected = expected_arithmetic(type.id, x, bit_cast<double>(b));
        EXPECT(got.sum, expected.sum);
        EXPECT(got.difference, expected.difference);
        EXPECT(got.product, expected.product);
        EXPECT(got.quotient, expected.quotient);
      }
    }
  }
  SUCCEED();
}

TEST_CASE("construction from float and double at every rounding boundary") {
  for (const Type& type : types) {
    for (const lowp_format from : {LOWP_FORMAT_FLOAT32, LOWP_FORMAT_FLOAT64}) {
      const Codes inputs = boundary_codes(from, type.id);
      const auto modes = modes_into(type.id);
      // A 16-bit format has so many boundaries that each gets two of the modes.
      const std::size_t stride = type.code_count() > 256 ? modes.size() / 2 : 1;
      for (std::size_t i = 0; i < inputs.size(); ++i) {
        for (Word b = i % stride; b < modes.size(); b += stride) {
          const Word a = inputs[i];
          const Constructed got = type.constructed(a, how_of(modes[b], i));
          EXPECT(from == LOWP_FORMAT_FLOAT32 ? got.from_float : got.from_double,
                 expected_code(a, from, type.id, modes[b], i));
        }
      }
    }
  }
  SUCCEED();
}

TEST_CASE("construction from float on every key of the encoding tables") {
  for (const Type& type : types) {
    for (Word top = 0; top < (1 << 13); ++top) {
      for (const Word a : {top << 19, (top << 19) + 1, ((top + 1) << 19) - 1}) {
        const Word b = 0;
        EXPECT(type.constructed(a, {}).from_float, expected_code(a, LOWP_FORMAT_FLOAT32, type.id));
      }
    }
  }
  SUCCEED();
}

TEST_CASE("construction from integers rounds once") {
  std::mt19937_64 random(3);  // NOLINT(bugprone-random-generator-seed)
  Codes inputs = {0, Word{1} << 63, ~Word{0}};
  for (int shift = 0; shift < 64; ++shift) {
    for (const Word near : {Word{1} << shift, Word{0x101} << shift, (random() % 4096) << shift}) {
      inputs.insert(inputs.end(), {near - 1, near, near + 1, 0 - near, 0 - near - 1});
    }
  }
  for (const Type& type : types) {
    const auto modes = modes_into(type.id);
    for (Word b = 0; b < modes.size(); ++b) {
      for (const Word a : inputs) {
        const Constructed got = type.constructed(a, how_of(modes[b], 0));
        EXPECT(got.from_unsigned, code_of(odd_double(a), type.id, modes[b]));
        EXPECT(got.from_signed,
               code_of(odd_double(static_cast<std::int64_t>(a)), type.id, modes[b]));
      }
    }
  }
  SUCCEED();
}

TEST_CASE("construction from every code of every other type") {
  const auto modes = modes_into(LOWP_FORMAT_FLOAT16);
  for (const Type& type : types) {
    const std::size_t stride = type.code_count() > 256 ? modes.size() / 2 : 1;
    for (Word a = 0; a < type.pattern_count(); ++a) {
      for (Word b = a % stride; b < modes.size(); b += stride) {
        const Converted got = type.converted(a, how_of(modes[b], a));
        for (const Type& to : types) {
          if (!to.format().has_sign() && modes[b].rounding == LOWP_ROUND_STOCHASTIC) continue;
          expect(type, to.format().name, got.to[to.id - first_type],
                 expected_code(a, type.id, to.id, modes[b], a), a, b);
        }
      }
    }
  }
  SUCCEED();
}

TEST_CASE("the floating-point mode changes nothing") {
  const auto results = [] {
    std::mt19937_64 random(4);  // NOLINT(bugprone-random-generator-seed)
    std::vector<Word> words;
    const auto append = [&words](const auto& result) {
      const auto copy = bit_cast<std::array<Word, sizeof result / sizeof(Word)>>(result);
      words.insert(words.end(), copy.begin(), copy.end());
    };
    for (const Type& type : types) {
      for (Word a = 0; a < 256; ++a) {  // the subnormals of both 16-bit formats come first
        append(type.unary(a));
        append(type.binary(a, a));
        append(type.binary(a, random()));
        append(type.compound(a, bit_cast<double>(random() >> (a % 16))));
        append(type.constructed(random() >> (a % 64), {}));
        append(type.converted(a, {}));
      }
    }
    return words;
  };
  const std::vector<Word> expected = results();
  for (const int rounding : {FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO}) {
    REQUIRE(std::fesetround(rounding) == 0);
#ifdef __SSE__
    constexpr unsigned flush_subnormals = 0x8040;
    _mm_setcsr(_mm_getcsr() | flush_subnormals);
#endif
    std::feclearexcept(FE_ALL_EXCEPT);
    const bool same = results() == expected;
    const int raised = std::fetestexcept(FE_ALL_EXCEPT);
    std::fesetenv(FE_DFL_ENV);
    CHECK(same);
    CHECK(raised == 0);
  }
}

}  // namespace lowp_test
