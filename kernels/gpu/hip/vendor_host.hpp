// What host code needs from AMD, where that is more than a different prefix.
#pragma once

// ROCm 5's header uses this one without including it.
#include <stdlib.h>

#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>

#include <cstdint>
#include <string>

#include "kernels/plugin.hpp"

#define LOWP_GPU(name) hip##name
#define LOWP_GPU_PREFIX "hip"

namespace lowp::gpu::vendor {

using Error = hipError_t;
using StreamHandle = hipStream_t;
using Properties = hipDeviceProp_t;

inline constexpr lowp_backend backend = LOWP_BACKEND_HIP;

inline lowp_status status_of(Error error) {
  // The runtime is shared with the program, whose next hipGetLastError must not find lowp's.
  static_cast<void>(hipGetLastError());
  switch (error) {
    case hipErrorOutOfMemory: return LOWP_ERROR_OUT_OF_MEMORY;
    case hipErrorNoBinaryForGpu:
    case hipErrorInvalidDeviceFunction: return LOWP_ERROR_BACKEND_UNAVAILABLE;
    default: return LOWP_ERROR_DEVICE;
  }
}

inline Error allocate_pinned(void** memory, std::size_t bytes) {
  return hipHostMalloc(memory, bytes, hipHostMallocDefault);
}

inline Error free_pinned(void* memory) { return hipHostFree(memory); }

// The name goes on with target features, as in "gfx942:sramecc+:xnack-".
inline std::string architecture(const Properties& device) {
  const std::string name = device.gcnArchName;
  return name.substr(0, name.find(':'));
}

inline lowp_fp8_family fp8_family(const Properties& device) {
  const std::string name = architecture(device);
  if (name.starts_with("gfx94")) return LOWP_FP8_FAMILY_FNUZ;
  return name.starts_with("gfx95") || name.starts_with("gfx12") ? LOWP_FP8_FAMILY_OCP
                                                                : LOWP_FP8_FAMILY_NONE;
}

inline kernels::Location locate(const void* pointer) {
  hipPointerAttribute_t attributes{};
  // Before ROCm 6, memory that HIP does not know is an error.
  if (const Error error = hipPointerGetAttributes(&attributes, pointer); error != hipSuccess) {
    status_of(error);
    return {};
  }
#if HIP_VERSION_MAJOR >= 6
  const hipMemoryType type = attributes.type;
#else
  const hipMemoryType type = attributes.memoryType;
#endif
  if (attributes.isManaged != 0) return {kernels::Memory::managed, attributes.device};
  if (type == hipMemoryTypeDevice) return {kernels::Memory::device, attributes.device};
  return {type == hipMemoryTypeHost ? kernels::Memory::pinned : kernels::Memory::pageable};
}

inline int active_device() {
  int device = 0;
  return hipGetDevice(&device) == hipSuccess ? device : -1;
}

// HIP has no way to tell that a device has been reset.
inline std::uint64_t context_id() { return 0; }

class RestoreDevice {
 public:
  RestoreDevice() : device_(active_device()) {}
  ~RestoreDevice() {
    if (device_ >= 0) static_cast<void>(hipSetDevice(device_));
  }
  RestoreDevice(const RestoreDevice&) = delete;
  RestoreDevice& operator=(const RestoreDevice&) = delete;

 private:
  int device_;
};

}  // namespace lowp::gpu::vendor
