// Cuts a strided job into tiles that can run in any order, and runs them on the calling thread.
#pragma once

#include "kernels/cpu/cpu.hpp"
#include "kernels/strided.hpp"

namespace lowp::cpu {

// A tile is a piece of each of several rows, which are neighbours along one dimension.
class Tiling {
 public:
  Tiling(const KernelSet& kernels, const kernels::StridedJob& strided, bool tallies,
         bool bypass_cache);

  std::size_t tile_count() const { return tile_count_; }

  // Tiles go in rising order. The totals are zero unless the tiling tallies.
  kernels::Totals run(std::size_t first_tile, std::size_t end_tile) const;

 private:
  using Position = std::array<std::size_t, LOWP_MAX_RANK>;

  void choose_tile();
  void run_tile(const Position& position, kernels::Totals& totals) const;
  void convert(const Job& job, kernels::Totals& totals) const;
  void tally(const Job& job, kernels::Totals& totals) const;

  const KernelSet& kernels_;
  const kernels::StridedJob& strided_;
  bool tallies_;
  bool bypass_cache_;
  kernels::RangeEnds ends_{};
  int across_ = -1;  // the dimension of a tile's rows, if there is one
  kernels::Dimension rows_{1, 0, 0, 0};
  Position extent_{};  // of a tile
  std::size_t tile_count_ = 1;
  bool row_by_row_ = false;  // or else a kernel takes the whole tile
  bool gathers_ = false;
  bool scatters_ = false;
};

}  // namespace lowp::cpu
