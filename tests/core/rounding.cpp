// Which code each input becomes.
#include "float_modes.hpp"
#include "processors.hpp"

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <limits>

using namespace lowp_test;

namespace {

constexpr Mode saturating{LOWP_ROUND_DEFAULT, LOWP_OVERFLOW_SATURATE};
constexpr Mode overflowing{LOWP_ROUND_DEFAULT, LOWP_OVERFLOW_NONFINITE};
constexpr float infinity = std::numeric_limits<float>::infinity();

// Holds the oracle to a literal answer, and then the library, in a whole block and in a tail.
void require_answer(lowp_format from, Code input, lowp_format to, const Mode& mode, Code answer) {
  INFO(describe(from, to, mode) << ", input " << std::hex << input);
  REQUIRE(expected_code(input, from, to, mode) == answer);
  require_everywhere(Sample({from, to}, mode, Codes(67, input)));
}

void require_answer(float input, lowp_format to, const Mode& mode, Code answer) {
  require_answer(LOWP_FORMAT_FLOAT32, std::bit_cast<std::uint32_t>(input), to, mode, answer);
}

void require_float_bits(Code input, lowp_format to, const Mode& mode, Code answer) {
  require_answer(LOWP_FORMAT_FLOAT32, input, to, mode, answer);
}

}  // namespace

TEST_CASE("Every code and rounding boundary, for every pair and mode") {
  for (const auto& [from, to] : all_pairs()) {
    const Codes inputs = boundary_codes(from, to);
    for (const Mode& mode : modes_into(to)) require_everywhere(Sample({from, to}, mode, inputs));
  }
}

TEST_CASE("Every code of 8 bits or fewer, in an array long enough to earn a table") {
  for (const auto& [from, to] : all_pairs()) {
    if (format_of(from).bits() > 8 || format_of(to).bits() > 8) continue;
    const Codes every_code = boundary_codes(from, to);
    Codes inputs(2501);
    for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i] = every_code[i % every_code.size()];
    for (const Mode& mode : modes_into(to)) require_everywhere(Sample({from, to}, mode, inputs));
  }
}

TEST_CASE("A forced processor is the one that runs") {
  const Sample sample = Sample::periodic({LOWP_FORMAT_FLOAT32, LOWP_FORMAT_FLOAT8_E5M2}, {}, 100);
  REQUIRE_FALSE(processors().empty());
  for (const Processor& processor : processors()) {
    lowp_backend ran_on = LOWP_BACKEND_DEFAULT;
    lowp_options options = processor.options();
    options.ran_on = &ran_on;
    CHECK(sample.fault(options) == no_fault);
    CHECK(ran_on == processor.backend);
  }
}

TEST_CASE("Ties and near ties") {
  require_answer(1.8131605F, LOWP_FORMAT_FLOAT8_E4M3FN, saturating, 0x3F);
  require_answer(1.0625F, LOWP_FORMAT_FLOAT8_E4M3FN, saturating, 0x38);
  require_answer(1.0625F, LOWP_FORMAT_FLOAT8_E4M3FN, {LOWP_ROUND_NEAREST_AWAY}, 0x39);
  require_answer(0.25F, LOWP_FORMAT_FLOAT4_E2M1FN, saturating, 0x0);
  require_answer(2.5F, LOWP_FORMAT_FLOAT4_E2M1FN, saturating, 0x4);
  require_answer(1.00048828125F, LOWP_FORMAT_FLOAT16, {}, 0x3C00);
  require_float_bits(0xBF800001, LOWP_FORMAT_BFLOAT16, {LOWP_ROUND_TOWARD_ZERO}, 0xBF80);
  require_float_bits(0xBF800001, LOWP_FORMAT_BFLOAT16, {LOWP_ROUND_DOWN}, 0xBF81);
}

TEST_CASE("float64 is rounded once") {
  require_answer(LOWP_FORMAT_FLOAT64, 0x3FF0020000400000, LOWP_FORMAT_FLOAT16, overflowing, 0x3C01);
  require_answer(LOWP_FORMAT_FLOAT64, std::bit_cast<Code>(1.0625000001), LOWP_FORMAT_FLOAT8_E4M3FN,
                 {}, 0x39);
}

TEST_CASE("Overflow is tested after rounding") {
  require_answer(256, LOWP_FORMAT_FLOAT8_E4M3FN, saturating, 0x78);
  require_answer(3e10F, LOWP_FORMAT_FLOAT8_E4M3FN, saturating, 0x7E);
  require_answer(464, LOWP_FORMAT_FLOAT8_E4M3FN, overflowing, 0x7E);
  require_answer(465, LOWP_FORMAT_FLOAT8_E4M3FN, overflowing, 0x7F);
  require_answer(-480, LOWP_FORMAT_FLOAT8_E4M3FN, overflowing, 0xFF);
  require_answer(infinity, LOWP_FORMAT_FLOAT8_E4M3FNUZ, saturating, 0x7F);
  require_answer(247.9F, LOWP_FORMAT_FLOAT8_E4M3FNUZ, overflowing, 0x7F);
  require_answer(248, LOWP_FORMAT_FLOAT8_E4M3FNUZ, overflowing, 0x80);
  require_answer(61439, LOWP_FORMAT_FLOAT8_E5M2, overflowing, 0x7B);
  require_answer(61440, LOWP_FORMAT_FLOAT8_E5M2, overflowing, 0x7C);
  require_answer(61440, LOWP_FORMAT_FLOAT8_E5M2FNUZ, overflowing, 0x80);
  require_answer(-infinity, LOWP_FORMAT_FLOAT6_E3M2FN, overflowing, 0x3F);
  require_answer(65519, LOWP_FORMAT_FLOAT16, {}, 0x7BFF);
  require_answer(65520, LOWP_FORMAT_FLOAT16, {}, 0x7C00);
  require_answer(70000, LOWP_FORMAT_FLOAT16, {}, 0x7C00);
  require_answer(70000, LOWP_FORMAT_FLOAT16, {LOWP_ROUND_TOWARD_ZERO}, 0x7BFF);
  require_answer(-70000, LOWP_FORMAT_FLOAT16, {LOWP_ROUND_UP}, 0xFBFF);
  require_answer(infinity, LOWP_FORMAT_FLOAT16, {LOWP_ROUND_TOWARD_ZERO}, 0x7C00);
  require_answer(infinity, LOWP_FORMAT_FLOAT16, saturating, 0x7BFF);
  require_answer(infinity, LOWP_FORMAT_FLOAT64, saturating, 0x7FEFFFFFFFFFFFFF);
  require_answer(infinity, LOWP_FORMAT_FLOAT32, saturating, 0x7F800000);
  require_float_bits(0x7F7F7FFF, LOWP_FORMAT_BFLOAT16, {}, 0x7F7F);
  require_float_bits(0x7F7F8000, LOWP_FORMAT_BFLOAT16, {}, 0x7F80);
}

TEST_CASE("Subnormals survive and underflow keeps its sign where it can") {
  require_answer(-1e-7F, LOWP_FORMAT_FLOAT8_E4M3FNUZ, saturating, 0x00);
  require_answer(-1e-7F, LOWP_FORMAT_FLOAT8_E4M3FN, saturating, 0x80);
  require_float_bits(0x00400000, LOWP_FORMAT_BFLOAT16, overflowing, 0x0040);
  require_float_bits(0x33800000, LOWP_FORMAT_FLOAT16, overflowing, 0x0001);
}

TEST_CASE("NaN has fixed bytes") {
  require_float_bits(0x7F800001, LOWP_FORMAT_BFLOAT16, overflowing, 0x7FC0);
  require_float_bits(0xFFA02001, LOWP_FORMAT_FLOAT16, saturating, 0xFF01);
  require_float_bits(0xFFA02001, LOWP_FORMAT_FLOAT64, {}, 0xFFFC040020000000);
  require_float_bits(0xFFC00000, LOWP_FORMAT_FLOAT8_E5M2, saturating, 0xFF);
  require_float_bits(0x7FC00000, LOWP_FORMAT_FLOAT8_E5M2FNUZ, saturating, 0x80);
  require_float_bits(0xFFC00000, LOWP_FORMAT_FLOAT6_E2M3FN, {}, 0x1F);
  require_float_bits(0xFFC00000, LOWP_FORMAT_FLOAT4_E2M1FN, {}, 0x7);
  require_answer(LOWP_FORMAT_FLOAT8_E4M3FNUZ, 0x80, LOWP_FORMAT_FLOAT32, overflowing, 0xFFC00000);
  require_answer(LOWP_FORMAT_FLOAT8_E8M0FNU, 0xFF, LOWP_FORMAT_FLOAT32, {}, 0x7FC00000);
  require_answer(LOWP_FORMAT_FLOAT8_E5M2, 0xFD, LOWP_FORMAT_FLOAT32, {}, 0xFFC00000);
  require_answer(LOWP_FORMAT_FLOAT16, 0x7C01, LOWP_FORMAT_FLOAT32, {}, 0x7FC02000);
  require_answer(LOWP_FORMAT_BFLOAT16, 0x7F81, LOWP_FORMAT_FLOAT32, {}, 0x7F810000);
}

TEST_CASE("E8M0 tests its range before rounding") {
  require_answer(1.125F, e8m0, saturating, 0x80);
  require_answer(3, e8m0, {LOWP_ROUND_NEAREST_EVEN}, 0x81);
  require_answer(-1, e8m0, saturating, 0x00);
  require_answer(0, e8m0, overflowing, 0xFF);
  require_float_bits(0x003FFFFF, e8m0, overflowing, 0xFF);
  require_float_bits(0x7F000001, e8m0, {LOWP_ROUND_DOWN, LOWP_OVERFLOW_NONFINITE}, 0xFF);
  require_float_bits(0x7F000001, e8m0, saturating, 0xFE);
  constexpr std::array<std::pair<lowp_rounding, Code>, 3> where_code_one_starts{
      {{LOWP_ROUND_UP, 0x00400001},
       {LOWP_ROUND_NEAREST_EVEN, 0x00600000},
       {LOWP_ROUND_DOWN, 0x00800000}}};
  for (const auto& [rounding, start] : where_code_one_starts) {
    require_float_bits(start - 1, e8m0, {rounding}, 0x00);
    require_float_bits(start, e8m0, {rounding}, 0x01);
  }
}

TEST_CASE("Packed elements start at the least significant bit") {
  const Codes inputs{0x01, 0x22, 0x33, 0x3C, 0x15};
  const Sample six({LOWP_FORMAT_FLOAT6_E2M3FN, LOWP_FORMAT_FLOAT6_E2M3FN_PACKED}, {}, inputs);
  const Sample four({LOWP_FORMAT_FLOAT4_E2M1FN, LOWP_FORMAT_FLOAT4_E2M1FN_PACKED}, {}, inputs);
  CHECK((six.expected == Bytes{0x81, 0x38, 0xF3, 0x15}));
  CHECK((four.expected == Bytes{0x21, 0xC3, 0x05}));
  require_everywhere(six);
  require_everywhere(four);
}

TEST_CASE("The stochastic generator is frozen") {
  CHECK(random_bits(0, 0) == 0x52D1A49C);
  CHECK(random_bits(0, 1) == 0xD3D2EC99);
  CHECK(random_bits(1, 0) == 0xAC6A9A19);
  CHECK(random_bits(7, 0xFFFFFFFF) == 0x3BE0CEEF);
  CHECK(random_bits(7, 0x100000000) == 0xF02C8F06);
  CHECK(random_bits(0xFFFFFFFFFFFFFFFF, 0xFFFFFFFFFFFFFFFF) == 0x0104252C);

  const Sample halfway({LOWP_FORMAT_FLOAT32, LOWP_FORMAT_FLOAT4_E2M1FN_PACKED},
                       {LOWP_ROUND_STOCHASTIC, LOWP_OVERFLOW_DEFAULT, 7},
                       Codes(16, std::bit_cast<std::uint32_t>(1.25F)));
  CHECK((halfway.expected == Bytes{0x23, 0x22, 0x33, 0x22, 0x22, 0x33, 0x32, 0x33}));
  require_everywhere(halfway);
}

TEST_CASE("Stochastic rounding carries at exactly the right input") {
  for (const lowp_format from : {LOWP_FORMAT_FLOAT64, LOWP_FORMAT_FLOAT32}) {
    for (const Format& to : formats()) {
      if (to.bits() >= format_of(from).bits() || !to.has_sign()) continue;
      // One doubtful input sends its whole vector the exact way, so they also come far apart.
      for (const std::size_t spacing : {1, 67}) {
        // Each input is the least that its own random bits round up, or the one before that.
        Codes inputs(spacing == 1 ? 8191 : 600 * spacing);
        for (std::size_t i = 0; i < inputs.size(); i += spacing) {
          const Code below = i % 3 == 0 ? 0 : random_bits(0, i) % to.largest_code();
          const double low = value_of(to.id, below);
          const double step = value_of(to.id, below + 1) - low;
          const double share =
              1 - random_bits(stochastic.seed, stochastic.first_index + i) * 0x1p-32;
          inputs[i] = code_of(low + share * step, from, {LOWP_ROUND_UP}) - i % 2;
          if (i % 4 >= 2) inputs[i] |= format_of(from).sign_bit();
        }
        require_everywhere(Sample({from, to.id}, stochastic, inputs));
      }
    }
  }
}

TEST_CASE("Stochastic rounding follows the index across multiples of 2^32") {
  for (const auto& [from, to] : all_pairs()) {
    if (to == LOWP_FORMAT_FLOAT8_E8M0FNU) continue;
    const Codes inputs = random_codes(from, to, 333);
    for (const std::uint64_t multiple : {1ULL << 32, 0xABCDULL << 32, 0ULL}) {
      for (const std::uint64_t lead : {1, 2, 3, 64, 131, 332, 333}) {
        CAPTURE(multiple, lead);
        Mode mode = stochastic;
        mode.first_index = multiple - lead;
        require_everywhere(Sample({from, to}, mode, inputs));
      }
    }
  }
}

TEST_CASE("Stochastic rounding is unbiased, and neighbours and seeds are independent") {
  constexpr std::size_t count = 1 << 18;
  // Five standard deviations of the share of trials that succeed.
  const auto is_near = [](double successes, double chance) {
    return std::fabs(successes / count - chance) < 5 * std::sqrt(chance * (1 - chance) / count);
  };
  for (const Processor& processor : processors()) {
    for (const float chance : {0x1p-10F, 0.25F, 0.5F, 0.875F}) {
      CAPTURE(processor.name, chance);
      const std::vector<float> inputs(count + 64, 1 + chance / 8);
      std::array<Bytes, 2> outputs;
      for (std::uint64_t seed = 0; seed < outputs.size(); ++seed) {
        const lowp_options options = processor.options({LOWP_ROUND_STOCHASTIC, 0, seed});
        outputs[seed].resize(inputs.size());
        REQUIRE(lowp_convert(inputs.data(), LOWP_FORMAT_FLOAT32, outputs[seed].data(),
                             LOWP_FORMAT_FLOAT8_E4M3FN, inputs.size(), &options) == LOWP_SUCCESS);
      }
      const auto both_up = [&](const Bytes& other, std::size_t distance) {
        double total = 0;
        for (std::size_t i = 0; i < count; ++i) {
          if (outputs[0][i] == 0x39 && other[i + distance] == 0x39) ++total;
        }
        return total;
      };
      CHECK(is_near(both_up(outputs[0], 0), chance));
      if (chance < 0.25F) continue;  // too few coincidences to judge
      CHECK(is_near(both_up(outputs[1], 0), chance * chance));
      for (const std::size_t distance : {1, 2, 3, 64}) {
        CHECK(is_near(both_up(outputs[0], distance), chance * chance));
      }
    }
  }
}

TEST_CASE("The caller's floating-point mode changes no byte and is left as it was") {
  for (const auto& [from, to] : all_pairs()) {
    const Codes boundaries = boundary_codes(from, to);
    Codes inputs = random_codes(from, to, 255);
    const std::size_t step = boundaries.size() / 1024 | 1;
    for (std::size_t i = 0; i < boundaries.size(); i += step) inputs.push_back(boundaries[i]);
    if (format_of(from).specials == Specials::ieee) {
      const Code infinity_code = format_of(from).largest_code() + 1;
      inputs.insert(inputs.end(), {1, infinity_code - 1, infinity_code, infinity_code + 1});
    }
    for (const Mode& mode : modes_into(to)) {
      const Sample sample({from, to}, mode, inputs);
      for (const Processor& processor : processors()) {
        for (const FloatMode& float_mode : unusual_float_modes) {
          // A vendor's runtime makes no promise about traps.
          if (processor.is_gpu() && float_mode.traps) continue;
          std::string fault;
          const bool kept =
              keeps_float_mode(float_mode, [&] { fault = sample.fault(processor.options(mode)); });
          INFO(sample.label() << ", on " << processor.name << ", set to " << float_mode.name);
          REQUIRE(fault == no_fault);
          REQUIRE(kept);
        }
      }
    }
  }
}
