subdir('support')
subdir('types')
subdir('gpu')
