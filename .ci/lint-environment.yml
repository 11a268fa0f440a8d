# The linters and NVIDIA's disassembler, which ./dev fetches into .env-lint.
channels:
  - conda-forge
dependencies:
  - clang-22=22.1 # for the compiler's own headers, which clang-tidy needs
  - clang-format=22.1
  - clang-tools=22.1
  - ruff=0.16
  - mypy=2.3
  - cuda-cuobjdump=13.0
  - cuda-nvdisasm=13.0
