// Runs a kernel on fewer elements than a block, through buffers.
#pragma once

#include "kernels/cpu/simd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

// The buffers are touched only in whole vectors, so that each store forwards to the next load.
inline void run_partial_block(Kernel* kernel, const Job& job) {
  const Tag<u8> d;
  alignas(block) u8 in[block * sizeof(double)];
  alignas(block) u8 out[block * sizeof(double)];
  const size_t src_bytes = job.src_bytes();
  const size_t dst_bytes = job.dst_bytes();
  auto* dst = static_cast<u8*>(job.dst);

  for (size_t at = 0; at < block * job.src_bits / 8; at += lanes<u8>()) {
    const auto part = at < src_bytes
                          ? hn::LoadN(d, static_cast<const u8*>(job.src) + at, src_bytes - at)
                          : hn::Zero(d);
    hn::Store(loaded_once(part), d, in + at);
  }
  kernel(in, out, block, job, false);
  for (size_t at = 0; at < dst_bytes; at += lanes<u8>())
    hn::StoreN(hn::Load(d, out + at), d, dst + at, dst_bytes - at);
  if (const size_t used_bits = job.count * job.dst_bits % 8; used_bits != 0) {
    dst[dst_bytes - 1] = out[dst_bytes - 1] & ((1U << used_bits) - 1);
  }
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
