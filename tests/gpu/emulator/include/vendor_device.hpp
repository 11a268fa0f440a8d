// What device code needs from a vendor, on the emulator. Its instructions are Hopper's, less the
// one for bfloat16, so that the kernels' way round a missing one runs too.
#pragma once

#include <lowp/detail/codec.hpp>

#include <bit>
#include <cstdint>

#include "emulator.hpp"
#include "vendor_host.hpp"

#define LOWP_DEVICE inline
#define LOWP_KERNEL(threads)
#define LOWP_KERNEL_ARGUMENT const
#define LOWP_SHARED static

namespace lowp::gpu::vendor {

inline unsigned thread_index() { return emulator::position.thread; }
inline unsigned block_index() { return emulator::position.block; }
using emulator::block_barrier;
using emulator::shuffle_xor;

// Only one thread runs at a time.
template <class Word>
void atomic_max(Word* place, Word value) {
  *place = value > *place ? value : *place;
}
inline void atomic_add(std::uint64_t* place, std::uint64_t value) { *place += value; }

template <unsigned Selector>
std::uint32_t permute_bytes(std::uint32_t a, std::uint32_t b) {
  const std::uint64_t both = a | std::uint64_t{b} << 32;
  const auto pick = [=](int i) { return (both >> 8 * (Selector >> 4 * i & 7) & 0xFF) << 8 * i; };
  return static_cast<std::uint32_t>(pick(0) | pick(1) | pick(2) | pick(3));
}

inline float multiply(float a, float b) { return a * b; }

inline float float16_to_float(std::uint16_t code) {
  constexpr detail::Format from = detail::format_of(LOWP_FORMAT_FLOAT16);
  return std::bit_cast<float>(from.is_nan(code) ? 0x7FFFFFFF
                                                : detail::widen<std::uint32_t>(from, code));
}

constexpr bool has_native(const detail::Format& to) {
  return to.has_negative_zero() && (to.bits() == 8 || to.keeps_nan_payload());
}

template <lowp_format To>
std::uint32_t native_pair(float low, float high) {
  const auto one = [](float value) {
    constexpr detail::Format to = detail::format_of(To);
    const bool faulty =
        emulator::position.device == emulator::faulty_device && To == LOWP_FORMAT_FLOAT8_E5M2;
    const detail::Mode mode{faulty ? LOWP_ROUND_NEAREST_AWAY : LOWP_ROUND_NEAREST_EVEN,
                            to.bits() == 8};
    return detail::narrow(
        to, __builtin_isnan(value) ? 0x7FFFFFFF : std::bit_cast<std::uint32_t>(value), mode);
  };
  return one(low) | one(high) << detail::format_of(To).bits();
}

template <class Arguments>
Error launch(void (*kernel)(Arguments), unsigned blocks, unsigned threads,
             const Arguments& arguments, StreamHandle stream) {
  return emulator::launch([=] { kernel(arguments); }, blocks, threads, stream);
}

}  // namespace lowp::gpu::vendor
