// Work that rounds nothing: copying, packing, unpacking, negate and abs.
#pragma once

#include "kernels/cpu/simd/packing.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

template <class T>
class SignChanger {
 public:
  SignChanger(const Format& format, kernels::Operation operation)
      : keep_(format.code_mask()), magnitude_(format.magnitude_mask()) {
    if (operation == kernels::Operation::abs) keep_ = magnitude_;
    if (operation == kernels::Operation::negate) {
      flip_ = format.has_sign() ? format.sign_mask() : format.nan_code();
      keep_ = format.has_sign() ? keep_ : 0;
    }
    spares_zero_ = format.specials == detail::Specials::fnuz;
  }

  HWY_INLINE Vec<T> operator()(Vec<T> codes) const {
    const auto changed = hn::Xor(hn::And(codes, splat<T>(keep_)), splat<T>(flip_));
    if (sizeof(T) > 1 || !spares_zero_) return changed;
    return hn::IfThenElse(hn::Eq(hn::And(codes, splat<T>(magnitude_)), splat<T>(0)), codes,
                          changed);
  }

 private:
  u64 keep_;
  u64 flip_ = 0;
  u64 magnitude_;
  bool spares_zero_;
};

template <int SrcBits, int DstBits>
void same_codes(const void* src, void* dst, size_t count, const Job& job, bool bypass_cache) {
  using T = hwy::UnsignedFromSize<(SrcBits + 7) / 8>;
  const SignChanger<T> change(format_of(job.from), job.operation);
  const std::uintptr_t distance = job.read_ahead;
  const auto* in = static_cast<const u8*>(src);
  auto* out = static_cast<u8*>(dst);
  for (const u8* end = in + count * SrcBits / 8; in != end;
       in += lanes<T>() * SrcBits / 8, out += lanes<T>() * DstBits / 8) {
    read_both_ahead(in, 1, out, 1, distance, bypass_cache);
    store_codes<DstBits>(change(as<T>(load_codes<SrcBits>(in))), out, bypass_cache);
  }
}

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
