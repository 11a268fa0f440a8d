# Slow to compile, and of use only beside a card, so it is built on request and for that card.
cub_peer = []
if 'cuda' in gpu_plugins
  cub_peer = custom_target(
    input: 'cub_transform.cu',
    output: 'libcub_transform.so',
    command: [
      nvcc,
      ['-std=c++20', '-O3', '-arch=native', '--shared', '-Xcompiler=-fPIC'],
      ['-I' + meson.project_source_root() / 'include', '@INPUT@', '-o', '@OUTPUT@'],
    ],
  )
endif
if is_variable('gpu_check_targets')
  alias_target('gpu-check', gpu_check_targets, cub_peer)
endif
