// Floating-point modes that a caller may have set.
#pragma once

#include <array>
#include <cfenv>
#include <cstdint>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace lowp_test {

#ifdef __x86_64__
inline constexpr std::uint64_t flush_bits = 0x8040;  // FTZ and DAZ
// The low six bits are sticky flags, not part of the mode.
inline std::uint64_t control_register() { return _mm_getcsr() & ~0x3FU; }
inline void set_control_register(std::uint64_t bits) { _mm_setcsr(bits); }
#else
inline constexpr std::uint64_t flush_bits = 0x7080000;  // FZ and FZ16, with DN and AHP
inline std::uint64_t control_register() {
  std::uint64_t bits = 0;
  asm volatile("mrs %0, fpcr" : "=r"(bits));
  return bits;
}
inline void set_control_register(std::uint64_t bits) { asm volatile("msr fpcr, %0" : : "r"(bits)); }
#endif

struct FloatMode {
  const char* name;
  int rounding;
  bool flushes;
  bool traps;  // most Arm processors cannot, and ignore the request
};

inline constexpr auto unusual_float_modes = std::to_array<FloatMode>({
    {"flush to zero", FE_TONEAREST, true, false},
    {"round up", FE_UPWARD, false, false},
    {"round down", FE_DOWNWARD, false, false},
    {"round toward zero and flush", FE_TOWARDZERO, true, false},
    {"trap every exception", FE_TONEAREST, false, true},
});

// Runs `work` under the mode, and says whether the mode was still set afterwards.
template <class Work>
bool keeps_float_mode(const FloatMode& mode, const Work& work) {
  std::fenv_t saved;
  std::fegetenv(&saved);
  std::feclearexcept(FE_ALL_EXCEPT);
  std::fesetround(mode.rounding);
  if (mode.flushes) set_control_register(control_register() | flush_bits);
  if (mode.traps) feenableexcept(FE_ALL_EXCEPT);
  const std::uint64_t before = control_register();
  work();
  const bool kept = control_register() == before && std::fegetround() == mode.rounding;
  std::fesetenv(&saved);
  return kept;
}

}  // namespace lowp_test
