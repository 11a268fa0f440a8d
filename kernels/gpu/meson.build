# Finds the GPU toolkits. Both compilers run through custom targets: Meson has no HIP language,
# and a CUDA language would be forced on every project that takes lowp as a subproject.

nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', required: get_option('cuda'))
cuda_dep = dependency('', required: false)
if nvcc.found()
  cuda_dep = dependency(
    'cuda',
    version: '>=12.9',
    modules: ['cudart_static'],
    include_type: 'system',
    required: get_option('cuda'),
  )
endif
cuda_headers_dep = cuda_dep.partial_dependency(compile_args: true, includes: true)

hip_compiler = find_program('hipcc', '/opt/rocm/bin/hipcc', 'clang++-22', required: get_option('hip'))
hip_compiler_args = ['-x', 'hip', '-D__HIP_PLATFORM_AMD__', '-nogpuinc', '-nogpulib']
