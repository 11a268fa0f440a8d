original_header = get_option('onnxruntime_float8_header')
original_routines = []
if original_header != ''
  original_routines = declare_dependency(
    compile_args: '-DHAS_ORIGINAL',
    link_with: static_library(
      'original_routines',
      'routines.cpp',
      cpp_args: '-DORIGINAL_HEADER="@0@"'.format(original_header),
      include_directories: 'stand_ins',
    ),
  )
endif
executable('bench-types', 'main.cpp', 'routines.cpp', dependencies: [lowp_dep, original_routines])
