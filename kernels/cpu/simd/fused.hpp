// Kernels that scale and round in one loop, for the commonest scaled work.
#pragma once

#include "kernels/cpu/simd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

// Element i has the factor values[i >> shift]. The shift is at least 4.
struct Factors {
  const float* values;
  int shift;
};

// Nearest-even, on whole blocks, in the default floating-point mode.
using FusedKernel = void(const u8* src, u8* dst, size_t count, Factors factors,
                         std::uintptr_t distance, bool bypass_cache);

// Null if there is none. The first saturates. The second does not, and needs ordinary factors.
FusedKernel* fused_quantizer(lowp_format from, lowp_format to, bool divides);
FusedKernel* fused_dequantizer(lowp_format from, lowp_format to);

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
