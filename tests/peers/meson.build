shell = find_program('sh')
# Meson reads status 77 as a skip.
skip = 'echo "Skipped: $0"; exit 77'

if cuda_headers_dep.found()
  test(
    'cuda_converters',
    executable(
      'test_cuda_converters',
      'cuda_converters.cpp',
      dependencies: core_test_deps + [cuda_headers_dep],
      override_options: quick_build,
    ),
    suite: 'peers',
    timeout: 300,
  )
else
  test('cuda_converters', shell, args: ['-c', skip, 'no CUDA headers'], suite: 'peers')
endif

# The interpreter is looked for when the test runs, as it may be installed after the build.
if not meson.is_cross_build()
  test(
    'python_peers',
    shell,
    args: [
      '-c',
      '[ -x "$1" ] && exec "$@"; ' + skip,
      'run ./dev python tests/peers/requirements.txt first',
      meson.project_source_root() / '.venv/bin/python',
      ['-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', meson.current_source_dir()],
    ],
    env: {'LOWP_TEST_LIBRARY': lowp_lib.full_path()},
    depends: lowp_lib,
    suite: 'peers',
    timeout: 300,
  )
endif
