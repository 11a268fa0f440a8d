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
hip_compiler = find_program('hipcc', '/opt/rocm/bin/hipcc', 'clang++-22', required: get_option('hip'))
hip_compiler_args = ['-x', 'hip', '-D__HIP_PLATFORM_AMD__', '-nogpuinc', '-nogpulib']
hip_dep = dependency('', required: false)
if hip_compiler.found()
  rocm = fs.parent(fs.parent(hip_compiler.full_path()))
  hip_include_args = rocm in ['/', '/usr'] ? [] : ['-isystem', rocm / 'include']
  hip_compiler_args += hip_include_args
  hip_dep = cpp.find_library('amdhip64', dirs: rocm / 'lib', required: get_option('hip'))
endif
if hip_dep.found()
  hip_architecture_args = []
  foreach architecture : get_option('amd_architectures')
    hip_architecture_args += '--offload-arch=' + architecture
  endforeach
  hip_kernels = custom_target(
    input: gpu_kernel_source,
    output: 'hip_kernels.o',
    depfile: 'hip_kernels.d',
    command: [
      hip_compiler,
      hip_compiler_args,
      gpu_compiler_args,
      hip_architecture_args,
      # ROCm before 6.4 cannot load the default, version 6.
      ['-mcode-object-version=5', '-ffp-contract=off', '-fno-gpu-flush-denormals-to-zero'],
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
