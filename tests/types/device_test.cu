// Runs every probe on a CUDA device and on the host, and compares the results.
#include <cuda.h>

#include "device_probes.hpp"

#include <lowp/compat/hipsparselt_math.hpp>
#include <lowp/vendor.hpp>

#include <cuda_fp4.h>
#include <cuda_fp6.h>

#include <array>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace lowp_test {
namespace {

constexpr int skipped = 77;

// CUDA's own conversion says what the code means. Its NaNs have other bits than lowp's.
template <class Vendor>
struct VendorProbe {
  Word round_trip, value;

  __host__ __device__ static VendorProbe run(unsigned index) {
    const auto ours = lowp::Float<lowp::format_of<Vendor>>::from_bits(index);
    const auto theirs = lowp::to_vendor<Vendor>(ours);
    const float value = LOWP_DEVICE_PASS ? static_cast<float>(theirs) : static_cast<float>(ours);
    return {lowp::from_vendor(theirs).data, value != value ? 1 : bit_cast<std::uint32_t>(value)};
  }
};

struct DropInCudaProbe {
  Word e4m3, e5m2, e8m0_nearest, truncated;

  __host__ __device__ static DropInCudaProbe run(unsigned index) {
    using namespace onnxruntime;
    const Float8E4M3FN e4m3(static_cast<unsigned char>(index), Float8E4M3FN::FromBits());
    const Float8E5M2 e5m2(static_cast<unsigned char>(index), Float8E5M2::FromBits());
    const auto x = bit_cast<float>(float_pattern(index));
    return {Float8E4M3FN(static_cast<__nv_fp8_e4m3>(e4m3)).val,
            Float8E5M2(static_cast<__nv_fp8_e5m2>(e5m2)).val,
            Float8E8M0(x, false, Float8E8M0::RoundMode::Nearest).val,
            lowp::from_vendor(float_to_bfloat16_truncate(x)).data};
  }
};

template <class Probe>
__global__ void run_cases(Probe* results) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  results[index] = Probe::run(index);
}

void require(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::printf("CUDA failed: %s\n", cudaGetErrorString(error));
  std::exit(EXIT_FAILURE);
}

template <class Probe>
bool agrees(const char* name) {
  using Fields = std::array<Word, sizeof(Probe) / sizeof(Word)>;
  constexpr unsigned block = 128;
  std::vector<Fields> results(case_count);
  Probe* on_device = nullptr;
  require(cudaMalloc(&on_device, case_count * sizeof(Probe)));
  run_cases<<<case_count / block, block>>>(on_device);
  require(cudaGetLastError());
  require(
      cudaMemcpy(results.data(), on_device, case_count * sizeof(Probe), cudaMemcpyDeviceToHost));
  require(cudaFree(on_device));

  for (unsigned index = 0; index < case_count; ++index) {
    const auto expected = bit_cast<Fields>(Probe::run(index));
    for (std::size_t field = 0; field < expected.size(); ++field) {
      if (results[index][field] == expected[field]) continue;
      std::printf("FAILED %s: case %04X, field %zu: device %" PRIX64 ", host %" PRIX64 "\n", name,
                  index, field, results[index][field], expected[field]);
      return false;
    }
  }
  std::printf("ok %s: %u cases\n", name, case_count);
  return true;
}

int run_all() {
  int devices = 0;
  if (const cudaError_t error = cudaGetDeviceCount(&devices); error != cudaSuccess) {
    std::printf("Skipped, with no CUDA device: %s\n", cudaGetErrorString(error));
    return skipped;
  }
  bool passed = true;
#define LOWP_RUN(Probe) passed &= agrees<Probe>(#Probe);
#define LOWP_RUN_TYPE(t, T) LOWP_RUN(TypeProbe<lowp::t>)
  LOWP_FOR_EACH_TYPE(LOWP_RUN_TYPE)
  LOWP_RUN(VendorProbe<__half>)
  LOWP_RUN(VendorProbe<__nv_bfloat16>)
  LOWP_RUN(VendorProbe<__nv_fp8_e4m3>)
  LOWP_RUN(VendorProbe<__nv_fp8_e5m2>)
  LOWP_RUN(VendorProbe<__nv_fp8_e8m0>)
  LOWP_RUN(VendorProbe<__nv_fp6_e2m3>)
  LOWP_RUN(VendorProbe<__nv_fp6_e3m2>)
  LOWP_RUN(VendorProbe<__nv_fp4_e2m1>)
  LOWP_RUN(OnnxRuntimeProbe<onnxruntime::Float8E4M3FN>)
  LOWP_RUN(OnnxRuntimeProbe<onnxruntime::Float8E4M3FNUZ>)
  LOWP_RUN(OnnxRuntimeProbe<onnxruntime::Float8E5M2>)
  LOWP_RUN(OnnxRuntimeProbe<onnxruntime::Float8E5M2FNUZ>)
  LOWP_RUN(OnnxRuntimeProbe<onnxruntime::Float8E8M0>)
  LOWP_RUN(HipsparseProbe)
  LOWP_RUN(DropInCudaProbe)
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace
}  // namespace lowp_test

int main() { return lowp_test::run_all(); }
