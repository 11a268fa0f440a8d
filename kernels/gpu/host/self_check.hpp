// Compares every kernel with the codec on the values where a shortcut could go wrong.
#pragma once

#include <lowp/lowp.h>

namespace lowp::gpu {

// Runs on the current device, and loads every kernel as it goes. A mismatch gives
// LOWP_ERROR_BACKEND_UNAVAILABLE.
lowp_status self_check();

}  // namespace lowp::gpu
