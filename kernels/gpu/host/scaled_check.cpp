// The part of the start-up check that runs each kernel for scaled matrices.
#include <lowp/detail/random.hpp>

#include <cstring>

#include "kernels/gpu/host/enqueue.hpp"
#include "kernels/gpu/host/errors.hpp"
#include "kernels/gpu/host/self_check.hpp"

namespace lowp::gpu {
namespace {

using kernels::format_of;
using kernels::ScaledJob;
using kernels::ScaledOperation;

constexpr std::size_t rows = 4;
constexpr std::size_t cols = 576;
// The input, the codes, the scales, the tensor scale and the output each have a part this size.
constexpr std::size_t part_bytes = rows * cols * sizeof(float);

struct Trial {
  lowp_format wide;
  lowp_format element;
  lowp_format scale;
  std::size_t block_rows;
  std::size_t block_cols;
};

// Magnitudes vary from block to block, so a maximum taken from the wrong threads shows.
void fill_input(const Trial& trial, std::uint8_t* memory) {
  const kernels::Format wide = format_of(trial.wide);
  for (std::size_t i = 0; i < rows * cols; ++i) {
    const std::uint32_t random = detail::random_bits(1, i);
    const std::uint32_t exponent = 120 + random % 5 + i / 16 % 7;
    const std::uint64_t code =
        convert(format_of(LOWP_FORMAT_FLOAT32), wide, (random & 0x807FFFFF) | exponent << 23,
                {LOWP_ROUND_NEAREST_EVEN, false});
    std::memcpy(memory + i * wide.bits() / 8, &code, wide.bits() / 8);
  }
}

// Quantises, re-encodes if that applies, and dequantises.
template <class Run>
lowp_status run_trial(const Trial& trial, std::uint8_t* memory, const Run& run) {
  const auto matrix = [&](std::size_t part, lowp_format format) {
    const int bits = format_of(format).storage_bits;
    return kernels::Rows{memory + part * part_bytes, kernels::byte_count(cols, bits), format, bits};
  };
  ScaledJob job{};
  job.rule = kernels::make_rule(trial.element, trial.scale, LOWP_MX_RCEIL, 0);
  job.finds_scales = true;
  job.finite_only = job.finds_tensor_scale = job.rule.scaling == kernels::Scaling::nvfp4;
  job.mode = {LOWP_ROUND_NEAREST_EVEN, true};
  job.rows = rows;
  job.cols = cols;
  job.block_rows = trial.block_rows;
  job.block_cols = trial.block_cols;
  job.wide = matrix(0, trial.wide);
  job.elements = matrix(1, trial.element);
  const int scale_bytes = format_of(trial.scale).bits() / 8;
  const std::size_t blocks = job.blocks_down() * job.blocks_across();
  job.scales = {memory + 2 * part_bytes, trial.scale, scale_bytes,         false,
                job.blocks_across(),     blocks,      blocks * scale_bytes};
  job.source_scales = job.scales.first;
  job.tensor_scale = reinterpret_cast<float*>(memory + 3 * part_bytes);
  LOWP_TRY(run(job));

  job.finds_scales = job.finds_tensor_scale = job.mode.saturate = false;
  if (job.rule.scaling == kernels::Scaling::by_float) {
    job.operation = ScaledOperation::reencode;
    job.wide = job.elements;
    LOWP_TRY(run(job));
    job.elements.format = LOWP_FORMAT_FLOAT8_E4M3FNUZ;
  }
  job.operation = ScaledOperation::dequantize;
  job.wide = matrix(4, trial.wide);
  return run(job);
}

}  // namespace

lowp_status check_scaled_kernels() {
  for (const lowp_format wide : {LOWP_FORMAT_FLOAT32, LOWP_FORMAT_BFLOAT16, LOWP_FORMAT_FLOAT16}) {
    for (const Trial& trial :
         {Trial{wide, LOWP_FORMAT_FLOAT8_E4M3FN, LOWP_FORMAT_FLOAT32, 2, cols},
          Trial{wide, LOWP_FORMAT_FLOAT6_E2M3FN_PACKED, LOWP_FORMAT_FLOAT8_E8M0FNU, 1, 32},
          Trial{wide, LOWP_FORMAT_FLOAT4_E2M1FN_PACKED, LOWP_FORMAT_FLOAT8_E4M3FN, 1, 16}}) {
      Bytes expected(5 * part_bytes);
      fill_input(trial, expected.data());
      Bytes got = expected;
      LOWP_TRY(run_trial(trial, expected.data(), library.load()->run_scaled_on_cpu));
      LOWP_TRY(run_on_a_copy(got, [&](std::uint8_t* memory, vendor::StreamHandle stream) {
        return run_trial(trial, memory, [&](const ScaledJob& job) { return enqueue(job, stream); });
      }));
      if (got == expected) continue;
      return fail(LOWP_ERROR_BACKEND_UNAVAILABLE,
                  "the " LOWP_GPU_PREFIX
                  " device disagrees with the CPU on %s as %s with %s scales, so lowp refuses it",
                  format_of(wide).name, format_of(trial.element).name, format_of(trial.scale).name);
    }
  }
  return LOWP_SUCCESS;
}

}  // namespace lowp::gpu
