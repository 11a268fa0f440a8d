#include "src/cpu_plan.hpp"

#include <unistd.h>

#include <algorithm>

namespace lowp::core {
namespace {

// A thread's share must outlast the hand-over to it, which takes under a microsecond if it is awake
// and tens of them if not. Work that only moves bytes needs twice as many.
constexpr std::size_t min_bytes_per_awake_thread = std::size_t{80} << 10;
constexpr std::size_t min_bytes_per_thread = std::size_t{1} << 20;
constexpr std::size_t min_bytes_per_task = std::size_t{512} << 10;
// Several tasks a thread let the others make up for one that is late or shares its core.
constexpr std::size_t tasks_per_thread = 8;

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

}  // namespace

CpuPlan::CpuPlan(std::size_t bytes, const Settings& settings, Bound bound)
    : settings_(settings),
      bytes_(bytes),
      bound_(bound),
      threads_(threads_for(bound == Bound::by_bytes ? bytes / 2 : bytes, settings)) {
  if (threads_ == 1) return;
  // A caller's own pool gets one task a thread, so that `threads` bounds it too.
  const std::size_t most = settings.parallel_for != nullptr ? 1 : tasks_per_thread;
  tasks_ = threads_ * std::clamp<std::size_t>(bytes / threads_ / min_bytes_per_task, 1, most);
}

bool CpuPlan::beyond_cache() const { return bytes_ > Once<find_cache_bytes>::get(); }

// Hardware prefetching keeps up inside the second-level cache. From the third, it falls behind a
// long loop, but software prefetching costs a short one a fifth of its speed on Zen 4.
bool CpuPlan::reads_ahead() const {
  return bytes_ > (bound_ == Bound::by_arithmetic ? std::size_t{1} << 20
                                                  : Once<find_cache_bytes>::get() / 2);
}

void CpuPlan::run(std::size_t count, Task* task, void* context) const {
  if (settings_.parallel_for != nullptr)
    return settings_.parallel_for(settings_.parallel_context, count, task, context);
  run_tasks(std::min(threads_, count), count, task, context);
}

}  // namespace lowp::core
