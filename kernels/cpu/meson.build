# Headers only, so that the installed library depends on no copy of Highway.
highway_dep = declare_dependency(
  compile_args: ['-DHWY_HEADER_ONLY', '-DHWY_DISABLE_PCLMUL_AES'],
  dependencies: dependency('libhwy', version: '>=1.4.0', include_type: 'system').partial_dependency(
    compile_args: true,
    includes: true,
  ),
)

targets_by_family = {
  'x86_64': {
    'sse2': 'HWY_SSE2',
    'avx2': 'HWY_AVX2',
    'avx512': 'HWY_AVX3',
    'avx512_vbmi': 'HWY_AVX3_DL',
  },
  'aarch64': {'neon': 'HWY_NEON_WITHOUT_AES', 'sve': 'HWY_SVE'},
}
if host_machine.cpu_family() not in targets_by_family
  error('lowp has kernels for x86-64 and aarch64, not for ' + host_machine.cpu_family())
endif

# gcc 12 otherwise rebuilds vector constants from scalar registers inside the loops.
constants_from_memory = cpp.get_supported_arguments('-mtune-ctrl=^inter_unit_moves_to_vec')

# With SVE, gcc 12 crashes in this pass.
no_commoning = cpp.get_supported_arguments('-fno-predictive-commoning')

# No -march flags: Highway enables the instruction set inside its own namespace alone, so no shared
# inline function is compiled with it.
cpu_kernel_libs = []
foreach name, target : targets_by_family[host_machine.cpu_family()]
  cpu_kernel_libs += static_library(
    'kernels_' + name,
    'fused_kernels.cpp',
    'kernel_set.cpp',
    'scaled_kernels.cpp',
    cpp_args: [
      '-DLOWP_KERNEL_SET=@0@_kernels'.format(name),
      '-DHWY_COMPILE_ONLY_STATIC',
      '-DHWY_BASELINE_TARGETS=' + target,
      constants_from_memory,
      no_commoning,
    ],
    include_directories: private_includes,
    dependencies: highway_dep,
    gnu_symbol_visibility: 'inlineshidden',
  )
endforeach
cpu_sources = files('copy_tile.cpp', 'run.cpp', 'targets.cpp', 'tiling.cpp')
