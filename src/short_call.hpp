// Lets a short call with ordinary options skip the environment and the search for device memory.
#pragma once

#include <array>
#include <atomic>

#include "src/gpu_drivers.hpp"
#include "src/settings.hpp"
#include "src/sized_struct.hpp"
#include "src/validate.hpp"

namespace lowp::core {

// No job this short is worth a second thread.
inline constexpr std::size_t max_short_count = 8192;

// By options.memory. Null until a call has found that nothing there can involve a GPU.
inline constinit std::array<std::atomic<const cpu::KernelSet*>, 2> short_call_kernels{};

// Null unless the options are valid, and ask for nothing but a rounding and an overflow mode.
[[gnu::always_inline]] inline const cpu::KernelSet* kernels_for_short_call(
    const lowp_options* options) {
  if (options == nullptr)
    return short_call_kernels[LOWP_MEMORY_DETECT].load(std::memory_order_relaxed);
  if (declared_size(options) != sizeof(lowp_options)) return nullptr;
  const auto within = [](std::int32_t value, std::uint32_t last) {
    return static_cast<std::uint32_t>(value) <= last;
  };
  const std::uint64_t requests = static_cast<std::uint32_t>(options->cpu_target) | options->flags |
                                 options->gpu_threshold |
                                 reinterpret_cast<std::uintptr_t>(options->stream) |
                                 reinterpret_cast<std::uintptr_t>(options->ran_on) |
                                 reinterpret_cast<std::uintptr_t>(options->statistics);
  const bool ordinary = requests == 0 && options->threads >= 0 &&
                        within(options->backend, LOWP_BACKEND_CPU) &&
                        within(options->rounding, LOWP_ROUND_STOCHASTIC) &&
                        within(options->overflow, LOWP_OVERFLOW_NONFINITE) &&
                        within(options->memory, LOWP_MEMORY_HOST);
  return ordinary ? short_call_kernels[options->memory].load(std::memory_order_relaxed) : nullptr;
}

// Whether set_arrays would pass, for the usual arrays and in a third of its instructions. The count
// is so small that nothing overflows.
[[gnu::always_inline]] inline bool suits_short_call(const void* src, lowp_format from,
                                                    const void* dst, lowp_format to,
                                                    std::size_t count) {
  if (count - 1 >= max_short_count || !is_format(from) || !is_format(to)) return false;
  const FormatFacts& source = format_facts[from];
  const FormatFacts& target = format_facts[to];
  const auto in = reinterpret_cast<std::intptr_t>(src);
  const auto out = reinterpret_cast<std::intptr_t>(dst);
  if (in <= 0 || out <= 0 || ((in & source.alignment_mask) | (out & target.alignment_mask)) != 0)
    return false;
  return (static_cast<std::size_t>(out - in) >= (count * source.storage_bits + 7) / 8 &&
          static_cast<std::size_t>(in - out) >= (count * target.storage_bits + 7) / 8) ||
         (in == out && target.storage_bits <= source.storage_bits);
}

inline void allow_short_calls(lowp_memory memory) {
  if (memory == LOWP_MEMORY_DEVICE ||
      short_call_kernels[memory].load(std::memory_order_relaxed) != nullptr)
    return;
  const Environment& defaults = environment();
  const bool plain =
      defaults.is_valid() && defaults.backend.value <= LOWP_BACKEND_CPU &&
      (defaults.gpu_threshold.value == 0 || defaults.gpu_threshold.value > max_short_count);
  if (plain && (memory == LOWP_MEMORY_HOST || !gpu_driver_installed())) {
    short_call_kernels[memory].store(defaults.kernels[defaults.cpu_target.value],
                                     std::memory_order_relaxed);
  }
}

}  // namespace lowp::core
