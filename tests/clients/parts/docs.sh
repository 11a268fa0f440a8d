# Each C, C++ and Fortran block of these pages is a whole program, but for the fragments in cpp.md.
need gfortran
awk '/^```(c|cpp|fortran)$/ {
       page = FILENAME; gsub(/.*\/|\.md$/, "", page)
       file = page "_line_" FNR "." ($0 == "```fortran" ? "f90" : substr($0, 4)); next
     }
     /^```/ { file = "" }
     file { print >file }' "$root/README.md" "$root"/docs/{install,fortran,runtimes,cpp}.md
rm $(grep -L "int main" cpp_line_*)
compgen -G 'README_line_*' || fail "README.md has no code"

gfortran -c "$fortran_source"
for source in *_line_*; do
  echo "$source"
  case $source in
    *.c) cc -std=c99 -Wall -Werror "$source" "${with_lowp[@]}" -lm -o program ;;
    *.cpp) c++ -std=c++17 -Wall -Werror "$source" "${with_lowp[@]}" -o program ;;
    *.f90) gfortran -std=f2018 -Wall -Werror "$source" lowp.o "${with_lowp[@]}" -o program ;;
  esac
  ./program
done
