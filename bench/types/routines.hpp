// What the benchmark times, for each of the four FP8 structs.
#pragma once

#include <array>
#include <cstddef>

struct Routine {
  const char* type;
  const char* operation;
  bool decodes;
  void (*run)(const void* src, void* dst, std::size_t count);
};

using Routines = std::array<Routine, 12>;

Routines lowp_routines();
Routines original_routines();
