// The unit of work that every back end takes. It has been validated, and its mode resolved.
#pragma once

#include <lowp/detail/codec.hpp>

#include <cstddef>
#include <cstdint>

namespace lowp::kernels {

using detail::Format;
using detail::format_of;
using detail::Mode;

enum class Operation : std::uint8_t { convert, negate, abs };

// Packed arrays can be split at any multiple of this many elements.
inline constexpr std::size_t packing_group = 4;

LOWP_CONSTEXPR std::size_t divide_up(std::size_t a, std::size_t b) { return (a + b - 1) / b; }

// Written so that it cannot overflow unless the result does.
LOWP_CONSTEXPR std::size_t byte_count(std::size_t count, int storage_bits) {
  const auto bits = static_cast<std::size_t>(storage_bits);
  return count / 8 * bits + (count % 8 * bits + 7) / 8;
}

struct Job {
  const void* src;
  void* dst;
  std::size_t count;
  lowp_format from;
  lowp_format to;
  Mode mode;
  Operation operation;  // other than convert, only between formats with the same codes
  std::uint8_t src_bits;
  std::uint8_t dst_bits;
  std::uint64_t random_key;
  std::uint64_t first_index;
  // If not 0, CPU kernels fetch the memory this far beyond what they are at, wrapping round.
  std::uintptr_t read_ahead = 0;

  std::size_t src_bytes() const { return byte_count(count, src_bits); }
  std::size_t dst_bytes() const { return byte_count(count, dst_bits); }

  bool arrays_are_apart() const {
    const auto in = reinterpret_cast<std::uintptr_t>(src);
    const auto out = reinterpret_cast<std::uintptr_t>(dst);
    return out - in >= src_bytes() && in - out >= dst_bytes();
  }

  // It overwrites earlier elements, so it must go in order.
  bool narrows_in_place() const { return src == dst && dst_bits != src_bits; }

  bool starts_on_a_byte(std::size_t element) const {
    return element * src_bits % 8 == 0 && element * dst_bits % 8 == 0;
  }

  // For these three, `begin` must start on a byte.
  const std::byte* src_at(std::size_t begin) const {
    return static_cast<const std::byte*>(src) + byte_count(begin, src_bits);
  }
  std::byte* dst_at(std::size_t begin) const {
    return static_cast<std::byte*>(dst) + byte_count(begin, dst_bits);
  }
  Job slice(std::size_t begin, std::size_t length) const {
    Job part = *this;
    part.src = src_at(begin);
    part.dst = dst_at(begin);
    part.count = length;
    part.first_index += begin;
    return part;
  }

  // How many leading elements to split off to align `array`, which is src or dst. 0 if no split
  // on a byte of both arrays can.
  std::size_t head_to_align(const void* array, int bits, std::size_t alignment) const {
    const std::size_t gap_bits = (0 - reinterpret_cast<std::uintptr_t>(array)) % alignment * 8;
    // Six-bit elements meet an aligned address at one boundary in three.
    for (std::size_t gap = gap_bits; gap < 3 * alignment * 8; gap += alignment * 8) {
      const std::size_t head = gap / static_cast<std::size_t>(bits);
      if (gap % static_cast<std::size_t>(bits) == 0 && starts_on_a_byte(head)) return head;
    }
    return 0;
  }
};

// A conversion that still lacks its arrays and count.
constexpr Job make_job(lowp_format from, lowp_format to, Mode mode) {
  Job job{};
  job.from = from;
  job.to = to;
  job.mode = mode;
  job.src_bits = static_cast<std::uint8_t>(format_of(from).storage_bits);
  job.dst_bits = static_cast<std::uint8_t>(format_of(to).storage_bits);
  return job;
}

// Whether every finite value of `from` is a value of `to`, so that the rounding mode is moot.
constexpr bool is_exact(const Format& from, const Format& to) {
  if (same_codes(from, to) || to.bits() == 64) return true;
  if (!to.has_sign() || from.mantissa_bits > to.mantissa_bits) return false;
  const int from_lowest = from.has_sign() ? 1 - from.bias - from.mantissa_bits : -from.bias;
  const int from_highest = static_cast<int>(from.max_code() >> from.mantissa_bits) - from.bias;
  const int to_highest = static_cast<int>(to.max_code() >> to.mantissa_bits) - to.bias;
  // A target's top binade is whole only if its special values lie above it.
  const int whole = (to.max_code() & to.mantissa_mask()) == to.mantissa_mask() ? 0 : 1;
  return from_lowest >= 1 - to.bias - to.mantissa_bits && from_highest <= to_highest - whole;
}

// The format with the same codes, one to a byte or more.
LOWP_CONSTEXPR lowp_format unpacked(lowp_format format) {
  if (format == LOWP_FORMAT_FLOAT6_E2M3FN_PACKED) return LOWP_FORMAT_FLOAT6_E2M3FN;
  if (format == LOWP_FORMAT_FLOAT6_E3M2FN_PACKED) return LOWP_FORMAT_FLOAT6_E3M2FN;
  return format == LOWP_FORMAT_FLOAT4_E2M1FN_PACKED ? LOWP_FORMAT_FLOAT4_E2M1FN : format;
}

}  // namespace lowp::kernels
