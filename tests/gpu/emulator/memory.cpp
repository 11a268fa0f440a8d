// Allocations, each ending at a page that faults.
#include <cuda.h>
#include <sanitizer/asan_interface.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>

#include "machine.hpp"

namespace emulator {
namespace {

// Changing the protection of the staging buffers around every wait would take most of the time.
constexpr std::size_t max_hidden_bytes = std::size_t{64} << 20;

std::size_t page() { return static_cast<std::size_t>(getpagesize()); }
std::size_t whole_pages(std::size_t bytes) { return (bytes + page() - 1) / page() * page(); }

void expose(char* memory, const Allocation& allocation, bool accessible) {
  if (allocation.memory != Memory::device || allocation.bytes > max_hidden_bytes) return;
  mprotect(memory, whole_pages(allocation.bytes), accessible ? PROT_READ | PROT_WRITE : PROT_NONE);
}

cudaError_t allocate(void** result, std::size_t bytes, Memory kind) {
  EMULATED_CALL(cudaErrorMemoryAllocation);
  if (const cudaError_t error = check_no_capture()) return error;
  const std::size_t size = whole_pages(bytes);
  char* memory = static_cast<char*>(mmap(nullptr, size + 2 * page(), PROT_NONE,
                                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) +
                 page();
  mprotect(memory, size, PROT_READ | PROT_WRITE);
  ASAN_POISON_MEMORY_REGION(memory + bytes, size - bytes);
  expose(memory, machine().allocations[memory] = {kind, context().device, bytes}, false);
  *result = memory;
  return cudaSuccess;
}

void unmap(char* memory, const Allocation& allocation) {
  const std::size_t size = whole_pages(allocation.bytes);
  ASAN_UNPOISON_MEMORY_REGION(memory + allocation.bytes, size - allocation.bytes);
  munmap(memory - page(), size + 2 * page());
}

}  // namespace

const Allocation* allocation_of(const void* pointer) {
  char* address = static_cast<char*>(const_cast<void*>(pointer));
  auto found = machine().allocations.upper_bound(address);
  if (found == machine().allocations.begin()) return nullptr;
  --found;
  return address < found->first + found->second.bytes ? &found->second : nullptr;
}

void expose_device_memory(bool accessible) {
  for (const auto& [memory, allocation] : machine().allocations)
    expose(memory, allocation, accessible);
}

void free_memory_of(int device) {
  std::erase_if(machine().allocations, [&](const auto& entry) {
    if (entry.second.device == device) unmap(entry.first, entry.second);
    return entry.second.device == device;
  });
}

std::size_t bytes_allocated() {
  std::size_t total = 0;
  for (const auto& entry : machine().allocations) total += entry.second.bytes;
  return total;
}

}  // namespace emulator

using namespace emulator;

cudaError_t cudaMalloc(void** memory, std::size_t bytes) {
  return allocate(memory, bytes, Memory::device);
}
cudaError_t cudaMallocHost(void** memory, std::size_t bytes) {
  return allocate(memory, bytes, Memory::pinned);
}
cudaError_t cudaMallocManaged(void** memory, std::size_t bytes, unsigned /*flags*/) {
  return allocate(memory, bytes, Memory::managed);
}

cudaError_t cudaFree(void* memory) {
  const std::scoped_lock lock(machine().mutex);
  const auto found = machine().allocations.find(static_cast<char*>(memory));
  if (found == machine().allocations.end()) return cudaErrorInvalidValue;
  drain_device(found->second.device);
  unmap(found->first, found->second);
  machine().allocations.erase(found);
  return check_no_capture();
}

cudaError_t cudaFreeHost(void* memory) { return cudaFree(memory); }

CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute* names, void** values,
                                CUdeviceptr pointer) {
  const std::scoped_lock lock(machine().mutex);
  if (!is_started()) return CUDA_ERROR_NOT_INITIALIZED;
  const Allocation* allocation =
      allocation_of(reinterpret_cast<void*>(pointer));  // NOLINT(performance-no-int-to-ptr)
  for (unsigned i = 0; i < count && allocation != nullptr; ++i) {
    int value = allocation->device;
    if (names[i] == CU_POINTER_ATTRIBUTE_IS_MANAGED)
      value = allocation->memory == Memory::managed ? 1 : 0;
    if (names[i] == CU_POINTER_ATTRIBUTE_MEMORY_TYPE) {
      value = allocation->memory == Memory::pinned ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE;
    }
    std::memcpy(values[i], &value, sizeof(value));
  }
  return CUDA_SUCCESS;
}
