// Runs the jobs that have strides, or statistics, or both.
#pragma once

#include "kernels/strided.hpp"
#include "src/settings.hpp"

namespace lowp::core {

lowp_status dispatch_strided(const kernels::StridedJob& strided, const Settings& settings);

}  // namespace lowp::core
