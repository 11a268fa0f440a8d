// Which instruction sets this processor runs. Compiled for the baseline.
#include "kernels/cpu/cpu.hpp"

#if defined(__aarch64__)
#include <sys/auxv.h>
#include <sys/prctl.h>
#endif

namespace lowp::cpu {

#if defined(__x86_64__)

extern const KernelSet sse2_kernels, avx2_kernels, avx512_kernels, avx512_vbmi_kernels;

// Each target needs every feature that Highway lets the compiler use for it.
const KernelSet* kernels_for(lowp_cpu_target target) {
  __builtin_cpu_init();
#define LOWP_HAS(feature) (__builtin_cpu_supports(feature) != 0)
  const bool avx2 = LOWP_HAS("avx2") && LOWP_HAS("bmi") && LOWP_HAS("bmi2") && LOWP_HAS("fma");
  const bool avx512 = avx2 && LOWP_HAS("avx512f") && LOWP_HAS("avx512cd") && LOWP_HAS("avx512vl") &&
                      LOWP_HAS("avx512dq") && LOWP_HAS("avx512bw");
  const bool vbmi = avx512 && LOWP_HAS("avx512vbmi") && LOWP_HAS("avx512vbmi2") &&
                    LOWP_HAS("avx512vnni") && LOWP_HAS("avx512bitalg") &&
                    LOWP_HAS("avx512vpopcntdq") && LOWP_HAS("gfni");
#undef LOWP_HAS
  switch (target) {
    case LOWP_CPU_TARGET_SSE2: return &sse2_kernels;
    case LOWP_CPU_TARGET_AVX2: return avx2 ? &avx2_kernels : nullptr;  // all such have F16C
    case LOWP_CPU_TARGET_AVX512: return avx512 ? &avx512_kernels : nullptr;
    case LOWP_CPU_TARGET_AVX512_VBMI: return vbmi ? &avx512_vbmi_kernels : nullptr;
    default: return nullptr;
  }
}

#else

extern const KernelSet neon_kernels, sve_kernels;

const KernelSet* kernels_for(lowp_cpu_target target) {
  if (target == LOWP_CPU_TARGET_NEON) return &neon_kernels;
  if (target != LOWP_CPU_TARGET_SVE || (getauxval(AT_HWCAP) & HWCAP_SVE) == 0) return nullptr;
  const auto vector_bytes = static_cast<std::size_t>(prctl(PR_SVE_GET_VL) & PR_SVE_VL_LEN_MASK);
  return block % vector_bytes == 0 ? &sve_kernels : nullptr;
}

#endif

}  // namespace lowp::cpu
