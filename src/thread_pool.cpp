#include "src/thread_pool.hpp"

#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <chrono>
#include <climits>
#include <csignal>
#include <new>
#include <utility>

namespace lowp::core {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t max_threads = 256;

// Long enough to bridge back-to-back calls, and short enough not to matter to anyone else.
constexpr std::chrono::microseconds spin_time{50};

template <class Predicate>
bool spin_until(Predicate done) {
  const auto deadline = Clock::now() + spin_time;
  for (unsigned i = 1; !done(); ++i) {
    if (i % 32 == 0 && Clock::now() > deadline) return false;
#if defined(__x86_64__)
    __builtin_ia32_pause();
#else
    asm volatile("yield");
#endif
  }
  return true;
}

// Futexes rather than condition variables: they hold no state that fork could leave locked.
void futex(std::atomic<std::uint32_t>& word, int operation, std::uint32_t value,
           std::uint32_t groups = FUTEX_BITSET_MATCH_ANY) {
  syscall(SYS_futex, &word, operation | FUTEX_PRIVATE_FLAG, value, nullptr, nullptr, groups);
}

// Asking the kernel on every call would cost short jobs a tenth of their time.
const cpu_set_t& affinity() {
  constinit thread_local cpu_set_t mask{};
  constinit thread_local Clock::time_point expires{};
  if (const Clock::time_point now = Clock::now(); now >= expires) {
    sched_getaffinity(0, sizeof(mask), &mask);
    expires = now + spin_time;
  }
  return mask;
}

// The kernel tends to wake a thread on its waker's processor, where it can only be in the way.
// False if this thread is on `cpu` and may run nowhere else.
bool leave(int cpu) {
  if (cpu < 0 || cpu >= CPU_SETSIZE || sched_getcpu() != cpu) return true;
  const cpu_set_t allowed = affinity();
  cpu_set_t elsewhere = allowed;
  CPU_CLR(cpu, &elsewhere);
  const bool moved = sched_setaffinity(0, sizeof(elsewhere), &elsewhere) == 0;
  if (moved) sched_setaffinity(0, sizeof(allowed), &allowed);
  return moved;
}

class Pool {
 public:
  bool try_acquire() { return !busy_.exchange(true, std::memory_order_acquire); }
  void release() { busy_.store(false, std::memory_order_release); }

  void run(std::size_t threads, std::size_t task_count, Task* task, void* context) {
    follow_callers_affinity();
    threads_ = std::min(threads, grow(threads));
    task_ = task;
    context_ = context;
    callers_cpu_.store(sched_getcpu(), std::memory_order_relaxed);
    for (std::size_t i = 0; i < threads_; ++i) {
      members_[i].next.store(task_count * i / threads_, std::memory_order_relaxed);
      members_[i].end = task_count * (i + 1) / threads_;
    }
    gate_.store(open, std::memory_order_release);
    wake(threads_);
    work(0);
    // Only workers that joined are waited for, so a slow wake-up costs nothing.
    gate_.fetch_and(~open);
    if (spin_until([&] { return gate_.load() == 0; })) return;
    gate_.fetch_or(awaited);
    for (std::uint32_t state; (state = gate_.load()) != awaited;)
      futex(gate_, FUTEX_WAIT_BITSET, state);
  }

  void stop() {
    stopping_.store(true);
    wake(max_threads);
    for (std::size_t i = 1; i <= workers_; ++i) pthread_join(members_[i].thread, nullptr);
  }

 private:
  // Each member takes its own share first, which its cache may hold from the last call.
  struct alignas(128) Member {
    std::atomic<std::size_t> next{0};
    std::size_t end = 0;
    pthread_t thread{};
    Pool* pool = nullptr;
  };

  // The rest of `gate_` counts the workers inside.
  static constexpr std::uint32_t open = 1U << 31;
  static constexpr std::uint32_t awaited = 1U << 30;

  // Workers sleep in groups that double in size, so a small job wakes few.
  static std::uint32_t group_of(std::size_t member) {
    return static_cast<std::uint32_t>(std::bit_floor(member));
  }

  void wake(std::size_t threads) {
    epoch_.fetch_add(1);
    const std::uint32_t groups = 2 * group_of(threads - 1) - 1;
    if (threads > 1 && (sleeping_groups_.fetch_and(~groups) & groups) != 0) {
      // A worker that saw the new epoch may be about to sleep on it, with its group's bit cleared.
      epoch_.fetch_add(1);
      futex(epoch_, FUTEX_WAKE_BITSET, INT_MAX, groups);
    }
  }

  void follow_callers_affinity() {
    const cpu_set_t& mask = affinity();
    if (CPU_EQUAL(&mask, &mask_)) return;
    mask_ = mask;
    for (std::size_t i = 1; i <= workers_; ++i)
      pthread_setaffinity_np(members_[i].thread, sizeof(mask), &mask);
  }

  // Returns how many members there are, the caller included.
  std::size_t grow(std::size_t threads) {
    if (workers_ + 1 >= threads) return workers_ + 1;
    // Workers inherit this mask, so the program's own signals never land on them.
    sigset_t blocked, callers;
    sigfillset(&blocked);
    for (const int fault : {SIGSEGV, SIGBUS}) sigdelset(&blocked, fault);
    pthread_sigmask(SIG_SETMASK, &blocked, &callers);
    for (; workers_ + 1 < threads; ++workers_) {
      Member& member = members_[workers_ + 1];
      member.pool = this;
      if (pthread_create(&member.thread, nullptr, start_worker, &member) != 0) break;
    }
    pthread_sigmask(SIG_SETMASK, &callers, nullptr);
    return workers_ + 1;
  }

  static void* start_worker(void* argument) {
    pthread_setname_np(pthread_self(), "lowp");
    auto* member = static_cast<Member*>(argument);
    member->pool->serve(static_cast<std::size_t>(member - member->pool->members_.data()));
    return nullptr;
  }

  void serve(std::size_t self) {
    for (;;) {
      const std::uint32_t seen = epoch_.load();
      if (stopping_.load()) return;
      const bool has_own_cpu = leave(callers_cpu_.load(std::memory_order_relaxed));
      const bool wanted = join(self) && has_own_cpu;
      if (wanted && spin_until([&] { return epoch_.load(std::memory_order_relaxed) != seen; }))
        continue;
      sleeping_groups_.fetch_or(group_of(self));
      futex(epoch_, FUTEX_WAIT_BITSET, seen, group_of(self));
    }
  }

  // False if the current job has no place for this worker.
  bool join(std::size_t self) {
    std::uint32_t state = gate_.load();
    do {
      if ((state & open) == 0) return true;
    } while (!gate_.compare_exchange_weak(state, state + 1));
    const bool wanted = self < threads_;
    if (wanted) work(self);
    if (gate_.fetch_sub(1) == awaited + 1) futex(gate_, FUTEX_WAKE_BITSET, 1);
    return wanted;
  }

  void work(std::size_t self) {
    for (std::size_t step = 0; step < threads_; ++step) {
      Member& owner = members_[(self + step) % threads_];
      while (owner.next.load(std::memory_order_relaxed) < owner.end) {
        const std::size_t index = owner.next.fetch_add(1, std::memory_order_relaxed);
        if (index < owner.end) task_(context_, index);
      }
    }
  }

  alignas(128) std::atomic<std::uint32_t> epoch_{0};
  std::atomic<std::uint32_t> gate_{0};
  std::atomic<std::uint32_t> sleeping_groups_{0};
  std::atomic<bool> stopping_{false};
  std::atomic<int> callers_cpu_{0};
  std::size_t threads_ = 0;
  Task* task_ = nullptr;
  void* context_ = nullptr;

  alignas(128) std::atomic<bool> busy_{false};
  std::size_t workers_ = 0;
  cpu_set_t mask_{};
  std::array<Member, max_threads> members_{};
};

constinit Pool pool;

// A forked child has none of the workers, so it starts afresh.
__attribute__((constructor)) void reset_in_children() {
  pthread_atfork(nullptr, nullptr, [] { new (&pool) Pool; });
}

// The pool stays acquired, so later calls run on their own thread. If it is in use, this is exit
// and not dlclose, and the workers end with the process.
__attribute__((destructor)) void stop_workers() {
  if (pool.try_acquire()) pool.stop();
}

}  // namespace

std::size_t thread_limit(std::int32_t requested) {
  if (requested == 0) {
    const cpu_set_t& mask = affinity();
    requested = CPU_COUNT(&mask);
  }
  return std::clamp<std::size_t>(requested, 1, max_threads);
}

bool calls_are_back_to_back() {
  constinit thread_local Clock::time_point last_call{};
  const Clock::time_point now = Clock::now();
  return now - std::exchange(last_call, now) < spin_time;
}

void run_tasks(std::size_t threads, std::size_t task_count, Task* task, void* context) {
  if (pool.try_acquire()) {
    pool.run(threads, task_count, task, context);
    pool.release();
    return;
  }
  for (std::size_t index = 0; index < task_count; ++index) task(context, index);
}

}  // namespace lowp::core
