// Bad arguments get a status and a message that names the cause, and nothing is written.
#include "processors.hpp"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <thread>

using namespace lowp_test;

namespace {

constexpr std::size_t size_max = std::numeric_limits<std::size_t>::max();
constexpr std::size_t ptrdiff_max = std::numeric_limits<std::ptrdiff_t>::max();

lowp_format past_last_format() { return formats().back().id + 1; }

// Two arrays in one block that a refused call must leave as it is.
class Refusals {
 protected:
  Refusals() { memory_.fill(filler); }

  void check_refused(lowp_status status, const std::string& cause,
                     lowp_status expected = LOWP_ERROR_INVALID_ARGUMENT) const {
    const std::string message = lowp_last_error();
    CAPTURE(cause, message);
    CHECK(status == expected);
    CHECK(message.find(cause) != std::string::npos);
    CHECK(std::ranges::count(memory_, filler) == std::ssize(memory_));
  }

  // Through every function that takes options.
  void check_options_refused(const lowp_options& options, const std::string& cause,
                             lowp_status expected = LOWP_ERROR_INVALID_ARGUMENT) const {
    const lowp_list_item item{src, dst, 64};
    check_refused(lowp_convert(src, f32, dst, e4m3, 64, &options), cause, expected);
    check_refused(lowp_convert_list(&item, 1, f32, e4m3, &options), cause, expected);
    check_refused(lowp_negate(src, dst, f16, 64, &options), cause, expected);
    check_refused(lowp_abs(src, dst, f16, 64, &options), cause, expected);
  }

  void check_value_refused(std::int32_t lowp_options::* field, std::int32_t value,
                           const std::string& cause,
                           lowp_status expected = LOWP_ERROR_INVALID_ARGUMENT) const {
    CAPTURE(value);
    lowp_options options = LOWP_OPTIONS_INIT;
    options.*field = value;
    check_options_refused(options, cause, expected);
  }

  float* floats() const { return reinterpret_cast<float*>(src); }
  lowp_float16* halves() const { return reinterpret_cast<lowp_float16*>(dst); }

  alignas(64) std::array<std::uint8_t, 2048> memory_{};
  std::uint8_t* const src = memory_.data() + 512;
  std::uint8_t* const dst = memory_.data() + 1024;
};

// Options as a newer header might declare them.
struct LongerOptions {
  lowp_options known = LOWP_OPTIONS_INIT;
  std::array<std::uint8_t, 8192> tail{};
};

bool ends_a_field(std::size_t size) {
  const bool among_narrow_fields =
      size <= offsetof(lowp_options, seed) ||
      (size >= offsetof(lowp_options, backend) && size <= offsetof(lowp_options, stream));
  return size != 0 && size % (among_narrow_fields ? 4 : 8) == 0;
}

}  // namespace

TEST_CASE_METHOD(Refusals, "Format names must match exactly") {
  auto* format = reinterpret_cast<lowp_format*>(dst);
  for (const char* name : {"float8_e4m3", "FLOAT16", "float16 ", "float4_e2m1fn_packed_"}) {
    check_refused(lowp_format_from_name(name, format), name);
  }
  check_refused(lowp_format_from_name("", format), "name");
  check_refused(lowp_format_from_name(nullptr, format), "name");
  check_refused(lowp_format_from_name("float16", nullptr), "format");
}

TEST_CASE_METHOD(Refusals, "Buffer sizes round up to a byte and stop at PTRDIFF_MAX") {
  auto* untouched = reinterpret_cast<std::size_t*>(dst);
  for (const Format& format : formats()) {
    CAPTURE(format.name);
    std::size_t bytes = 1;
    for (std::size_t count = 0; count < 20; ++count) {
      CHECK(lowp_buffer_size(format.id, count, &bytes) == LOWP_SUCCESS);
      CHECK(bytes == byte_count(format.id, count));
    }
    const auto most = static_cast<std::size_t>(__uint128_t{ptrdiff_max} * 8 / format.storage_bits);
    CHECK(lowp_buffer_size(format.id, most, &bytes) == LOWP_SUCCESS);
    CHECK(bytes == static_cast<std::size_t>((__uint128_t{most} * format.storage_bits + 7) / 8));
    check_refused(lowp_buffer_size(format.id, most + 1, untouched), "count");
    check_refused(lowp_buffer_size(format.id, size_max, untouched), "count");
  }
  check_refused(lowp_buffer_size(0, 1, untouched), "format");
  check_refused(lowp_buffer_size(f32, 1, nullptr), "bytes");
}

TEST_CASE_METHOD(Refusals, "Null and misaligned arrays") {
  check_refused(lowp_convert(nullptr, f32, dst, f16, 64, nullptr), "src");
  check_refused(lowp_convert(src, f32, nullptr, f16, 64, nullptr), "dst");
  check_refused(lowp_negate(nullptr, dst, f16, 1, nullptr), "src");
  check_refused(lowp_abs(src, nullptr, f16, 1, nullptr), "dst");
  check_refused(lowp_convert_list(nullptr, 1, f32, f16, nullptr), "items");
  check_refused(lowp_float_to_float16(nullptr, halves(), 64, true), "src");
  check_refused(lowp_float16_to_float(halves(), nullptr, 64), "dst");
  for (const Format& format : formats()) {
    for (std::size_t offset = 1; offset < alignment_of(format.id); ++offset) {
      check_refused(lowp_convert(src + offset, format.id, dst, e4m3, 8, nullptr), "src");
      check_refused(lowp_convert(src, e4m3, dst + offset, format.id, 8, nullptr), "dst");
      check_refused(lowp_negate(src + offset, dst, format.id, 8, nullptr), "align");
    }
  }
}

TEST_CASE_METHOD(Refusals, "Unknown formats") {
  const lowp_list_item item{src, dst, 64};
  for (const lowp_format unknown : {-1, 0, past_last_format(), 258}) {
    check_refused(lowp_convert(src, unknown, dst, f16, 64, nullptr), "from");
    check_refused(lowp_convert(src, f32, dst, unknown, 64, nullptr), std::to_string(unknown));
    check_refused(lowp_convert(nullptr, f32, nullptr, unknown, 0, nullptr), "format");
    check_refused(lowp_convert_list(&item, 1, unknown, f16, nullptr), "format");
    check_refused(lowp_negate(src, dst, unknown, 64, nullptr), "format");
    check_refused(lowp_abs(src, dst, unknown, 64, nullptr), "format");
  }
}

TEST_CASE_METHOD(Refusals, "Counts whose bytes overflow") {
  // The middle one wraps to 64 floats if it is multiplied without care.
  for (const std::size_t count : {ptrdiff_max / 4 + 1, size_max / 4 + 65, size_max}) {
    check_refused(lowp_convert(src, f32, dst, packed4, count, nullptr), "count");
    check_refused(lowp_convert(src, packed6, dst, f32, count, nullptr), "count");
    check_refused(lowp_negate(src, dst, f32, count, nullptr), "count");
    check_refused(lowp_float_to_float16(floats(), halves(), count, true), "count");
  }
}

TEST_CASE_METHOD(Refusals, "A short array that runs off the end of the address space") {
  auto* last_line = reinterpret_cast<void*>(UINTPTR_MAX - 63);  // NOLINT(performance-no-int-to-ptr)
  // The first call of all takes the long way, and lets later ones take the short one.
  REQUIRE(lowp_convert(nullptr, f32, nullptr, e4m3, 0, nullptr) == LOWP_SUCCESS);
  check_refused(lowp_convert(last_line, f32, dst, e4m3, 64, nullptr), "address space");
  check_refused(lowp_convert(src, e4m3, last_line, f32, 64, nullptr), "address space");
}

TEST_CASE_METHOD(Refusals, "Arrays may touch but not overlap") {
  check_refused(lowp_convert(src, e4m3, src, f16, 64, nullptr), "overlap");
  check_refused(lowp_convert(src, packed4, src, packed6, 64, nullptr), "overlap");
  check_refused(lowp_convert(src, f32, src + 1, e4m3, 64, nullptr), "overlap");
  check_refused(lowp_convert(src, f32, src + 255, e4m3, 64, nullptr), "overlap");
  check_refused(lowp_convert(src, f32, src - 63, e4m3, 64, nullptr), "overlap");
  check_refused(lowp_convert(src, f32, src - 3, packed6, 5, nullptr), "overlap");
  check_refused(lowp_negate(src, src + 2, f16, 64, nullptr), "overlap");
  check_refused(lowp_float16_to_float(halves(), floats() + 127, 64), "overlap");

  CHECK(lowp_convert(src, f32, src + 256, e4m3, 64, nullptr) == LOWP_SUCCESS);
  CHECK(lowp_convert(src, f32, src - 64, e4m3, 64, nullptr) == LOWP_SUCCESS);
  CHECK(lowp_convert(src, f32, src - 4, packed6, 5, nullptr) == LOWP_SUCCESS);
}

TEST_CASE_METHOD(Refusals, "A list is checked to its end before anything is written") {
  const auto after_a_good_item = [&](const lowp_list_item& last) {
    const std::array<lowp_list_item, 2> items{{{src, dst, 64}, last}};
    return lowp_convert_list(items.data(), items.size(), f32, e4m3, nullptr);
  };
  check_refused(after_a_good_item({nullptr, dst + 64, 1}), "src");
  check_refused(after_a_good_item({src, nullptr, 1}), "dst");
  check_refused(after_a_good_item({src + 1, dst + 64, 1}), "align");
  check_refused(after_a_good_item({src, dst + 64, size_max}), "count");
  check_refused(after_a_good_item({dst + 64, dst + 65, 8}), "overlap");
  check_refused(after_a_good_item({src, dst + 63, 1}), "overlap");
  check_refused(after_a_good_item({dst + 60, dst + 64, 1}), "overlap");
  check_refused(after_a_good_item({dst + 64, src + 255, 1}), "overlap");
}

TEST_CASE_METHOD(Refusals, "Unknown values in the options") {
  for (const std::int32_t value : {-1, 1000}) {
    check_value_refused(&lowp_options::rounding, value, "rounding");
    check_value_refused(&lowp_options::overflow, value, "overflow");
    check_value_refused(&lowp_options::backend, value, "backend");
    check_value_refused(&lowp_options::cpu_target, value, "cpu_target");
    check_value_refused(&lowp_options::memory, value, "memory");
  }
  check_value_refused(&lowp_options::rounding, LOWP_ROUND_STOCHASTIC + 1, "rounding");
  check_value_refused(&lowp_options::overflow, LOWP_OVERFLOW_NONFINITE + 1, "overflow");
  check_value_refused(&lowp_options::backend, LOWP_BACKEND_HIP + 1, "backend");
  check_value_refused(&lowp_options::cpu_target, LOWP_CPU_TARGET_SVE + 1, "cpu_target");
  check_value_refused(&lowp_options::memory, LOWP_MEMORY_DEVICE + 1, "memory");
  check_value_refused(&lowp_options::threads, -1, "threads");
  lowp_options options = LOWP_OPTIONS_INIT;
  options.flags = LOWP_FLAG_STREAM << 1;
  check_options_refused(options, "flags");
  options.flags = 0;
  options.stream = src;
  check_options_refused(options, "LOWP_FLAG_STREAM");
}

TEST_CASE_METHOD(Refusals, "What cannot run here is refused, not replaced") {
  for (lowp_cpu_target target = 1; lowp_cpu_target_name(target) != nullptr; ++target) {
    if (lowp_cpu_target_available(target)) continue;
    check_value_refused(&lowp_options::cpu_target, target, lowp_cpu_target_name(target),
                        LOWP_ERROR_BACKEND_UNAVAILABLE);
  }
  for (const lowp_backend gpu : {LOWP_BACKEND_CUDA, LOWP_BACKEND_HIP}) {
    std::int32_t devices = 0;
    if (lowp_get_device_count(gpu, &devices) == LOWP_SUCCESS) continue;
    const std::string reason = lowp_last_error();
    CHECK_FALSE(reason.empty());
    check_value_refused(&lowp_options::backend, gpu, reason, LOWP_ERROR_BACKEND_UNAVAILABLE);
    const lowp_device_info* info = nullptr;
    check_refused(lowp_get_device_info(gpu, 0, &info), reason, LOWP_ERROR_BACKEND_UNAVAILABLE);
    check_refused(lowp_gpu_init(gpu, 0), reason, LOWP_ERROR_BACKEND_UNAVAILABLE);
  }
  lowp_options options = default_cpu.options();
  options.memory = LOWP_MEMORY_DEVICE;
  check_options_refused(options, "device");
}

TEST_CASE_METHOD(Refusals, "Stochastic rounding into E8M0 is unsupported") {
  const lowp_options options = options_of(stochastic);
  for (const Format& from : formats()) {
    for (const std::size_t count : {0, 8}) {
      check_refused(lowp_convert(src, from.id, dst, e8m0, count, &options), "stochastic",
                    LOWP_ERROR_UNSUPPORTED);
    }
  }
}

TEST_CASE_METHOD(Refusals, "Options from an older header are read only as far as their size") {
  const GuardedBuffer page(sizeof(lowp_options));
  const Codes inputs = random_codes(f32, e4m3, 256);
  const lowp_options whole = options_of({LOWP_ROUND_STOCHASTIC, LOWP_OVERFLOW_NONFINITE, 3, 4});
  for (std::uint32_t size = 0; size <= sizeof(lowp_options); ++size) {
    CAPTURE(size);
    lowp_options options = whole;
    options.size = size;
    if (!ends_a_field(size)) {
      check_options_refused(options, "size");
      continue;
    }
    lowp_options seen{};
    std::memcpy(&seen, &options, size);
    const Sample sample({f32, e4m3}, {seen.rounding, seen.overflow, seen.seed, seen.first_index},
                        inputs);
    const void* shorter = std::memcpy(page.end() - size, &options, size);
    Bytes output(sample.count);
    const lowp_status status =
        lowp_convert(sample.source.data(), f32, output.data(), e4m3, sample.count,
                     static_cast<const lowp_options*>(shorter));
    CHECK(outcome(status, e4m3, sample.expected, output.data()) == no_fault);
  }
}

TEST_CASE_METHOD(Refusals, "Options from a newer header are accepted if their extra fields are 0") {
  const Sample sample = Sample::periodic({f32, e4m3}, {LOWP_ROUND_UP}, 256);
  LongerOptions options{options_of(sample.mode)};
  for (const std::size_t size : {sizeof(lowp_options) + 8, std::size_t{4096}}) {
    options.known.size = size;
    std::uint8_t& last = options.tail.at(size - sizeof(lowp_options) - 1);
    CHECK(sample.fault(options.known) == no_fault);
    last = 1;
    check_options_refused(options.known, "options");
    last = 0;
  }
  for (const std::uint32_t size : {4104U, 0xFFFFFFF8U}) {
    options.known.size = size;
    check_options_refused(options.known, "size");
  }
}

TEST_CASE_METHOD(Refusals, "The last error belongs to its thread and outlasts successes") {
  check_refused(lowp_convert(nullptr, f32, dst, f16, 1, nullptr), "src");
  const char* mine = lowp_last_error();
  const std::string copy = mine;
  std::string at_start = "unset";
  std::string theirs;
  std::thread([&] {
    at_start = lowp_last_error();
    lowp_convert(src, f32, nullptr, f16, 1, nullptr);
    theirs = lowp_last_error();
  }).join();
  CHECK(at_start.empty());
  CHECK(theirs.find("dst") != std::string::npos);
  CHECK(lowp_convert(src, f32, dst, f16, 1, nullptr) == LOWP_SUCCESS);
  CHECK(mine == copy);
  CHECK(lowp_last_error() == copy);
}
