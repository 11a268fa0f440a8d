#include "src/placement.hpp"

#include <sys/uio.h>
#include <unistd.h>

#include <cerrno>

#include "src/gpu_drivers.hpp"

namespace lowp::core {
namespace {

using kernels::Job;
using kernels::Memory;

// Asks the kernel, so that device memory gives an error and not a fault.
bool cpu_can_read(const void* pointer) {
  char byte = 0;
  const iovec into{&byte, 1};
  const iovec from{const_cast<void*>(pointer), 1};
  return process_vm_readv(getpid(), &into, 1, &from, 1, 0) == 1 || errno != EFAULT;
}

// A runtime is, or was, running, and there is no plug-in to ask about its memory.
lowp_status place_without_plugin(const Job& job, lowp_backend backend) {
  if (cpu_can_read(job.src) && cpu_can_read(job.dst)) return LOWP_SUCCESS;
  Gpu none;
  const lowp_status status = load(backend, none);
  return LOWP_FAIL(status, "%s is not host memory, and %s", cpu_can_read(job.src) ? "dst" : "src",
                   lowp_last_error());
}

lowp_status detect(const Job& job, const Settings& settings, Placement& placement) {
  const bool promised_host = settings.memory == LOWP_MEMORY_HOST;
  if (forked_after_gpu_start()) {
    return promised_host ? LOWP_SUCCESS : place_without_plugin(job, gpu_backends[0]);
  }
  for (const lowp_backend backend : gpu_backends) {
    if (!placement.on_host() || !runtime_started(backend)) continue;
    const Gpu gpu = try_load(backend);
    if (!gpu) {
      if (!promised_host) LOWP_TRY(place_without_plugin(job, backend));
      continue;
    }
    const Placement found{gpu, gpu->locate(job.src), gpu->locate(job.dst)};
    // Managed memory that the caller calls host memory is left to the CPU.
    if (promised_host && !found.on_host()) {
      placement = {};
      break;
    }
    if (!placement.gpu || !found.on_host()) placement = found;
  }
  return LOWP_SUCCESS;
}

lowp_status assume_current_device(const Settings& settings, Placement& placement) {
  LOWP_TRY(open_gpu(settings.backend, placement.gpu));
  LOWP_TRY(placement.gpu->current_device(&placement.src.device));
  placement.src.memory = Memory::device;
  placement.dst = placement.src;
  return LOWP_SUCCESS;
}

lowp_status choose_device(Placement& placement) {
  const kernels::Location& src = placement.src;
  const kernels::Location& dst = placement.dst;
  if (src.memory == Memory::device && dst.memory == Memory::device && src.device != dst.device) {
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "src is on device %d and dst on device %d",
                     src.device, dst.device);
  }
  placement.device = src.memory == Memory::device ? src.device : dst.device;
  if (src.memory == Memory::device || dst.memory == Memory::device) return LOWP_SUCCESS;
  // Any device can reach managed memory, and the caller's stream is most likely on its current one.
  return placement.gpu->current_device(&placement.device);
}

}  // namespace

lowp_status place(const Job& job, const Settings& settings, Placement& placement) {
  if (settings.memory == LOWP_MEMORY_DEVICE) {
    if (settings.backend == LOWP_BACKEND_CPU) {
      return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT,
                       "options.memory is device, but the back end is cpu");
    }
    LOWP_TRY(assume_current_device(settings, placement));
  } else {
    LOWP_TRY(detect(job, settings, placement));
  }
  if (placement.on_host()) return LOWP_SUCCESS;

  if (settings.backend != LOWP_BACKEND_AUTO && settings.backend != placement.gpu.backend) {
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "%s is %s device memory, but the back end is %s",
                     placement.src.on_device() ? "src" : "dst",
                     lowp_backend_name(placement.gpu.backend), lowp_backend_name(settings.backend));
  }
  if (job.src == job.dst && job.src_bits != job.dst_bits) {
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT,
                     "src and dst overlap in device memory, and their widths differ");
  }
  return choose_device(placement);
}

lowp_status place_array(const void* array, const Settings& settings, Placement& placement) {
  Job job{};
  job.src = job.dst = const_cast<void*>(array);
  return place(job, settings, placement);
}

}  // namespace lowp::core
