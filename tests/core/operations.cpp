// In-place conversion, lists, negation and absolute values.
#include "processors.hpp"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>
#include <numeric>

using namespace lowp_test;

namespace {

void require_in_place(const Sample& sample, const Processor& processor) {
  INFO(sample.label() << ", " << sample.count << " elements, on " << processor.name);
  lowp_backend ran_on = LOWP_BACKEND_DEFAULT;
  lowp_options options = processor.options(sample.mode);
  options.threads = 3;
  options.ran_on = &ran_on;
  const GuardedBuffer buffer(sample.source.size());
  std::uint8_t* array = buffer.end() - sample.source.size();
  std::ranges::copy(sample.source, array);
  const lowp_status status =
      lowp_convert(array, sample.from, array, sample.to, sample.count, &options);
  REQUIRE(outcome(status, sample.to, sample.expected, array, sample.inputs) == no_fault);
  REQUIRE(ran_on == LOWP_BACKEND_CPU);
  const std::size_t written = sample.expected.size();
  REQUIRE(std::equal(array + written, buffer.end(), sample.source.data() + written));
}

bool widens(FormatPair pair) {
  return format_of(pair.second).storage_bits > format_of(pair.first).storage_bits;
}

// Converts items of these lengths in one call. Each must equal a call of its own that starts at
// the right index.
void require_list(FormatPair pair, Mode mode, std::span<const std::size_t> lengths) {
  const Mode list_mode = mode;
  std::vector<Sample> samples;
  for (const std::size_t length : lengths) {
    samples.emplace_back(pair, mode, random_codes(pair.first, pair.second, length, length));
    mode.first_index += length;
  }
  for (const Processor& processor : processors()) {
    INFO(samples.front().label() << ", on " << processor.name);
    std::vector<Bytes> outputs;
    std::vector<lowp_list_item> items;
    for (const Sample& sample : samples) {
      Bytes& output = outputs.emplace_back(sample.expected.size(), filler);
      items.push_back({sample.source.data(), output.data(), sample.count});
    }
    lowp_options options = processor.options(list_mode);
    options.threads = 3;
    const lowp_status status =
        lowp_convert_list(items.data(), items.size(), pair.first, pair.second, &options);
    for (std::size_t item = 0; item < items.size(); ++item) {
      CAPTURE(item);
      REQUIRE(outcome(status, pair.second, samples[item].expected, items[item].dst) == no_fault);
    }
  }
}

void require_sign_operation(decltype(lowp_negate)* operation, Code (*oracle)(Code, lowp_format)) {
  for (const Format& format : formats()) {
    const Codes boundaries = boundary_codes(format.id, format.id);
    for (const std::size_t length : {0, 1, 3, 63, 64, 65, 299, 600'001}) {
      Codes inputs(length);
      Codes results(length);
      for (std::size_t i = 0; i < length; ++i) {
        inputs[i] = boundaries[(i + length) % boundaries.size()];
        results[i] = oracle(inputs[i], format.id);
      }
      const Bytes source = pack(format.id, inputs);
      const Bytes expected = pack(format.id, results);
      const GuardedBuffer buffer(source.size());
      std::uint8_t* dst = buffer.end() - source.size();
      for (const Processor& processor : processors()) {
        CAPTURE(format.name, length, processor.name);
        const lowp_options options = processor.options();
        std::fill(dst, buffer.end(), filler);
        lowp_status status = operation(source.data(), dst, format.id, length, &options);
        REQUIRE(outcome(status, format.id, expected, dst, inputs) == no_fault);

        INFO("in place");
        std::ranges::copy(source, dst);
        status = operation(dst, dst, format.id, length, &options);
        REQUIRE(outcome(status, format.id, expected, dst, inputs) == no_fault);
      }
    }
  }
}

}  // namespace

TEST_CASE("In place, into every format that is no wider") {
  for (const FormatPair& pair : all_pairs()) {
    if (widens(pair)) continue;
    std::vector<Sample> samples{Sample::periodic(pair, {}, 1'500'001)};
    for (const std::size_t length : {1, 2, 63, 64, 65, 299, 9001}) {
      const Codes inputs = random_codes(pair.first, pair.second, length);
      for (const Mode& mode : one_mode_of_each_kind(pair.second)) {
        samples.emplace_back(pair, mode, inputs);
      }
    }
    for (const Sample& sample : samples) {
      for (const Processor& processor : processors()) require_in_place(sample, processor);
    }
  }
}

TEST_CASE("A list's indices run on from item to item") {
  constexpr auto lengths = std::to_array<std::size_t>({5, 0, 64, 1, 299, 0, 4099, 2});
  for (const FormatPair& pair : all_pairs()) {
    for (Mode mode : one_mode_of_each_kind(pair.second)) {
      mode.first_index = (std::uint64_t{1} << 32) - 201;
      require_list(pair, mode, lengths);
    }
  }
}

TEST_CASE("A list of many items, one of them large") {
  std::vector<std::size_t> lengths(700);
  std::iota(lengths.begin(), lengths.end(), 0);
  lengths[350] = 700'001;
  require_list({LOWP_FORMAT_FLOAT32, LOWP_FORMAT_FLOAT6_E3M2FN_PACKED}, stochastic, lengths);
}

TEST_CASE("List items may share a source or convert in place") {
  const Sample sample = Sample::periodic({LOWP_FORMAT_FLOAT32, LOWP_FORMAT_BFLOAT16}, {}, 777);
  for (const Processor& processor : processors()) {
    CAPTURE(processor.name);
    Bytes first(sample.expected.size());
    Bytes second(sample.expected.size());
    Bytes own = sample.source;
    const std::array<lowp_list_item, 3> items{
        {{sample.source.data(), first.data(), sample.count},
         {own.data(), own.data(), sample.count},
         {sample.source.data(), second.data(), sample.count}}};
    const lowp_options options = processor.options();
    const lowp_status status =
        lowp_convert_list(items.data(), items.size(), sample.from, sample.to, &options);
    for (const lowp_list_item& item : items) {
      CHECK(outcome(status, sample.to, sample.expected, item.dst) == no_fault);
    }
  }
}

TEST_CASE("lowp_negate flips the sign of every code that has one") {
  CHECK(negated_code(0x7F, LOWP_FORMAT_FLOAT8_E4M3FN) == 0xFF);
  CHECK(negated_code(0x00, LOWP_FORMAT_FLOAT8_E4M3FNUZ) == 0x00);
  CHECK(negated_code(0x80, LOWP_FORMAT_FLOAT8_E5M2FNUZ) == 0x80);
  require_sign_operation(lowp_negate, negated_code);
}

TEST_CASE("lowp_abs clears the sign of every code that has one") {
  CHECK(absolute_code(0x80, LOWP_FORMAT_FLOAT8_E4M3FNUZ) == 0x80);
  CHECK(absolute_code(0x81, LOWP_FORMAT_FLOAT8_E8M0FNU) == 0x81);
  require_sign_operation(lowp_abs, absolute_code);
}
