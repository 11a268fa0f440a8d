// Shields hardware conversions from the caller's rounding mode, flush-to-zero flags and traps.
#pragma once

#include <lowp/lowp.h>

#include <cstdint>

namespace lowp::cpu {

// Sets the default mode, or a directed rounding. Writing the control register is slow, so that
// happens only if it must change.
class FloatEnvironment {
 public:
  explicit FloatEnvironment(lowp_rounding rounding = LOWP_ROUND_NEAREST_EVEN) : saved_(read()) {
    const Register wanted = default_control | (rounding == LOWP_ROUND_UP ? up : 0) |
                            (rounding == LOWP_ROUND_DOWN ? down : 0) |
                            (rounding == LOWP_ROUND_TOWARD_ZERO ? up | down : 0);
    changed_ = (saved_ & ~status_flags) != wanted;
    if (changed_) write(wanted);
  }
  ~FloatEnvironment() {
    if (changed_) write(saved_);
  }
  FloatEnvironment(const FloatEnvironment&) = delete;
  FloatEnvironment& operator=(const FloatEnvironment&) = delete;

 private:
  // The memory clobbers keep the kernel's loads and stores, and so its arithmetic, in between.
#if defined(__x86_64__)
  using Register = std::uint32_t;
  static constexpr Register default_control = 0x1F80;
  static constexpr Register status_flags = 0x3F;
  static constexpr Register up = 1 << 14;
  static constexpr Register down = 1 << 13;
  static Register read() {
    Register value;
    asm volatile("stmxcsr %0" : "=m"(value));
    return value;
  }
  static void write(Register value) { asm volatile("ldmxcsr %0" : : "m"(value) : "memory"); }
#else
  using Register = std::uint64_t;
  static constexpr Register default_control = 0;
  static constexpr Register status_flags = 0;
  static constexpr Register up = 1 << 22;
  static constexpr Register down = 1 << 23;
  static Register read() {
    Register value;
    asm volatile("mrs %0, fpcr" : "=r"(value));
    return value;
  }
  static void write(Register value) { asm volatile("msr fpcr, %0" : : "r"(value) : "memory"); }
#endif

  Register saved_;
  bool changed_;
};

}  // namespace lowp::cpu
