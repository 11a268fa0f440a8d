# clang 22 calls the __COUNTER__ in Catch2's macros an extension.
catch2_dep = declare_dependency(
  compile_args: cpp.get_supported_arguments('-Wno-c2y-extensions'),
  dependencies: catch2_dep,
)

subdir('support')
subdir('core')
subdir('sweep')
subdir('peers')
subdir('types')
subdir('scaled')
subdir('gpu')
subdir('fuzz')
subdir('sanitized')
subdir('emulated_cpus')
subdir('clients')
