// The limit: reads and writes the bytes of a conversion and converts nothing.
#include <hwy/cache_control.h>
#include <hwy/highway.h>
#include <pthread.h>
#include <sched.h>

#include <atomic>
#include <cstdint>
#include <numeric>
#include <thread>
#include <vector>

#include "timing.hpp"

namespace lowp::bench {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr size_t cache_line = 64;
constexpr size_t prefetch_distance = 2048;
// Shares of this many elements start on a whole vector in every format.
constexpr size_t share_multiple = 2048;

struct Share {
  const uint8_t* src;
  uint8_t* dst;
  size_t src_bytes;
  size_t dst_bytes;
};

// Each step folds loads vectors together, so that no load can be dropped, and spreads stores
// stores evenly among them.
template <size_t loads, size_t stores, bool streaming, bool prefetching>
void move_bytes(const Share& share) {
  const hn::ScalableTag<uint8_t> d;
  const size_t lanes = hn::Lanes(d);
  const auto [src, dst, src_bytes, dst_bytes] = share;
  size_t read = 0;
  size_t written = 0;
  // Not unrolled, and long steps are kept in address order: Zen 5 otherwise loses up to 30% in L2.
  for (; read + loads * lanes <= src_bytes; read += loads * lanes, written += stores * lanes) {
    if constexpr (prefetching) {
      for (size_t line = 0; line < loads * lanes; line += cache_line) {
        hwy::Prefetch(src + read + line + prefetch_distance);
      }
      for (size_t line = 0; !streaming && line < stores * lanes; line += cache_line) {
        hwy::Prefetch(dst + written + line + prefetch_distance);
      }
    }
    auto folded = hn::Zero(d);
    HWY_UNROLL(16)
    for (size_t load = 0; load < loads; ++load) {
      folded = hn::Xor(folded, hn::Load(d, src + read + load * lanes));
      if constexpr (loads + stores > 5) asm volatile("" ::: "memory");
      HWY_UNROLL(16)
      for (size_t store = load * stores / loads; store < (load + 1) * stores / loads; ++store) {
        if constexpr (streaming) {
          hn::Stream(folded, d, dst + written + store * lanes);
        } else {
          hn::Store(folded, d, dst + written + store * lanes);
        }
      }
    }
  }
  // The buffers are padded, so the last vector may be whole.
  auto folded = hn::Zero(d);
  for (; read < src_bytes; read += lanes) folded = hn::Xor(folded, hn::Load(d, src + read));
  for (; written < dst_bytes; written += lanes) hn::Store(folded, d, dst + written);
  if constexpr (streaming) hwy::FlushStream();
}

using Mover = void (*)(const Share&);

template <size_t src_width, size_t dst_width>
Mover mover_for_stores(bool stream, bool prefetch) {
  constexpr size_t loads = src_width / std::gcd(src_width, dst_width);
  constexpr size_t stores = dst_width / std::gcd(src_width, dst_width);
  constexpr Mover movers[2][2] = {
      {move_bytes<loads, stores, false, false>, move_bytes<loads, stores, false, true>},
      {move_bytes<loads, stores, true, false>, move_bytes<loads, stores, true, true>}};
  return movers[stream][prefetch];
}

template <size_t... widths>
Mover mover_for_widths(size_t src_bits, size_t dst_bits, bool stream, bool prefetch) {
  Mover mover = nullptr;
  const auto consider = [&]<size_t src_width> {
    ((mover = src_bits == src_width && dst_bits == widths
                  ? mover_for_stores<src_width, widths>(stream, prefetch)
                  : mover),
     ...);
  };
  (consider.template operator()<widths>(), ...);
  return mover;
}

// Spins, but lets a thread that shares the core make progress.
void await(const std::atomic<size_t>& counter, size_t value) {
  for (size_t spins = 0; counter.load(std::memory_order_acquire) < value; ++spins) {
    if (spins > 10000) std::this_thread::yield();
  }
}

// A new thread may otherwise start on the caller's core and stay there for a whole batch.
void keep_off_this_core(std::thread& thread) {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return;
  CPU_CLR(sched_getcpu(), &cores);
  if (CPU_COUNT(&cores) > 0) pthread_setaffinity_np(thread.native_handle(), sizeof cores, &cores);
}

// Every call is a fork and a join among threads that are already spinning: the best that a
// function which returns with its output complete can do.
double time_on_threads(Mover mover, const std::vector<Share>& shares, Repeats repeats) {
  alignas(cache_line) std::atomic<size_t> started = 0;
  alignas(cache_line) std::atomic<size_t> arrivals = 0;
  std::vector<std::thread> workers;
  for (size_t i = 1; i < shares.size(); ++i) {
    workers.emplace_back([&, mover, share = shares[i], calls = repeats.calls * repeats.batches] {
      ++arrivals;
      for (size_t call = 1; call <= calls; ++call) {
        await(started, call);
        mover(share);
        ++arrivals;
      }
    });
    keep_off_this_core(workers.back());
  }
  await(arrivals, workers.size());
  size_t call = 0;
  const double seconds = best_time(repeats, [&] {
    started.store(++call, std::memory_order_release);
    mover(shares[0]);
    await(arrivals, (call + 1) * workers.size());
  });
  for (std::thread& worker : workers) worker.join();
  return seconds;
}

}  // namespace

// Both arrays must be aligned to a vector, with a page to spare after them.
extern "C" double time_limit(Job job, int32_t threads, bool stream, bool prefetch,
                             Repeats repeats) {
  const auto src_bits = static_cast<size_t>(lowp_get_format_info(job.from)->storage_bits);
  const auto dst_bits = static_cast<size_t>(lowp_get_format_info(job.to)->storage_bits);
  const Mover mover = mover_for_widths<4, 6, 8, 16, 32, 64>(src_bits, dst_bits, stream, prefetch);

  const size_t step = hwy::RoundUpTo(hwy::DivCeil(job.count, threads), share_multiple);
  std::vector<Share> shares;
  for (size_t first = 0; first < job.count; first += step) {
    const size_t count = std::min(step, job.count - first);
    shares.push_back({static_cast<const uint8_t*>(job.src) + first * src_bits / 8,
                      static_cast<uint8_t*>(job.dst) + first * dst_bits / 8,
                      hwy::DivCeil(count * src_bits, 8), hwy::DivCeil(count * dst_bits, 8)});
  }
  if (shares.size() > 1) return time_on_threads(mover, shares, repeats);
  return best_time(repeats, [mover, share = shares[0]] { mover(share); });
}

}  // namespace lowp::bench
