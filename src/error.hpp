// Statuses, and the message behind each thread's latest one.
#pragma once

#include <lowp/lowp.h>

#include <array>

#include "kernels/status.hpp"

namespace lowp::core {

using Message = std::array<char, 400>;

Message& last_error();

// Records the cause and returns `status`. The arguments may point into last_error().
__attribute__((cold, format(printf, 2, 3))) lowp_status fail(lowp_status status, const char* format,
                                                             ...);

// For attempts whose failure the caller never sees.
class KeepLastError {
 public:
  KeepLastError() : saved_(last_error()) {}
  ~KeepLastError() { last_error() = saved_; }
  KeepLastError(const KeepLastError&) = delete;
  KeepLastError& operator=(const KeepLastError&) = delete;

 private:
  Message saved_;
};

inline lowp_status require(const void* pointer, const char* name) {
  return pointer ? LOWP_SUCCESS : fail(LOWP_ERROR_INVALID_ARGUMENT, "%s is null", name);
}

}  // namespace lowp::core
