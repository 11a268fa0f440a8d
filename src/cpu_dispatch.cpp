#include "src/cpu_dispatch.hpp"

#include <algorithm>

#include "src/cpu_plan.hpp"

namespace lowp::core {
namespace {

using kernels::divide_up;

Bound bound_of(const kernels::Job& job) {
  const bool encodes = job.src_bits > 8 && job.dst_bits <= 8;
  const bool rounds_halves = job.src_bits == 16 && job.dst_bits == 16 && job.from != job.to;
  const bool draws = job.mode.rounding == LOWP_ROUND_STOCHASTIC;
  return encodes || rounds_halves || draws ? Bound::by_arithmetic : Bound::by_bytes;
}

}  // namespace

void run_on_cpu(kernels::Job job, const Settings& settings) {
  const CpuPlan plan(job.src_bytes() + job.dst_bytes(), settings, bound_of(job));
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
