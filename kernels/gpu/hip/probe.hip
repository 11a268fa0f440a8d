// Compiles only if the compiler is recent enough for the kernels, and knows the architecture.
[[maybe_unused]] __attribute__((device)) __bf16 narrowed(float value) {
  return static_cast<__bf16>(value);
}
