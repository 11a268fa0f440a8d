#include "src/convert_strided.hpp"

#include <mutex>

#include "kernels/cpu/tiling.hpp"
#include "src/cpu_plan.hpp"
#include "src/dispatch.hpp"
#include "src/layout.hpp"
#include "src/validate.hpp"

namespace lowp::core {
namespace {

using kernels::Memory;
using kernels::StridedJob;
using kernels::Totals;

// Maxima and integer sums are the same in any order, and so on any number of threads.
Totals run_tiles(const StridedJob& strided, const Settings& settings) {
  const Job& job = strided.job;
  const CpuPlan plan(job.src_bytes() + job.dst_bytes(), settings);
  const cpu::Tiling tiling(*settings.kernels, strided, settings.statistics != nullptr,
                           job.src != job.dst && plan.beyond_cache());
  const std::size_t tiles = tiling.tile_count();
  if (plan.tasks() == 1 || job.narrows_in_place()) return tiling.run(0, tiles);

  const std::size_t share = kernels::divide_up(tiles, plan.tasks());
  Totals totals;
  std::mutex mutex;
  plan.run(kernels::divide_up(tiles, share), [&](std::size_t task) {
    const Totals part = tiling.run(task * share, std::min((task + 1) * share, tiles));
    const std::scoped_lock lock(mutex);
    totals.merge(part);
  });
  return totals;
}

// The CPU converts each chunk on its way to or from the device.
lowp_status tally_across_bus(const Job& job, const Settings& settings, const Placement& placement,
                             Totals& totals) {
  const auto convert = [&](const Job& part) {
    totals.merge(run_tiles(StridedJob::contiguous(part), settings));
  };
  const kernels::Transfer plan{placement.src, placement.dst, true,
                               [](const Job& part, const void* context) {
                                 (*static_cast<decltype(&convert)>(context))(part);
                               },
                               &convert};
  return placement.gpu->run_transfer(job, plan, placement.device, settings.gpu_stream());
}

// An empty job has no arrays to go by, and runs where its statistics are.
lowp_status place_statistics(const StridedJob& strided, const Settings& settings,
                             Placement& arrays) {
  lowp_statistics* statistics = settings.statistics;
  if (reinterpret_cast<std::uintptr_t>(statistics) % alignof(lowp_statistics) != 0)
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "options.statistics is not aligned");
  if (touches_arrays(strided, statistics, sizeof(*statistics)))
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "options.statistics overlaps src or dst");
  Placement own;
  if (const lowp_status status = place_array(statistics, settings, own))
    return LOWP_FAIL(status, "options.statistics, taken as an array: %s", lowp_last_error());
  if (strided.job.count == 0) arrays = own;

  const bool is_device_only = own.dst.memory == Memory::device;
  if (!arrays.on_device()) {
    if (!is_device_only) return LOWP_SUCCESS;
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT,
                     "options.statistics must be in host memory, as an array is");
  }
  if (own.on_device() && own.gpu.backend == arrays.gpu.backend &&
      (!is_device_only || own.device == arrays.device))
    return LOWP_SUCCESS;
  return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT,
                   "options.statistics must be on device %d, as both arrays are", arrays.device);
}

lowp_status check_strides_can_run(const Settings& settings, const Placement& placement) {
  if (placement.on_device()) return LOWP_SUCCESS;
  if (!placement.on_host()) {
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT,
                     "only %s is on a device, and strided arrays must be both on the host or both "
                     "on one device",
                     placement.src.on_device() ? "src" : "dst");
  }
  if (!settings.demands_gpu()) return LOWP_SUCCESS;
  return LOWP_FAIL(LOWP_ERROR_UNSUPPORTED,
                   "strided host arrays convert only on the CPU, but the back end is %s",
                   lowp_backend_name(settings.backend));
}

}  // namespace

lowp_status dispatch_strided(const StridedJob& strided, const Settings& settings) {
  const Job& job = strided.job;
  if (strided.is_contiguous() && settings.statistics == nullptr)
    return dispatch({&job, job.count == 0 ? 0U : 1U}, settings);
  LOWP_TRY(check_demanded_gpu(settings));
  Placement placement;
  if (job.count != 0) LOWP_TRY(place(job, settings, placement));
  if (!strided.is_contiguous()) LOWP_TRY(check_strides_can_run(settings, placement));
  if (settings.statistics != nullptr) LOWP_TRY(place_statistics(strided, settings, placement));

  if (placement.on_device()) {
    LOWP_TRY(placement.gpu->run_strided(strided, settings.statistics, placement.device,
                                        settings.gpu_stream()));
    settings.report(placement.gpu.backend);
    return LOWP_SUCCESS;
  }
  Totals totals;
  if (placement.on_host()) {
    LOWP_TRY(wait_for_stream(settings, placement));
    if (job.count != 0) totals = run_tiles(strided, settings);
  } else {
    LOWP_TRY(tally_across_bus(job, settings, placement, totals));
  }
  if (settings.statistics != nullptr) *settings.statistics = totals.statistics();
  settings.report(LOWP_BACKEND_CPU);
  return LOWP_SUCCESS;
}

}  // namespace lowp::core

lowp_status lowp_convert_strided(const void* src, lowp_format from, const ptrdiff_t* src_strides,
                                 void* dst, lowp_format to, const ptrdiff_t* dst_strides,
                                 const size_t* shape, int32_t rank, const lowp_options* options) {
  using namespace lowp::core;
  Settings settings;
  LOWP_TRY(resolve(options, settings));
  Job job{};
  LOWP_TRY(describe_job(Operation::convert, from, to, settings, job));
  job.src = src;
  job.dst = dst;
  StridedJob strided;
  LOWP_TRY(lay_out(job, {shape, rank, src_strides, dst_strides}, strided));
  return dispatch_strided(strided, settings);
}
