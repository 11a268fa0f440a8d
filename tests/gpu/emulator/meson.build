# The library, the CUDA plug-in's own sources and the GPU tests, on an emulated runtime and under
# AddressSanitizer. The library's copy lives here so that it finds this plug-in beside it.
sanitize = get_option('b_sanitize') == 'none' ? ['-fsanitize=address,alignment', '-fno-sanitize-recover=all'] : []
if meson.is_cross_build() or not cpp.has_multi_link_arguments(sanitize)
  test('emulated', shell, args: ['-c', skip, 'AddressSanitizer cannot run here'], suite: 'emulated')
  subdir_done()
endif

emulated = {
  # A tail call would free the frame that a fiber jumps back to.
  'cpp_args': sanitize + version_args + ['-fno-optimize-sibling-calls'],
  'include_directories': [private_includes, include_directories('include', '../../../kernels/gpu/cuda')],
  # clang links the sanitizer's runtime into programs alone.
  'override_options': ['optimization=1', 'b_lundef=false'],
}
# RPATH, unlike RUNPATH, wins over a real driver on LD_LIBRARY_PATH.
emulated_link_args = sanitize + ['-Wl,--disable-new-dtags']

emulator_lib = shared_library(
  'cuda',
  'devices.cpp',
  'memory.cpp',
  'streams.cpp',
  'threads.cpp',
  soversion: 1,
  link_args: emulated_link_args,
  kwargs: emulated,
)
emulated_lowp = shared_library(
  'lowp',
  lowp_sources,
  link_whole: cpu_kernel_libs,
  dependencies: [threads_dep, dl_dep],
  gnu_symbol_visibility: 'inlineshidden',
  link_args: emulated_link_args + version_script_args + ['-Wl,-Bsymbolic'],
  kwargs: emulated,
)
emulated_plugins = [
  shared_module(
    'lowp-cuda',
    gpu_host_sources,
    'kernels.cpp',
    link_with: emulator_lib,
    dependencies: dl_dep,
    gnu_symbol_visibility: 'inlineshidden',
    link_args: emulated_link_args,
    kwargs: emulated,
  ),
  shared_module('mismatched_plugin', 'mismatched_plugin.cpp'),
]

emulated_tests = executable(
  'test_emulated',
  gpu_test_sources,
  'failures.cpp',
  objects: [conversion_tests.extract_objects(conversion_test_sources), scaled_case_objects],
  cpp_args: version_args + ['-DLOWP_EMULATED'],
  include_directories: emulated['include_directories'],
  link_with: [emulated_lowp, emulator_lib],
  dependencies: [test_support_dep, catch2_dep, threads_dep, dl_dep],
  link_args: emulated_link_args,
  override_options: ['optimization=0'],
)
foreach name, run : gpu_test_runs + {
  'gpu': {'args': '[#device_arrays],[#ordering],[#host_arrays],[#failures]', 'env': {}},
  'scaled': {'args': '[#scaled_arrays],[scaled]', 'env': {}},
  'strided': {'args': '[#strided_arrays]', 'env': {}},
  'conversions': {'args': '[#lengths],[#operations],[#rounding]', 'env': {'LOWP_TEST_PROCESSORS': 'cuda'}},
}
  test(
    'emulated_' + name,
    emulated_tests,
    args: ['--filenames-as-tags', run['args']],
    env: run['env'],
    depends: emulated_plugins,
    suite: 'emulated',
    priority: 2,
    timeout: 900,
  )
endforeach
