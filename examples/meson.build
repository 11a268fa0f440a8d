demo = executable('demo', 'demo.c', dependencies: [lowp_dep, math_dep])
alias_target('demo', demo, all_plugin_libs)
executable('dlopen', 'dlopen.c', dependencies: dl_dep)
