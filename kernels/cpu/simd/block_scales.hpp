// The scales of a run of blocks: computing, storing and loading them, and the factors they give.
#pragma once

#include <cstring>

#include "kernels/cpu/scaled.hpp"
#include "kernels/cpu/simd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

// The loops here are the shared scalar rules, which the compiler vectorises. Arrays are worked in
// whole multiples of 16 or 64, so their tails hold harmless leftovers.
class BlockScales {
 public:
  static constexpr size_t capacity = 128;

  BlockScales(const KernelSet& kernels, const ScaledJob& job)
      : rule_(job.rule), scales_(job.scales), g_(job.g()) {
    encode_ =
        kernels::make_job(LOWP_FORMAT_FLOAT32, scales_.format, {LOWP_ROUND_NEAREST_EVEN, true});
    decode_ =
        kernels::make_job(scales_.format, LOWP_FORMAT_FLOAT32, {LOWP_ROUND_NEAREST_EVEN, false});
    encoder_ = kernels.find(encode_);
    decoder_ = kernels.find(decode_);
  }

  u32* maxima() { return words_; }
  const float* factors() const { return factors_; }

  // Whether each is finite and nonzero, or else lowp's own NaN. A product is then no other NaN.
  HWY_INLINE bool factors_are_ordinary(size_t count) const {
    u32 furthest = 0;
    for (size_t i = 0; i < count; ++i) {
      const u32 bits = kernels::as_bits(factors_[i]);
      // Without a select, which gcc 12 would not vectorise.
      const u32 unless_own_nan = 0 - static_cast<u32>(bits != kernels::nan_bits);
      furthest = std::max(furthest, ((bits & 0x7FFFFFFF) - 1) & unless_own_nan);
    }
    return furthest < kernels::infinity_bits - 1;
  }

  // From maxima(), for the blocks from `first` in row-major order.
  HWY_INLINE void compute(size_t first, size_t count) {
    const kernels::ScaleRule rule = rule_;
    const float g = g_;
    if (rule.scaling == kernels::Scaling::mx) {
      for_each(count, [&](size_t i) HWY_ATTR { words_[i] = rule.mx_code(words_[i]); });
      for_each(count, [&](size_t i) HWY_ATTR {
        factors_[i] = kernels::as_float(kernels::mx_factor_bits(words_[i]));
      });
      for_each(count, [&](size_t i) HWY_ATTR { codes_[i] = static_cast<u8>(words_[i]); });
    } else {
      for_each(count, [&](size_t i) HWY_ATTR { words_[i] = rule.unrounded(words_[i], g); });
      encoder_(words_, codes_, whole_blocks(count), encode_, false);
      make_factors<true>(count);
    }
    transfer<true>(first, count);
  }

  template <bool Encoding>
  HWY_INLINE void load(size_t first, size_t count) {
    transfer<false>(first, count);
    make_factors<Encoding>(count);
  }

 private:
  static size_t whole_blocks(size_t count) { return hwy::RoundUpTo(count, block); }

  template <class Body>
  HWY_INLINE static void for_each(size_t count, const Body& body) {
    for (size_t i = 0; i < (count + 15) / 16 * 16; ++i) body(i);
  }

  template <bool Encoding>
  HWY_INLINE void make_factors(size_t count) {
    const kernels::ScaleRule rule = rule_;
    const float g = g_;
    decoder_(codes_, factors_, whole_blocks(count), decode_, false);
    if (rule.scaling == kernels::Scaling::by_float) return;
    for_each(count, [&](size_t i) HWY_ATTR {
      factors_[i] =
          Encoding ? rule.encode_factor(factors_[i], g) : rule.decode_factor(factors_[i], g);
    });
  }

  template <bool Store>
  HWY_INLINE void transfer(size_t first, size_t count) {
    const auto copy = [&](size_t own, size_t callers, size_t bytes) {
      std::memcpy(Store ? scales_.first + callers : codes_ + own,
                  Store ? codes_ + own : scales_.first + callers, bytes);
    };
    const auto each = static_cast<size_t>(scales_.bytes_each);
    if (!scales_.swizzled) return copy(0, first * each, count * each);
    const size_t cols = scales_.cols;
    for (size_t done = 0, row = first / cols, col = first % cols; done < count; ++row, col = 0) {
      const size_t row_start = kernels::swizzled_offset<size_t>(row, 0, cols);
      for (const size_t end = std::min(cols, col + count - done); col < end;) {
        const size_t place = row_start + kernels::swizzled_offset<size_t>(0, col, cols);
        const bool four = col % 4 == 0 && col + 4 <= end;
        four ? copy(done, place, 4) : copy(done, place, 1);
        done += four ? 4 : 1;
        col += four ? 4 : 1;
      }
    }
  }

  alignas(block) u32 words_[capacity] = {};
  alignas(block) float factors_[capacity] = {};
  alignas(block) u8 codes_[capacity * sizeof(float)] = {};
  kernels::ScaleRule rule_;
  kernels::Scales scales_;
  float g_;
  Job encode_;
  Job decode_;
  Kernel* encoder_;
  Kernel* decoder_;
};

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
