# An ordinary program with libFuzzer's main. Its coverage comes from the instrumented library that
# ../sanitized/address puts under it, so the oracle runs at full speed.
clang = find_program('clang++-22', 'clang++', dirs: '/usr/bin', required: false)
fuzzer_main = ''
if clang.found() and not meson.is_cross_build()
  fuzzer_main = run_command(
    clang,
    '-print-file-name=libclang_rt.fuzzer-@0@.a'.format(host_machine.cpu_family()),
    check: true,
  ).stdout().strip()
endif
has_fuzzer = fs.is_absolute(fuzzer_main)
if has_fuzzer
  fuzzer = executable(
    'fuzzer',
    'choices.cpp',
    'plain.cpp',
    'scaled.cpp',
    objects: [
      conversion_tests.extract_objects(processor_sources),
      scaled_tests.extract_objects('inputs.cpp'),
    ],
    dependencies: core_test_deps + dl_dep,
    link_args: ['-Wl,--whole-archive', fuzzer_main, '-Wl,--no-whole-archive'],
    export_dynamic: true,
    override_options: quick_build,
  )
endif
