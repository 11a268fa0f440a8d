#include "src/settings.hpp"

#include <type_traits>

#include "src/sized_struct.hpp"

namespace lowp::core {
namespace {

static_assert(std::has_unique_object_representations_v<lowp_options>, "options must not be padded");

constexpr StructLayout options_layout{"options", "LOWP_OPTIONS_INIT", sizeof(lowp_options),
                                      field_ends({4, 4, 4, 4, 8, 8, 4, 4, 4, 4, 8, 8, 8, 8, 8, 8})};
static_assert(options_layout.field_ends >> sizeof(lowp_options) / 4 == 1);

lowp_status check_options(const lowp_options& options) {
  LOWP_TRY(check_enum(options.rounding, LOWP_ROUND_STOCHASTIC, "options.rounding"));
  LOWP_TRY(check_enum(options.overflow, LOWP_OVERFLOW_NONFINITE, "options.overflow"));
  LOWP_TRY(check_enum(options.backend, LOWP_BACKEND_HIP, "options.backend"));
  LOWP_TRY(check_enum(options.cpu_target, last_cpu_target, "options.cpu_target"));
  LOWP_TRY(check_enum(options.memory, LOWP_MEMORY_DEVICE, "options.memory"));
  LOWP_TRY(check_enum(static_cast<std::int32_t>(options.flags), LOWP_FLAG_STREAM, "options.flags"));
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
    if (declared_size(given) == sizeof(lowp_options)) [[likely]] {
      options = *given;
    } else {
      LOWP_TRY(read_sized_struct(options_layout, given, &options));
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
