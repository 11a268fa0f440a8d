// Compares one GPU with the CPU on every float32.
#pragma once

#include <lowp/lowp.h>

namespace lowp::info {

// Prints its findings.
bool verify_device(lowp_backend backend, int32_t device);

}  // namespace lowp::info
