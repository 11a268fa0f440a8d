#include "src/cpu_dispatch.hpp"

#include <algorithm>

#include "src/cpu_plan.hpp"

namespace lowp::core {

using kernels::divide_up;

void run_on_cpu(kernels::Job job, const Settings& settings) {
  const CpuPlan plan(job.src_bytes() + job.dst_bytes(), settings);
  // Hardware prefetching keeps up inside the second-level cache, but not from further out.
  if (job.src_bytes() + job.dst_bytes() > 1 << 20) job.read_ahead = cpu::read_ahead_bytes;
  const bool in_place = job.src == job.dst;
  const bool bypass_cache = !in_place && plan.beyond_cache();
  // Narrowing in place overwrites earlier elements, so it must go in order.
  if (plan.tasks() == 1 || (in_place && job.dst_bits != job.src_bits))
    return cpu::run(*settings.kernels, job, bypass_cache);

  constexpr std::size_t granule = 4096;
  const std::size_t length = divide_up(divide_up(job.count, granule), plan.tasks()) * granule;
  plan.run(divide_up(job.count, length), [=, kernels = settings.kernels](std::size_t task) {
    const std::size_t begin = task * length;
    cpu::run(*kernels, job.slice(begin, std::min(length, job.count - begin)), bypass_cache);
  });
}

}  // namespace lowp::core
