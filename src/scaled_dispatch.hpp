// Runs a validated scaled job where its arrays are.
#pragma once

#include "kernels/scaled_job.hpp"
#include "src/settings.hpp"

namespace lowp::core {

lowp_status dispatch(kernels::ScaledJob job, const Settings& settings);

}  // namespace lowp::core
