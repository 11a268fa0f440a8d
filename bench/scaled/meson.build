# run.py loads this beside bench/cpu's timing loops.
scaled_timing_lib = shared_library(
  'lowp_scaled_timing',
  'calls.cpp',
  include_directories: include_directories('../cpu'),
  dependencies: lowp_dep,
)
