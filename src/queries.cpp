// What the library can say about formats, itself and the CPU.
#include <bit>
#include <cstring>

#include "src/settings.hpp"
#include "src/thread_pool.hpp"
#include "src/validate.hpp"

namespace lowp::core {
namespace {

constexpr double value_of(const kernels::Format& format, std::uint64_t code) {
  return std::bit_cast<double>(convert(format, kernels::format_of(LOWP_FORMAT_FLOAT64), code,
                                       {LOWP_ROUND_NEAREST_EVEN, false}));
}

constexpr lowp_format_info describe(const kernels::Format& format) {
  const bool has_zero = format.has_sign();
  const std::uint64_t one = static_cast<std::uint64_t>(format.bias) << format.mantissa_bits;
  return {.name = format.name,
          .bits = format.bits(),
          .storage_bits = format.storage_bits,
          .exponent_bits = format.exponent_bits,
          .mantissa_bits = format.mantissa_bits,
          .bias = format.bias,
          .has_sign = format.has_sign(),
          .has_negative_zero = format.has_negative_zero(),
          .has_infinity = format.has_infinity(),
          .has_nan = format.has_nan(),
          .max = value_of(format, format.max_code()),
          .min_normal = value_of(format, has_zero ? format.mantissa_mask() + 1 : 0),
          .min_positive = value_of(format, has_zero ? 1 : 0),
          .epsilon = value_of(format, one + 1) - 1};
}

constexpr auto format_infos = [] {
  std::array<lowp_format_info, detail::last_format + 1> all{};
  for (lowp_format id = detail::first_format; id <= detail::last_format; ++id) {
    all[id] = describe(kernels::format_of(id));
  }
  return all;
}();

template <std::size_t Count>
const char* name_at(const std::array<const char*, Count>& names, std::int32_t value) {
  return value >= 1 && value <= static_cast<std::int32_t>(Count) ? names[value - 1] : nullptr;
}

}  // namespace
}  // namespace lowp::core

using namespace lowp::core;

const lowp_format_info* lowp_get_format_info(lowp_format format) {
  return is_format(format) ? &format_infos[format] : nullptr;
}

lowp_status lowp_format_from_name(const char* name, lowp_format* format) {
  LOWP_TRY(require(name, "name"));
  LOWP_TRY(require(format, "format"));
  for (lowp_format id = lowp::detail::first_format; id <= lowp::detail::last_format; ++id) {
    if (std::strcmp(name, format_infos[id].name) == 0) {
      *format = id;
      return LOWP_SUCCESS;
    }
  }
  return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "no format has the name \"%.100s\"", name);
}

lowp_status lowp_buffer_size(lowp_format format, size_t count, size_t* bytes) {
  LOWP_TRY(check_format(format, "format"));
  LOWP_TRY(check_count(count, format));
  LOWP_TRY(require(bytes, "bytes"));
  *bytes = lowp::kernels::byte_count(count, format_facts[format].storage_bits);
  return LOWP_SUCCESS;
}

const char* lowp_version() { return LOWP_VERSION; }

const char* lowp_backend_name(lowp_backend backend) {
  static constexpr std::array names{"auto", "cpu", "cuda", "hip"};
  return name_at(names, backend);
}

const char* lowp_cpu_target_name(lowp_cpu_target target) {
  static constexpr std::array names{"sse2", "avx2", "avx512", "avx512_vbmi", "neon", "sve"};
  static_assert(names.size() == last_cpu_target);
  return name_at(names, target);
}

bool lowp_cpu_target_available(lowp_cpu_target target) {
  return lowp_cpu_target_name(target) != nullptr && environment().kernels[target] != nullptr;
}

lowp_status lowp_get_cpu_defaults(lowp_cpu_target* target, int32_t* threads) {
  LOWP_TRY(require(target, "target"));
  LOWP_TRY(require(threads, "threads"));
  Settings settings;
  LOWP_TRY(resolve(nullptr, settings));
  *target = settings.cpu_target;
  *threads = static_cast<int32_t>(thread_limit(settings.threads));
  return LOWP_SUCCESS;
}
