// Turns a caller's arguments into a job, or says what is wrong with them.
#pragma once

#include <lowp/detail/random.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/job.hpp"
#include "src/error.hpp"

namespace lowp::core {

using kernels::Job;
using kernels::Operation;

// What a call needs to know of a format, worked out ahead of it.
struct FormatFacts {
  std::size_t max_count;
  std::uint16_t exact_targets;  // a bit for each format
  std::uint8_t storage_bits;
  std::uint8_t alignment_mask;
  kernels::Mode default_mode;
};

inline constexpr auto format_facts = [] {
  std::array<FormatFacts, detail::last_format + 1> all{};
  for (lowp_format id = detail::first_format; id <= detail::last_format; ++id) {
    const kernels::Format format = kernels::format_of(id);
    const auto bits = static_cast<std::size_t>(format.storage_bits);
    FormatFacts& facts = all[id];
    facts.max_count = PTRDIFF_MAX / bits * 8 + PTRDIFF_MAX % bits * 8 / bits;
    facts.storage_bits = static_cast<std::uint8_t>(bits);
    facts.alignment_mask = static_cast<std::uint8_t>((bits + 7) / 8 - 1);
    facts.default_mode = resolve_mode(format, LOWP_ROUND_DEFAULT, LOWP_OVERFLOW_DEFAULT);
    for (lowp_format to = detail::first_format; to <= detail::last_format; ++to) {
      facts.exact_targets |= kernels::is_exact(format, kernels::format_of(to)) ? 1U << to : 0U;
    }
  }
  return all;
}();

constexpr bool is_format(lowp_format format) {
  return format >= detail::first_format && format <= detail::last_format;
}

inline lowp_status check_format(lowp_format format, const char* name) {
  if (is_format(format)) return LOWP_SUCCESS;
  return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "`%s` is the unknown format %d", name, format);
}

inline lowp_status check_count(std::size_t count, lowp_format format) {
  if (count <= format_facts[format].max_count) return LOWP_SUCCESS;
  return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "count %zu overflows the size of a %s array", count,
                   lowp_get_format_info(format)->name);
}

inline lowp_status refuse_statistics(const lowp_options& options) {
  if (options.statistics == nullptr) return LOWP_SUCCESS;
  return LOWP_FAIL(LOWP_ERROR_UNSUPPORTED,
                   "options.statistics is only for lowp_convert and lowp_convert_strided");
}

// Fills in everything but the arrays and the count.
[[gnu::always_inline]] inline lowp_status describe_job(Operation operation, lowp_format from,
                                                       lowp_format to, const lowp_options& options,
                                                       Job& job) {
  LOWP_TRY(check_format(from, operation == Operation::convert ? "from" : "format"));
  LOWP_TRY(check_format(to, "to"));
  job.from = from;
  job.to = to;
  job.operation = operation;
  job.src_bits = format_facts[from].storage_bits;
  job.dst_bits = format_facts[to].storage_bits;
  job.mode = format_facts[to].default_mode;
  job.random_key = 0;
  job.first_index = options.first_index;
  if (options.overflow != LOWP_OVERFLOW_DEFAULT)
    job.mode.saturate = options.overflow == LOWP_OVERFLOW_SATURATE;
  if (options.rounding == LOWP_ROUND_DEFAULT || operation != Operation::convert)
    return LOWP_SUCCESS;

  if (options.rounding == LOWP_ROUND_STOCHASTIC) {
    if (!kernels::format_of(to).has_sign()) {
      return LOWP_FAIL(LOWP_ERROR_UNSUPPORTED, "stochastic rounding into %s is not defined",
                       lowp_get_format_info(to)->name);
    }
    job.random_key = detail::key_of_seed(options.seed);
  }
  // An exact conversion keeps the default mode, whose kernels are the fastest.
  if ((format_facts[from].exact_targets >> to & 1) == 0) job.mode.rounding = options.rounding;
  return LOWP_SUCCESS;
}

inline lowp_status check_array(const void* array, const char* name, lowp_format format,
                               std::size_t count) {
  LOWP_TRY(check_count(count, format));
  LOWP_TRY(require(array, name));
  const FormatFacts& facts = format_facts[format];
  const auto address = reinterpret_cast<std::uintptr_t>(array);
  if ((address & facts.alignment_mask) != 0) {
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "%s is not aligned to its %d-byte elements", name,
                     facts.alignment_mask + 1);
  }
  if (address + kernels::byte_count(count, facts.storage_bits) < address) {
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "count %zu overflows the address space from %s",
                     count, name);
  }
  return LOWP_SUCCESS;
}

inline lowp_status set_arrays(const void* src, void* dst, std::size_t count, Job& job) {
  job.src = src;
  job.dst = dst;
  job.count = count;
  if (count == 0) return LOWP_SUCCESS;
  LOWP_TRY(check_array(src, "src", job.from, count));
  LOWP_TRY(check_array(dst, "dst", job.to, count));
  if (job.arrays_are_apart()) return LOWP_SUCCESS;
  if (src != dst) return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "src and dst overlap in part");
  if (job.dst_bits <= job.src_bits) return LOWP_SUCCESS;
  return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT,
                   "src and dst overlap, and the target is the wider format");
}

}  // namespace lowp::core
