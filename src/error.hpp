// Statuses, and the message behind each thread's latest one.
#pragma once

#include <lowp/lowp.h>

#include <array>
#include <cstdint>

#include "kernels/status.hpp"

namespace lowp::core {

using Message = std::array<char, 400>;

Message& last_error();

// The arguments may point into last_error().
__attribute__((cold, format(printf, 1, 2))) void record_error(const char* format, ...);

// Records the cause and gives `status`. A macro, so that the compiler checks the format and knows
// that the caller is on its way out.
#define LOWP_FAIL(status, ...) (::lowp::core::record_error(__VA_ARGS__), lowp_status{status})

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
  return pointer ? LOWP_SUCCESS : LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "%s is null", name);
}

inline lowp_status check_enum(std::int32_t value, std::int32_t last, const char* name) {
  if (value >= 0 && value <= last) return LOWP_SUCCESS;
  return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "%s has the unknown value %d", name, value);
}

}  // namespace lowp::core
