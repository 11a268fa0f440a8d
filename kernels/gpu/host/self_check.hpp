// Compares every kernel with the CPU on the values where a shortcut could go wrong.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "vendor_host.hpp"

namespace lowp::gpu {

// Runs on the current device, and loads every kernel as it goes. A mismatch gives
// LOWP_ERROR_BACKEND_UNAVAILABLE.
lowp_status self_check();

// The rest are its parts.
lowp_status check_scaled_kernels();

using Bytes = std::vector<std::uint8_t>;

// Uploads the bytes, lets `enqueue_work` use the device's copy, and downloads them again.
lowp_status run_on_a_copy(
    Bytes& bytes,
    const std::function<lowp_status(std::uint8_t*, vendor::StreamHandle)>& enqueue_work);

}  // namespace lowp::gpu
