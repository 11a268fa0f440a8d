test(
  'all_floats',
  executable(
    'test_all_floats',
    'all_floats.cpp',
    objects: conversion_tests.extract_objects(processor_sources),
    dependencies: core_test_deps,
  ),
  suite: 'sweep',
  is_parallel: false,
  timeout: 1200,
)
