#include "processors.hpp"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <stdexcept>

namespace lowp_test {
namespace {

std::vector<Processor> available_processors() {
  std::vector<Processor> found;
  for (lowp_cpu_target target = 1; lowp_cpu_target_name(target) != nullptr; ++target) {
    if (lowp_cpu_target_available(target)) {
      found.push_back({lowp_cpu_target_name(target), LOWP_BACKEND_CPU, target});
    }
  }
  for (lowp_backend gpu = LOWP_BACKEND_CUDA; lowp_backend_name(gpu) != nullptr; ++gpu) {
    std::int32_t devices = 0;
    if (lowp_get_device_count(gpu, &devices) == LOWP_SUCCESS) {
      found.push_back({lowp_backend_name(gpu), gpu, LOWP_CPU_TARGET_DEFAULT});
    }
  }
  return found;
}

std::vector<Processor> chosen_processors() {
  std::vector<Processor> available = available_processors();
  const char* names = std::getenv("LOWP_TEST_PROCESSORS");
  if (names == nullptr || *names == '\0') return available;
  std::vector<Processor> chosen;
  std::istringstream list(names);
  for (std::string name; std::getline(list, name, ',');) {
    const auto match = std::ranges::find(available, name, &Processor::name);
    if (match == available.end()) {
      throw std::runtime_error("LOWP_TEST_PROCESSORS names " + name + ", which is not available");
    }
    chosen.push_back(*match);
  }
  return chosen;
}

// The bits of an array's last byte that hold elements.
std::uint8_t used_bits(lowp_format format, std::size_t count) {
  return 0xFF >> (byte_count(format, count) * 8 - count * format_of(format).storage_bits);
}

bool is_filler(const std::uint8_t* first, const std::uint8_t* last) {
  return first == last ||
         (*first == filler && std::memcmp(first, first + 1, last - first - 1) == 0);
}

void repeat_to(Bytes& bytes, std::size_t size) {
  std::size_t filled = bytes.size();
  bytes.resize(size);
  for (; filled < size; filled *= 2) {
    std::memcpy(&bytes[filled], bytes.data(), std::min(filled, size - filled));
  }
}

}  // namespace

lowp_options Processor::options(const Mode& mode) const {
  lowp_options result = options_of(mode);
  result.backend = backend;
  result.cpu_target = cpu_target;
  return result;
}

const std::vector<Processor>& processors() {
  static const std::vector<Processor> list = chosen_processors();
  return list;
}

const std::vector<FormatPair>& all_pairs() {
  static const std::vector<FormatPair> pairs = [] {
    std::vector<FormatPair> result;
    for (const Format& from : formats()) {
      for (const Format& to : formats()) result.emplace_back(from.id, to.id);
    }
    return result;
  }();
  return pairs;
}

std::vector<Mode> one_mode_of_each_kind(lowp_format to) {
  std::vector<Mode> modes{{}, {LOWP_ROUND_DOWN, LOWP_OVERFLOW_NONFINITE}};
  if (to != LOWP_FORMAT_FLOAT8_E8M0FNU) modes.push_back(stochastic);
  return modes;
}

std::string outcome(lowp_status status, lowp_format to, std::span<const std::uint8_t> expected,
                    const void* dst, std::span<const Code> inputs) {
  if (status == LOWP_SUCCESS) return difference(to, expected, dst, inputs);
  return std::string(lowp_status_string(status)) + ": " + lowp_last_error();
}

Sample::Sample(FormatPair pair, const Mode& rules, Codes codes)
    : from(pair.first),
      to(pair.second),
      mode(rules),
      inputs(std::move(codes)),
      count(inputs.size()),
      source(pack(from, inputs)),
      expected(expected_bytes(inputs, from, to, mode)) {}

Sample Sample::periodic(FormatPair pair, const Mode& rules, std::size_t length) {
  // Whole bytes in every format, and a prime factor that no block or chunk size shares.
  constexpr std::size_t period = std::size_t{4} * 1021;
  Sample sample(pair, rules, random_codes(pair.first, pair.second, period));
  sample.count = length;
  repeat_to(sample.source, byte_count(sample.from, length));
  repeat_to(sample.expected, byte_count(sample.to, length));
  sample.expected.back() &= used_bits(sample.to, length);
  return sample;
}

std::string Sample::fault(const lowp_options& options) const {
  Bytes output(expected.size() + 64, filler);
  const lowp_status status = lowp_convert(source.data(), from, output.data(), to, count, &options);
  if (!is_filler(&output[expected.size()], output.data() + output.size())) {
    return "wrote past the output";
  }
  return outcome(status, to, expected, output.data(), inputs);
}

std::string Sample::fault(const lowp_options& options, std::size_t length, std::uint8_t* src,
                          std::uint8_t* dst, std::span<std::uint8_t> around) const {
  const std::size_t size = byte_count(to, length);
  std::memcpy(src, source.data(), byte_count(from, length));
  std::memset(around.data(), filler, around.size());
  const lowp_status status = lowp_convert(src, from, dst, to, length, &options);
  if (!is_filler(around.data(), dst)) return "wrote before the output";
  if (!is_filler(dst + size, around.data() + around.size())) return "wrote past the output";
  if (status == LOWP_SUCCESS && size != 0) {
    const int spare = ~used_bits(to, length);
    if ((dst[size - 1] & spare) != 0) return "left spare bits set";
    dst[size - 1] |= expected[size - 1] & spare;  // so that a prefix compares equal
  }
  return outcome(status, to, std::span(expected).first(size), dst, inputs);
}

void require_everywhere(const Sample& sample) {
  for (const Processor& processor : processors()) {
    INFO(sample.label() << ", " << sample.count << " elements, on " << processor.name);
    REQUIRE(sample.fault(processor.options(sample.mode)) == no_fault);
  }
}

}  // namespace lowp_test
