# The GPU tests link these objects too, with device memory in place of host.cpp's.
scaled_case_sources = files('cases.cpp', 'inputs.cpp', 'ties.cpp', 'trials.cpp')
scaled_tests = executable(
  'test_scaled',
  scaled_case_sources,
  'host.cpp',
  'refusals.cpp',
  objects: conversion_tests.extract_objects(processor_sources),
  dependencies: core_test_deps,
  override_options: quick_build,
)
scaled_case_objects = scaled_tests.extract_objects(scaled_case_sources)
test('scaled', scaled_tests, suite: 'core', priority: 1, timeout: 1200)
