#include "src/cpu_dispatch.hpp"

#include <unistd.h>

#include <algorithm>

#include "src/thread_pool.hpp"

namespace lowp::core {
namespace {

using kernels::Job;

// Bytes read and written. A thread's share must outlast the hand-over to it, which takes under a
// microsecond if it is awake and tens of them if not.
constexpr std::size_t min_bytes_per_awake_thread = std::size_t{80} << 10;
constexpr std::size_t min_bytes_per_thread = std::size_t{1} << 20;
constexpr std::size_t min_bytes_per_task = std::size_t{512} << 10;
// Several tasks a thread let the others make up for one that is late or shares its core.
constexpr std::size_t tasks_per_thread = 8;
constexpr std::size_t task_granule = 4096;

// Streaming stores gain beyond the last-level cache and lose inside it. A server's is shared by
// many cores, so little of it can be counted on.
std::size_t find_cache_bytes() {
  return static_cast<std::size_t>(std::clamp(sysconf(_SC_LEVEL3_CACHE_SIZE), 8L << 20, 32L << 20));
}

std::size_t threads_for(std::size_t bytes, const Settings& settings) {
  if (settings.threads == 1 || bytes < 2 * min_bytes_per_awake_thread) return 1;
  const bool awake = settings.parallel_for == nullptr && calls_are_back_to_back();
  const std::size_t worthwhile =
      bytes / (awake ? min_bytes_per_awake_thread : min_bytes_per_thread);
  return worthwhile > 1 ? std::min(worthwhile, thread_limit(settings.threads)) : 1;
}

struct Split {
  const Job& job;
  const cpu::KernelSet& kernels;
  std::size_t task_length;
  bool bypass_cache;

  static void run(void* context, std::size_t index) {
    const auto& split = *static_cast<const Split*>(context);
    const std::size_t begin = index * split.task_length;
    cpu::run(split.kernels,
             split.job.slice(begin, std::min(split.task_length, split.job.count - begin)),
             split.bypass_cache);
  }
};

}  // namespace

void run_on_cpu(const Job& job, const Settings& settings) {
  const std::size_t bytes = job.src_bytes() + job.dst_bytes();
  const bool in_place = job.src == job.dst;
  const bool bypass_cache = !in_place && bytes > Once<find_cache_bytes>::get();
  // Narrowing in place overwrites earlier elements, so it must go in order.
  const std::size_t threads =
      in_place && job.dst_bits != job.src_bits ? 1 : threads_for(bytes, settings);
  if (threads <= 1) return cpu::run(*settings.kernels, job, bypass_cache);

  // A caller's own pool gets one task a thread, so that `threads` bounds it too.
  const std::size_t share =
      std::clamp<std::size_t>(bytes / threads / min_bytes_per_task, 1, tasks_per_thread);
  const std::size_t tasks = settings.parallel_for != nullptr ? threads : threads * share;
  const std::size_t granules = (job.count + task_granule - 1) / task_granule;
  Split split{job, *settings.kernels, (granules + tasks - 1) / tasks * task_granule, bypass_cache};
  const std::size_t task_count = (job.count + split.task_length - 1) / split.task_length;
  if (settings.parallel_for != nullptr) {
    settings.parallel_for(settings.parallel_context, task_count, Split::run, &split);
  } else {
    run_tasks(threads, task_count, Split::run, &split);
  }
}

}  // namespace lowp::core
