// The array libraries of lowp/_libraries.py, with what each call needs of them kept in C++.
#pragma once

#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <tuple>
#include <unordered_map>
#include <vector>

#include "formats.hpp"

namespace lowp::python {

// As in lowp/_libraries.py.
enum class Access { buffer, torch, dlpack };

struct Library {
  using Readable = std::tuple<nb::object, lowp_format, std::size_t>;  // dtype, format, item bytes

  explicit Library(nb::object described)
      : self(std::move(described)),
        access(static_cast<Access>(nb::cast<int>(self.attr("access")))),
        empty_on_host(self.attr("empty_on_host")),
        dtypes(nb::cast<std::vector<nb::object>>(self.attr("dtypes"))),
        readable(nb::cast<std::vector<Readable>>(self.attr("readable"))) {}

  // By identity, since comparing NumPy's dtypes is slow. Null if it is not there.
  const Readable* find(nb::handle dtype) const {
    const auto found = std::ranges::find_if(
        readable, [&](const Readable& entry) { return std::get<0>(entry).is(dtype); });
    return found == readable.end() ? nullptr : &*found;
  }

  nb::object self;
  Access access;
  nb::object empty_on_host;
  std::vector<nb::object> dtypes;  // by format
  std::vector<Readable> readable;
};

inline const Library& library_of(nb::handle array) {
  // Never destroyed, since the interpreter ends first.
  static auto& by_type = *new std::unordered_map<PyObject*, Library>;
  const nb::handle type = array.type();
  if (const auto found = by_type.find(type.ptr()); found != by_type.end()) return found->second;
  Library library(nb::module_::import_("lowp._libraries").attr("library_of")(array));
  return by_type.emplace(type.inc_ref().ptr(), std::move(library)).first->second;
}

}  // namespace lowp::python
