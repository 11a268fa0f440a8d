// Runs a job on the CPU, on as many threads as pay.
#pragma once

#include "src/settings.hpp"

namespace lowp::core {

void run_on_cpu(kernels::Job job, const Settings& settings);

}  // namespace lowp::core
