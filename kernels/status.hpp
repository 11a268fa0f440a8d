// Passing a failure up.
#pragma once

#include <lowp/lowp.h>

#define LOWP_TRY(call)                                                              \
  do {                                                                              \
    if (const lowp_status failure = (call); failure != LOWP_SUCCESS) [[unlikely]] { \
      return failure;                                                               \
    }                                                                               \
  } while (false)
