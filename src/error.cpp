#include "src/error.hpp"

#include <cstdarg>
#include <cstdio>

namespace lowp::core {

// Trivially destructible, or a thread's exit handler would keep the library from unloading.
Message& last_error() {
  thread_local Message message{};
  return message;
}

void record_error(const char* format, ...) {
  Message message{};
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(message.data(), message.size(), format, arguments);
  va_end(arguments);
  last_error() = message;
}

}  // namespace lowp::core

const char* lowp_last_error() { return lowp::core::last_error().data(); }

const char* lowp_status_string(lowp_status status) {
  switch (status) {
    case LOWP_SUCCESS: return "success";
    case LOWP_ERROR_INVALID_ARGUMENT: return "invalid argument";
    case LOWP_ERROR_UNSUPPORTED: return "unsupported request";
    case LOWP_ERROR_BACKEND_UNAVAILABLE: return "back end unavailable";
    case LOWP_ERROR_DEVICE: return "device error";
    case LOWP_ERROR_OUT_OF_MEMORY: return "out of memory";
    default: return "unknown status";
  }
}
