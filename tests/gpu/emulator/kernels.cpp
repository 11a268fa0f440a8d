// The real kernel source, for the host compiler.
#define LOWP_MAX_PART_ELEMENTS (1 << 16)
#include "kernels/gpu/kernels.cu"  // NOLINT(bugprone-suspicious-include)
