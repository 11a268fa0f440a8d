// Gathers and scatters: moves a small matrix of elements from one set of strides to another.
#pragma once

#include <cstddef>

namespace lowp::cpu {

struct TileStrides {
  std::ptrdiff_t row;  // in bytes
  std::ptrdiff_t column;
};

void copy_tile(const std::byte* src, TileStrides from, std::byte* dst, TileStrides to,
               std::ptrdiff_t rows, std::ptrdiff_t columns, std::ptrdiff_t element_bytes);

}  // namespace lowp::cpu
