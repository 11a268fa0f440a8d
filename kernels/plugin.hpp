// What a GPU plug-in exports. It and the library must come from the same version.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/scaled_job.hpp"
#include "kernels/strided.hpp"

namespace lowp::kernels {

// Raise the number when anything in this file or those it includes changes.
inline constexpr const char* plugin_interface = LOWP_VERSION "/1";

enum class Memory : std::uint8_t { pageable, pinned, device, managed };

struct Location {
  Memory memory = Memory::pageable;
  int device = 0;

  bool on_device() const { return memory == Memory::device || memory == Memory::managed; }
};

struct Stream {
  bool given;
  void* handle;
};

// A job with at least one array in host memory.
struct Transfer {
  Location src;
  Location dst;
  bool cpu_converts;  // and the bus carries the result, or the source, of that
  // The CPU and its threads, which also copy pageable memory to and from the staging buffers.
  void (*run_on_cpu)(const Job& job, const void* context);
  const void* context;
};

// What the library lends a plug-in.
struct Library {
  void (*record_error)(const char* format, ...);
  const char* (*last_error)();
  lowp_status (*run_scaled_on_cpu)(const ScaledJob& job);
};

// Failures are reported through the Library. Every function leaves the current device as it was.
struct Plugin {
  // These two need a started runtime, and start nothing more.
  Location (*locate)(const void* pointer);
  // Where host arrays go: the device that this thread last started, or else its current one, or
  // else any that lowp has started. -1 if none is in use.
  int (*offload_device)();

  lowp_status (*count_devices)(int* count);
  lowp_status (*current_device)(int* device);
  lowp_status (*describe)(int device, const lowp_device_info** info);
  lowp_status (*start)(int device);
  lowp_status (*wait)(Stream stream);
  // The jobs differ only in their arrays, counts and first indices.
  lowp_status (*run_on_device)(const Job* jobs, std::size_t job_count, int device, Stream stream);
  lowp_status (*run_transfer)(const Job& job, const Transfer& transfer, int device, Stream stream);
  lowp_status (*run_scaled)(const ScaledJob& job, int device, Stream stream);
  // `statistics` is null or on the device. With them, the job may be empty.
  lowp_status (*run_strided)(const StridedJob& job, lowp_statistics* statistics, int device,
                             Stream stream);
};

// Exported as lowp_gpu_plugin. Null if `interface` is not the plug-in's own.
using PluginEntry = const Plugin*(const char* interface, const Library* library);

}  // namespace lowp::kernels
