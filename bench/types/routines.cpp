// Compiled once against the drop-in header and once against the original, with the same flags.
#include "routines.hpp"

#ifdef ORIGINAL_HEADER
#define onnxruntime original_onnxruntime
#include ORIGINAL_HEADER
#define ROUTINES original_routines
#else
#include <lowp/compat/onnxruntime_float8.h>
#define ROUTINES lowp_routines
#endif

namespace {

template <class T, auto Helper>
void encode(const void* src, void* dst, std::size_t count) {
  Helper(static_cast<const float*>(src), static_cast<T*>(dst), count, true);
}

template <class T, auto Helper>
void decode(const void* src, void* dst, std::size_t count) {
  Helper(static_cast<const T*>(src), static_cast<float*>(dst), count);
}

template <class T>
void construct(const void* src, void* dst, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    static_cast<T*>(dst)[i] = T(static_cast<const float*>(src)[i]);
  }
}

}  // namespace

#define ROUTINES_OF(T)                                              \
  Routine{#T, "encode", false, encode<T, FloatTo##T>},              \
      Routine{#T, "decode", true, decode<T, T##ToFloat>}, Routine { \
    #T, "constructor", false, construct<T>                          \
  }

Routines ROUTINES() {
  using namespace onnxruntime;
  return {ROUTINES_OF(Float8E4M3FN), ROUTINES_OF(Float8E4M3FNUZ), ROUTINES_OF(Float8E5M2),
          ROUTINES_OF(Float8E5M2FNUZ)};
}
