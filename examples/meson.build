demo = executable('demo', 'demo.c', dependencies: [lowp_dep, math_dep])
alias_target('demo', demo, plugin_libs.values())
