if meson.is_cross_build() or host_machine.cpu_family() != 'x86_64' or get_option('b_sanitize') != 'none'
  test('emulated_cpus', shell, args: ['-c', skip, 'not a plain x86-64 build'], suite: 'emulated_cpus')
  subdir_done()
endif

fingerprint = executable('fingerprint', 'fingerprint.cpp', dependencies: lowp_dep)
foreach family : ['x86_64', 'aarch64']
  test(
    'qemu_' + family,
    find_program('run'),
    args: [family, fingerprint, lowp_info, meson.current_build_dir() / family],
    suite: 'emulated_cpus',
    priority: 2,
    timeout: 900,
  )
endforeach
