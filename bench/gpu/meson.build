# Slow to compile, and of use only beside a card, so it is built on request and for that card.
if 'cuda' in gpu_plugins
  custom_target(
    input: 'cub_transform.cu',
    output: 'libcub_transform.so',
    command: [
      nvcc,
      ['-std=c++20', '-O3', '-arch=native', '--shared', '-Xcompiler=-fPIC'],
      ['-I' + meson.project_source_root() / 'include', '@INPUT@', '-o', '@OUTPUT@'],
    ],
  )
endif
