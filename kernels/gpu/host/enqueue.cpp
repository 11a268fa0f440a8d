#include "kernels/gpu/host/enqueue.hpp"

#include <algorithm>
#include <array>

#include "kernels/gpu/host/errors.hpp"

namespace lowp::gpu {
namespace {

// From here on a launch costs less than narrow stores, or a list's slower kernel, would lose.
constexpr std::size_t min_count_for_own_launch = std::size_t{1} << 21;

constexpr const char* launching = "launching a " LOWP_GPU_PREFIX " kernel";

}  // namespace

lowp_status enqueue(const Job& job, vendor::StreamHandle stream) {
  std::size_t length = max_launch_count;
  if (job.count >= min_count_for_own_launch &&
      reinterpret_cast<std::uintptr_t>(job.dst) % 16 != 0) {
    if (const std::size_t head = job.head_to_align(job.dst, job.dst_bits, 128)) length = head;
  }
  for (std::size_t begin = 0; begin < job.count; begin += length, length = max_launch_count) {
    LOWP_TRY(check(launch_one(job.slice(begin, std::min(length, job.count - begin)), stream),
                   launching));
  }
  return LOWP_SUCCESS;
}

lowp_status enqueue(const kernels::ScaledJob& job, vendor::StreamHandle stream) {
  return check(launch_scaled(job, stream), launching);
}

lowp_status enqueue_list(std::span<const Job> jobs, vendor::StreamHandle stream) {
  if (jobs.size() == 1) return enqueue(jobs.front(), stream);
  std::array<Job, max_launch_jobs> batch;
  std::size_t size = 0;
  for (const Job& job : jobs) {
    if (job.count >= min_count_for_own_launch) {
      LOWP_TRY(enqueue(job, stream));
    } else {
      batch[size++] = job;
    }
    if (size == batch.size() || (size != 0 && &job == &jobs.back())) {
      LOWP_TRY(check(launch_many({batch.data(), size}, stream), launching));
      size = 0;
    }
  }
  return LOWP_SUCCESS;
}

lowp_status enqueue_strided(const kernels::StridedJob& strided, lowp_statistics* statistics,
                            vendor::StreamHandle stream) {
  if (statistics != nullptr)
    LOWP_TRY(LOWP_CALL(MemsetAsync, statistics, 0, sizeof(*statistics), stream));
  if (strided.job.count == 0) return LOWP_SUCCESS;
  return check(launch_strided(strided, statistics, stream), launching);
}

}  // namespace lowp::gpu
