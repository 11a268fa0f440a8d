subdir('cpu')
subdir('types')
subdir('gpu')
