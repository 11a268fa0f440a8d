# Clients link the library with plain compiler commands, and run here.
if meson.is_cross_build() or get_option('b_sanitize') != 'none'
  test('clients', shell, args: ['-c', skip, 'a cross or sanitised build'], suite: 'clients')
  subdir_done()
endif

client_needs = [lowp_lib, lowp_static_lib, lowp_info] + all_plugin_libs
if is_variable('emulator_lib')
  client_needs += [emulated_lowp] + emulated_plugins
  client_needs += shared_library(
    'device_memory',
    '../fortran/device_memory.cpp',
    link_with: emulator_lib,
    link_args: emulated_link_args,
    kwargs: emulated,
  )
endif

foreach part : [
  'abi',
  'archive',
  'c',
  'cmake',
  'ctypes',
  'docs',
  'fortran',
  'fortran_device',
  'install',
  'mpi',
  'rust',
  'static',
]
  test(
    'client_' + part,
    find_program('run'),
    args: [meson.project_build_root(), part],
    depends: client_needs,
    suite: 'clients',
    priority: part == 'archive' ? 3 : 0,
    timeout: 600,
  )
endforeach
