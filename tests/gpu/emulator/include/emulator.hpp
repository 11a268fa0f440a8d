// A CUDA runtime that runs on the CPU, and is harsher than the real one: work runs only when
// something waits for its own stream, the host cannot touch device memory, and any call can fail.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <functional>

namespace emulator {

// Devices 0 and 1 are sound. On this one, a conversion instruction gets a tie wrong.
inline constexpr int faulty_device = 2;

// Makes the runtime call after the next `calls` fail, or none if that is negative.
void fail_after(long calls);
bool failure_is_pending();

bool is_started();
bool has_context(int device);
bool has_queued_work();
std::size_t bytes_allocated();

cudaError_t launch(const std::function<void()>& kernel, unsigned blocks, unsigned threads,
                   cudaStream_t stream);

// For the kernel that is running.
struct Position {
  unsigned block;
  unsigned thread;
  int device;
};
extern Position position;
void block_barrier();
std::uint32_t shuffle_xor(std::uint32_t value, unsigned lane_mask);

}  // namespace emulator
