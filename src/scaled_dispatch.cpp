#include "src/scaled_dispatch.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <utility>

#include "kernels/cpu/float_environment.hpp"
#include "kernels/cpu/scaled.hpp"
#include "src/cpu_plan.hpp"
#include "src/gpu_drivers.hpp"
#include "src/placement.hpp"

namespace lowp::core {
namespace {

using kernels::byte_count;
using kernels::divide_up;
using kernels::ScaledJob;
using kernels::ScaledOperation;

// Short rows cost the CPU a fixed time each, and ragged ones cost a GPU its alignment. So rows
// without gaps become one where the blocks allow.
void merge_rows(ScaledJob& job, bool on_host) {
  const auto is_tight = [&](const kernels::Rows& rows) {
    return rows.stride * 8 == job.cols * rows.bits;
  };
  if (!is_tight(job.wide) || !is_tight(job.elements)) return;
  const bool one_across = job.block_cols == job.cols;
  const bool one_block = one_across && job.block_rows == job.rows;
  const bool blocks_follow = one_across || (job.block_rows == 1 && job.cols % job.block_cols == 0);
  // Packed blocks must still start where the kernels can split them.
  const bool splits = job.elements.bits == 8 || job.block_cols % 16 == 0;
  if (!one_block && !(on_host && blocks_follow && splits)) return;
  job.block_cols *= job.block_rows;
  job.cols *= job.rows;
  job.rows = job.block_rows = 1;
}

// Splits by rows, and then by columns if there are too few.
template <class Visit>
void for_each_region(const ScaledJob& job, const CpuPlan& plan, const Visit& visit) {
  if (plan.tasks() == 1) return visit(cpu::Region{0, job.rows, 0, job.cols});
  const bool splits_blocks = !job.finds_scales && job.blocks_across() == 1;
  const std::size_t row_unit = job.finds_scales ? job.block_rows : 1;
  const std::size_t col_unit =
      splits_blocks ? cpu::piece_elements
                    : job.block_cols * divide_up(cpu::piece_elements, job.block_cols);
  const std::size_t height = divide_up(divide_up(job.rows, row_unit), plan.tasks()) * row_unit;
  const std::size_t down = divide_up(job.rows, height);
  const std::size_t width =
      divide_up(divide_up(job.cols, col_unit), plan.tasks() / down) * col_unit;
  const std::size_t across = divide_up(job.cols, width);
  plan.run(down * across, [&](std::size_t task) {
    const std::size_t row = task / across * height;
    const std::size_t col = task % across * width;
    visit(cpu::Region{row, std::min(job.rows, row + height), col, std::min(job.cols, col + width)});
  });
}

std::uint32_t largest_magnitude(ScaledJob job, const Settings& settings) {
  job.finds_scales = false;
  std::atomic<std::uint32_t> largest = 0;
  const CpuPlan plan(byte_count(job.rows * job.cols, job.wide.bits), settings);
  for_each_region(job, plan, [&](const cpu::Region& region) {
    const std::uint32_t found = settings.kernels->scaled->largest_magnitude(job, region);
    for (std::uint32_t seen = largest;
         seen < found && !largest.compare_exchange_weak(seen, found);) {
    }
  });
  return kernels::canonical_bits(kernels::as_float(largest));
}

lowp_status double_scales(const ScaledJob& job) {
  const kernels::Format format = kernels::format_of(job.scales.format);
  kernels::Scales source = job.scales;
  source.first = job.source_scales;
  for (std::size_t i = 0; i < source.count; ++i) {
    if (!format.is_nan(source.load(i)) &&
        format.is_nan(kernels::doubled_scale(format, source.load(i)))) {
      return LOWP_FAIL(LOWP_ERROR_UNSUPPORTED, "scale %zu is too large to double in %s", i,
                       format.name);
    }
  }
  for (std::size_t i = 0; i < source.count; ++i)
    job.scales.store(i, kernels::doubled_scale(format, source.load(i)));
  return LOWP_SUCCESS;
}

// The scales that depend on the whole tensor.
void find_tensor_wide_scale(ScaledJob& job, const Settings& settings) {
  const bool one_scale =
      job.finds_scales && job.scales.count == 1 && job.rule.scaling == kernels::Scaling::by_float;
  if (!one_scale && !job.finds_tensor_scale) return;
  std::uint32_t largest = largest_magnitude(job, settings);
  const cpu::FloatEnvironment environment;
  asm volatile("" : "+r"(largest));  // so that the arithmetic cannot move above the line before
  if (one_scale) {
    job.scales.store(0, job.rule.code(kernels::format_of(job.scales.format), largest, 0));
    job.finds_scales = false;
  } else {
    *job.tensor_scale = kernels::nvfp4_tensor_scale(largest);
  }
}

lowp_status run_on_cpu(ScaledJob job, const Settings& settings) {
  if (job.operation == ScaledOperation::amax) {
    *job.tensor_scale = kernels::as_float(job.cols == 0 ? 0 : largest_magnitude(job, settings));
    return LOWP_SUCCESS;
  }
  if (job.operation == ScaledOperation::reencode) LOWP_TRY(double_scales(job));
  find_tensor_wide_scale(job, settings);
  if (job.finds_scales && job.scales.has_padding())
    std::memset(job.scales.first, 0, job.scales.bytes);
  const CpuPlan plan(byte_count(job.rows * job.cols, job.wide.bits + job.elements.bits), settings);
  for_each_region(job, plan, [&](const cpu::Region& region) {
    settings.kernels->scaled->run(*settings.kernels, job, region, plan.beyond_cache());
  });
  return LOWP_SUCCESS;
}

lowp_status place(ScaledJob& job, const Settings& settings, Placement& placement) {
  const bool only_read = job.operation != ScaledOperation::amax && !job.finds_tensor_scale;
  LOWP_TRY(place_array(job.cols != 0 ? static_cast<void*>(job.wide.first) : job.tensor_scale,
                       settings, placement));
  if (!placement.gpu && !forked_after_gpu_start() && !gpu_driver_installed()) return LOWP_SUCCESS;
  const std::pair<const void*, const char*> others[] = {
      {job.elements.first, "data"},
      {job.scales.first, "scales"},
      {job.source_scales, "scales"},
      {job.tensor_scale, job.operation == ScaledOperation::amax ? "amax" : "tensor_scale"}};
  for (const auto& [array, name] : others) {
    if (array == nullptr) continue;
    Placement other;
    LOWP_TRY(place_array(array, settings, other));
    if (array == job.tensor_scale && only_read && other.on_host() && !placement.on_host()) {
      job.known_tensor_scale = *std::exchange(job.tensor_scale, nullptr);
    } else if (other.on_host() != placement.on_host() || other.device != placement.device) {
      return LOWP_FAIL(
          LOWP_ERROR_INVALID_ARGUMENT,
          "%s is not with the matrix: all must be in host memory, or all on one device", name);
    }
  }
  return LOWP_SUCCESS;
}

}  // namespace

lowp_status run_on_this_thread(const ScaledJob& job) {
  Settings settings{};
  settings.threads = 1;
  settings.kernels = *std::ranges::find_if(environment().kernels, std::identity());
  return run_on_cpu(job, settings);
}

lowp_status dispatch(ScaledJob job, const Settings& settings) {
  LOWP_TRY(check_demanded_gpu(settings));
  if (job.rows == 0) job.cols = 0;
  if (job.cols == 0 && job.operation != ScaledOperation::amax) {
    settings.report(LOWP_BACKEND_CPU);
    return LOWP_SUCCESS;
  }
  Placement placement;
  LOWP_TRY(place(job, settings, placement));
  if (job.cols != 0) merge_rows(job, placement.on_host());
  if (!placement.on_host()) {
    LOWP_TRY(placement.gpu->run_scaled(job, placement.device, settings.gpu_stream()));
    settings.report(placement.gpu.backend);
    return LOWP_SUCCESS;
  }
  if (settings.demands_gpu()) {
    return LOWP_FAIL(LOWP_ERROR_UNSUPPORTED,
                     "the back end is %s, but scaled work on host memory runs only on the CPU",
                     lowp_backend_name(settings.backend));
  }
  LOWP_TRY(wait_for_stream(settings, placement));
  LOWP_TRY(run_on_cpu(job, settings));
  settings.report(LOWP_BACKEND_CPU);
  return LOWP_SUCCESS;
}

}  // namespace lowp::core
