// The defaults that come from this machine and the LOWP_* variables, read once.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/cpu/cpu.hpp"
#include "src/error.hpp"
#include "src/once.hpp"

namespace lowp::core {

inline constexpr lowp_cpu_target last_cpu_target = LOWP_CPU_TARGET_SVE;

// A bad variable fails only the calls that do not override it.
template <class T>
struct Variable {
  T value{};
  lowp_status status = LOWP_SUCCESS;
  Message problem{};

  // Fills in `option` if it is zero.
  lowp_status apply(T& option) const {
    if (option != 0) return LOWP_SUCCESS;
    option = value;
    return status == LOWP_SUCCESS ? status : LOWP_FAIL(status, "%s", problem.data());
  }
};

struct Environment {
  std::array<const cpu::KernelSet*, last_cpu_target + 1> kernels{};  // null where unavailable
  Variable<lowp_backend> backend;
  Variable<lowp_cpu_target> cpu_target;
  Variable<std::int32_t> threads;
  Variable<std::uint64_t> gpu_threshold;

  bool is_valid() const {
    return (backend.status | cpu_target.status | threads.status | gpu_threshold.status) ==
           LOWP_SUCCESS;
  }
};

Environment read_environment();

inline const Environment& environment() { return Once<read_environment>::get(); }

}  // namespace lowp::core
