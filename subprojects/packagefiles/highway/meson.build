# lowp uses Highway's headers alone, so nothing of it is built or installed.
project('highway', version: '1.4.0')
headers_dep = declare_dependency(include_directories: include_directories('.', is_system: true))
