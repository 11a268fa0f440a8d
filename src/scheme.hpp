// Checks a scheme, and works out what follows from it and a shape.
#pragma once

#include <algorithm>

#include "kernels/scaled_job.hpp"

namespace lowp::core {

// Copies the scheme, whichever version of the header it is from, and checks it.
lowp_status read_scheme(const lowp_scheme* given, lowp_scheme& scheme);

kernels::ScaleRule rule_of(const lowp_scheme& scheme);

// Of a block along an axis of this length. A scheme's `block` may be 0, for all of it, or longer.
inline std::size_t block_extent(std::size_t length, std::size_t block) {
  return block == 0 ? length : std::min(length, block);
}

lowp_status find_sizes(const lowp_scheme& scheme, std::size_t rows, std::size_t cols,
                       lowp_quantized_sizes& sizes);

}  // namespace lowp::core
