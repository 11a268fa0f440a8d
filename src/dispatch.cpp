#include "src/dispatch.hpp"

#include <algorithm>
#include <vector>

#include "src/cpu_dispatch.hpp"
#include "src/thread_pool.hpp"

namespace lowp::core {
namespace {

using kernels::Job;

// Larger host arrays are timed in pieces, so that even a first call soon finds the faster side.
constexpr std::size_t max_timed_count = std::size_t{1} << 26;

lowp_status transfer(const Job& job, const Settings& settings, const Placement& placement,
                     bool cpu_converts = false) {
  const kernels::Transfer plan{placement.src, placement.dst, cpu_converts,
                               [](const Job& part, const void* context) {
                                 run_on_cpu(part, *static_cast<const Settings*>(context));
                               },
                               &settings};
  // Host arrays have already waited for any stream, which may be another device's.
  const kernels::Stream stream = placement.on_host() ? kernels::Stream{} : settings.gpu_stream();
  LOWP_TRY(placement.gpu->run_transfer(job, plan, placement.device, stream));
  settings.report(cpu_converts ? LOWP_BACKEND_CPU : placement.gpu.backend);
  return LOWP_SUCCESS;
}

void keep_on_cpu(const Job& job, const Settings& settings) {
  run_on_cpu(job, settings);
  settings.report(LOWP_BACKEND_CPU);
}

// Starts a GPU if none is running.
lowp_status offload(const Job& job, const Settings& settings, Placement placement) {
  LOWP_TRY(open_gpu(settings.backend, placement.gpu));
  placement.device = std::max(placement.gpu->offload_device(), 0);
  return transfer(job, settings, placement);
}

// For an offload that lowp chose itself. The source is intact, so the CPU can start over.
bool offload_or_keep(const Job& job, const Settings& settings, const Placement& placement) {
  const KeepLastError keep;
  if (offload(job, settings, placement) == LOWP_SUCCESS) return true;
  keep_on_cpu(job, settings);
  return false;
}

void run_on_faster_side(const Job& job, Settings settings, const Placement& placement) {
  const JobKind kind = kind_of(job, settings, placement);
  settings.backend = placement.gpu.backend;
  for (std::size_t begin = 0; begin < job.count;) {
    const std::size_t left = job.count - begin;
    const Job piece = job.slice(begin, left < 2 * max_timed_count ? left : max_timed_count);
    const Trial trial(kind, piece);
    if (!trial.on_gpu()) keep_on_cpu(piece, settings);
    trial.finish(!trial.on_gpu() || offload_or_keep(piece, settings, placement));
    begin += piece.count;
  }
}

lowp_status run_host_arrays(const Job& job, const Settings& settings, const Placement& placement) {
  LOWP_TRY(wait_for_stream(settings, placement));
  const bool may_offload = job.src != job.dst && settings.backend != LOWP_BACKEND_CPU;
  if (may_offload && settings.demands_gpu()) return offload(job, settings, placement);

  const bool has_threshold = settings.gpu_threshold != 0;
  if (may_offload && has_threshold && job.count >= settings.gpu_threshold) {
    offload_or_keep(job, settings, placement);
  } else if (may_offload && !has_threshold && job.count >= min_timed_count && placement.gpu &&
             placement.gpu->offload_device() >= 0) {
    run_on_faster_side(job, settings, placement);
  } else {
    keep_on_cpu(job, settings);
  }
  return LOWP_SUCCESS;
}

// One array is on the host. If it is the wider, the CPU may convert so that the bus carries less.
lowp_status run_across_bus(const Job& job, const Settings& settings, const Placement& placement) {
  const bool host_is_wider =
      placement.src.on_device() ? job.dst_bits > job.src_bits : job.src_bits > job.dst_bits;
  if (!host_is_wider || settings.demands_gpu()) return transfer(job, settings, placement);
  if (job.count < min_timed_count) return transfer(job, settings, placement, true);
  const Trial trial(kind_of(job, settings, placement), job);
  LOWP_TRY(transfer(job, settings, placement, !trial.on_gpu()));
  trial.finish(true);
  return LOWP_SUCCESS;
}

lowp_status run_device_arrays(std::span<const Job> jobs, const Settings& settings,
                              const Placement& placement) {
  LOWP_TRY(placement.gpu->run_on_device(jobs.data(), jobs.size(), placement.device,
                                        settings.gpu_stream()));
  settings.report(placement.gpu.backend);
  return LOWP_SUCCESS;
}

lowp_status run(const Job& job, const Settings& settings, const Placement& placement) {
  if (placement.on_host()) return run_host_arrays(job, settings, placement);
  if (placement.on_device()) return run_device_arrays({&job, 1}, settings, placement);
  return run_across_bus(job, settings, placement);
}

// Every job is placed before any runs, so that a bad one leaves all outputs untouched.
lowp_status run_list(std::span<const Job> jobs, const Settings& settings) {
  std::vector<Placement> placements(jobs.size());
  const Placement* first_off_host = nullptr;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    Placement& next = placements[i];
    LOWP_TRY(place(jobs[i], settings, next));
    if (next.on_host()) continue;
    if (first_off_host == nullptr) first_off_host = &next;
    if (next.gpu.backend != first_off_host->gpu.backend || next.device != first_off_host->device) {
      return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT,
                       "the list has arrays on device %d and on device %d", first_off_host->device,
                       next.device);
    }
  }
  if (std::ranges::all_of(placements, &Placement::on_device))
    return run_device_arrays(jobs, settings, placements.front());
  for (std::size_t i = 0; i < jobs.size(); ++i) LOWP_TRY(run(jobs[i], settings, placements[i]));
  return LOWP_SUCCESS;
}

}  // namespace

JobKind kind_of(const Job& job, const Settings& settings, const Placement& placement) {
  return {job.from,
          job.to,
          job.mode.rounding,
          settings.cpu_target,
          thread_limit(settings.threads),
          placement.src.on_device(),
          placement.dst.on_device(),
          placement.pageable()};
}

lowp_status dispatch(std::span<const Job> jobs, const Settings& settings) {
  LOWP_TRY(check_demanded_gpu(settings));
  if (jobs.empty()) {
    settings.report(LOWP_BACKEND_CPU);
    return LOWP_SUCCESS;
  }
  if (jobs.size() > 1) return run_list(jobs, settings);
  Placement placement;
  LOWP_TRY(place(jobs.front(), settings, placement));
  return run(jobs.front(), settings, placement);
}

}  // namespace lowp::core
