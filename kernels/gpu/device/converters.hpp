// The ways to convert one chunk that run at the speed of memory. Each is made by every thread of a
// block at once, and then called on that thread's chunks.
#pragma once

#include "kernels/gpu/device/encode.hpp"

namespace lowp::gpu {

inline constexpr int block_threads = 256;
// 64 bytes a thread of the wider array, all in flight at once, cover an H100's memory latency.
inline constexpr int direct_chunks = 4;
// Twice that, to spread the cost of filling the table.
inline constexpr int table_chunks = 8;

// What a kernel needs of a job besides its arrays.
struct Recipe {
  Format from;
  Format to;
  Mode mode;
  kernels::Operation operation;
  u64 random_key;
};

// The wider array moves 16 bytes a thread, so that a warp's accesses to it are contiguous.
template <int SrcBits, int DstBits, int ChunksPerThread>
struct Shape {
  static constexpr int wider = SrcBits > DstBits ? SrcBits : DstBits;
  static constexpr int fill = 128 / (wider == 6 ? 8 : wider);
  static constexpr int count = fill < 4 && (SrcBits == 6 || DstBits == 6) ? 4 : fill;
  static constexpr int chunks_per_thread = ChunksPerThread;
  using In = Chunk<SrcBits, count>;
  using Out = Chunk<DstBits, count>;
};

template <lowp_format From, lowp_format To>
using ShapeOf = Shape<format_of(From).storage_bits, format_of(To).storage_bits, direct_chunks>;

// float32, bfloat16 or float16 to 8 bits or fewer: nearest-even, or E8M0 in any mode.
template <lowp_format From, lowp_format To>
struct EncodeSmall : ShapeOf<From, To> {
  using Base = ShapeOf<From, To>;
  static constexpr lowp_format codes_of = kernels::unpacked(To);
  Mode mode;

  LOWP_DEVICE explicit EncodeSmall(const Recipe& recipe) : mode(recipe.mode) {}

  LOWP_DEVICE typename Base::Out operator()(const typename Base::In& in) const {
    constexpr Format to = format_of(To);
    typename Base::Out out;
    LOWP_UNROLL
    for (int group = 0; group < Base::count / 4; ++group) {
      const auto value = [&](int i) { return decode_number<From>(in.get(4 * group + i)); };
      u32 codes = 0;
      if constexpr (to.has_sign()) {
        codes = encode_four<codes_of>(value(0), value(1), value(2), value(3), signs_of(in, group),
                                      mode.saturate);
      } else {
        const auto code = [&](int i) {
          return detail::narrow(format_of(To), as_bits(value(i)), mode);
        };
        codes = gather_bytes<0>(code(0), code(1), code(2), code(3));
      }
      out.template put<4 * to.storage_bits>(group, pack_four<to.storage_bits>(codes));
    }
    return out;
  }
};

// Between any two of float64, float32, bfloat16 and float16, nearest-even.
template <lowp_format From, lowp_format To>
struct ConvertWide : ShapeOf<From, To> {
  using Base = ShapeOf<From, To>;
  bool saturate;

  LOWP_DEVICE explicit ConvertWide(const Recipe& recipe) : saturate(recipe.mode.saturate) {}

  LOWP_DEVICE typename Base::Out operator()(const typename Base::In& in) const {
    const Mode mode{LOWP_ROUND_NEAREST_EVEN, saturate};
    typename Base::Out out;
    LOWP_UNROLL
    for (int i = 0; i < Base::count; ++i) {
      if constexpr (From == LOWP_FORMAT_FLOAT64 || To == LOWP_FORMAT_FLOAT64) {
        out.put(i, detail::convert(format_of(From), format_of(To), in.get(i), mode));
      } else if constexpr (To == LOWP_FORMAT_FLOAT32) {
        out.put(i, detail::saturate_infinity(decode_bits<From>(in.get(i)), mode));
      } else if (i % 2 == 0) {
        out.words[i / 2] = encode_two<To>(decode_bits<From>(in.get(i)),
                                          decode_bits<From>(in.get(i + 1)), saturate);
      }
    }
    return out;
  }
};

LOWP_DEVICE u64 change_sign(const Format& format, kernels::Operation operation, u64 code) {
  if (operation == kernels::Operation::negate) return detail::negate(format, code);
  return operation == kernels::Operation::abs ? detail::abs(format, code)
                                              : code & format.code_mask();
}

// Copy, negate and abs for 16 bits or more. Only the width of `Like` matters.
template <lowp_format Like>
struct ChangeSign : ShapeOf<Like, Like> {
  using Base = ShapeOf<Like, Like>;
  kernels::Operation operation;

  LOWP_DEVICE explicit ChangeSign(const Recipe& recipe) : operation(recipe.operation) {}

  LOWP_DEVICE typename Base::Out operator()(const typename Base::In& in) const {
    typename Base::Out out;
    LOWP_UNROLL
    for (int i = 0; i < Base::count; ++i)
      out.put(i, change_sign(format_of(Like), operation, in.get(i)));
    return out;
  }
};

// Everything deterministic from 8 bits or fewer, by a table that each block fills from the codec.
template <int SrcBits, int DstBits>
struct LookUp : Shape<SrcBits, DstBits, table_chunks> {
  using Base = Shape<SrcBits, DstBits, table_chunks>;
  using Entry = Unsigned<DstBits>;
  const Entry* table;

  LOWP_DEVICE explicit LookUp(const Recipe& recipe) {
    LOWP_SHARED Entry entries[1 << SrcBits];
    for (u32 code = vendor::thread_index(); code < 1 << SrcBits; code += block_threads) {
      entries[code] = static_cast<Entry>(entry(recipe, code));
    }
    vendor::block_barrier();
    table = entries;
  }

  LOWP_DEVICE static u64 entry(const Recipe& recipe, u32 code) {
    if constexpr (DstBits >= 32) {
      return detail::saturate_infinity(detail::widen<Entry>(recipe.from, code), recipe.mode);
    } else {
      if (same_codes(recipe.from, recipe.to))
        return change_sign(recipe.from, recipe.operation, code);
      return detail::narrow(recipe.to, detail::widen<u32>(recipe.from, code), recipe.mode);
    }
  }

  LOWP_DEVICE typename Base::Out operator()(const typename Base::In& in) const {
    typename Base::Out out;
    LOWP_UNROLL
    for (int i = 0; i < Base::count; ++i) out.put(i, table[in.get(i)]);
    return out;
  }
};

}  // namespace lowp::gpu
