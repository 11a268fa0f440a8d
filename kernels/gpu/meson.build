# Finds the GPU toolkits and compiles the kernels. Both compilers run through custom targets: Meson
# has no HIP language, and its CUDA language cannot be optional in a subproject.

fs = import('fs')
gpu_kernel_source = files('kernels.cu')
gpu_host_sources = files(
  'host/enqueue.cpp',
  'host/plugin.cpp',
  'host/scaled_check.cpp',
  'host/self_check.cpp',
  'host/staging.cpp',
)
gpu_compiler_args = [
  '-std=c++20',
  '-O3',
  '-I' + meson.project_source_root(),
  '-I' + meson.project_source_root() / 'include',
  version_args,
  ['-MD', '-MF', '@DEPFILE@'],
]
gpu_plugins = {}

nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', required: get_option('cuda'))
cuda_dep = dependency('', required: false)
cuda_headers_dep = cuda_dep
if nvcc.found()
  cuda_dep = dependency(
    'cuda',
    version: '>=12.9',
    modules: ['cudart_static'],
    include_type: 'system',
    required: get_option('cuda'),
  )
endif
if cuda_dep.found()
  cuda_headers_dep = cuda_dep.partial_dependency(compile_args: true, includes: true)
  oldest = get_option('nvidia_architectures')[0]
  nvcc_architecture_args = ['-gencode=arch=compute_@0@,code=compute_@0@'.format(oldest)]
  foreach architecture : get_option('nvidia_architectures')
    nvcc_architecture_args += '-gencode=arch=compute_@0@,code=sm_@0@'.format(architecture)
  endforeach
  cuda_kernels = custom_target(
    input: gpu_kernel_source,
    output: 'cuda_kernels.o',
    depfile: 'cuda_kernels.d',
    command: [
      nvcc,
      gpu_compiler_args,
      nvcc_architecture_args,
      ['--fmad=false', '--threads=0', '--compress-mode=size'],
      ['-Xcompiler=-fPIC,-fvisibility=hidden', '-I' + meson.current_source_dir() / 'cuda'],
      ['-c', '@INPUT@', '-o', '@OUTPUT@'],
    ],
  )
  gpu_plugins += {
    'cuda': {
      'kernels': cuda_kernels,
      'runtime': declare_dependency(dependencies: cuda_dep, include_directories: 'cuda'),
    },
  }
endif

# ROCm's own compiler, or else a plain clang that knows these architectures.
hip_compiler = find_program('/opt/rocm/bin/hipcc', 'clang++-22', 'hipcc', required: get_option('hip'))
hip_compiler_args = ['-x', 'hip', '-D__HIP_PLATFORM_AMD__', '-nogpuinc', '-nogpulib']
hip_dep = dependency('', required: false)
amd_architectures = []
if hip_compiler.found()
  # ROCm's packages link /usr/bin/hipcc into their own folder.
  rocm = fs.parent(fs.parent(run_command('realpath', hip_compiler.full_path(), check: true).stdout()))
  own_folder = fs.is_dir(rocm / 'include/hip') and rocm != '/usr'
  hip_include_args = own_folder ? ['-isystem', rocm / 'include'] : []
  hip_compiler_args += hip_include_args
  hip_dep = cpp.find_library('amdhip64', dirs: own_folder ? rocm / 'lib' : [], required: get_option('hip'))
endif
# ROCm before 6.4 cannot load the default code object, version 6.
hip_code_args = ['-mcode-object-version=5', '-ffp-contract=off', '-fno-gpu-flush-denormals-to-zero']
hip_architecture_args = []
foreach architecture : hip_dep.found() ? get_option('amd_architectures') : []
  argument = '--offload-arch=' + architecture
  probe = [hip_compiler, hip_compiler_args, hip_code_args, argument, '-std=c++20', '-fsyntax-only']
  if run_command(probe, files('hip/probe.hip'), check: false).returncode() == 0
    amd_architectures += architecture
    hip_architecture_args += argument
  elif get_option('hip').enabled()
    error('@0@ cannot build for @1@; see -Damd_architectures'.format(hip_compiler.full_path(), architecture))
  else
    warning('Leaving out @1@, which @0@ cannot build for'.format(hip_compiler.full_path(), architecture))
  endif
endforeach
if amd_architectures.length() > 0
  hip_kernels = custom_target(
    input: gpu_kernel_source,
    output: 'hip_kernels.o',
    depfile: 'hip_kernels.d',
    command: [
      hip_compiler,
      hip_compiler_args,
      gpu_compiler_args,
      hip_architecture_args,
      hip_code_args,
      ['-fPIC', '-fvisibility=hidden', '-I' + meson.current_source_dir() / 'hip'],
      ['-c', '@INPUT@', '-o', '@OUTPUT@'],
    ],
  )
  gpu_plugins += {
    'hip': {
      'kernels': hip_kernels,
      'runtime': declare_dependency(
        compile_args: ['-D__HIP_PLATFORM_AMD__', hip_include_args],
        dependencies: hip_dep,
        include_directories: 'hip',
      ),
    },
  }
endif
