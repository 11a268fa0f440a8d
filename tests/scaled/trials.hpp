// Calls to the scaled functions, held to the reference. The cases that use them are compiled once,
// and linked into a program for host memory and one for each GPU runtime.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <core/processors.hpp>

#include <functional>
#include <memory>
#include <optional>

#include "inputs.hpp"

namespace lowp_test {

// Around arrays and between their rows. It is large in every format, so a maximum that reads it
// shows, as a stray write does.
inline constexpr std::uint8_t gap_byte = 0x7B;

// The indices pass 2^32 within the first few rows.
inline constexpr Mode random_rounding{LOWP_ROUND_STOCHASTIC, 0, 0xFEDCBA9876543210, 0xFFFFFD03};

class Buffer {
 public:
  virtual ~Buffer() = default;
  virtual std::uint8_t* data() const = 0;
  // Also requires that the bytes around the contents are as they were.
  virtual Bytes read() const = 0;
};

// Each program defines these two. `skew` is the bytes from an aligned address to the contents;
// with none, they end where the allocation does.
std::unique_ptr<Buffer> place(const Bytes& contents, std::optional<std::size_t> skew = 0);
std::vector<Processor> scaled_processors();

struct Layout {
  std::optional<std::size_t> skew = 0;  // in elements
  std::size_t wide_gap = 0;             // elements between rows
  std::size_t data_gap = 0;             // bytes between rows
};

struct Call {
  Mode mode{};
  Layout layout{};
  std::vector<std::int32_t> thread_counts{0};
  // Makes the library call, for a test that needs something around it.
  std::function<void(const std::function<void()>&)> around = [](const auto& call) { call(); };
};

// Each of these requires the reference's bytes from every processor, and no other write.
Quantized require_quantize(const Matrix& wide, const lowp_scheme& scheme, const Call& call = {},
                           const Quantized& supplied = {});
void require_dequantize(const Quantized& quantized, const lowp_scheme& scheme, lowp_format to,
                        const Call& call = {});
void require_round_trip(const Matrix& wide, const lowp_scheme& scheme, const Call& call = {},
                        const Quantized& supplied = {});
void require_amax(const Matrix& wide, const Call& call = {});
void require_fnuz(const Quantized& quantized, const lowp_scheme& scheme, bool share_data,
                  bool share_scales, const Call& call = {});

// The rows of a matrix, each starting on a byte, with `gap` bytes between them.
Bytes stored_rows(const Matrix& matrix, std::size_t gap = 0);
Bytes stored_float(float value);

}  // namespace lowp_test
