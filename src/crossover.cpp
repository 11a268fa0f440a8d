#include "src/crossover.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <mutex>

namespace lowp::core {
namespace {

// A side's first run pays for cold pages, threads and buffers.
constexpr unsigned warm_runs = 2;
// Trying the slower side again costs at most about 1 part in this of the time.
constexpr double retry_share = 64;

struct Side {
  unsigned runs = 0;
  double ns_per_element = 0;

  // Noise only ever slows a run, so a slower one moves the estimate little.
  void add(double sample) {
    ns_per_element = runs++ == 0 ? sample : std::min(sample, ns_per_element * 1.1);
  }
};

struct Record {
  JobKind kind{};
  std::size_t least_count = 0;
  Side cpu;
  Side gpu;
  unsigned since_retry = 0;

  bool gpu_is_faster() const { return gpu.runs != 0 && gpu.ns_per_element < cpu.ns_per_element; }
};

// Taken only once a GPU has been started, and so never in a forked child.
constinit std::mutex mutex;
constinit std::array<Record, 256> records{};
constinit std::atomic<std::size_t> records_made{0};

Record& record_for(const JobKind& kind, std::size_t count) {
  const std::size_t least_count = std::bit_floor(count);
  for (Record& record : records) {
    if (record.least_count == least_count && record.kind == kind) return record;
  }
  return records[records_made++ % records.size()] = {kind, least_count, {}, {}, 0};
}

// A round trip at its most hopeful. If the CPU beats even this, the GPU is not worth timing.
double least_gpu_ns(const JobKind& kind, const kernels::Job& job) {
  constexpr double latency_ns = 10'000;
  const double bytes_per_ns = kind.pageable ? 8 : 100;
  return latency_ns +
         static_cast<double>(std::max(job.src_bytes(), job.dst_bytes())) / bytes_per_ns;
}

bool choose_gpu(const JobKind& kind, const kernels::Job& job) {
  const std::scoped_lock lock(mutex);
  Record& record = record_for(kind, job.count);
  if (record.cpu.runs < warm_runs) return false;
  if (record.cpu.ns_per_element * static_cast<double>(job.count) < least_gpu_ns(kind, job))
    return false;
  if (record.gpu.runs < warm_runs) return true;

  // Cores and the bus get busy and free again, so the slower side has a turn now and then.
  const auto [fast, slow] = std::minmax(record.cpu.ns_per_element, record.gpu.ns_per_element);
  const bool retry = ++record.since_retry > std::max(8.0, retry_share * (slow / fast - 1));
  if (retry) record.since_retry = 0;
  return record.gpu_is_faster() != retry;
}

}  // namespace

Trial::Trial(const JobKind& kind, const kernels::Job& job)
    : kind_(kind),
      count_(job.count),
      on_gpu_(choose_gpu(kind, job)),
      start_(std::chrono::steady_clock::now()) {}

void Trial::finish(bool succeeded) const {
  const std::chrono::duration<double, std::nano> took = std::chrono::steady_clock::now() - start_;
  const std::scoped_lock lock(mutex);
  Record& record = record_for(kind_, count_);
  Side& side = on_gpu_ ? record.gpu : record.cpu;
  if (succeeded) {
    side.add(took.count() / static_cast<double>(count_));
  } else {
    side = {warm_runs, 100 * std::max(record.cpu.ns_per_element, 1.0)};
  }
}

std::uint64_t measured_crossover(const JobKind& kind) {
  if (records_made == 0) return UINT64_MAX;  // without the lock, which a fork could leave held
  const std::scoped_lock lock(mutex);
  std::uint64_t least = UINT64_MAX;
  for (const Record& record : records) {
    if (record.kind == kind && record.gpu_is_faster()) least = std::min(least, record.least_count);
  }
  return least;
}

}  // namespace lowp::core
