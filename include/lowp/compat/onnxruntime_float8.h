// Replaces ONNX Runtime's float8.h. docs/migrating.md lists the differences.
#pragma once

#if !defined(DISABLE_FLOAT8_TYPES)

#include <lowp/convert.hpp>
#include <lowp/limits.hpp>
#include <lowp/types.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>

#if defined(CUDA_VERSION) && CUDA_VERSION >= 11080
#define LOWP_ONNXRUNTIME_CUDA
#include <cuda_fp8.h>
#endif

// Spelt as ONNX Runtime's float16.h spells it, since a program may include both.
#if defined(__CUDACC__) || defined(__HIPCC__)
#define ORT_HOST_DEVICE __host__ __device__
#else
#define ORT_HOST_DEVICE
#endif

namespace onnxruntime {
namespace lowp_detail {

LOWP_CONSTEXPR lowp::Overflow overflow_of(bool saturate) {
  return saturate ? lowp::Overflow::saturate : lowp::Overflow::nonfinite;
}

// What the five structs share. `Self` is the struct.
template <class Self, lowp_format Format>
struct Float8 {
  using Lowp = lowp::Float<Format>;
  struct FromBitsT {};

  std::uint8_t val = 0;

  // NOLINTBEGIN(bugprone-crtp-constructor-accessibility): the structs inherit these.
  Float8() = default;
  LOWP_CONSTEXPR Float8(unsigned char bits, FromBitsT /*tag*/) : val(bits) {}
  LOWP_CONSTEXPR explicit Float8(float value, bool saturate = true)
      : val(Lowp(value, overflow_of(saturate)).data) {}
  // NOLINTEND(bugprone-crtp-constructor-accessibility)

  LOWP_CONSTEXPR static FromBitsT FromBits() { return {}; }
  LOWP_CONSTEXPR bool IsNaN() const { return lowp::detail::format_of(Format).is_nan(val); }
  LOWP_CONSTEXPR float ToFloat() const { return Lowp::from_bits(val); }
  LOWP_CONSTEXPR operator float() const { return ToFloat(); }

  friend LOWP_CONSTEXPR bool operator==(const Self& a, const Self& b) { return a.val == b.val; }
  friend LOWP_CONSTEXPR bool operator!=(const Self& a, const Self& b) { return a.val != b.val; }
  friend LOWP_CONSTEXPR bool operator<(const Self& a, const Self& b) { return a.rank() < b.rank(); }

 private:
  // IEEE 754's totalOrder. A NaN that has no sign comes last.
  LOWP_CONSTEXPR int rank() const {
    const auto magnitude =
        static_cast<int>(lowp::detail::abs(lowp::detail::format_of(Format), val));
    return magnitude == val ? magnitude : -1 - magnitude;
  }
};

template <class T>
constexpr T from_bits_literal(unsigned long long bits) {
  if (bits > 0xFF) lowp::detail::fail(LOWP_ERROR_INVALID_ARGUMENT, "a float8 code is at most 0xFF");
  return T(static_cast<unsigned char>(bits), T::FromBits());
}

// Shorter arrays are converted sooner by a loop than by a call into the library.
inline constexpr std::size_t least_library_count = 128;

// Out of line, so that the short loops do not pay for its stack frame.
[[gnu::noinline]] inline void convert_on_host(const void* src, lowp_format from, void* dst,
                                              lowp_format to, std::size_t count, bool saturate) {
  lowp::Options options;
  options.overflow = static_cast<lowp_overflow>(overflow_of(saturate));
  options.memory = LOWP_MEMORY_HOST;
  lowp::detail::check(lowp_convert(src, from, dst, to, count, &options));
}

template <class T>
void encode(const float* src, T* dst, std::size_t count, bool saturate) {
  if (count >= least_library_count) {
    convert_on_host(src, LOWP_FORMAT_FLOAT32, dst, lowp::format_of<T>, count, saturate);
    return;
  }
  for (std::size_t i = 0; i < count; ++i) dst[i] = T(src[i], saturate);
}

template <class T>
void decode(const T* src, float* dst, std::size_t count) {
  if (count >= least_library_count) {
    convert_on_host(src, lowp::format_of<T>, dst, LOWP_FORMAT_FLOAT32, count, false);
    return;
  }
  for (std::size_t i = 0; i < count; ++i) dst[i] = src[i].ToFloat();
}

}  // namespace lowp_detail

struct Float8E4M3FN : lowp_detail::Float8<Float8E4M3FN, LOWP_FORMAT_FLOAT8_E4M3FN> {
  using Float8::Float8;

#ifdef LOWP_ONNXRUNTIME_CUDA
  Float8E4M3FN() = default;
  LOWP_HOST_DEVICE explicit Float8E4M3FN(const __nv_fp8_e4m3& value)
      : Float8(value.__x, FromBits()) {}
  LOWP_HOST_DEVICE explicit operator __nv_fp8_e4m3() const {
    return lowp::detail::bit_cast<__nv_fp8_e4m3>(val);
  }
#endif
};

struct Float8E5M2 : lowp_detail::Float8<Float8E5M2, LOWP_FORMAT_FLOAT8_E5M2> {
  using Float8::Float8;

  LOWP_CONSTEXPR bool IsInfinity() const {
    return lowp::detail::format_of(LOWP_FORMAT_FLOAT8_E5M2).is_infinity(val);
  }

#ifdef LOWP_ONNXRUNTIME_CUDA
  Float8E5M2() = default;
  // Implicit, unlike Float8E4M3FN's, because ONNX Runtime's is.
  LOWP_HOST_DEVICE Float8E5M2(const __nv_fp8_e5m2& value) : Float8(value.__x, FromBits()) {}
  LOWP_HOST_DEVICE explicit operator __nv_fp8_e5m2() const {
    return lowp::detail::bit_cast<__nv_fp8_e5m2>(val);
  }
#endif
};

struct Float8E4M3FNUZ : lowp_detail::Float8<Float8E4M3FNUZ, LOWP_FORMAT_FLOAT8_E4M3FNUZ> {
  using Float8::Float8;
};

struct Float8E5M2FNUZ : lowp_detail::Float8<Float8E5M2FNUZ, LOWP_FORMAT_FLOAT8_E5M2FNUZ> {
  using Float8::Float8;
};

struct Float8E8M0 : lowp_detail::Float8<Float8E8M0, LOWP_FORMAT_FLOAT8_E8M0FNU> {
  enum class RoundMode : std::uint8_t { Up, Down, Nearest };

  using Float8::Float8;
  Float8E8M0() = default;
  LOWP_CONSTEXPR explicit Float8E8M0(float value, bool saturate, RoundMode mode)
      : Float8(Lowp(value, rounding_of(mode), lowp_detail::overflow_of(saturate)).data,
               FromBits()) {}

 private:
  LOWP_CONSTEXPR static lowp::Rounding rounding_of(RoundMode mode) {
    if (mode == RoundMode::Nearest) return lowp::Rounding::nearest_away;
    return mode == RoundMode::Up ? lowp::Rounding::up : lowp::Rounding::down;
  }
};

}  // namespace onnxruntime

// A struct's format, limits, array helpers, and literals from a code and from a number.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define LOWP_COMPLETE_FLOAT8(T, code_suffix, number_suffix)                            \
  template <>                                                                          \
  struct lowp::FormatOf<onnxruntime::T> : lowp::FormatOf<onnxruntime::T::Lowp> {};     \
  template <>                                                                          \
  class std::numeric_limits<onnxruntime::T>                                            \
      : public lowp::detail::Limits<lowp::format_of<onnxruntime::T>, onnxruntime::T> { \
   public:                                                                             \
    static constexpr bool has_denorm_loss = is_signed;                                 \
  };                                                                                   \
  namespace onnxruntime {                                                              \
  inline void FloatTo##T(const float* src, T* dst, std::size_t count, bool saturate) { \
    lowp_detail::encode(src, dst, count, saturate);                                    \
  }                                                                                    \
  inline void T##ToFloat(const T* src, float* dst, std::size_t count) {                \
    lowp_detail::decode(src, dst, count);                                              \
  }                                                                                    \
  constexpr T operator""_##code_suffix(unsigned long long bits) {                      \
    return lowp_detail::from_bits_literal<T>(bits);                                    \
  }                                                                                    \
  constexpr T operator""_##number_suffix(long double value) {                          \
    return T(T::Lowp(value).data, T::FromBits());                                      \
  }                                                                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)

LOWP_COMPLETE_FLOAT8(Float8E4M3FN, f8e4m3fn, f8e4m3fnp8)
LOWP_COMPLETE_FLOAT8(Float8E4M3FNUZ, f8e4m3p8fnuz, f8e4m3fnuzp8)
LOWP_COMPLETE_FLOAT8(Float8E5M2, f8e5m2fn, f8e5m2fnp8)
LOWP_COMPLETE_FLOAT8(Float8E5M2FNUZ, f8e5m2fnuz, f8e5m2fnuzp8)
LOWP_COMPLETE_FLOAT8(Float8E8M0, f8e8m0, f8e8m0f)
#undef LOWP_COMPLETE_FLOAT8
#undef LOWP_ONNXRUNTIME_CUDA

#endif  // !defined(DISABLE_FLOAT8_TYPES)
