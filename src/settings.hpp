// Checks a caller's options and fills in their defaults. Inline, as every short call pays for it.
#pragma once

#include "kernels/plugin.hpp"
#include "src/environment.hpp"

namespace lowp::core {

// Options whose back end and CPU target are definite.
struct Settings : lowp_options {
  const cpu::KernelSet* kernels;

  bool has_stream() const { return (flags & LOWP_FLAG_STREAM) != 0; }
  kernels::Stream gpu_stream() const { return {has_stream(), stream}; }
  bool demands_gpu() const { return backend > LOWP_BACKEND_CPU; }
  void report(lowp_backend used) const {
    if (ran_on != nullptr) *ran_on = used;
  }
};

// Copies options that come from another version of the header.
lowp_status read_resized_options(const lowp_options* given, lowp_options& options);

inline lowp_status check_enum(std::int32_t value, std::int32_t last, const char* name) {
  if (value >= 0 && value <= last) return LOWP_SUCCESS;
  return fail(LOWP_ERROR_INVALID_ARGUMENT, "options.%s has the unknown value %d", name, value);
}

[[gnu::always_inline]] inline lowp_status check_options(const lowp_options& options) {
  LOWP_TRY(check_enum(options.rounding, LOWP_ROUND_STOCHASTIC, "rounding"));
  LOWP_TRY(check_enum(options.overflow, LOWP_OVERFLOW_NONFINITE, "overflow"));
  LOWP_TRY(check_enum(options.backend, LOWP_BACKEND_HIP, "backend"));
  LOWP_TRY(check_enum(options.cpu_target, last_cpu_target, "cpu_target"));
  LOWP_TRY(check_enum(options.memory, LOWP_MEMORY_DEVICE, "memory"));
  LOWP_TRY(check_enum(static_cast<std::int32_t>(options.flags), LOWP_FLAG_STREAM, "flags"));
  if (options.threads < 0) {
    return fail(LOWP_ERROR_INVALID_ARGUMENT, "options.threads is negative (%d)", options.threads);
  }
  if (options.stream != nullptr && options.flags == 0) {
    return fail(LOWP_ERROR_INVALID_ARGUMENT, "options.stream is set, but LOWP_FLAG_STREAM is not");
  }
  return LOWP_SUCCESS;
}

[[gnu::always_inline]] inline lowp_status resolve(const lowp_options* given, Settings& settings) {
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
  return fail(LOWP_ERROR_BACKEND_UNAVAILABLE,
              "options.cpu_target %s does not run on this processor",
              lowp_cpu_target_name(options.cpu_target));
}

}  // namespace lowp::core
