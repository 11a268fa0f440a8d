// Arrays in device memory: views, tails, lists, and what must be refused.
#include <algorithm>

#include "arrays.hpp"

using namespace lowp_test;

namespace {

// The arrays end where their allocations do, so a sanitizer sees any access past them.
std::string fault_in_view(const Sample& sample, std::size_t src_skip, std::size_t dst_skip) {
  const std::size_t src_offset = src_skip * alignment_of(sample.from);
  const std::size_t dst_offset = dst_skip * alignment_of(sample.to);
  const Array src(Memory::device, src_offset + sample.source.size());
  const Array dst(Memory::device, Bytes(dst_offset + sample.expected.size(), filler));
  src.write(sample.source, src_offset);
  const lowp_options options = options_of(sample.mode);
  const lowp_status status =
      lowp_convert(src.data() + src_offset, sample.from, dst.data() + dst_offset, sample.to,
                   sample.count, &options);
  const Bytes written = dst.read();
  if (Bytes(written.data(), written.data() + dst_offset) != Bytes(dst_offset, filler))
    return "wrote before the output";
  return outcome(status, sample.to, sample.expected, written.data() + dst_offset, sample.inputs);
}

}  // namespace

TEST_CASE("every pair converts whole tiles, tails and unaligned views on the device",
          "[sanitize]") {
  require_gpu();
  std::size_t turn = 0;
  for (const FormatPair& pair : all_pairs()) {
    INFO(describe(pair.first, pair.second, {}));
    REQUIRE(fault_in_view(Sample::periodic(pair, {}, 32768 + ++turn), 0, 0) == no_fault);
    for (const Mode& mode : one_mode_of_each_kind(pair.second)) {
      const Sample sample(pair, mode, random_codes(pair.first, pair.second, 1 + ++turn * 37 % 300));
      INFO(sample.label() << ", " << sample.count << " elements");
      REQUIRE(fault_in_view(sample, turn % 2 + 1, 0) == no_fault);
      REQUIRE(fault_in_view(sample, turn % 3, turn % 7 + 1) == no_fault);
    }
  }
}

TEST_CASE("a large unaligned output is peeled to alignment") {
  require_gpu();
  for (const FormatPair& pair :
       {FormatPair{LOWP_FORMAT_BFLOAT16, LOWP_FORMAT_FLOAT6_E2M3FN_PACKED},
        FormatPair{LOWP_FORMAT_FLOAT4_E2M1FN_PACKED, LOWP_FORMAT_FLOAT32}}) {
    const Sample sample = Sample::periodic(pair, {}, (1 << 21) + 3);
    INFO(sample.label());
    REQUIRE(fault_in_view(sample, 1, pair.second == LOWP_FORMAT_FLOAT32 ? 2 : 1) == no_fault);
  }
}

TEST_CASE("equal widths convert in place on the device, and others are refused", "[sanitize]") {
  require_gpu();
  for (const FormatPair& pair : all_pairs()) {
    const int from_bits = format_of(pair.first).storage_bits;
    const int to_bits = format_of(pair.second).storage_bits;
    if (from_bits != to_bits && to_bits != from_bits / 2) continue;
    const Sample sample = Sample::periodic(pair, {}, 9001);
    const Array array(Memory::device, sample.source);
    INFO(sample.label());
    const lowp_status status = convert(sample, array, array);
    if (from_bits == to_bits) {
      REQUIRE(fault(status, sample, array) == no_fault);
    } else {
      REQUIRE(status == LOWP_ERROR_INVALID_ARGUMENT);
      REQUIRE(array.read() == sample.source);
    }
  }
}

TEST_CASE("a list of device arrays equals one call on all their elements", "[sanitize]") {
  require_gpu();
  std::size_t turn = 0;
  for (const FormatPair& pair : all_pairs()) {
    const std::vector<Mode> modes = one_mode_of_each_kind(pair.second);
    const Sample sample(pair, modes[++turn % modes.size()],
                        random_codes(pair.first, pair.second, 6001));
    const Array src(Memory::device, sample.source);
    const Array dst(Memory::device, Bytes(sample.expected.size(), filler));
    // Empty items, one of several blocks, and for some pairs more than one launch holds.
    std::vector<lowp_list_item> items;
    for (std::size_t begin = 0; begin < sample.count; begin += items.back().count) {
      const std::size_t length =
          items.size() == 3 ? 4400 : items.size() % 5 * (turn % 16 == 0 ? 4 : 100);
      items.push_back({src.data() + byte_count(sample.from, begin),
                       dst.data() + byte_count(sample.to, begin),
                       std::min(length, sample.count - begin)});
    }
    const lowp_options options = options_of(sample.mode);
    INFO(sample.label());
    REQUIRE(fault(lowp_convert_list(items.data(), items.size(), sample.from, sample.to, &options),
                  sample, dst) == no_fault);
  }
}

TEST_CASE("a list may mix large, small and host arrays") {
  require_gpu();
  const Sample small = small_sample();
  const Sample large = Sample::periodic({small.from, small.to}, {}, (1 << 21) + 1);
  for (const Memory memory : {Memory::device, Memory::pageable}) {
    const Array small_src(memory, small.source), small_dst(memory, small.expected.size());
    const Array large_src(Memory::device, large.source),
        large_dst(Memory::device, large.expected.size());
    const lowp_list_item items[] = {{small_src.data(), small_dst.data(), small.count},
                                    {large_src.data(), large_dst.data(), large.count}};
    const lowp_status status = lowp_convert_list(items, 2, small.from, small.to, nullptr);
    REQUIRE(fault(status, small, small_dst) == no_fault);
    REQUIRE(fault(status, large, large_dst) == no_fault);
  }
}

TEST_CASE("device memory can be declared, and cannot go to another back end") {
  require_gpu();
  const Sample sample = small_sample();
  const Array src(Memory::device, sample.source);
  const Array dst(Memory::device, Bytes(sample.expected.size(), filler));
  lowp_options options = LOWP_OPTIONS_INIT;
  options.backend = LOWP_BACKEND_CPU;
  REQUIRE(convert(sample, src, dst, options) == LOWP_ERROR_INVALID_ARGUMENT);
  REQUIRE_THAT(lowp_last_error(), ContainsSubstring("device memory"));
  REQUIRE(dst.read() == Bytes(sample.expected.size(), filler));

  options.backend = backend;
  options.memory = LOWP_MEMORY_DEVICE;
  REQUIRE(fault(convert(sample, src, dst, options), sample, dst) == no_fault);

  // However short the array, and through the typed functions too.
  dst.write(Bytes(1, filler));
  REQUIRE(lowp_float_to_float8_e4m3fn(reinterpret_cast<const float*>(src.data()),
                                      reinterpret_cast<lowp_float8_e4m3fn*>(dst.data()), 1,
                                      true) == LOWP_SUCCESS);
  REQUIRE(dst.read() == sample.expected);
}

#ifndef LOWP_EMULATED
TEST_CASE("indices pass 2^32 and the length of one launch") {
  require_gpu();
  constexpr std::size_t count = (std::size_t{1} << 33) + 5000;
  const lowp_device_info* info = nullptr;
  REQUIRE(lowp_get_device_info(backend, LOWP_CURRENT_DEVICE, &info) == LOWP_SUCCESS);
  if (info->memory_bytes < 2 * count) SKIP("the device has too little memory");
  const FormatPair pair{LOWP_FORMAT_FLOAT8_E4M3FN, LOWP_FORMAT_FLOAT4_E2M1FN_PACKED};
  const Array src(Memory::device, count);
  const Array dst(Memory::device, count / 2);
  const Codes codes = random_codes(pair.first, pair.second, 10'000);
  for (const Mode& mode : {Mode{}, stochastic}) {
    const std::vector<std::size_t> windows{0, (std::size_t{1} << 32) - 5000, count - codes.size()};
    for (const std::size_t begin : windows) src.write(pack(pair.first, codes), begin);
    const lowp_options options = options_of(mode);
    REQUIRE(lowp_convert(src.data(), pair.first, dst.data(), pair.second, count, &options) ==
            LOWP_SUCCESS);
    for (const std::size_t begin : windows) {
      Mode shard = mode;
      shard.first_index += begin;
      REQUIRE(dst.read(begin / 2, codes.size() / 2) ==
              expected_bytes(codes, pair.first, pair.second, shard));
    }
  }
}
#endif
