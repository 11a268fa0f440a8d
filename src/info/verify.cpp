#include "src/info/verify.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <numeric>
#include <vector>

namespace lowp::info {
namespace {

constexpr std::size_t batch = std::size_t{1} << 26;

class Comparison {
 public:
  explicit Comparison(lowp_backend backend) : backend_(backend) {}

  void start_at(std::uint32_t bits) { std::iota(floats_.begin(), floats_.end(), bits); }

  bool agrees(lowp_format to, lowp_overflow overflow) {
    if (!convert(LOWP_BACKEND_CPU, to, overflow, from_cpu_) ||
        !convert(backend_, to, overflow, from_gpu_)) {
      std::printf("  FAILED: %s\n", lowp_last_error());
      return false;
    }
    const lowp_format_info& format = *lowp_get_format_info(to);
    if (std::memcmp(from_cpu_.data(), from_gpu_.data(), batch / 8 * format.storage_bits) == 0)
      return true;
    const auto [right, wrong] = std::ranges::mismatch(from_cpu_, from_gpu_);
    std::printf(
        "  FAILED: float32 %08X to %s %s saturation has the byte %02X, and on the CPU %02X\n",
        floats_[(right - from_cpu_.begin()) * 8 / format.storage_bits], format.name,
        overflow == LOWP_OVERFLOW_SATURATE ? "with" : "without", *wrong, *right);
    return false;
  }

 private:
  bool convert(lowp_backend backend, lowp_format to, lowp_overflow overflow,
               std::vector<std::uint8_t>& out) {
    lowp_options options = LOWP_OPTIONS_INIT;
    options.backend = backend;
    options.overflow = overflow;
    return lowp_convert(floats_.data(), LOWP_FORMAT_FLOAT32, out.data(), to, batch, &options) ==
           LOWP_SUCCESS;
  }

  lowp_backend backend_;
  std::vector<std::uint32_t> floats_ = std::vector<std::uint32_t>(batch);
  std::vector<std::uint8_t> from_cpu_ = std::vector<std::uint8_t>(2 * batch);
  std::vector<std::uint8_t> from_gpu_ = std::vector<std::uint8_t>(2 * batch);
};

}  // namespace

bool verify_device(lowp_backend backend, int32_t device) {
  std::fflush(stdout);
  if (lowp_gpu_init(backend, device) != LOWP_SUCCESS) {
    std::printf("  FAILED: %s\n", lowp_last_error());
    return false;
  }
  Comparison comparison(backend);
  for (std::uint64_t first = 0; first <= UINT32_MAX; first += batch) {
    comparison.start_at(static_cast<std::uint32_t>(first));
    for (lowp_format to = LOWP_FORMAT_FLOAT16;
         const lowp_format_info* format = lowp_get_format_info(to); ++to) {
      if (!comparison.agrees(to, LOWP_OVERFLOW_SATURATE)) return false;
      // The rest have nothing to overflow to, and always saturate.
      if (format->has_nan && !comparison.agrees(to, LOWP_OVERFLOW_NONFINITE)) return false;
    }
  }
  std::printf(
      "  equals the CPU on all 2^32 floats into every format, with and without saturation\n");
  return true;
}

}  // namespace lowp::info
