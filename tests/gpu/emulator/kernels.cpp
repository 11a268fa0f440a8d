// The real kernel source, for the host compiler.
#include "kernels/gpu/kernels.cu"  // NOLINT(bugprone-suspicious-include)
