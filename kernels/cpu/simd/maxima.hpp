// Largest magnitudes, taken on the bits so that a NaN wins.
#pragma once

#include <algorithm>

#include "kernels/cpu/scaled.hpp"
#include "kernels/cpu/simd/floats.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

// Fewer than a vector of elements, and then zeros, as float32 bits.
template <lowp_format From>
HWY_INLINE Vec<u32> load_some_float32(const u8* src, size_t count) {
  if constexpr (From == LOWP_FORMAT_FLOAT32) {
    return hn::LoadN(Tag<u32>(), reinterpret_cast<const u32*>(src), count);
  } else {
    return widen_half<From>(hn::LoadN(HalfWords(), reinterpret_cast<const u16*>(src), count));
  }
}

// Each lane's largest over `count` elements. Signed, as x86 has more instructions for that.
template <lowp_format From, bool FiniteOnly>
HWY_INLINE auto lane_maxima(const u8* src, size_t count) {
  using T = hwy::MakeSigned<CodeOf<From>>;
  const Tag<T> d;
  const auto magnitude = [](Vec<T> codes) HWY_ATTR {
    const auto bits = hn::And(codes, splat<T>(format_of(From).magnitude_mask()));
    return FiniteOnly
               ? hn::IfThenElseZero(hn::Lt(bits, splat<T>(format_of(From).overflow_code())), bits)
               : bits;
  };

  if (count == lanes<T>()) return magnitude(load<T>(src));
  if (count == 2 * lanes<T>())
    return hn::Max(magnitude(load<T>(src, 0)), magnitude(load<T>(src, 1)));
  auto even = hn::Zero(d);
  auto odd = hn::Zero(d);
  size_t done = 0;
  for (; done + 2 * lanes<T>() <= count; done += 2 * lanes<T>()) {
    even = hn::Max(even, magnitude(load<T>(src + done * sizeof(T), 0)));
    odd = hn::Max(odd, magnitude(load<T>(src + done * sizeof(T), 1)));
  }
  if (done + lanes<T>() <= count) {
    even = hn::Max(even, magnitude(load<T>(src + done * sizeof(T))));
    done += lanes<T>();
  }
  if (done < count)
    odd =
        hn::Max(odd, magnitude(hn::LoadN(d, reinterpret_cast<const T*>(src) + done, count - done)));
  return hn::Max(even, odd);
}

template <lowp_format From, bool FiniteOnly>
u32 largest_in(const kernels::Rows& matrix, const Region& region) {
  using T = hwy::MakeSigned<CodeOf<From>>;
  auto largest = hn::Zero(Tag<T>());
  for (size_t row = region.row_begin; row < region.row_end; ++row) {
    largest = hn::Max(largest, lane_maxima<From, FiniteOnly>(matrix.at(row, region.col_begin),
                                                             region.col_end - region.col_begin));
  }
  return detail::widen<u32>(format_of(From), static_cast<u32>(hn::ReduceMax(Tag<T>(), largest)));
}

// The largest magnitude of each of a run of blocks. Each block gathers one vector, and halving all
// of those together costs three instructions a block, where reducing each would cost ten.
template <lowp_format From>
class BlockMaxima {
  using T = hwy::MakeSigned<CodeOf<From>>;

 public:
  static constexpr size_t max_blocks = 128;

  // Writes float32 bits, in whole vectors.
  HWY_INLINE void find(const kernels::Rows& matrix, const Region& region, size_t block_cols,
                       u32* maxima) {
    const size_t cols = region.col_end - region.col_begin;
    // Blocks that divide a vector share it.
    const bool shared = block_cols < lanes<T>() && (block_cols & (block_cols - 1)) == 0;
    const size_t step = shared ? lanes<T>() : block_cols;
    size_t width = shared ? block_cols : lanes<T>();
    size_t vectors = 0;
    // gcc 12 crashes on the first way with SVE.
    if (!HWY_HAVE_SCALABLE && region.row_end - region.row_begin == 1 && width >= 8 &&
        cols % (8 * step) == 0) {
      const u8* src = matrix.at(region.row_begin, region.col_begin);
      vectors = cols / (8 * step);
      width /= 8;
      if (step == lanes<T>()) {
        gather_by_eights(src, vectors, lanes<T>());
      } else if (step == 2 * lanes<T>()) {
        gather_by_eights(src, vectors, 2 * lanes<T>());
      } else if (step == 128) {
        gather_by_eights(src, vectors, 128);
      } else {
        gather_by_eights(src, vectors, step);
      }
    } else {
      for (size_t row = region.row_begin; row < region.row_end; ++row) {
        vectors = gather(matrix.at(row, region.col_begin), cols, step, row != region.row_begin);
      }
    }
    for (; width > 1; width /= 2) vectors = halve(vectors);
    for (size_t i = 0; i * lanes<u32>() < vectors * lanes<T>(); ++i) {
      store(load_float32<From>(partial_, i), reinterpret_cast<u8*>(maxima), i, false);
    }
  }

 private:
  // Neighbouring lanes of a, then of b.
  HWY_INLINE static Vec<T> pairwise_max(Vec<T> a, Vec<T> b) {
    return hn::Max(hn::ConcatEven(Tag<T>(), b, a), hn::ConcatOdd(Tag<T>(), b, a));
  }

  template <size_t Steps>
  HWY_INLINE static Vec<T> fold(const u8* src, size_t step) {
    if constexpr (Steps == 1) {
      return lane_maxima<From, false>(src, step);
    } else {
      return pairwise_max(fold<Steps / 2>(src, step),
                          fold<Steps / 2>(src + Steps / 2 * step * sizeof(T), step));
    }
  }

  // Does the first three halvings in registers. A constant step unrolls the inner loops away.
  HWY_INLINE void gather_by_eights(const u8* src, size_t vectors, size_t step) {
    for (size_t i = 0; i < vectors; ++i)
      store(fold<8>(src + i * 8 * step * sizeof(T), step), partial_, i, false);
  }

  HWY_INLINE size_t gather(const u8* src, size_t cols, size_t step, bool accumulate) {
    size_t index = 0;
    for (size_t done = 0; done < cols; done += step, ++index) {
      const auto found =
          lane_maxima<From, false>(src + done * sizeof(T), std::min(step, cols - done));
      store(accumulate ? hn::Max(found, load<T>(partial_, index)) : found, partial_, index, false);
    }
    return index;
  }

  HWY_INLINE size_t halve(size_t vectors) {
    if (vectors % 2 != 0) store(hn::Zero(Tag<T>()), partial_, vectors++, false);
    for (size_t i = 0; i < vectors / 2; ++i) {
      store(pairwise_max(load<T>(partial_, 2 * i), load<T>(partial_, 2 * i + 1)), partial_, i,
            false);
    }
    return vectors / 2;
  }

  alignas(block) u8 partial_[max_blocks * block];
};

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
