// Streams a job with a host array through a device, in bounded memory.
#pragma once

#include <array>

#include "kernels/gpu/launch.hpp"

namespace lowp::gpu {

// Belongs to one device, which must be current, and serves one caller at a time. Its memory is
// allocated on first need and kept.
class Staging {
 public:
  // Returns when done. After a failure, nothing is still writing to the output.
  lowp_status run(const Job& job, const kernels::Transfer& transfer);

  // While one chunk uploads, another converts and a third downloads.
  static constexpr std::size_t slot_count = 3;
  static constexpr std::size_t buffer_bytes = std::size_t{16} << 20;

 private:
  lowp_status reserve(bool device_buffers, bool pinned_buffers);

  std::array<vendor::StreamHandle, slot_count> streams_{};
  void* device_ = nullptr;  // each holds an input and an output buffer for every slot
  void* pinned_ = nullptr;
};

}  // namespace lowp::gpu
