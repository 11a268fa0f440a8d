#include "choices.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <random>

namespace lowp_test {

std::uint64_t Choices::bits(std::size_t bytes) {
  std::uint64_t value = 0;
  bytes = std::min(bytes, bytes_.size());
  std::copy_n(bytes_.begin(), bytes, reinterpret_cast<std::uint8_t*>(&value));
  bytes_ = bytes_.subspan(bytes);
  return value;
}

std::size_t Choices::length(std::size_t most) {
  const std::size_t usual = one_in(8) ? 140 : 12;
  return 1 + below(bits(1) == 0xC3 ? most : std::min(most, usual));
}

lowp_format Choices::format() { return formats()[below(formats().size())].id; }

Mode Choices::mode() {
  Mode mode{static_cast<lowp_rounding>(below(LOWP_ROUND_STOCHASTIC + 1)),
            static_cast<lowp_overflow>(below(LOWP_OVERFLOW_NONFINITE + 1)), bits(1)};
  mode.first_index = one_of<std::uint64_t>({0, (1ULL << 32) - 256, UINT64_MAX - 255});
  mode.first_index += bits(1);
  return mode;
}

Codes Choices::codes(lowp_format format, std::size_t count) {
  const Format& facts = format_of(format);
  std::minstd_rand random(bits(2));
  Codes codes(count);
  for (Code& code : codes) {
    code = random();
    code = code << 33 ^ random() * 0x10001;
    if (facts.bits() > 8) {
      const Code top = (Code{1} << facts.exponent_bits) - 1;
      const Code near_one = facts.bias - 24 + random() % 42;
      const Code exponent =
          std::array{code >> 40, Code{0}, top, near_one}[std::min<Code>(random() % 16, 3)];
      const Code mantissa = code & ((Code{1} << facts.mantissa_bits) - 1);
      const Code cleared = random() % (facts.mantissa_bits + 1);
      code = (code & facts.sign_bit()) | (exponent & top) << facts.mantissa_bits |
             mantissa >> cleared << cleared;
    }
    code &= ~Code{0} >> (64 - facts.storage_bits);
  }
  if (count != 0 && one_in(2)) {
    const std::size_t place = below(count);
    codes[place] = bits(alignment_of(format)) & ~Code{0} >> (64 - facts.storage_bits);
  }
  return codes;
}

bool Choices::flaw() {
  const bool flawed = may_have_flaws_ && one_in(16);
  expect_refusal(flawed);
  return flawed;
}

std::int32_t Choices::spoil_enum(std::int32_t value) {
  return flaw() ? one_of({-1, 16, 256, INT32_MIN, INT32_MAX}) : value;
}

lowp_format Choices::spoil_format(lowp_format format) { return flaw() ? 0 : spoil_enum(format); }

std::uint8_t* Choices::spoil_array(std::uint8_t* array, lowp_format format) {
  if (!flaw()) return array;
  return alignment_of(format) > 1 && one_in(2) ? array + 1 : nullptr;
}

lowp_options Choices::options(const Mode& mode) {
  lowp_options options = options_of(mode);
  options.cpu_target = static_cast<lowp_cpu_target>(below(LOWP_CPU_TARGET_SVE + 1));
  if (options.cpu_target != 0 && !lowp_cpu_target_available(options.cpu_target) && !flaw())
    options.cpu_target = 0;
  options.backend = static_cast<lowp_backend>(below(LOWP_BACKEND_CPU + 1));
  options.memory = static_cast<lowp_memory>(below(LOWP_MEMORY_HOST + 1));
  options.threads = flaw() ? -1 : one_of({0, 1, 3, INT32_MAX});
  for (std::int32_t* field : {&options.rounding, &options.overflow, &options.backend,
                              &options.cpu_target, &options.memory}) {
    *field = spoil_enum(*field);
  }
  options.flags = spoil_enum(0);
  if (flaw()) options.size = one_of<std::uint32_t>({0, 3, 20, sizeof(options) - 1, UINT32_MAX});
  return options;
}

void Choices::check_status(lowp_status status) const {
  if (!refused_) return require(status == LOWP_SUCCESS, lowp_last_error());
  require(status >= LOWP_ERROR_INVALID_ARGUMENT && status <= LOWP_ERROR_BACKEND_UNAVAILABLE,
          "a flawed call was not refused");
  require(*lowp_last_error() != '\0', "a refusal has no message");
}

Array::Array(Choices& choices, lowp_format format, const Bytes& contents)
    : format_(format), skew_(choices.below(64) / alignment_of(format) * alignment_of(format)) {
  before_.reserve(skew_ + contents.size());
  before_.resize(skew_, filler);
  before_.insert(before_.end(), contents.begin(), contents.end());
  bytes_ = before_;
}

void Array::check(const Choices& choices, const Bytes& result) const {
  if (choices.expects_refusal()) return check_unchanged();
  const std::string fault = difference(format_, result, bytes_.data() + skew_);
  require(fault.empty(), fault.c_str());
  const auto kept = [&](std::size_t begin, std::size_t end) {
    return std::equal(bytes_.data() + begin, bytes_.data() + end, before_.data() + begin);
  };
  require(kept(0, skew_) && kept(skew_ + result.size(), bytes_.size()), "wrote outside an output");
}

void Array::check_unchanged() const {
  require(bytes_ == before_, "an input, or the output of a refused call, changed");
}

void require(bool condition, const char* complaint) {
  if (condition) return;
  std::fprintf(stderr, "FAILED: %s\n", complaint);
  std::abort();
}

}  // namespace lowp_test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace lowp_test;
  Choices choices({data, size});
  choices.one_of({fuzz_convert, fuzz_typed, fuzz_sign, fuzz_list, fuzz_strided, fuzz_quantize,
                  fuzz_dequantize, fuzz_amax, fuzz_reencode})(choices);
  return 0;
}
