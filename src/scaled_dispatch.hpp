// Runs a validated scaled job where its arrays are.
#pragma once

#include "kernels/scaled_job.hpp"
#include "src/settings.hpp"

namespace lowp::core {

lowp_status dispatch(kernels::ScaledJob job, const Settings& settings);

// On the baseline kernels, whatever the environment says.
lowp_status run_on_this_thread(const kernels::ScaledJob& job);

}  // namespace lowp::core
