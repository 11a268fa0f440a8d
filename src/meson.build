version_script = meson.project_source_root() / 'abi/lowp.map'
version_script_args = ['-Wl,--version-script=' + version_script]

lowp_sources = files(
  'convert.cpp',
  'convert_list.cpp',
  'convert_strided.cpp',
  'cpu_dispatch.cpp',
  'cpu_plan.cpp',
  'crossover.cpp',
  'dispatch.cpp',
  'environment.cpp',
  'error.cpp',
  'gpu_drivers.cpp',
  'gpu_queries.cpp',
  'layout.cpp',
  'placement.cpp',
  'plugin_loader.cpp',
  'queries.cpp',
  'scaled.cpp',
  'scaled_dispatch.cpp',
  'scheme.cpp',
  'settings.cpp',
  'sized_struct.cpp',
  'thread_pool.cpp',
) + cpu_sources

lowp_libs = both_libraries(
  'lowp',
  lowp_sources,
  cpp_args: version_args,
  include_directories: private_includes,
  link_whole: cpu_kernel_libs,
  dependencies: [threads_dep, dl_dep],
  gnu_symbol_visibility: 'inlineshidden',
  link_args: version_script_args,
  link_depends: version_script,
  soversion: 1,
  pic: true, # so that both share one set of objects
  install: true,
)
lowp_lib = lowp_libs.get_shared_lib()
lowp_static_lib = lowp_libs.get_static_lib()
lowp_dep = declare_dependency(include_directories: public_includes, link_with: lowp_lib)
# The first also answers a parent project that asks for neither kind.
meson.override_dependency('lowp', lowp_dep, static: false)
meson.override_dependency(
  'lowp',
  declare_dependency(include_directories: public_includes, link_with: lowp_static_lib),
  static: true,
)

# Declared here so that they lie beside the library, where it looks for them.
plugin_libs = {}
all_plugin_libs = []
foreach name, plugin : gpu_plugins
  plugin_libs += {
    name: shared_module(
      'lowp-' + name,
      gpu_host_sources,
      plugin['kernels'],
      cpp_args: version_args,
      include_directories: private_includes,
      dependencies: [plugin['runtime'], threads_dep, dl_dep],
      gnu_symbol_visibility: 'inlineshidden',
      link_args: [version_script_args, '-Wl,--no-undefined'],
      link_depends: version_script,
      install: true,
    ),
  }
  all_plugin_libs += plugin_libs[name]
endforeach

lowp_info = executable(
  'lowp-info',
  'info/main.cpp',
  'info/verify.cpp',
  include_directories: private_includes,
  dependencies: [lowp_dep, threads_dep],
  install: true,
  install_rpath: '$ORIGIN' / fs.relative_to(
    get_option('prefix') / get_option('libdir'),
    get_option('prefix') / get_option('bindir'),
  ),
)
