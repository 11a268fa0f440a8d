// Starting the runtime, contexts, and injected failures.
#include <cuda.h>
#include <unistd.h>

#include <cstdlib>

#include "machine.hpp"

namespace emulator {

// Never destroyed, so that what the plug-in keeps for the life of the process is not a leak.
Machine& machine() {
  static auto* const instance = new Machine;
  return *instance;
}

thread_local CUctx_st* current_context = nullptr;

namespace {

int device_count() {
  const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
  return visible != nullptr && *visible == '\0' ? 0 : faulty_device + 1;
}

CUctx_st& make_current(int device) {
  CUctx_st& context = machine().contexts[device];
  if (context.id == 0) context.id = ++machine().contexts_created;
  context.device = context.default_stream.device = device;
  return *(current_context = &context);
}

}  // namespace

cudaError_t begin_call(cudaError_t failure) {
  if (device_count() == 0) return cudaErrorNoDevice;
  if (machine().started_in_process == 0) machine().started_in_process = getpid();
  if (!is_started()) return cudaErrorInitializationError;
  return failure_is_pending() && machine().calls_until_failure-- == 0 ? failure : cudaSuccess;
}

CUctx_st& context() {
  return make_current(current_context != nullptr ? current_context->device : 0);
}

void fail_after(long calls) { machine().calls_until_failure = calls; }
bool failure_is_pending() { return machine().calls_until_failure >= 0; }
bool is_started() { return machine().started_in_process == getpid(); }
bool has_context(int device) { return machine().contexts[device].id != 0; }

}  // namespace emulator

using namespace emulator;

const char* cudaGetErrorName(cudaError_t error) {
  if (error == cudaErrorMemoryAllocation) return "cudaErrorMemoryAllocation";
  return error == cudaErrorNoDevice ? "cudaErrorNoDevice" : "cudaErrorOther";
}

const char* cudaGetErrorString(cudaError_t /*error*/) { return "an emulated error"; }

cudaError_t cudaGetDeviceCount(int* count) {
  EMULATED_CALL(cudaErrorInitializationError);
  *count = device_count();
  return cudaSuccess;
}

cudaError_t cudaGetDevice(int* device) {
  EMULATED_CALL(cudaErrorInitializationError);
  *device = current_context != nullptr ? current_context->device : 0;
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
  EMULATED_CALL(cudaErrorDevicesUnavailable);
  if (device < 0 || device >= device_count()) return cudaErrorInvalidValue;
  make_current(device);
  return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  EMULATED_CALL(cudaErrorInitializationError);
  *properties = {"Emulated GPU", std::size_t{1} << 30, device == 0 ? 9 : 8, 0};
  return cudaSuccess;
}

cudaError_t cudaDeviceReset() {
  EMULATED_CALL(cudaErrorLaunchFailure);
  const int device = context().device;
  drain_device(device);
  machine().streams.remove_if([&](const CUstream_st& stream) { return stream.device == device; });
  free_memory_of(device);
  current_context->id = 0;
  return cudaSuccess;
}

CUresult cuCtxGetCurrent(CUcontext* context) {
  *context = current_context;
  return is_started() ? CUDA_SUCCESS : CUDA_ERROR_NOT_INITIALIZED;
}

CUresult cuCtxSetCurrent(CUcontext context) {
  current_context = context;
  return CUDA_SUCCESS;
}

CUresult cuCtxGetDevice(CUdevice* device) {
  if (current_context == nullptr) return CUDA_ERROR_INVALID_CONTEXT;
  *device = current_context->device;
  return CUDA_SUCCESS;
}

CUresult cuCtxGetId(CUcontext /*context*/, unsigned long long* id) {
  if (current_context == nullptr) return CUDA_ERROR_INVALID_CONTEXT;
  *id = current_context->id;
  return CUDA_SUCCESS;
}
