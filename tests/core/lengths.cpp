// The same bytes at every length, alignment and thread count, and none outside the output.
#include "processors.hpp"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>

using namespace lowp_test;

namespace {

constexpr std::size_t line = 64;  // bytes in a cache line, and in the widest vector
constexpr std::size_t mebibyte = 1 << 20;

// One of each way to read and write: wide, 16-bit, bytes, and both packings.
constexpr auto layout_pairs = std::to_array<FormatPair>({
    {LOWP_FORMAT_FLOAT32, LOWP_FORMAT_FLOAT8_E4M3FN},
    {LOWP_FORMAT_FLOAT32, LOWP_FORMAT_BFLOAT16},
    {LOWP_FORMAT_FLOAT32, LOWP_FORMAT_FLOAT16},
    {LOWP_FORMAT_FLOAT32, LOWP_FORMAT_FLOAT6_E2M3FN_PACKED},
    {LOWP_FORMAT_BFLOAT16, LOWP_FORMAT_FLOAT4_E2M1FN_PACKED},
    {LOWP_FORMAT_FLOAT16, LOWP_FORMAT_FLOAT32},
    {LOWP_FORMAT_FLOAT64, LOWP_FORMAT_FLOAT6_E3M2FN_PACKED},
    {LOWP_FORMAT_FLOAT8_E5M2, LOWP_FORMAT_FLOAT64},
    {LOWP_FORMAT_FLOAT8_E4M3FN, LOWP_FORMAT_FLOAT8_E5M2FNUZ},
    {LOWP_FORMAT_FLOAT6_E3M2FN_PACKED, LOWP_FORMAT_FLOAT16},
    {LOWP_FORMAT_FLOAT4_E2M1FN_PACKED, LOWP_FORMAT_FLOAT32},
    {LOWP_FORMAT_FLOAT6_E2M3FN_PACKED, LOWP_FORMAT_FLOAT4_E2M1FN_PACKED},
});

// Places a sample's arrays next to pages that fault.
class Placer {
 public:
  explicit Placer(const Sample& sample)
      : sample_(sample),
        input_(sample.source.size() + line),
        output_(sample.expected.size() + 2 * line) {}

  // Offset 0 puts both arrays right after a guard page. As it rises to offsets(), each array
  // starts at every place in a cache line that its alignment allows.
  std::string fault_at(const lowp_options& options, std::size_t length, std::size_t offset) const {
    std::uint8_t* src = input_.begin() + offset * 5 * alignment_of(sample_.from) % line;
    std::uint8_t* dst = output_.begin() + offset * alignment_of(sample_.to) % line;
    const std::span around(output_.begin(), dst + byte_count(sample_.to, length) + line);
    return sample_.fault(options, length, src, dst, around);
  }

  // Both arrays end right before a guard page.
  std::string fault_at_end(const lowp_options& options, std::size_t length) const {
    std::uint8_t* src = input_.end() - byte_count(sample_.from, length);
    std::uint8_t* dst = output_.end() - byte_count(sample_.to, length);
    return sample_.fault(options, length, src, dst, {dst - line, output_.end()});
  }

  std::size_t offsets() const {
    return line / std::min(alignment_of(sample_.from), alignment_of(sample_.to));
  }

  // The first fault at the end or at the first `offset_count` offsets, or nothing.
  std::string first_fault(const lowp_options& options, std::size_t length,
                          std::size_t offset_count) const {
    std::string fault = fault_at_end(options, length);
    for (std::size_t offset = 0; offset < offset_count && fault.empty(); ++offset) {
      fault = fault_at(options, length, offset);
      if (!fault.empty()) fault += ", at offset " + std::to_string(offset);
    }
    return fault.empty() ? fault : fault + ", at length " + std::to_string(length);
  }

 private:
  const Sample& sample_;
  GuardedBuffer input_;
  GuardedBuffer output_;
};

// An odd number of elements whose two arrays together take just over `bytes`.
std::size_t length_moving(std::size_t bytes, FormatPair pair) {
  const int bits = format_of(pair.first).storage_bits + format_of(pair.second).storage_bits;
  return (bytes * 8 / bits + 100) | 1;
}

}  // namespace

TEST_CASE("Lengths 0 to 300 at every offset, against guard pages") {
  for (const auto& [from, to] : all_pairs()) {
    const Codes inputs = random_codes(from, to, 300);
    for (const Mode& mode : one_mode_of_each_kind(to)) {
      const Sample sample({from, to}, mode, inputs);
      const Placer placer(sample);
      for (const Processor& processor : processors()) {
        const lowp_options options = processor.options(mode);
        // A GPU works on its own copy of host arrays, so their offset means little to it.
        const bool every_offset = !processor.is_gpu() && mode.rounding == LOWP_ROUND_DEFAULT;
        const std::size_t step = processor.is_gpu() ? 7 : 1;
        std::string fault;
        for (std::size_t length = 0; length <= sample.count && fault.empty(); length += step) {
          fault = placer.first_fault(options, length, every_offset ? placer.offsets() : 1);
        }
        INFO(sample.label() << ", on " << processor.name);
        REQUIRE(fault == no_fault);
      }
    }
  }
}

TEST_CASE("Arrays long enough to be aligned and tiled, at every offset") {
  for (const auto& [from, to] : all_pairs()) {
    const Codes inputs = random_codes(from, to, 16'411);
    for (const Mode& mode : one_mode_of_each_kind(to)) {
      const Sample sample({from, to}, mode, inputs);
      const Placer placer(sample);
      for (const Processor& processor : processors()) {
        INFO(sample.label() << ", on " << processor.name);
        const lowp_options options = processor.options(mode);
        REQUIRE(placer.fault_at_end(options, sample.count) == no_fault);
        if (processor.is_gpu()) continue;
        std::string fault;
        for (std::size_t offset = 0; offset < placer.offsets() && fault.empty(); ++offset) {
          // Lengths on both sides of 8,192, which is a whole number of tiles.
          fault = placer.fault_at(options, 8192 - 32 + offset * 3, offset);
        }
        REQUIRE(fault == no_fault);
        for (const std::size_t length : {1024, 2047, 2048, 2049, 4095, 4096, 4097, 8192}) {
          REQUIRE(placer.first_fault(options, length, 2) == no_fault);
        }
      }
    }
  }
}

TEST_CASE("Every pair splits across threads") {
  for (const FormatPair& pair : all_pairs()) {
    const Sample sample = Sample::periodic(pair, {}, length_moving(3 * mebibyte, pair));
    const Placer placer(sample);
    for (const Processor& processor : processors()) {
      if (processor.is_gpu()) continue;
      INFO(sample.label() << ", on " << processor.name);
      lowp_options options = processor.options();
      options.threads = 3;
      REQUIRE(placer.fault_at_end(options, sample.count) == no_fault);
    }
  }
}

TEST_CASE("Stochastic bytes do not depend on the thread count") {
  for (const auto& [from, to] : layout_pairs) {
    const std::size_t length = length_moving(4 * mebibyte, {from, to});
    Mode mode = stochastic;
    mode.first_index = (std::uint64_t{1} << 32) - (length / 3 | 1);
    const Sample sample(
        {from, to}, mode,
        unpack(from, Sample::periodic({from, to}, {}, length).source.data(), length));
    const Placer placer(sample);
    for (const Processor& processor : processors()) {
      for (const std::int32_t threads : {0, 1, 2, 5, 64}) {
        INFO(sample.label() << ", on " << processor.name << ", " << threads << " threads");
        lowp_options options = processor.options(mode);
        options.threads = threads;
        REQUIRE(placer.fault_at(options, length, threads) == no_fault);
        if (processor.is_gpu()) break;
      }
    }
  }
}

TEST_CASE("Arrays larger than the caches") {
  for (const FormatPair& pair : layout_pairs) {
    const Sample sample = Sample::periodic(pair, {}, length_moving(64 * mebibyte, pair));
    const Placer placer(sample);
    for (const Processor& processor : processors()) {
      // One pair takes a GPU through many chunks; an emulated one is too slow for more.
      if (processor.is_gpu() && pair.second != LOWP_FORMAT_FLOAT6_E2M3FN_PACKED) continue;
      INFO(sample.label() << ", on " << processor.name);
      lowp_options options = processor.options();
      options.threads = 1;
      REQUIRE(placer.fault_at_end(options, sample.count) == no_fault);
      options.threads = 3;
      REQUIRE(placer.fault_at(options, sample.count, 1) == no_fault);
    }
  }
}

TEST_CASE("Stochastic shards equal one call on an array larger than the caches") {
  constexpr std::size_t shard = 10'004;
  for (const auto& [from, to] : std::span(layout_pairs).first(5)) {
    Sample sample = Sample::periodic({from, to}, {}, length_moving(64 * mebibyte, {from, to}));
    sample.mode = stochastic;
    sample.mode.first_index = (std::uint64_t{1} << 32) - 1'000'001;
    lowp_options options = default_cpu.options(sample.mode);
    for (std::size_t first = 0; first < sample.count; first += shard) {
      REQUIRE(lowp_convert(&sample.source[byte_count(from, first)], from,
                           &sample.expected[byte_count(to, first)], to,
                           std::min(shard, sample.count - first), &options) == LOWP_SUCCESS);
      options.first_index += shard;
    }
    for (const Processor& processor : processors()) {
      if (processor.is_gpu() && to != LOWP_FORMAT_FLOAT6_E2M3FN_PACKED) continue;
      INFO(sample.label() << ", on " << processor.name);
      REQUIRE(sample.fault(processor.options(sample.mode)) == no_fault);
    }
  }
}
