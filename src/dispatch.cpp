#include "src/dispatch.hpp"

#include <algorithm>

#include "src/cpu_dispatch.hpp"
#include "src/thread_pool.hpp"

namespace lowp::core {
namespace {

using kernels::Job;

// Larger host arrays are timed in pieces, so that even a first call soon finds the faster side.
constexpr std::size_t max_timed_count = std::size_t{1} << 26;

constexpr kernels::Transfer host_to_host{false, false, nullptr};
constexpr kernels::Stream no_stream{false, nullptr};

// Of an offload that lowp chose itself. The source is intact, so the CPU can start over.
bool try_offload(const Job& job, const Gpu& gpu, int device) {
  const KeepLastError keep;
  return gpu->run_transfer(job, host_to_host, device, no_stream) == LOWP_SUCCESS;
}

lowp_backend run_on_faster_side(const Job& job, const Settings& settings,
                                const Placement& placement, int device) {
  const JobKind kind = kind_of(job, settings, placement);
  bool offloaded = false;
  for (std::size_t begin = 0; begin < job.count;) {
    const std::size_t left = job.count - begin;
    const Job piece = job.slice(begin, left < 2 * max_timed_count ? left : max_timed_count);
    const Trial trial(kind, piece);
    const bool failed = trial.on_gpu() && !try_offload(piece, placement.gpu, device);
    offloaded = trial.on_gpu() && !failed;
    if (!offloaded) run_on_cpu(piece, settings);
    trial.finish(!failed);
    begin += piece.count;
  }
  return offloaded ? placement.gpu.backend : LOWP_BACKEND_CPU;
}

lowp_status open_current_device(lowp_backend backend, Gpu& gpu, int& device) {
  LOWP_TRY(open_gpu(backend, gpu));
  return gpu->current_device(&device);
}

// Returns the back end that ran the job.
lowp_backend run_automatically(const Job& job, const Settings& settings,
                               const Placement& placement) {
  if (settings.gpu_threshold != 0) {
    if (job.count >= settings.gpu_threshold) {
      const KeepLastError keep;
      Gpu gpu;
      int device = 0;
      if (open_current_device(settings.backend, gpu, device) == LOWP_SUCCESS &&
          try_offload(job, gpu, device)) {
        return gpu.backend;
      }
    }
  } else if (placement.gpu && job.count >= min_timed_count) {
    const int device = placement.gpu->device_in_use();
    if (device >= 0) return run_on_faster_side(job, settings, placement, device);
  }
  run_on_cpu(job, settings);
  return LOWP_BACKEND_CPU;
}

lowp_status run_host_arrays(const Job& job, const Settings& settings, const Placement& placement) {
  if (settings.has_stream() && placement.gpu) LOWP_TRY(placement.gpu->wait(settings.gpu_stream()));
  if (job.src == job.dst || settings.backend == LOWP_BACKEND_CPU) {
    run_on_cpu(job, settings);
    settings.report(LOWP_BACKEND_CPU);
  } else if (settings.demands_gpu()) {
    Gpu gpu;
    int device = 0;
    LOWP_TRY(open_current_device(settings.backend, gpu, device));
    LOWP_TRY(gpu->run_transfer(job, host_to_host, device, no_stream));
    settings.report(gpu.backend);
  } else {
    settings.report(run_automatically(job, settings, placement));
  }
  return LOWP_SUCCESS;
}

// One array is on the host. If it is the wider, the CPU may convert so that the bus carries less.
lowp_status run_across_bus(const Job& job, const Settings& settings, const Placement& placement) {
  const kernels::HostConverter host_converter{[](const void* context, const Job& part) {
                                                run_on_cpu(part,
                                                           *static_cast<const Settings*>(context));
                                              },
                                              &settings};
  const auto run = [&](bool on_gpu) {
    const kernels::Transfer transfer{placement.src.on_device(), placement.dst.on_device(),
                                     on_gpu ? nullptr : &host_converter};
    LOWP_TRY(placement.gpu->run_transfer(job, transfer, placement.device, settings.gpu_stream()));
    settings.report(on_gpu ? placement.gpu.backend : LOWP_BACKEND_CPU);
    return lowp_status{LOWP_SUCCESS};
  };
  const bool host_is_wider =
      placement.src.on_device() ? job.dst_bits > job.src_bits : job.src_bits > job.dst_bits;
  if (!host_is_wider || settings.demands_gpu()) return run(true);
  if (job.count < min_timed_count) return run(false);
  const Trial trial(kind_of(job, settings, placement), job);
  const lowp_status status = run(trial.on_gpu());
  if (status == LOWP_SUCCESS) trial.finish(true);
  return status;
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

lowp_status dispatch_list(std::span<const Job> jobs, const Settings& settings) {
  if (settings.demands_gpu()) {
    Gpu demanded;
    LOWP_TRY(open_gpu(settings.backend, demanded));
  }
  if (jobs.empty()) {
    settings.report(LOWP_BACKEND_CPU);
    return LOWP_SUCCESS;
  }
  Placement first;
  LOWP_TRY(place(jobs.front(), settings, first));
  if (jobs.size() == 1) return run(jobs.front(), settings, first);

  // Every job is placed before any runs, so that a bad one leaves all outputs untouched.
  bool on_one_device = first.on_device();
  for (const Job& job : jobs.subspan(1)) {
    Placement next;
    LOWP_TRY(place(job, settings, next));
    if (first.on_host()) first = next;
    if (!next.on_host() && (next.gpu.backend != first.gpu.backend || next.device != first.device)) {
      return fail(LOWP_ERROR_INVALID_ARGUMENT, "the list has arrays on device %d and on device %d",
                  first.device, next.device);
    }
    on_one_device = on_one_device && next.on_device();
  }
  if (on_one_device) return run_device_arrays(jobs, settings, first);
  for (const Job& job : jobs) LOWP_TRY(dispatch_list({&job, 1}, settings));
  return LOWP_SUCCESS;
}

}  // namespace lowp::core
