// Validated work on a scaled matrix, for any back end.
#pragma once

#include "kernels/scaling.hpp"

namespace lowp::kernels {

enum class ScaledOperation : std::uint8_t { quantize, dequantize, amax, reencode };

struct Rows {
  std::uint8_t* first;
  std::size_t stride;  // in bytes
  lowp_format format;
  int bits;

  // `col` must fall on a byte.
  LOWP_HOST_DEVICE std::uint8_t* at(std::size_t row, std::size_t col) const {
    return first + row * stride + col * static_cast<std::size_t>(bits) / 8;
  }
};

struct Scales {
  std::uint8_t* first;
  lowp_format format;
  int bytes_each;
  bool swizzled;
  std::size_t cols;  // as the caller sees them, however the job has been reshaped
  std::size_t count;
  std::size_t bytes;

  // Of a float32 or 16-bit scale, or of any byte.
  LOWP_HOST_DEVICE std::uint32_t load(std::size_t offset) const {
    if (bytes_each == 4) return reinterpret_cast<const std::uint32_t*>(first)[offset];
    return bytes_each == 2 ? reinterpret_cast<const std::uint16_t*>(first)[offset] : first[offset];
  }

  LOWP_HOST_DEVICE void store(std::size_t offset, std::uint32_t code) const {
    if (bytes_each == 4) reinterpret_cast<std::uint32_t*>(first)[offset] = code;
    if (bytes_each == 2)
      reinterpret_cast<std::uint16_t*>(first)[offset] = static_cast<std::uint16_t>(code);
    if (bytes_each == 1) first[offset] = static_cast<std::uint8_t>(code);
  }

  bool has_padding() const { return bytes != count * static_cast<std::size_t>(bytes_each); }
};

// Rows that follow each other without gaps have been merged into one, where the blocks allow.
struct ScaledJob {
  ScaledOperation operation;
  bool finds_scales;
  bool finds_tensor_scale;
  bool finite_only;  // for the largest magnitude
  Mode mode;         // of the elements, or of the decoded values
  ScaleRule rule;
  std::size_t rows;
  std::size_t cols;
  std::size_t block_rows;
  std::size_t block_cols;
  Rows wide;  // when re-encoding, the source's elements
  Rows elements;
  Scales scales;
  std::uint8_t* source_scales;  // when re-encoding
  float* tensor_scale;          // or the result of amax; null if `known_tensor_scale` holds it
  float known_tensor_scale;
  std::uint64_t random_key;
  std::uint64_t first_index;

  LOWP_HOST_DEVICE std::size_t blocks_down() const { return divide_up(rows, block_rows); }
  LOWP_HOST_DEVICE std::size_t blocks_across() const { return divide_up(cols, block_cols); }
  LOWP_HOST_DEVICE float g() const {
    return tensor_scale != nullptr ? *tensor_scale : known_tensor_scale;
  }
};

}  // namespace lowp::kernels
