// What the timing loops share. library.py mirrors these structs.
#pragma once

#include <lowp/lowp.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <limits>

namespace lowp::bench {

struct Job {
  const void* src;
  void* dst;
  size_t count;
  lowp_format from;
  lowp_format to;
};

struct Repeats {
  size_t calls;  // between two readings of the clock
  size_t batches;
};

// Seconds a call in the fastest batch.
template <class Call>
double best_time(Repeats repeats, Call call) {
  using Clock = std::chrono::steady_clock;
  double best = std::numeric_limits<double>::infinity();
  for (size_t batch = 0; batch < repeats.batches; ++batch) {
    const auto start = Clock::now();
    for (size_t i = 0; i < repeats.calls; ++i) {
      call();
      asm volatile("" ::: "memory");  // or the compiler may merge inlined calls
    }
    best = std::min(best, std::chrono::duration<double>(Clock::now() - start).count());
  }
  return best / static_cast<double>(repeats.calls);
}

}  // namespace lowp::bench
