#include "src/environment.hpp"

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace lowp::core {
namespace {

// An empty variable counts as unset.
const char* read_variable(const char* name) {
  const char* text = std::getenv(name);
  return text != nullptr && *text != '\0' ? text : nullptr;
}

template <class T>
void reject(Variable<T>& variable, lowp_status status, const char* name, const char* why) {
  variable.status = status;
  std::snprintf(variable.problem.data(), variable.problem.size(), "%s=%.100s %s", name,
                read_variable(name), why);
}

template <class T>
void read_number(const char* name, Variable<T>& variable) {
  const char* text = read_variable(name);
  if (text == nullptr) return;
  const char* end = text + std::strlen(text);
  const auto [stop, error] = std::from_chars(text, end, variable.value);
  if (error != std::errc() || stop != end || *text == '-') {
    reject(variable, LOWP_ERROR_INVALID_ARGUMENT, name, "is not a whole number from 0 up");
  }
}

void read_name(const char* name, const char* (*name_of)(std::int32_t),
               Variable<std::int32_t>& variable) {
  const char* text = read_variable(name);
  if (text == nullptr) return;
  std::array<char, 100> why{"is not one of:"};
  for (std::int32_t value = 1; name_of(value) != nullptr; ++value) {
    if (std::strcmp(text, name_of(value)) == 0) {
      variable.value = value;
      return;
    }
    const std::size_t used = std::strlen(why.data());
    std::snprintf(why.data() + used, why.size() - used, " %s", name_of(value));
  }
  reject(variable, LOWP_ERROR_INVALID_ARGUMENT, name, why.data());
}

}  // namespace

Environment read_environment() {
  Environment found;
  for (lowp_cpu_target target = 1; target <= last_cpu_target; ++target) {
    found.kernels[target] = cpu::kernels_for(target);
    if (found.kernels[target] != nullptr) found.cpu_target.value = target;
  }
  found.backend.value = LOWP_BACKEND_AUTO;
  read_name("LOWP_BACKEND", lowp_backend_name, found.backend);
  read_name("LOWP_CPU_TARGET", lowp_cpu_target_name, found.cpu_target);
  if (found.kernels[found.cpu_target.value] == nullptr) {
    reject(found.cpu_target, LOWP_ERROR_BACKEND_UNAVAILABLE, "LOWP_CPU_TARGET",
           "does not run on this processor");
  }
  read_number("LOWP_NUM_THREADS", found.threads);
  read_number("LOWP_GPU_THRESHOLD", found.gpu_threshold);
  return found;
}

}  // namespace lowp::core
