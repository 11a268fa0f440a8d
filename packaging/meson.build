# Templates, because Meson's pkg-config module is relocatable only by an option that belongs to the
# parent project, and its CMake module needs CMake.

prefix = get_option('prefix')
libdir = prefix / get_option('libdir')
includedir = prefix / get_option('includedir')

# A C or Fortran compiler does not link the C++ runtime by itself.
uses_libcxx = cpp.get_define('_LIBCPP_VERSION', prefix: '#include <version>') != ''
static_libs = [uses_libcxx ? '-lc++' : '-lstdc++', '-lm', '-ldl', '-lpthread']

package = {
  'VERSION': meson.project_version(),
  'SONAME': fs.name(lowp_lib.full_path()),
  'LIBDIR_TO_PREFIX': fs.relative_to(prefix, libdir),
  'LIBDIR_TO_INCLUDEDIR': fs.relative_to(includedir, libdir),
  'STATIC_LIBS': ' '.join(static_libs),
  'STATIC_LIBS_LIST': ';'.join(static_libs),
}
foreach name, folder : {
  'lowp.pc': 'pkgconfig',
  'lowpConfig.cmake': 'cmake/lowp',
  'lowpConfigVersion.cmake': 'cmake/lowp',
}
  configure_file(
    input: name + '.in',
    output: name,
    configuration: package,
    install_dir: get_option('libdir') / folder,
    install_tag: 'devel',
  )
endforeach
