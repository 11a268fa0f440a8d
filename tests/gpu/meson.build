# One suite, built for each vendor's runtime here and for the emulator.
gpu_test_sources = files(
  'arrays.cpp',
  'device_arrays.cpp',
  'host_arrays.cpp',
  'ordering.cpp',
  'scaled_arrays.cpp',
  'start_up.cpp',
  'strided_arrays.cpp',
)
gpu_test_runs = {
  'gpu': {'args': '~[.]', 'env': {}},
  'untouched': {'args': '[untouched]', 'env': {}},
  'threshold': {'args': '[threshold]', 'env': {'LOWP_GPU_THRESHOLD': '5003'}},
  'no_device': {
    'args': '[no_device]',
    'env': {'CUDA_VISIBLE_DEVICES': '', 'ROCR_VISIBLE_DEVICES': '-1'},
  },
}

# Catch2 exits with 4 when every case was skipped, and also when four assertions failed.
report_skips = '''out=$("$@" 2>&1); status=$?; echo "$out"
[ $status = 4 ] && ! echo "$out" | grep -q FAILED && exit 77; exit $status'''

# What ./dev gpu builds.
gpu_check_targets = [lowp_info, conversion_tests, all_plugin_libs, get_variable('types_device_test', [])]

foreach vendor : ['cuda', 'hip']
  if vendor not in gpu_plugins
    test(vendor, shell, args: ['-c', skip, 'no @0@ toolkit'.format(vendor)], suite: 'gpu')
    continue
  endif
  tests = executable(
    'test_' + vendor,
    gpu_test_sources,
    objects: [conversion_tests.extract_objects(processor_sources), scaled_case_objects],
    cpp_args: version_args,
    include_directories: private_includes,
    dependencies: core_test_deps + [gpu_plugins[vendor]['runtime'], dl_dep],
    override_options: ['optimization=0'],
  )
  gpu_check_targets += tests
  test(
    vendor + '_machine_code',
    find_program('python3'),
    args: [
      files('check_machine_code.py'),
      [vendor, plugin_libs[vendor]],
      vendor == 'cuda' ? get_option('nvidia_architectures') : amd_architectures,
    ],
    suite: 'machine_code',
    priority: 1,
    timeout: 600,
  )
  foreach name, run : gpu_test_runs
    test(
      vendor + '_' + name,
      shell,
      args: ['-c', report_skips, 'sh', tests, run['args']],
      env: run['env'],
      depends: plugin_libs[vendor],
      suite: 'gpu',
      timeout: 600,
    )
  endforeach
endforeach

subdir('emulator')
