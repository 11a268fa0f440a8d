// Shields hardware conversions from the caller's rounding mode, flush-to-zero flags and traps.
#pragma once

#include <cstdint>

namespace lowp::cpu {

// Writing the control register is slow, so that happens only if the caller has changed it.
class DefaultFloatEnvironment {
 public:
  DefaultFloatEnvironment() : saved_(read()) {
    if (changed()) write(default_control);
  }
  ~DefaultFloatEnvironment() {
    if (changed()) write(saved_);
  }
  DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
  DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;

 private:
  // The memory clobbers keep the kernel's loads and stores, and so its arithmetic, in between.
#if defined(__x86_64__)
  using Register = std::uint32_t;
  static constexpr Register default_control = 0x1F80;
  static constexpr Register status_flags = 0x3F;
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
  static Register read() {
    Register value;
    asm volatile("mrs %0, fpcr" : "=r"(value));
    return value;
  }
  static void write(Register value) { asm volatile("msr fpcr, %0" : : "r"(value) : "memory"); }
#endif

  bool changed() const { return (saved_ & ~status_flags) != default_control; }

  Register saved_;
};

}  // namespace lowp::cpu
