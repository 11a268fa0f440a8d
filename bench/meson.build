subdir('cpu')
subdir('scaled')
subdir('types')
subdir('strided')
subdir('gpu')

alias_target('cpu-benchmarks', timing_libs, scaled_timing_lib)
