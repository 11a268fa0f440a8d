#include "src/settings.hpp"

#include <algorithm>
#include <cstring>
#include <type_traits>

namespace lowp::core {
namespace {

static_assert(std::has_unique_object_representations_v<lowp_options>, "options must not be padded");

// A size beyond this is an uninitialised struct, whose tail is not there to be read.
constexpr std::size_t max_options_size = 4096;

bool ends_on_a_field(std::size_t size) {
  const bool among_words =
      size < offsetof(lowp_options, seed) ||
      (size >= offsetof(lowp_options, backend) && size < offsetof(lowp_options, stream));
  return size > sizeof(lowp_options) || size % (among_words ? 4 : 8) == 0;
}

// For options that come from another version of the header.
lowp_status read_resized_options(const lowp_options* given, lowp_options& options) {
  const std::size_t size = given->size;
  if (size == 0 || size > max_options_size || !ends_on_a_field(size)) {
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT,
                     "options.size is %zu, which no version has; start from LOWP_OPTIONS_INIT",
                     size);
  }
  const std::size_t known = std::min(size, sizeof(lowp_options));
  const auto* bytes = reinterpret_cast<const unsigned char*>(given);
  if (std::any_of(bytes + known, bytes + size, [](unsigned char byte) { return byte != 0; })) {
    return LOWP_FAIL(
        LOWP_ERROR_INVALID_ARGUMENT,
        "options.size is %zu, and a field is set beyond the %zu bytes that lowp %s knows", size,
        known, lowp_version());
  }
  options = {};
  std::memcpy(&options, given, known);
  return LOWP_SUCCESS;
}

lowp_status check_enum(std::int32_t value, std::int32_t last, const char* name) {
  if (value >= 0 && value <= last) return LOWP_SUCCESS;
  return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "options.%s has the unknown value %d", name, value);
}

lowp_status check_options(const lowp_options& options) {
  LOWP_TRY(check_enum(options.rounding, LOWP_ROUND_STOCHASTIC, "rounding"));
  LOWP_TRY(check_enum(options.overflow, LOWP_OVERFLOW_NONFINITE, "overflow"));
  LOWP_TRY(check_enum(options.backend, LOWP_BACKEND_HIP, "backend"));
  LOWP_TRY(check_enum(options.cpu_target, last_cpu_target, "cpu_target"));
  LOWP_TRY(check_enum(options.memory, LOWP_MEMORY_DEVICE, "memory"));
  LOWP_TRY(check_enum(static_cast<std::int32_t>(options.flags), LOWP_FLAG_STREAM, "flags"));
  if (options.threads < 0) {
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "options.threads is negative (%d)",
                     options.threads);
  }
  if (options.stream != nullptr && options.flags == 0) {
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT,
                     "options.stream is set, but LOWP_FLAG_STREAM is not");
  }
  return LOWP_SUCCESS;
}

}  // namespace

lowp_status resolve(const lowp_options* given, Settings& settings) {
  lowp_options& options = settings;
  if (given == nullptr) {
    options = LOWP_OPTIONS_INIT;
  } else {
    if (given->size == sizeof(lowp_options)) [[likely]] {
      options = *given;
    } else {
      LOWP_TRY(read_resized_options(given, options));
    }
    LOWP_TRY(check_options(options));
  }
  const Environment& defaults = environment();
  LOWP_TRY(defaults.backend.apply(options.backend));
  LOWP_TRY(defaults.cpu_target.apply(options.cpu_target));
  LOWP_TRY(defaults.threads.apply(options.threads));
  LOWP_TRY(defaults.gpu_threshold.apply(options.gpu_threshold));
  settings.kernels = defaults.kernels[options.cpu_target];
  if (settings.kernels != nullptr) return LOWP_SUCCESS;
  return LOWP_FAIL(LOWP_ERROR_BACKEND_UNAVAILABLE,
                   "options.cpu_target %s does not run on this processor",
                   lowp_cpu_target_name(options.cpu_target));
}

}  // namespace lowp::core
