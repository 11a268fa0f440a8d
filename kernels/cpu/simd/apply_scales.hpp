// Multiplies or divides a piece of a row by its blocks' factors, into float32.
#pragma once

#include "kernels/cpu/simd/maxima.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

template <bool Divide>
HWY_INLINE Vec<float> scale(Vec<u32> bits, Vec<float> factor) {
  const auto result = Divide ? hn::Div(as<float>(bits), factor) : hn::Mul(as<float>(bits), factor);
  return hn::IfThenElse(hn::IsNaN(result), as<float>(splat<u32>(kernels::nan_bits)), result);
}

template <lowp_format From, bool Divide>
HWY_INLINE void scale_blocks(const u8* src, size_t count, const float* factors, size_t block_cols,
                             float* dst) {
  constexpr size_t size = sizeof(CodeOf<From>);
  const Tag<float> d;
  const size_t step = lanes<float>();
  const auto scale_run = [&](size_t length) HWY_ATTR {
    const auto factor = hn::Set(d, *factors++);
    size_t i = 0;
    for (; i + step <= length; i += step)
      hn::StoreU(scale<Divide>(load_float32<From>(src + i * size), factor), d, dst + i);
    if (i < length)
      hn::StoreN(scale<Divide>(load_some_float32<From>(src + i * size, length - i), factor), d,
                 dst + i, length - i);
    src += length * size;
    dst += length;
  };

  for (; count >= block_cols; count -= block_cols) scale_run(block_cols);
  if (count != 0) scale_run(count);
}

template <lowp_format From, bool Divide>
void apply_scales(const u8* src, size_t count, const float* factors, size_t block_cols,
                  float* dst) {
  if (block_cols != 1) return scale_blocks<From, Divide>(src, count, factors, block_cols, dst);
  const Tag<float> d;
  for (size_t i = 0; i < count; i += lanes<float>()) {
    const auto bits = load_some_float32<From>(src + i * sizeof(CodeOf<From>), count - i);
    hn::StoreN(scale<Divide>(bits, hn::LoadU(d, factors + i)), d, dst + i, count - i);
  }
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
