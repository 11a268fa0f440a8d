# The oracle does the heavy work, so the cases are built for a short compile.
quick_build = ['optimization=1']
core_test_deps = [lowp_dep, test_support_dep, catch2_dep, threads_dep]

processor_sources = files('processors.cpp', 'views.cpp')
# These loop over every processor, and neither fork nor depend on the CPU alone.
conversion_test_sources = processor_sources + files('lengths.cpp', 'operations.cpp', 'rounding.cpp', 'strided.cpp')
conversion_tests = executable(
  'test_conversions',
  conversion_test_sources,
  dependencies: core_test_deps,
  override_options: quick_build,
)
test('conversions', conversion_tests, suite: ['core', 'processors'], priority: 1, timeout: 1200)

host_tests = executable(
  'test_host',
  'corners.cpp',
  'huge.cpp',
  'interface.cpp',
  'process.cpp',
  'refusals.cpp',
  objects: conversion_tests.extract_objects(processor_sources),
  cpp_args: '-DLOWP_TEST_VERSION="@0@"'.format(meson.project_version()),
  dependencies: core_test_deps,
  override_options: quick_build,
)

# Blank values keep the variables of whoever runs the tests out of these cases.
defaults = {'LOWP_BACKEND': '', 'LOWP_CPU_TARGET': '', 'LOWP_GPU_THRESHOLD': '', 'LOWP_NUM_THREADS': ''}
info_program = meson.is_cross_build() ? {} : {'LOWP_TEST_INFO_PROGRAM': lowp_info.full_path()}
test('host', host_tests, env: defaults + info_program, depends: lowp_info, suite: 'core', timeout: 600)
test('huge', host_tests, args: '[huge]', suite: 'huge', timeout: 1200)

on_x86 = host_machine.cpu_family() == 'x86_64'
test(
  'good_variables',
  host_tests,
  args: '[good_variables]',
  env: {
    'LOWP_BACKEND': 'cpu',
    'LOWP_CPU_TARGET': on_x86 ? 'sse2' : 'neon',
    'LOWP_NUM_THREADS': '1',
  },
  suite: 'core',
)
foreach row : [
  ['invalid_variable', 'LOWP_BACKEND', 'opencl'],
  ['invalid_variable', 'LOWP_CPU_TARGET', 'avx3'],
  ['invalid_variable', 'LOWP_NUM_THREADS', '-1'],
  ['invalid_variable', 'LOWP_NUM_THREADS', '2x'],
  ['invalid_variable', 'LOWP_NUM_THREADS', '4294967298'],
  ['invalid_variable', 'LOWP_GPU_THRESHOLD', 'large'],
  ['foreign_target', 'LOWP_CPU_TARGET', on_x86 ? 'neon' : 'sse2'],
  ['gpu_variable', 'LOWP_BACKEND', 'hip'],
]
  test(
    '@0@=@1@'.format(row[1], row[2]),
    host_tests,
    args: '[@0@]'.format(row[0]),
    env: defaults + {'LOWP_TEST_VARIABLE': row[1], row[1]: row[2]},
    suite: 'core',
  )
endforeach

system_tests = executable(
  'test_system',
  'first_calls.cpp',
  'system.cpp',
  objects: conversion_tests.extract_objects(processor_sources),
  dependencies: core_test_deps + dl_dep,
  override_options: quick_build,
)
test('system', system_tests, env: defaults, suite: 'core', timeout: 600)

test(
  'unloading',
  executable(
    'test_unloading',
    'unloading.cpp',
    include_directories: public_includes,
    dependencies: [catch2_dep, dl_dep, threads_dep],
    override_options: quick_build,
  ),
  env: {'LOWP_TEST_LIBRARY': lowp_lib.full_path()},
  depends: lowp_lib,
  suite: 'core',
  timeout: 120,
)
