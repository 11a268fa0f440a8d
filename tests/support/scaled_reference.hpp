// The recipes of docs/scaling.md, one element at a time, with the oracle doing every rounding to a
// narrow format. It needs the default floating-point mode.
#pragma once

#include "arrays.hpp"

namespace lowp_test {

// Row-major, without gaps.
struct Matrix {
  lowp_format format;
  std::size_t rows;
  std::size_t cols;
  Codes codes;
};

struct Quantized {
  Matrix elements;
  Matrix scales;
  float tensor_scale = 1;
};

// How a scheme cuts a matrix that has rows and columns.
class Blocks {
 public:
  Blocks(const lowp_scheme& scheme, std::size_t rows, std::size_t cols);

  std::size_t rows() const { return (rows_ + height_ - 1) / height_; }
  std::size_t cols() const { return (cols_ + width_ - 1) / width_; }
  std::size_t count() const { return rows() * cols(); }
  // The block that holds an element. Both are counted row-major.
  std::size_t of(std::size_t index) const {
    return index / cols_ / height_ * cols() + index % cols_ / width_;
  }

 private:
  std::size_t rows_;
  std::size_t cols_;
  std::size_t height_;
  std::size_t width_;
};

inline bool is_mx(const lowp_scheme& scheme) { return scheme.scale == LOWP_FORMAT_FLOAT8_E8M0FNU; }
inline bool is_nvfp4(const lowp_scheme& scheme) {
  return scheme.scale == LOWP_FORMAT_FLOAT8_E4M3FN;
}

float float_of(lowp_format format, Code code);
float largest_value(lowp_format format);

// NaN for a block that holds one.
std::vector<float> block_maxima(const Matrix& wide, const lowp_scheme& scheme);
float expected_amax(const Matrix& wide, bool finite_only);

// `supplied` holds whatever the scheme's flags say that the caller supplies.
Quantized expected_quantized(const Matrix& wide, const lowp_scheme& scheme, const Mode& mode = {},
                             const Quantized& supplied = {});
Matrix expected_dequantized(const Quantized& quantized, const lowp_scheme& scheme, lowp_format to,
                            const Mode& mode = {});
// As a device gives it: a scale too large to double becomes NaN.
Quantized expected_as_fnuz(const Quantized& quantized);

// What an element of the block is multiplied by in decoding.
float decoding_factor(const Quantized& quantized, const lowp_scheme& scheme, std::size_t block);

// The scales in the scheme's layout.
Bytes stored_scales(const Matrix& scales, const lowp_scheme& scheme, std::uint8_t padding = 0);

}  // namespace lowp_test
