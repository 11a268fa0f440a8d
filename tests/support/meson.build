test_support_sources = files('arrays.cpp', 'oracle.cpp', 'scaled_reference.cpp')
# So that tests can include <support/...>.
test_support_includes = [public_includes, include_directories('..')]
test_support_dep = declare_dependency(
  include_directories: test_support_includes,
  link_with: static_library(
    'test_support',
    test_support_sources,
    include_directories: test_support_includes,
  ),
)
