if catch2_dep.found() and not meson.is_cross_build()
  test(
    'python',
    find_program('tests/run'),
    args: meson.project_build_root(),
    depends: lowp_lib,
    suite: 'clients',
    timeout: 900,
  )
endif
if not get_option('python')
  subdir_done()
endif

python = import('python').find_installation(pure: false)
package_folder = python.get_install_dir() / 'lowp'
nanobind = run_command(
  python,
  ['-c', 'import nanobind; print(nanobind.__path__[0])'],
  check: true,
).stdout().strip()
# As flags, since Meson refuses an absolute include folder in a virtual environment in the checkout.
nanobind_dep = declare_dependency(
  compile_args: [
    '-isystem' + nanobind / 'include',
    '-isystem' + nanobind / 'ext/robin_map/include',
  ],
  dependencies: python.dependency().as_system(),
)
nanobind_lib = static_library(
  'nanobind',
  nanobind / 'src/nb_combined.cpp',
  cpp_args: ['-DNB_COMPACT_ASSERTIONS', '-fno-strict-aliasing'],
  dependencies: nanobind_dep,
  gnu_symbol_visibility: 'hidden',
  override_options: ['warning_level=0'],
)

package_binaries = [
  python.extension_module(
    '_core',
    'extension/module.cpp',
    dependencies: [lowp_dep, nanobind_dep],
    link_with: nanobind_lib,
    subdir: 'lowp',
    install: true,
    install_rpath: '$ORIGIN',
    install_tag: 'python-runtime',
  ),
]

# The library looks for its plug-ins beside itself, so all of them go in the package's folder.
bundled = {'liblowp.so.1': lowp_lib}
foreach name, plugin : plugin_libs
  bundled += {'liblowp-@0@.so'.format(name): plugin}
endforeach
foreach name, binary : bundled
  package_binaries += custom_target(
    input: binary,
    output: name,
    command: ['cp', '@INPUT@', '@OUTPUT@'],
    install: true,
    install_dir: package_folder,
    install_tag: 'python-runtime',
  )
endforeach
alias_target('python-package', package_binaries)

install_subdir(
  'lowp',
  install_dir: python.get_install_dir(),
  exclude_directories: ['__pycache__', 'checkpoint/__pycache__'],
  install_tag: 'python-runtime',
)
