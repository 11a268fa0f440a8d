project(
  'lowp',
  'c',
  'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.4.0',
  default_options: [
    'buildtype=release',
    'b_ndebug=if-release',
    'c_std=c99',
    'cpp_std=c++20',
    'warning_level=3',
  ],
)

cpp = meson.get_compiler('cpp')
# A fused multiply-add would change the bytes.
add_project_arguments('-ffp-contract=off', language: ['c', 'cpp'])

version_args = ['-DLOWP_VERSION="@0@"'.format(meson.project_version())]
public_includes = include_directories('include')
private_includes = include_directories('.', 'include')
threads_dep = dependency('threads')
dl_dep = dependency('dl')
math_dep = cpp.find_library('m')

subdir('kernels/cpu')
subdir('kernels/gpu')
subdir('src')
subdir('packaging')

install_subdir('include/lowp', install_dir: get_option('includedir'))

if get_option('examples')
  subdir('examples')
endif
catch2_dep = dependency(
  'catch2-with-main',
  version: '>=3.4',
  required: get_option('tests'),
  default_options: ['tests=false'], # Catch2's own, when it comes from the wrap
)
if catch2_dep.found()
  subdir('tests')
endif
if get_option('benchmarks')
  subdir('bench')
endif
subdir('bindings/python')
