// Deterministic rounding to 8 bits or fewer. An encoder makes one vector of codes from two of
// float32 halves, in unzip's order. It starts and finishes apart, so that a loop can overlap them.
#pragma once

#include "kernels/cpu/encode_tables.hpp"
#include "kernels/cpu/simd/floats.hpp"
#include "kernels/cpu/simd/look_up.hpp"
#include "kernels/cpu/simd/rounding.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

// Gives magnitude codes the top bits of `signs`, unless that would turn zero into NaN.
template <lowp_format To>
HWY_INLINE Vec<u8> with_signs(Vec<u8> codes, Vec<u8> signs) {
  constexpr Format to = format_of(To);
  // The sum's top bit is set for every magnitude but zero.
  if constexpr (!to.has_negative_zero()) signs = hn::And(signs, hn::Add(codes, splat<u8>(0x7F)));
  return hn::OrAnd(codes, as<u8>(hn::ShiftRight<8 - to.bits()>(as<u16>(signs))),
                   splat<u8>(to.sign_mask()));
}

// See encode_tables.hpp. The high halves are in the format `High`, and if that is float16, the low
// ones are zero. Without `SignedNans`, every NaN gives the code of a positive one.
template <lowp_format High, lowp_format To, RoundingKind Kind, bool SignedNans = true>
class SmallEncoder {
  static constexpr Format from = format_of(High);
  static constexpr Format to = format_of(To);
  static constexpr bool even = Kind == RoundingKind::nearest_even;
  static constexpr CellGrid even_grid{from, to, LOWP_ROUND_NEAREST_EVEN};
  static constexpr CellGrid away_grid{from, to, LOWP_ROUND_NEAREST_AWAY};
  static constexpr CellGrid zero_grid{from, to, LOWP_ROUND_TOWARD_ZERO};
  static constexpr u16 infinity = from.overflow_code();

 public:
  HWY_INLINE explicit SmallEncoder(Mode mode) {
    const bool overflows = !mode.saturate && to.has_nan();
    const bool nearest = even || mode.rounding == LOWP_ROUND_NEAREST_AWAY;
    // In a directed mode, just above the largest value overflows only if it rounds up.
    const int beyond_largest = nearest ? even_grid.code_width() : 1;
    limit_ = even_grid.magnitude_of(to.max_code()) + (overflows ? beyond_largest : 0);
    if constexpr (!even) {
      tables_ = nearest ? &encode_tables<kernels::unpacked(To), LOWP_ROUND_NEAREST_AWAY>
                        : &encode_tables<kernels::unpacked(To), LOWP_ROUND_TOWARD_ZERO>;
      origin_ = nearest ? away_grid.origin() : zero_grid.origin();
      sign_that_grows_ = mode.rounding == LOWP_ROUND_DOWN ? 0x8000 : 0;
      grows_by_sign_ = mode.rounding == LOWP_ROUND_UP || mode.rounding == LOWP_ROUND_DOWN;
      infinity_grows_ = overflows && !nearest;
    }
  }

  HWY_INLINE void start(Vec<u16> low0, Vec<u16> high0, Vec<u16> low1, Vec<u16> high1,
                        Vec<u8>& cells, Vec<u8>& offsets, Vec<u8>& signs, Vec<u8>& grown) const {
    const auto magnitude0 = sticky_magnitude(low0, high0);
    const auto magnitude1 = sticky_magnitude(low1, high1);
    auto clamped0 = clamp(magnitude0);
    auto clamped1 = clamp(magnitude1);
    grown = splat<u8>(0);
    // To round a magnitude up is to truncate the one before it and add 1.
    if (!even && (grows_by_sign_ || infinity_grows_)) {
      const auto grows0 = grows(low0, high0);
      const auto grows1 = grows(low1, high1);
      clamped0 = hn::Add(clamped0, grows0);
      clamped1 = hn::Add(clamped1, grows1);
      grown = unzip_signs<u8>(grows0, grows1);
    }
    unzip<u8>(as<u8>(ones_above(magnitude0, infinity, place(clamped0))),
              as<u8>(ones_above(magnitude1, infinity, place(clamped1))), offsets, cells);
    signs = unzip_signs<u8>(high0, high1);
  }

  HWY_INLINE Vec<u8> finish(Vec<u8> cells, Vec<u8> offsets, Vec<u8> signs, Vec<u8> grown) const {
    auto codes = hn::Sub(code_at(cells, offsets), grown);
    // Or a NaN's code could wrap round.
    if constexpr (!even && even_grid.code_deficit() == 0) codes = hn::Max(codes, cells);
    if constexpr (!even || !uses_whole_tables) codes = hn::Min(codes, splat<u8>(to.nan_code()));
    // A NaN's cell is all ones, and no other has its top bit set.
    if constexpr (!to.has_nan() || (!SignedNans && to.has_negative_zero()))
      signs = hn::AndNot(cells, signs);
    return with_signs<To>(codes, signs);
  }

 private:
  static constexpr bool uses_whole_tables = looks_up_128 && even_grid.has_subnormal_cells();

  // All ones where the magnitude rounds up.
  HWY_INLINE Vec<u16> grows(Vec<u16> low, Vec<u16> high) const {
    const auto bits = hn::Or(high, hn::Min(low, splat<u16>(1)));
    auto mask = greater_below_top_bit(hn::Xor(bits, splat<u16>(sign_that_grows_)),
                                      splat<u16>(grows_by_sign_ ? 0 : 0x7FFF));
    if (infinity_grows_)
      mask = hn::Or(mask, hn::Eq(sticky_magnitude(low, high), splat<u16>(infinity)));
    return hn::VecFromMask(Tag<u16>(), mask);
  }

  HWY_INLINE Vec<u16> clamp(Vec<u16> v) const {
    if constexpr (to.bias > from.bias) {
      static_assert(to.bias == from.bias + 1);
      v = hn::Add(v, hn::Min(v, splat<u16>(1 << from.mantissa_bits)));  // doubles the value
    }
    return hn::Min(v, splat<u16>(limit_));
  }

  HWY_INLINE Vec<u16> place(Vec<u16> v) const {
    v = zero_grid.origin() > 0 ? hn::SaturatedSub(v, splat<u16>(origin_))
                               : hn::Sub(v, splat<u16>(origin_));
    if constexpr (constexpr int shift = even_grid.shift(); shift >= 0) {
      v = hn::ShiftLeft<shift>(v);
    } else if constexpr (shift == -1) {
      v = hn::OrAnd(hn::ShiftRight<1>(v), v, splat<u16>(1));
    } else {
      const auto lost = hn::And(v, splat<u16>((1 << -shift) - 1));
      v = hn::Or(hn::ShiftRight<-shift>(v), hn::Min(lost, splat<u16>(1)));
    }
    return v;
  }

  HWY_INLINE Vec<u8> code_at(Vec<u8> cells, Vec<u8> offsets) const {
    if constexpr (uses_whole_tables) {
      return increment_where<u8>(hn::Gt(offsets, look_up<7>(tables_->threshold, cells)),
                                 look_up<7>(tables_->first_code, cells));
    }
    // Thresholds and offsets are compared as signed bytes, less 128.
    auto thresholds = splat<u8>((even ? even_grid : zero_grid).normal_threshold() - 128);
    auto codes = hn::Add(cells, cells);
    if constexpr (even_grid.has_subnormal_cells()) {
      codes = hn::Add(hn::SaturatedSub(codes, splat<u8>(even_grid.code_deficit())),
                      look_up_first_16(tables_->extra_code, cells));
      thresholds = hn::Add(thresholds, look_up_first_16(tables_->extra_threshold, cells));
    }
    return increment_where<u8>(greater_below_top_bit(hn::Xor(offsets, splat<u8>(128)), thresholds),
                               codes);
  }

  const EncodeTables* tables_ = &encode_tables<kernels::unpacked(To), LOWP_ROUND_NEAREST_EVEN>;
  int origin_ = even_grid.origin();
  int limit_;
  u16 sign_that_grows_ = 0;
  bool grows_by_sign_ = false;
  bool infinity_grows_ = false;
};

// Each value becomes an 8.8 fixed-point code.
template <lowp_format To>
class PowerOfTwoEncoder {
  static constexpr Format to = format_of(To);
  static constexpr u16 binade = 1 << 7;

 public:
  explicit PowerOfTwoEncoder(Mode mode)
      : increment_(detail::rounding_increment<u8>(
            mode.rounding == LOWP_ROUND_NEAREST_EVEN ? LOWP_ROUND_NEAREST_AWAY : mode.rounding,
            false)),
        saturate_(mode.saturate) {}

  HWY_INLINE void start(Vec<u16> low0, Vec<u16> high0, Vec<u16> low1, Vec<u16> high1,
                        Vec<u8>& codes, Vec<u8>& fractions, auto&... unused) const {
    unzip<u8>(as<u8>(fixed_point(low0, high0)), as<u8>(fixed_point(low1, high1)), fractions, codes);
    ((unused = splat<u8>(0)), ...);
  }

  HWY_INLINE static Vec<u8> finish(Vec<u8> codes, auto... /*unused*/) { return codes; }

 private:
  HWY_INLINE Vec<u16> fixed_point(Vec<u16> low, Vec<u16> high) const {
    using Signed = std::int16_t;
    const auto bits = hn::Or(high, hn::Min(low, splat<u16>(1)));
    // As a signed number, every negative value is below the smallest.
    const auto clamped = as<u16>(hn::Clamp(as<Signed>(bits), as<Signed>(splat<u16>(binade / 2)),
                                           as<Signed>(splat<u16>(to.max_code() * binade))));
    // The smallest value is a bfloat16 subnormal; stretch that half binade into a whole one.
    const auto doubled = hn::Add(clamped, clamped);
    const auto stretched = hn::Sub(doubled, hn::SaturatedSub(splat<u16>(u64{2} * binade), doubled));
    const auto rounded = hn::Add(stretched, splat<u16>(increment_));
    static_assert(to.nan_code() == 0xFF);
    if (!saturate_) return hn::IfThenElse(hn::Eq(bits, clamped), rounded, splat<u16>(0xFFFF));
    return ones_above(hn::And(bits, splat<u16>(0x7FFF)), bfloat16_infinity, rounded);
  }

  u8 increment_;
  bool saturate_;
};

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
