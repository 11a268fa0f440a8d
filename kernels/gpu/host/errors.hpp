// Turns the runtime's errors into lowp's statuses and messages.
#pragma once

#include <atomic>

#include "kernels/status.hpp"
#include "vendor_host.hpp"

// Calls the runtime's function of this name, less its prefix.
#define LOWP_CALL(name, ...) ::lowp::gpu::check(LOWP_GPU(name)(__VA_ARGS__), LOWP_GPU_PREFIX #name)

namespace lowp::gpu {

// Set anew each time the library is loaded, as the plug-in outlives it.
inline std::atomic<const kernels::Library*> library;

template <class... Arguments>
lowp_status fail(lowp_status status, const char* format, Arguments... arguments) {
  library.load()->record_error(format, arguments...);
  return status;
}

inline lowp_status check(vendor::Error error, const char* what) {
  if (error == LOWP_GPU(Success)) return LOWP_SUCCESS;
  return fail(vendor::status_of(error), "%s failed: %s (%s)", what, LOWP_GPU(GetErrorString)(error),
              LOWP_GPU(GetErrorName)(error));
}

}  // namespace lowp::gpu
