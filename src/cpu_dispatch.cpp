#include "src/cpu_dispatch.hpp"

#include <algorithm>

#include "src/cpu_plan.hpp"

namespace lowp::core {

using kernels::divide_up;

void run_on_cpu(kernels::Job job, const Settings& settings) {
  const bool encodes =
      (job.src_bits > 8 && job.dst_bits <= 8) || job.mode.rounding == LOWP_ROUND_STOCHASTIC;
  const CpuPlan plan(job.src_bytes() + job.dst_bytes(), settings,
                     encodes ? Bound::by_arithmetic : Bound::by_bytes);
  if (plan.reads_ahead()) job.read_ahead = cpu::read_ahead_bytes;
  const bool bypass_cache = job.src != job.dst && plan.beyond_cache();
  if (plan.tasks() == 1 || job.narrows_in_place())
    return cpu::run(*settings.kernels, job, bypass_cache);

  constexpr std::size_t granule = 4096;
  const std::size_t length = divide_up(divide_up(job.count, granule), plan.tasks()) * granule;
  plan.run(divide_up(job.count, length), [=, kernels = settings.kernels](std::size_t task) {
    const std::size_t begin = task * length;
    cpu::run(*kernels, job.slice(begin, std::min(length, job.count - begin)), bypass_cache);
  });
}

}  // namespace lowp::core
