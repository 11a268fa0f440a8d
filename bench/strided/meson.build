executable('bench-strided', 'main.cpp', include_directories: private_includes, dependencies: lowp_dep)
