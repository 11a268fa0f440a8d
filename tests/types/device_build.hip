// Compiled for an AMD GPU but not run: shows that the probes are valid HIP device code.
#include <stdlib.h>

#include "device_probes.hpp"

#include <lowp/vendor.hpp>

#ifdef __gfx942__
static_assert(std::is_same_v<lowp::native_float8_e4m3, lowp::float8_e4m3fnuz>);
static_assert(std::is_same_v<lowp::native_float8_e5m2, lowp::float8_e5m2fnuz>);
#endif

template <class Probe>
__attribute__((device)) void run_case(Probe* result, unsigned index) {
  *result = Probe::run(index);
}

#define LOWP_BUILD(Probe) \
  template __attribute__((device)) void run_case(lowp_test::Probe*, unsigned);
#define LOWP_BUILD_TYPE(t, T) LOWP_BUILD(TypeProbe<lowp::t>)
LOWP_FOR_EACH_TYPE(LOWP_BUILD_TYPE)
LOWP_BUILD(OnnxRuntimeProbe<onnxruntime::Float8E4M3FN>)
LOWP_BUILD(OnnxRuntimeProbe<onnxruntime::Float8E8M0>)
LOWP_BUILD(HipsparseProbe)
