# The probes inline the codec hundreds of times, and -O3 would only slow the build.
types_test = executable(
  'types_test',
  'compat_test.cpp',
  'scalar_test.cpp',
  'traits_test.cpp',
  cuda_headers_dep.found() ? ['cuda_types_test.cpp'] : [],
  dependencies: [lowp_dep, catch2_dep, test_support_dep, cuda_headers_dep],
  override_options: ['optimization=1'],
)
test('types', types_test, suite: 'types', timeout: 120)
if not cuda_headers_dep.found()
  message('No CUDA headers: skipping the tests of interchange with CUDA\'s types')
endif

header_args = ['-I' + meson.project_source_root() / 'include', '-MD', '-MF', '@DEPFILE@']
header_args += ['@INPUT@', '-o', '@OUTPUT@']
strict_args = ['-Wall', '-Wextra', '-Wpedantic', '-Werror']
# nvcc's own generated host code fails -Wpedantic.
strict_nvcc_args = ['-x', 'cu', '-arch=sm_75', '-Werror=all-warnings']
strict_nvcc_args += '-Xcompiler=-Wall,-Wextra,-Werror'
# These builds have no HIP headers, so they claim no HIP platform.
strict_hip_args = [hip_compiler_args, strict_args, '-U__HIP_PLATFORM_AMD__']
strict_hip_args += '--offload-arch=gfx942'

# Each public header is compiled alone by each compiler.
cpp_headers = [
  'compat/hipsparse_float16.h',
  'compat/hipsparselt_math.hpp',
  'compat/onnxruntime_float8.h',
  'convert.hpp',
  'limits.hpp',
  'lowp.hpp',
  'math.hpp',
  'text.hpp',
  'types.hpp',
  'vendor.hpp',
]
c_headers = ['compat/hipsparse_float16.h', 'lowp.h']
gcc = find_program('g++', required: false)
clang = find_program('clang++', 'clang++-22', required: false)
header_checks = {
  'gcc': [gcc, ['-x', 'c++', '-std=c++17', strict_args], cpp_headers],
  'gcc_c99': [gcc, ['-x', 'c', '-std=c99', strict_args], c_headers],
  'gcc_no_exceptions': [
    gcc,
    ['-x', 'c++', '-std=c++17', '-fno-exceptions', strict_args],
    ['compat/onnxruntime_float8.h'],
  ],
  # With the namespace's name defined away, this compiles only if the header is empty.
  'gcc_no_float8': [
    gcc,
    ['-x', 'c++', '-DDISABLE_FLOAT8_TYPES', '-Donnxruntime=0', strict_args],
    ['compat/onnxruntime_float8.h'],
  ],
  'clang': [clang, ['-x', 'c++', '-std=c++17', strict_args], cpp_headers],
  'clang_c99': [clang, ['-x', 'c', '-std=c99', strict_args], c_headers],
  'nvcc': [nvcc, ['-std=c++17', strict_nvcc_args], cpp_headers],
  'hip': [hip_compiler, ['-std=c++17', strict_hip_args], cpp_headers],
}
header_sources = {}
foreach header : cpp_headers + ['lowp.h']
  header_sources += {
    header: configure_file(
      input: 'header_alone.in',
      output: header.underscorify() + '.in',
      configuration: {'header': header},
    ),
  }
endforeach
foreach name, check : header_checks
  if not check[0].found()
    message('No compiler for "@0@": skipping its header checks'.format(name))
    continue
  endif
  foreach header : check[2]
    custom_target(
      input: header_sources[header],
      output: '@0@_@1@.o'.format(header.underscorify(), name),
      depfile: '@0@_@1@.d'.format(header.underscorify(), name),
      command: [check[0], check[1], '-c', header_args],
      build_by_default: true,
    )
  endforeach
endforeach

if hip_compiler.found()
  custom_target(
    input: 'device_build.hip',
    output: 'device_build.o',
    depfile: 'device_build.d',
    command: [hip_compiler, '-std=c++17', strict_hip_args, '-O1', '-c', header_args],
    build_by_default: true,
  )
endif

# -arch=sm_75 embeds PTX too, so the program runs on any later GPU.
if nvcc.found()
  types_device_test = custom_target(
    input: 'device_test.cu',
    output: 'types_device_test',
    depfile: 'types_device_test.d',
    command: [
      [nvcc, '-std=c++17', strict_nvcc_args, '-cudart=static'],
      '-Xcompiler=-Wno-unused-parameter',  # for cuda_fp4.h
      header_args,
    ],
    build_by_default: true,
  )
  test('types in device code', types_device_test, suite: 'gpu', timeout: 300)
endif
