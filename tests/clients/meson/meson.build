project('client', 'c', default_options: ['c_std=gnu11', 'debug=false'])

executable('shared_client', 'client.c', dependencies: dependency('lowp'))
executable('static_client', 'client.c', dependencies: dependency('lowp', static: true))

assert(get_option('c_std') == 'gnu11' and get_option('warning_level') == '1', 'lowp set an option')
assert(get_option('optimization') == '0', 'lowp set the build type')
