#include "kernels/cpu/tiling.hpp"

#include <algorithm>

#include "kernels/cpu/copy_tile.hpp"

namespace lowp::cpu {
namespace {

using kernels::byte_count;
using kernels::Dimension;
using kernels::divide_up;
using kernels::Totals;
using kernels::unit_stride;
using std::ptrdiff_t;
using std::size_t;

// For the wider array. With the other's, that fits any L1.
constexpr size_t tile_bytes = size_t{16} << 10;
// Outside a transpose, smaller tiles let one's reads overlap the last one's writes.
constexpr size_t running_tile_bytes = size_t{4} << 10;
// Rows that need no buffer are cut only so that threads can share them.
constexpr size_t unbuffered_tile_elements = size_t{1} << 15;
// Shorter rows cost less to copy together than to convert one by one.
constexpr size_t long_row = 256;
constexpr size_t tally_elements = 2048;

}  // namespace

Tiling::Tiling(const KernelSet& kernels, const kernels::StridedJob& strided, bool tallies,
               bool bypass_cache)
    : kernels_(kernels), strided_(strided), tallies_(tallies), bypass_cache_(bypass_cache) {
  const Job& job = strided.job;
  if (tallies) {
    ends_ = job.src_bits == 64 ? kernels::range_ends<std::uint64_t>(job)
                               : kernels::range_ends<std::uint32_t>(job);
  }
  choose_tile();
  for (int i = 0; i < strided.rank; ++i)
    tile_count_ *= divide_up(strided.dimensions[i].size, extent_[i]);
}

void Tiling::choose_tile() {
  const Job& job = strided_.job;
  const auto& dimensions = strided_.dimensions;
  const size_t length = strided_.row().size;
  const int transposed = strided_.transposed_dimension();
  across_ = transposed >= 0 ? transposed : strided_.rank - 2;
  // Rather a distant dimension than tiles of a few elements.
  for (int i = strided_.rank - 2; i >= 0 && dimensions[across_].size * length < long_row; --i) {
    if (dimensions[i].size > dimensions[across_].size) across_ = i;
  }
  if (across_ >= 0) rows_ = dimensions[across_];

  gathers_ = !strided_.src_rows_are_dense();
  scatters_ = !strided_.dst_rows_are_dense();
  size_t capacity = (transposed >= 0 ? tile_bytes : running_tile_bytes) /
                    unit_stride(std::max(job.src_bits, job.dst_bits));
  const bool unbuffered = !gathers_ && !scatters_ && !tallies_ && length >= long_row;
  if (unbuffered) capacity = unbuffered_tile_elements;
  bypass_cache_ =
      bypass_cache_ && unbuffered;  // a fence for each small tile costs more than it gains
  const size_t widest =
      transposed >= 0 ? std::max(block, capacity / rows_.size / block * block) : capacity;
  const size_t columns = std::min(length, widest);
  extent_.fill(1);
  extent_[strided_.rank - 1] = columns;
  if (across_ >= 0) extent_[across_] = capacity / columns;

  const bool indices_jump = job.mode.rounding == LOWP_ROUND_STOCHASTIC &&
                            (columns != length || rows_.index_stride != length);
  row_by_row_ = columns >= long_row || across_ < 0 || indices_jump || !job.starts_on_a_byte(length);
  if (row_by_row_) return;
  const auto has_gaps = [&](ptrdiff_t stride, int bits) {
    return columns != length || stride != static_cast<ptrdiff_t>(byte_count(length, bits));
  };
  gathers_ = gathers_ || has_gaps(rows_.src_stride, job.src_bits);
  scatters_ = scatters_ || has_gaps(rows_.dst_stride, job.dst_bits);
}

Totals Tiling::run(size_t first_tile, size_t end_tile) const {
  Position position{};
  size_t rest = first_tile;
  for (int i = strided_.rank - 1; i >= 0 && rest != 0; --i) {
    const size_t tiles = divide_up(strided_.dimensions[i].size, extent_[i]);
    position[i] = rest % tiles * extent_[i];
    rest /= tiles;
  }
  Totals totals;
  for (size_t tile = first_tile; tile < end_tile; ++tile) {
    run_tile(position, totals);
    for (int i = strided_.rank - 1; i >= 0; --i) {
      position[i] += extent_[i];
      if (position[i] < strided_.dimensions[i].size) break;
      position[i] = 0;
    }
  }
  return totals;
}

void Tiling::run_tile(const Position& position, Totals& totals) const {
  Job job = strided_.job;
  const Dimension& row = strided_.row();
  const int last = strided_.rank - 1;
  const auto* src = static_cast<const std::byte*>(job.src) +
                    kernels::column_offset(position[last], row.src_stride, job.src_bits);
  auto* dst = static_cast<std::byte*>(job.dst) +
              kernels::column_offset(position[last], row.dst_stride, job.dst_bits);
  job.first_index += position[last];
  for (int i = 0; i < last; ++i) {
    const Dimension& dimension = strided_.dimensions[i];
    src += static_cast<ptrdiff_t>(position[i]) * dimension.src_stride;
    dst += static_cast<ptrdiff_t>(position[i]) * dimension.dst_stride;
    job.first_index += position[i] * dimension.index_stride;
  }
  const auto present = [&](int i) {
    return static_cast<ptrdiff_t>(std::min(extent_[i], strided_.dimensions[i].size - position[i]));
  };
  const ptrdiff_t columns = present(last);
  const ptrdiff_t rows = across_ >= 0 ? present(across_) : 1;

  alignas(block) std::byte gathered[tile_bytes];
  alignas(block) std::byte converted[tile_bytes];
  const ptrdiff_t src_size = unit_stride(job.src_bits);
  const ptrdiff_t dst_size = unit_stride(job.dst_bits);
  const auto src_bytes = static_cast<ptrdiff_t>(byte_count(columns, job.src_bits));
  const auto dst_bytes = static_cast<ptrdiff_t>(byte_count(columns, job.dst_bits));
  const TileStrides in{gathers_ ? src_bytes : rows_.src_stride, src_size};
  const TileStrides out{scatters_ ? dst_bytes : rows_.dst_stride, dst_size};
  // A packed row is copied as bytes.
  const ptrdiff_t src_columns = std::min(columns, src_bytes);
  const ptrdiff_t dst_columns = std::min(columns, dst_bytes);
  if (gathers_)
    copy_tile(src, {rows_.src_stride, row.src_stride}, gathered, in, rows, src_columns, src_size);
  job.count = row_by_row_ ? columns : rows * columns;
  for (ptrdiff_t i = 0; i < (row_by_row_ ? rows : 1); ++i, job.first_index += rows_.index_stride) {
    job.src = (gathers_ ? gathered : src) + i * in.row;
    job.dst = (scatters_ ? converted : dst) + i * out.row;
    convert(job, totals);
  }
  if (scatters_)
    copy_tile(converted, out, dst, {rows_.dst_stride, row.dst_stride}, rows, dst_columns, dst_size);
}

void Tiling::convert(const Job& job, Totals& totals) const {
  if (tallies_) tally(job, totals);  // first, as the conversion may be in place
  if (bypass_cache_ && job.count >= min_count_to_align) return cpu::run(kernels_, job, true);
  run_short(kernels_, job);
}

void Tiling::tally(const Job& job, Totals& totals) const {
  alignas(block) std::uint32_t widened[tally_elements];
  const bool is_narrow = job.src_bits < 32;
  for (size_t begin = 0; begin < job.count; begin += tally_elements) {
    Job part = job.slice(begin, std::min(tally_elements, job.count - begin));
    if (is_narrow) {
      Job widening = part;
      widening.dst = widened;
      widening.to = LOWP_FORMAT_FLOAT32;
      widening.dst_bits = 32;
      widening.mode = {LOWP_ROUND_NEAREST_EVEN, false};
      run_short(kernels_, widening);
    }
    const auto* words = static_cast<const std::byte*>(is_narrow ? widened : part.src);
    TallyKernel* kernel = job.src_bits == 64 ? kernels_.tally_float64 : kernels_.tally_float32;
    // A kernel holds one random key, which serves one run of 2^32 indices.
    const size_t in_run = std::min<size_t>(part.count, (~part.first_index & UINT32_MAX) + 1);
    kernel(words, in_run, part, ends_, totals);
    if (in_run == part.count) continue;
    part.first_index += in_run;
    kernel(words + in_run * (job.src_bits == 64 ? 8 : 4), part.count - in_run, part, ends_, totals);
  }
}

}  // namespace lowp::cpu
