// Tables that round a 16-bit magnitude to a code of 8 bits or fewer, built by the codec.
//
// The magnitudes are cut into cells two codes wide, placed so that the code rises at most once
// inside a cell. A magnitude's place is its cell in the high byte and its offset in the low byte.
// Among normal numbers every cell is alike, so only the first 16, the subnormals, need a table.
#pragma once

#include <algorithm>
#include <cstdint>

#include "kernels/job.hpp"

namespace lowp::cpu {

inline constexpr int subnormal_cells = 16;
inline constexpr int nan_cell = 127;

struct EncodeTables {
  // A code is its cell's first, plus 1 if the offset is above the cell's threshold.
  alignas(64) std::uint8_t first_code[128];
  alignas(64) std::uint8_t threshold[128];

  // For processors that look up only 16 entries: what to add to the rule for normal numbers.
  alignas(16) std::uint8_t extra_code[subnormal_cells];
  alignas(16) std::uint8_t extra_threshold[subnormal_cells];
};

// Where the cells of one target lie among the magnitudes of float16 or bfloat16.
struct CellGrid {
  kernels::Format from;
  kernels::Format to;
  lowp_rounding rounding;  // nearest-even, nearest-away or toward zero

  constexpr int code_width() const { return 1 << (from.mantissa_bits - to.mantissa_bits); }

  // How far left a magnitude moves to become a place.
  constexpr int shift() const { return 7 - from.mantissa_bits + to.mantissa_bits; }

  // Or else the source's subnormals are spaced as the target's, and no cell is special.
  constexpr bool has_subnormal_cells() const { return to.bias < from.bias; }

  // A normal number's first code is twice its cell, less this.
  constexpr int code_deficit() const {
    return has_subnormal_cells() ? 2 * subnormal_cells - (1 << to.mantissa_bits) : 0;
  }

  constexpr int normal_threshold() const { return rounding == LOWP_ROUND_NEAREST_EVEN ? 128 : 127; }

  // Of a normal number's code, or of the one that would follow the largest.
  constexpr int magnitude_of(std::uint64_t code) const {
    return (std::max(from.bias - to.bias, 0) << from.mantissa_bits) +
           static_cast<int>(code) * code_width();
  }

  // Where cell 0 starts. In the nearest modes each cell starts on a tie that goes up.
  constexpr int origin() const {
    const int half = rounding == LOWP_ROUND_TOWARD_ZERO ? 0 : code_width() / 2;
    return magnitude_of(0) - code_deficit() * code_width() - half;
  }
};

constexpr EncodeTables make_encode_tables(lowp_format target, lowp_rounding rounding) {
  const CellGrid grid{kernels::format_of(LOWP_FORMAT_BFLOAT16), kernels::format_of(target),
                      rounding};
  const auto code_at = [&](int cell, int offset) {
    const int float_bits = (grid.origin() << 16) + ((cell * 256 + offset) << (16 - grid.shift()));
    return detail::narrow(grid.to, static_cast<std::uint32_t>(float_bits), {rounding, true});
  };
  EncodeTables tables{};
  for (int cell = 0; cell < nan_cell; ++cell) {
    const int normal_code = std::max(2 * cell - grid.code_deficit(), 0);
    tables.first_code[cell] = static_cast<std::uint8_t>(normal_code);
    tables.threshold[cell] = static_cast<std::uint8_t>(grid.normal_threshold());
    if (cell >= subnormal_cells) continue;
    const std::uint32_t first = code_at(cell, 0);
    int threshold = 0;
    for (int step = 128; step != 0; step /= 2)
      threshold += code_at(cell, threshold + step) == first ? step : 0;
    tables.first_code[cell] = static_cast<std::uint8_t>(first);
    tables.threshold[cell] = static_cast<std::uint8_t>(threshold);
    tables.extra_code[cell] = static_cast<std::uint8_t>(first - normal_code);
    tables.extra_threshold[cell] = static_cast<std::uint8_t>(threshold - grid.normal_threshold());
  }
  tables.first_code[nan_cell] = static_cast<std::uint8_t>(grid.to.nan_code());
  tables.threshold[nan_cell] = 255;
  return tables;
}

template <lowp_format To, lowp_rounding Rounding>
inline constexpr EncodeTables encode_tables = make_encode_tables(To, Rounding);

}  // namespace lowp::cpu
