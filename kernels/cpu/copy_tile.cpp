#include "kernels/cpu/copy_tile.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace lowp::cpu {
namespace {

using std::ptrdiff_t;

struct Copy {
  const std::byte* src;
  TileStrides from;
  std::byte* dst;
  TileStrides to;
  ptrdiff_t rows;
  ptrdiff_t columns;

  const std::byte* in(ptrdiff_t row, ptrdiff_t column) const {
    return src + (row * from.row + column * from.column);
  }
  std::byte* out(ptrdiff_t row, ptrdiff_t column) const {
    return dst + (row * to.row + column * to.column);
  }
  Copy transposed() const {
    return {src, {from.column, from.row}, dst, {to.column, to.row}, columns, rows};
  }
};

// Rows of `Piece` to twice as many bytes, in two moves that may overlap.
template <ptrdiff_t Piece>
void copy_short_rows(Copy copy, ptrdiff_t bytes) {
  for (ptrdiff_t row = 0; row < copy.rows; ++row) {
    std::memcpy(copy.out(row, 0), copy.in(row, 0), Piece);
    std::memcpy(copy.out(row, 0) + bytes - Piece, copy.in(row, 0) + bytes - Piece, Piece);
  }
}

void copy_dense_rows(Copy copy, ptrdiff_t bytes) {
  if (bytes < 2) return copy_short_rows<1>(copy, bytes);
  if (bytes < 4) return copy_short_rows<2>(copy, bytes);
  if (bytes < 8) return copy_short_rows<4>(copy, bytes);
  if (bytes < 16) return copy_short_rows<8>(copy, bytes);
  if (bytes < 32) return copy_short_rows<16>(copy, bytes);
  if (bytes <= 64) return copy_short_rows<32>(copy, bytes);
  for (ptrdiff_t row = 0; row < copy.rows; ++row)
    std::memcpy(copy.out(row, 0), copy.in(row, 0), bytes);
}

template <class T>
void copy_elements(Copy copy) {
  for (ptrdiff_t row = 0; row < copy.rows; ++row) {
#pragma GCC unroll 4
    for (ptrdiff_t column = 0; column < copy.columns; ++column)
      std::memcpy(copy.out(row, column), copy.in(row, column), sizeof(T));
  }
}

// Real parts, or the points of a coarser grid. With a constant step the compiler uses vectors.
template <class T>
void gather_every_other(Copy copy) {
  for (ptrdiff_t row = 0; row < copy.rows; ++row) {
    const std::byte* in = copy.in(row, 0);
    std::byte* out = copy.out(row, 0);
    for (ptrdiff_t column = 0; column < copy.columns; ++column)
      std::memcpy(out + column * sizeof(T), in + 2 * column * sizeof(T), sizeof(T));
  }
}

// A square of 16-byte vectors, which every processor has. Each round interleaves the first half of
// them with the second, and log2(side) rounds transpose it.
template <class T, std::size_t... Lane>
void transpose_square(const std::byte* src, ptrdiff_t src_step, std::byte* dst, ptrdiff_t dst_step,
                      std::index_sequence<Lane...> /*lanes*/) {
  constexpr std::size_t side = sizeof...(Lane);
  using Vector [[gnu::vector_size(16)]] = T;
  struct Line {
    Vector lanes;
  };
  std::array<Line, side> lines;
  (std::memcpy(&lines[Lane], src + ptrdiff_t{Lane} * src_step, sizeof(Line)), ...);
  const auto interleave = [&](std::size_t i) -> Line {
    const Vector a = lines[i / 2].lanes;
    const Vector b = lines[i / 2 + side / 2].lanes;
    if (i % 2 == 0) return {__builtin_shufflevector(a, b, (Lane / 2 + Lane % 2 * side)...)};
    return {__builtin_shufflevector(a, b, (Lane / 2 + Lane % 2 * side + side / 2)...)};
  };
#pragma GCC unroll 4
  for (std::size_t done = 1; done < side; done *= 2) lines = {interleave(Lane)...};
  (std::memcpy(dst + ptrdiff_t{Lane} * dst_step, &lines[Lane], sizeof(Line)), ...);
}

// One array is dense along rows, and the other along columns. The last square of a row or column
// overlaps the one before.
template <class T>
void transpose(Copy copy) {
  constexpr ptrdiff_t side = 16 / sizeof(T);
  const bool src_is_dense = copy.from.column == sizeof(T) && copy.to.row == sizeof(T);
  const ptrdiff_t src_step = src_is_dense ? copy.from.row : copy.from.column;
  const ptrdiff_t dst_step = src_is_dense ? copy.to.column : copy.to.row;
  for (ptrdiff_t i = 0; i < copy.rows; i += side) {
    const ptrdiff_t row = std::min(i, copy.rows - side);
    for (ptrdiff_t j = 0; j < copy.columns; j += side) {
      const ptrdiff_t column = std::min(j, copy.columns - side);
      transpose_square<T>(copy.in(row, column), src_step, copy.out(row, column), dst_step,
                          std::make_index_sequence<side>());
    }
  }
}

template <class T>
void copy_as(Copy copy) {
  constexpr ptrdiff_t size = sizeof(T);
  if (copy.from.column == size && copy.to.column == size)
    return copy_dense_rows(copy, copy.columns * size);

  // The inner loop takes the smaller steps, so that it finishes each cache line, unless it is
  // short.
  constexpr ptrdiff_t short_loop = 8;
  const bool rows_are_closer = std::max(std::abs(copy.from.row), std::abs(copy.to.row)) <
                               std::max(std::abs(copy.from.column), std::abs(copy.to.column));
  if (copy.rows >= short_loop && (rows_are_closer || copy.columns < short_loop))
    copy = copy.transposed();
  const bool crosswise = (copy.from.column == size && copy.to.row == size) ||
                         (copy.from.row == size && copy.to.column == size);
  if (crosswise && std::min(copy.rows, copy.columns) >= 16 / size) return transpose<T>(copy);
  if (copy.from.column == 2 * size && copy.to.column == size) return gather_every_other<T>(copy);
  copy_elements<T>(copy);
}

}  // namespace

void copy_tile(const std::byte* src, TileStrides from, std::byte* dst, TileStrides to,
               ptrdiff_t rows, ptrdiff_t columns, ptrdiff_t element_bytes) {
  const Copy copy{src, from, dst, to, rows, columns};
  switch (element_bytes) {
    case 1: return copy_as<std::uint8_t>(copy);
    case 2: return copy_as<std::uint16_t>(copy);
    case 4: return copy_as<std::uint32_t>(copy);
    default: return copy_as<std::uint64_t>(copy);
  }
}

}  // namespace lowp::cpu
