// The entry points for one array: validate, choose, run.
#include <bit>

#include "src/convert_strided.hpp"
#include "src/dispatch.hpp"
#include "src/short_call.hpp"
#include "src/validate.hpp"

namespace lowp::core {
namespace {

[[gnu::noinline]] lowp_status run_in_full(Operation operation, const void* src, lowp_format from,
                                          void* dst, lowp_format to, std::size_t count,
                                          const lowp_options* options) {
  Settings settings;
  LOWP_TRY(resolve(options, settings));
  Job job;
  LOWP_TRY(describe_job(operation, from, to, settings, job));
  LOWP_TRY(set_arrays(src, dst, count, job));
  if (settings.statistics != nullptr && operation == Operation::convert)
    return dispatch_strided(kernels::StridedJob::contiguous(job), settings);
  LOWP_TRY(refuse_statistics(settings));
  allow_short_calls(settings.memory);
  return dispatch({&job, count == 0 ? 0U : 1U}, settings);
}

// Inlined, so that each typed function checks only what its formats leave open.
[[gnu::always_inline]] inline lowp_status run(Operation operation, const void* src,
                                              lowp_format from, void* dst, lowp_format to,
                                              std::size_t count, const lowp_options* given,
                                              lowp_overflow overflow = LOWP_OVERFLOW_DEFAULT) {
  const auto options_or_defaults = [&] {
    lowp_options defaults = LOWP_OPTIONS_INIT;
    defaults.overflow = overflow;
    return given != nullptr ? *given : defaults;
  };
  const cpu::KernelSet* kernels = kernels_for_short_call(given);
  if (kernels == nullptr || !suits_short_call(src, from, dst, to, count)) [[unlikely]] {
    if (given != nullptr) return run_in_full(operation, src, from, dst, to, count, given);
    const lowp_options defaults = options_or_defaults();
    return run_in_full(operation, src, from, dst, to, count, &defaults);
  }
  Job job;
  LOWP_TRY(describe_job(operation, from, to, options_or_defaults(), job));
  job.src = src;
  job.dst = dst;
  job.count = count;
  cpu::run_short(*kernels, job);
  return LOWP_SUCCESS;
}

constexpr lowp_overflow overflow_of(bool saturate) {
  return saturate ? LOWP_OVERFLOW_SATURATE : LOWP_OVERFLOW_NONFINITE;
}

template <lowp_format To, class Struct>
Struct encode_one(float value, bool saturate) {
  constexpr kernels::Format to = kernels::format_of(To);
  const auto mode = resolve_mode(to, LOWP_ROUND_DEFAULT, overflow_of(saturate));
  return {
      static_cast<decltype(Struct::data)>(narrow(to, std::bit_cast<std::uint32_t>(value), mode))};
}

template <lowp_format From>
float decode_one(std::uint32_t code) {
  return std::bit_cast<float>(detail::widen<std::uint32_t>(kernels::format_of(From), code));
}

}  // namespace
}  // namespace lowp::core

using lowp::core::Operation;

lowp_status lowp_convert(const void* src, lowp_format from, void* dst, lowp_format to, size_t count,
                         const lowp_options* options) {
  return lowp::core::run(Operation::convert, src, from, dst, to, count, options);
}

lowp_status lowp_negate(const void* src, void* dst, lowp_format format, size_t count,
                        const lowp_options* options) {
  return lowp::core::run(Operation::negate, src, format, dst, format, count, options);
}

lowp_status lowp_abs(const void* src, void* dst, lowp_format format, size_t count,
                     const lowp_options* options) {
  return lowp::core::run(Operation::abs, src, format, dst, format, count, options);
}

#define LOWP_DEFINE_TYPED_FUNCTIONS(t, T)                                                       \
  lowp_status lowp_float_to_##t(const float* src, lowp_##t* dst, size_t count, bool saturate) { \
    return lowp::core::run(Operation::convert, src, LOWP_FORMAT_FLOAT32, dst, LOWP_FORMAT_##T,  \
                           count, nullptr, lowp::core::overflow_of(saturate));                  \
  }                                                                                             \
  lowp_status lowp_##t##_to_float(const lowp_##t* src, float* dst, size_t count) {              \
    return lowp::core::run(Operation::convert, src, LOWP_FORMAT_##T, dst, LOWP_FORMAT_FLOAT32,  \
                           count, nullptr);                                                     \
  }                                                                                             \
  lowp_##t lowp_##t##_from_float(float value, bool saturate) {                                  \
    return lowp::core::encode_one<LOWP_FORMAT_##T, lowp_##t>(value, saturate);                  \
  }                                                                                             \
  float lowp_##t##_value(lowp_##t code) {                                                       \
    return lowp::core::decode_one<LOWP_FORMAT_##T>(code.data);                                  \
  }
LOWP_FOR_EACH_TYPE(LOWP_DEFINE_TYPED_FUNCTIONS)
