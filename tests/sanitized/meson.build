if meson.is_cross_build() or get_option('b_sanitize') != 'none'
  test('sanitized', shell, args: ['-c', skip, 'not a plain native build'], suite: 'sanitized')
  subdir_done()
endif

address_runs = {
  'conversions': [conversion_tests, '~Lengths 0 to 300*'], # slow, and has guard pages anyway
  'scaled': [scaled_tests],
  'refusals': [host_tests, '--filenames-as-tags', '[#interface],[#refusals]'],
}
if has_fuzzer
  address_runs += {'fuzz': [fuzzer, '-seed=1', '-runs=200000', '-max_len=160', '-len_control=0', '-entropic=0', '-use_counters=0', '-verbosity=0']}
else
  test('address_fuzz', shell, args: ['-c', skip, 'no libFuzzer'], suite: 'sanitized')
endif
foreach name, command : address_runs
  test(
    'address_' + name,
    clang.found() ? find_program('address') : shell,
    args: clang.found() ? [clang.full_path(), meson.current_build_dir() / 'clang', command] : ['-c', skip, 'no clang'],
    env: defaults,
    suite: 'sanitized',
    priority: name == 'conversions' ? 3 : -1, # the first builds the library, and the rest would wait
    timeout: 1200,
  )
endforeach

# The kernels share nothing between threads, so only the code above them is instrumented.
if not cpp.has_link_argument('-fsanitize=thread')
  test('thread', shell, args: ['-c', skip, 'no ThreadSanitizer'], suite: 'sanitized')
  subdir_done()
endif
thread_tests = executable(
  'test_threads',
  lowp_sources,
  objects: [
    conversion_tests.extract_objects(conversion_test_sources),
    system_tests.extract_objects('first_calls.cpp'),
    scaled_tests.extract_objects(scaled_case_sources, 'host.cpp'),
  ],
  cpp_args: version_args + ['-fsanitize=thread', '-g1'],
  link_args: '-fsanitize=thread',
  include_directories: private_includes,
  link_with: cpu_kernel_libs,
  dependencies: [test_support_dep, catch2_dep, threads_dep, dl_dep],
  override_options: quick_build,
)
foreach name, cases : {
  'first_calls': '[first_calls]',
  'workers': 'A list of many items*,threads change*,*how the work is shared out',
}
  test(
    'thread_' + name,
    thread_tests,
    args: cases,
    env: defaults + {'TSAN_OPTIONS': 'halt_on_error=1 atexit_sleep_ms=0'},
    suite: 'sanitized',
    timeout: 600,
  )
endforeach
