// Gives test_device.f90 the emulated CUDA runtime under C names.
#include <cuda_runtime_api.h>

#include <cstddef>

extern "C" {

int device_allocate(void** pointer, std::size_t bytes) { return cudaMalloc(pointer, bytes); }

int device_free(void* pointer) { return cudaFree(pointer); }

int device_copy(void* dst, const void* src, std::size_t bytes) {
  const cudaError_t error = cudaMemcpyAsync(dst, src, bytes, cudaMemcpyDefault, nullptr);
  return error != cudaSuccess ? error : cudaStreamSynchronize(nullptr);
}
}
