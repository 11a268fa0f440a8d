// Turns a caller's shape and strides into a strided job, or says what is wrong with them.
#pragma once

#include <cstdint>

#include "kernels/strided.hpp"

namespace lowp::core {

struct Layout {
  const std::size_t* shape;
  std::int32_t rank;
  const std::ptrdiff_t* src_strides;
  const std::ptrdiff_t* dst_strides;
};

// `job` lacks only its count. If that is 0, the result is contiguous.
lowp_status lay_out(const kernels::Job& job, const Layout& layout, kernels::StridedJob& strided);

// Whether `bytes` from `place` meet the span of either array.
bool touches_arrays(const kernels::StridedJob& strided, const void* place, std::size_t bytes);

}  // namespace lowp::core
