// The random bits of stochastic rounding. Frozen: users rely on a seed giving the same bytes.
#pragma once

#include <lowp/detail/format.hpp>

#include <cstdint>

namespace lowp::detail {

inline constexpr std::uint64_t golden_ratio_64 = 0x9E3779B97F4A7C15;
inline constexpr std::uint32_t golden_ratio_32 = 0x9E3779B9;
inline constexpr std::uint32_t first_multiplier = 0x85EBCA6B;
inline constexpr std::uint32_t second_multiplier = 0xC2B2AE35;

// SplitMix64's first output, so that nearby seeds give unrelated streams.
LOWP_CONSTEXPR std::uint64_t key_of_seed(std::uint64_t seed) {
  std::uint64_t key = seed + golden_ratio_64;
  key = (key ^ (key >> 30)) * 0xBF58476D1CE4E5B9;
  key = (key ^ (key >> 27)) * 0x94D049BB133111EB;
  return key ^ (key >> 31);
}

// Each run of 2^32 indices has its own key, which leaves only 32-bit work for each element.
LOWP_CONSTEXPR std::uint64_t key_of_run(std::uint64_t key, std::uint64_t index) {
  return key + (index >> 32) * golden_ratio_64;
}

LOWP_CONSTEXPR std::uint32_t random_bits(std::uint64_t key, std::uint64_t index) {
  const std::uint64_t run = key_of_run(key, index);
  auto x = static_cast<std::uint32_t>(index) * golden_ratio_32 + static_cast<std::uint32_t>(run);
  x = (x ^ (x >> 16)) * first_multiplier;
  return (x ^ (x >> 15) ^ static_cast<std::uint32_t>(run >> 32)) * second_multiplier;
}

}  // namespace lowp::detail
