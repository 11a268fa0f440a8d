#include "timing.hpp"

namespace lowp::bench {

// Seconds a call, or a negative number if one failed.
extern "C" double time_lowp_scaled(bool quantizing, void* wide, lowp_format format,
                                   const lowp_quantized* quantized, const lowp_scheme* scheme,
                                   int32_t threads, Repeats repeats) {
  lowp_options options = LOWP_OPTIONS_INIT;
  options.threads = threads;
  options.memory = LOWP_MEMORY_HOST;
  lowp_status statuses = LOWP_SUCCESS;
  const double seconds = best_time(repeats, [&] {
    statuses |= quantizing ? lowp_quantize(wide, format, 0, quantized, scheme, &options)
                           : lowp_dequantize(quantized, scheme, wide, format, 0, &options);
  });
  return statuses == LOWP_SUCCESS ? seconds : -1;
}

}  // namespace lowp::bench
