// Splits jobs on device memory into launches. It neither allocates nor waits.
#pragma once

#include <span>

#include "kernels/gpu/launch.hpp"

namespace lowp::gpu {

lowp_status enqueue(const Job& job, vendor::StreamHandle stream);

lowp_status enqueue(const kernels::ScaledJob& job, vendor::StreamHandle stream);

lowp_status enqueue_list(std::span<const Job> jobs, vendor::StreamHandle stream);

lowp_status enqueue_strided(const kernels::StridedJob& strided, lowp_statistics* statistics,
                            vendor::StreamHandle stream);

}  // namespace lowp::gpu
