// Where the host source meets the kernel source. These functions only enqueue.
#pragma once

#include <cstddef>
#include <span>

#include "kernels/scaled_job.hpp"
#include "kernels/strided.hpp"
#include "vendor_host.hpp"

namespace lowp::gpu {

using kernels::Job;

// Of the wider array, for each block of threads of a kernel that needs no table.
inline constexpr std::size_t direct_tile_bytes = 16384;
// HIP counts a grid's threads in 32 bits.
inline constexpr std::size_t max_launch_count = std::size_t{1} << 33;
// Kernel arguments hold 4 KB, and are all that a captured graph can copy.
inline constexpr std::size_t max_launch_jobs = 96;

vendor::Error launch_one(const Job& job, vendor::StreamHandle stream);

// Conversions that differ only in their arrays, counts and first indices, in one launch.
vendor::Error launch_many(std::span<const Job> jobs, vendor::StreamHandle stream);

vendor::Error launch_scaled(const kernels::ScaledJob& job, vendor::StreamHandle stream);

// `statistics` is null, or zeroed earlier on the stream.
vendor::Error launch_strided(const kernels::StridedJob& strided, lowp_statistics* statistics,
                             vendor::StreamHandle stream);

}  // namespace lowp::gpu
