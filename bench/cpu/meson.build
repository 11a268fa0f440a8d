# The timing loops that run.py loads. They are never installed, and the limit and CUDA's converters
# deserve every instruction that this machine has.
timing_sources = files('calls.cpp', 'limit.cpp')
if cuda_headers_dep.found()
  timing_sources += files('cuda_converters.cpp')
endif
timing_deps = [lowp_dep, highway_dep, threads_dep, cuda_headers_dep]
timing_libs = [
  shared_library(
    'lowp_timing',
    timing_sources,
    cpp_args: cpp.get_supported_arguments('-march=native'),
    dependencies: timing_deps,
  ),
]
# For --cpu-target avx2, which holds them back too.
if host_machine.cpu_family() == 'x86_64'
  timing_libs += shared_library(
    'lowp_timing_avx2',
    timing_sources,
    cpp_args: '-march=x86-64-v3',
    dependencies: timing_deps,
    build_by_default: false,
  )
endif
