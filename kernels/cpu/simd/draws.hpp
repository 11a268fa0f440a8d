// detail::random_bits in vectors, for consecutive indices inside one run of 2^32.
#pragma once

#include <lowp/detail/random.hpp>

#include "kernels/cpu/simd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowp::cpu::HWY_NAMESPACE {

// One draw for each lane of Vec<Word>. The caller holds the state, as a class cannot on SVE.
template <class Word>
class Draws {
  using D = hn::Rebind<u32, Tag<Word>>;

 public:
  explicit Draws(const Job& job)
      : run_key_(detail::key_of_run(job.random_key, job.first_index)),
        first_index_(job.first_index) {}

  HWY_INLINE hn::Vec<D> first_state() const {
    return hn::MulAdd(hn::Iota(D(), 0), all(detail::golden_ratio_32),
                      all(first_index_ * detail::golden_ratio_32 + run_key_));
  }

  // The random bits, at the top of each lane.
  HWY_INLINE Vec<Word> next(hn::Vec<D>& state) const {
    const auto mixed =
        hn::Mul(hn::Xor(state, hn::ShiftRight<16>(state)), all(detail::first_multiplier));
    const auto bits = hn::Mul(hn::Xor3(mixed, hn::ShiftRight<15>(mixed), all(run_key_ >> 32)),
                              all(detail::second_multiplier));
    state = hn::Add(state, all(lanes<Word>() * detail::golden_ratio_32));
    if constexpr (sizeof(Word) == 4) {
      return bits;
    } else {
      return hn::ShiftLeft<32>(hn::PromoteTo(Tag<Word>(), bits));
    }
  }

 private:
  HWY_INLINE static hn::Vec<D> all(u64 value) { return hn::Set(D(), static_cast<u32>(value)); }

  u64 run_key_;
  u64 first_index_;
};

}  // namespace lowp::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
