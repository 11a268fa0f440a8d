// Checks a scheme, and works out what follows from it and a shape.
#pragma once

#include "kernels/scaled_job.hpp"

namespace lowp::core {

// Copies the scheme, whichever version of the header it is from, and checks it.
lowp_status read_scheme(const lowp_scheme* given, lowp_scheme& scheme);

kernels::ScaleRule rule_of(const lowp_scheme& scheme);

lowp_status find_sizes(const lowp_scheme& scheme, std::size_t rows, std::size_t cols,
                       lowp_quantized_sizes& sizes);

}  // namespace lowp::core
