// Picks and launches the kernel for a job. nvcc, a HIP compiler and the tests' emulator all build
// this one source, each with its own vendor_device.hpp.
#include <array>
#include <utility>

#include "kernels/gpu/device/general_kernel.hpp"
#include "kernels/gpu/device/scaled_launch.hpp"
#include "kernels/gpu/device/strided_kernel.hpp"
#include "kernels/gpu/device/tile_kernel.hpp"
#include "kernels/gpu/launch.hpp"

namespace lowp::gpu {
namespace {

static_assert(direct_tile_bytes == std::size_t{block_threads} * direct_chunks * 16);

using Launcher = vendor::Error(const Job& job, vendor::StreamHandle stream);

Recipe recipe_of(const Job& job) {
  return {format_of(job.from), format_of(job.to), job.mode, job.operation, job.random_key};
}

u32 tiles_in(u64 count, u64 tile) { return static_cast<u32>(divide_up(count, tile)); }

template <class Converter>
vendor::Error launch_tiles(const Job& job, vendor::StreamHandle stream) {
  constexpr u64 tile = tile_elements<Converter>;
  const bool aligned = Converter::In::is_aligned(job.src) && Converter::Out::is_aligned(job.dst);
  const TileArguments arguments{job.src, job.dst, job.count,
                                aligned ? static_cast<u32>(job.count / tile) : 0, recipe_of(job)};
  return vendor::launch(convert_tiles<Converter>, tiles_in(job.count, tile), block_threads,
                        arguments, stream);
}

template <int Capacity>
vendor::Error launch_general(std::span<const Job> jobs, vendor::StreamHandle stream) {
  GeneralArguments<Capacity> list{recipe_of(jobs.front()), 0, {}, {}};
  u32 blocks = 0;
  for (const Job& job : jobs) {
    list.first_block[list.size] = blocks;
    list.arrays[list.size++] = {job.src, job.dst, job.count, job.first_index};
    blocks += tiles_in(job.count, general_tile_elements);
  }
  const bool wide = jobs.front().src_bits == 64 || jobs.front().dst_bits == 64;
  return vendor::launch(wide ? convert_general<u64, Capacity> : convert_general<u32, Capacity>,
                        blocks, block_threads, list, stream);
}

template <lowp_format From, lowp_format To>
constexpr Launcher* pick_launcher() {
  constexpr Format from = format_of(From);
  constexpr Format to = format_of(To);
  if constexpr (from.bits() <= 8) {
    return launch_tiles<LookUp<from.storage_bits, to.storage_bits>>;
  } else if constexpr (From == To) {
    return launch_tiles<ChangeSign<from.bits() == 16 ? LOWP_FORMAT_FLOAT16 : From>>;
  } else if constexpr (to.bits() > 8) {
    return launch_tiles<ConvertWide<From, To>>;
  } else if constexpr (from.bits() < 64) {
    return launch_tiles<EncodeSmall<From, To>>;
  } else {
    return nullptr;
  }
}

constexpr int formats = detail::last_format;

template <int... Pair>
constexpr std::array<Launcher*, sizeof...(Pair)> make_launchers(
    std::integer_sequence<int, Pair...> /*pairs*/) {
  return {pick_launcher<Pair / formats + 1, Pair % formats + 1>()...};
}

bool tile_kernels_have(const Job& job) {
  if (job.mode.rounding == LOWP_ROUND_STOCHASTIC) return false;
  return job.mode.rounding == LOWP_ROUND_NEAREST_EVEN || job.src_bits <= 8 ||
         !format_of(job.to).has_sign();
}

}  // namespace

vendor::Error launch_one(const Job& job, vendor::StreamHandle stream) {
  static const auto launchers =
      make_launchers(std::make_integer_sequence<int, formats * formats>());
  Launcher* launcher = launchers[(job.from - 1) * formats + job.to - 1];
  if (launcher != nullptr && tile_kernels_have(job)) return launcher(job, stream);
  return launch_general<1>({&job, 1}, stream);
}

vendor::Error launch_many(std::span<const Job> jobs, vendor::StreamHandle stream) {
  static_assert(sizeof(GeneralArguments<max_launch_jobs>) <= 4096);
  return launch_general<max_launch_jobs>(jobs, stream);
}

vendor::Error launch_scaled(const ScaledJob& job, vendor::StreamHandle stream) {
  return job.wide.bits == 32 ? ScaledLauncher<32>(job, stream).run(job)
                             : ScaledLauncher<16>(job, stream).run(job);
}

vendor::Error launch_strided(const kernels::StridedJob& strided, lowp_statistics* statistics,
                             vendor::StreamHandle stream) {
  // Several waves on any card, yet few enough that their atomics on one address cost little.
  constexpr u64 max_blocks = 4096;
  const Job& job = strided.job;
  const bool wide = job.src_bits == 64 || job.dst_bits == 64;
  StridedArguments arguments{};
  arguments.recipe = recipe_of(job);
  arguments.ends = wide ? kernels::range_ends<u64>(job) : kernels::range_ends<u32>(job);
  arguments.src = static_cast<const u8*>(job.src);
  arguments.dst = static_cast<u8*>(job.dst);
  arguments.statistics = statistics;
  arguments.first_index = job.first_index;
  arguments.row_length = strided.row().size;
  arguments.src_stride = strided.row().src_stride;
  arguments.dst_stride = strided.row().dst_stride;
  number_chunks(strided, arguments);
  const u32 blocks =
      tiles_in(std::min(arguments.chunks, max_blocks * block_threads), block_threads);
  arguments.threads = u64{blocks} * block_threads;
  return vendor::launch(wide ? convert_strided<u64> : convert_strided<u32>, blocks, block_threads,
                        arguments, stream);
}

}  // namespace lowp::gpu
