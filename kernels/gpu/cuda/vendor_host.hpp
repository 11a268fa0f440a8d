// What host code needs from NVIDIA, where that is more than a different prefix.
#pragma once

#include <cuda.h>
#include <cuda_runtime_api.h>
#include <dlfcn.h>

#include <array>
#include <cstdint>
#include <string>

#include "kernels/plugin.hpp"

#define LOWP_GPU(name) cuda##name
#define LOWP_GPU_PREFIX "cuda"

namespace lowp::gpu::vendor {

using Error = cudaError_t;
using StreamHandle = cudaStream_t;
using Properties = cudaDeviceProp;

inline constexpr lowp_backend backend = LOWP_BACKEND_CUDA;

inline lowp_status status_of(Error error) {
  switch (error) {
    case cudaErrorMemoryAllocation: return LOWP_ERROR_OUT_OF_MEMORY;
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorUnsupportedPtxVersion:
    case cudaErrorDevicesUnavailable: return LOWP_ERROR_BACKEND_UNAVAILABLE;
    default: return LOWP_ERROR_DEVICE;
  }
}

inline Error allocate_pinned(void** memory, std::size_t bytes) {
  return cudaMallocHost(memory, bytes);
}

inline Error free_pinned(void* memory) { return cudaFreeHost(memory); }

inline std::string architecture(const Properties& device) {
  return "sm_" + std::to_string(device.major * 10 + device.minor);
}

inline lowp_fp8_family fp8_family(const Properties& device) {
  return device.major * 10 + device.minor >= 89 ? LOWP_FP8_FAMILY_OCP : LOWP_FP8_FAMILY_NONE;
}

// Runtime calls create a context when the thread has none, which costs a large part of a second
// and hundreds of megabytes. The driver's do not. It is looked up so that the plug-in loads
// without it, and is called only once it is known to work.
struct Driver {
  void* library = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_LOCAL);
#define LOWP_FIND(name) reinterpret_cast<decltype(&(name))>(dlsym(library, #name))
  decltype(&cuCtxGetCurrent) get_context = LOWP_FIND(cuCtxGetCurrent);
  decltype(&cuCtxSetCurrent) set_context = LOWP_FIND(cuCtxSetCurrent);
  decltype(&cuCtxGetDevice) get_device = LOWP_FIND(cuCtxGetDevice);
  decltype(&cuCtxGetId) get_context_id = LOWP_FIND(cuCtxGetId);
  decltype(&cuPointerGetAttributes) get_attributes = LOWP_FIND(cuPointerGetAttributes);
#undef LOWP_FIND
};

inline const Driver& driver() {
  static const Driver functions;
  return functions;
}

inline kernels::Location locate(const void* pointer) {
  unsigned type = 0;
  unsigned managed = 0;
  int device = 0;
  std::array names{CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED,
                   CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL};
  std::array<void*, 3> values{&type, &managed, &device};
  // A pointer that CUDA does not know leaves the type at 0.
  driver().get_attributes(names.size(), names.data(), values.data(),
                          reinterpret_cast<CUdeviceptr>(pointer));
  if (managed != 0) return {kernels::Memory::managed, device};
  if (type == CU_MEMORYTYPE_DEVICE) return {kernels::Memory::device, device};
  return {type == CU_MEMORYTYPE_HOST ? kernels::Memory::pinned : kernels::Memory::pageable};
}

// -1 if this thread has no context.
inline int active_device() {
  CUdevice device = 0;
  return driver().get_device(&device) == CUDA_SUCCESS ? device : -1;
}

// Changes when the program resets the device, which destroys every stream and allocation.
inline std::uint64_t context_id() {
  unsigned long long id = 0;
  driver().get_context_id(nullptr, &id);
  return id;
}

// Restores the thread's context itself: setting the old device again would create a context on it,
// or displace one that the caller made.
class RestoreDevice {
 public:
  RestoreDevice() { driver().get_context(&context_); }
  ~RestoreDevice() { driver().set_context(context_); }
  RestoreDevice(const RestoreDevice&) = delete;
  RestoreDevice& operator=(const RestoreDevice&) = delete;

 private:
  CUcontext context_ = nullptr;
};

}  // namespace lowp::gpu::vendor
