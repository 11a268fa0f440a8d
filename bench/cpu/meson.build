# The timing loops that run.py loads. They are never installed, and the limit and CUDA's converters
# deserve every instruction that this machine has.
timing_sources = files('calls.cpp', 'limit.cpp')
if cuda_headers_dep.found()
  timing_sources += files('cuda_converters.cpp')
endif
timing_lib = shared_library(
  'lowp_timing',
  timing_sources,
  cpp_args: cpp.get_supported_arguments('-march=native'),
  dependencies: [lowp_dep, highway_dep, threads_dep, cuda_headers_dep],
)
