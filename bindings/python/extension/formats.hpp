// Formats, shapes and statuses, as Python sees them.
#pragma once

#include <lowp/lowp.h>
#include <nanobind/nanobind.h>

#include <algorithm>
#include <array>
#include <span>
#include <stdexcept>
#include <string>

namespace lowp::python {

namespace nb = nanobind;

// What an array of unsigned integers holds: the codes of a format that the caller must name.
inline constexpr lowp_format raw_codes = 0;

inline void check(lowp_status status) {
  switch (status) {
    case LOWP_SUCCESS: return;
    case LOWP_ERROR_INVALID_ARGUMENT:
    case LOWP_ERROR_UNSUPPORTED: throw nb::value_error(lowp_last_error());
    case LOWP_ERROR_OUT_OF_MEMORY:
      PyErr_SetString(PyExc_MemoryError, lowp_last_error());
      throw nb::python_error();
    default: throw std::runtime_error(lowp_last_error());
  }
}

template <class Function>
void call_without_gil(Function function) {
  check([&] {
    const nb::gil_scoped_release released;
    return function();
  }());
}

// Hashed once and never freed, for the names that every call looks up.
inline nb::handle interned(const char* text) { return PyUnicode_InternFromString(text); }

// From a name or a dtype.
inline lowp_format format_of(nb::handle description) {
  static const nb::handle seen = nb::dict().release();
  if (PyObject* found = PyDict_GetItem(seen.ptr(), description.ptr())) {
    return nb::cast<lowp_format>(nb::handle(found));
  }
  const nb::object format = nb::module_::import_("lowp._formats").attr("format_of")(description);
  seen[description] = format;
  return nb::cast<lowp_format>(format);
}

inline const char* name_of(lowp_format format) {
  return format == raw_codes ? "unsigned integers" : lowp_get_format_info(format)->name;
}

inline std::size_t storage_bits(lowp_format format) {
  return static_cast<std::size_t>(lowp_get_format_info(format)->storage_bits);
}

inline bool is_packed(lowp_format format) { return storage_bits(format) < 8; }

// Of one item of a Python array, which for a packed format is a byte.
inline std::size_t item_bytes_of(lowp_format format) { return (storage_bits(format) + 7) / 8; }

class Shape {
 public:
  Shape() = default;

  explicit Shape(nb::handle sizes) {
    for (const nb::handle size : nb::borrow<nb::tuple>(sizes)) append(nb::cast<std::size_t>(size));
  }

  void append(std::size_t size) {
    if (rank_ == LOWP_MAX_RANK) {
      throw std::invalid_argument("an array may have at most " + std::to_string(LOWP_MAX_RANK) +
                                  " dimensions");
    }
    sizes_[rank_++] = size;
  }

  std::size_t rank() const { return rank_; }
  std::span<const std::size_t> sizes() const { return {sizes_.data(), rank_}; }
  std::size_t cols() const { return rank_ == 0 ? 1 : sizes_[rank_ - 1]; }
  std::size_t count() const { return rows() * cols(); }

  std::size_t rows() const {
    std::size_t product = 1;
    for (std::size_t axis = 0; axis + 1 < rank_; ++axis) product *= sizes_[axis];
    return product;
  }

  Shape with_cols(std::size_t cols) const {
    if (rank_ == 0) throw nb::value_error("packed and scaled formats need at least one dimension");
    Shape changed = *this;
    changed.sizes_[rank_ - 1] = cols;
    return changed;
  }

  // Of the array that holds elements of this shape.
  Shape stored_as(lowp_format format) const {
    if (!is_packed(format)) return *this;
    std::size_t bytes = 0;
    check(lowp_buffer_size(format, cols(), &bytes));
    return with_cols(bytes);
  }

  // Each axis's stride in items.
  Shape row_major_steps() const {
    Shape steps = *this;
    std::size_t step = 1;
    for (std::size_t axis = rank_; axis-- > 0;) {
      steps.sizes_[axis] = step;
      step *= std::max<std::size_t>(sizes_[axis], 1);
    }
    return steps;
  }

  nb::object tuple() const {
    nb::object result = nb::steal(PyTuple_New(static_cast<Py_ssize_t>(rank_)));
    if (!result.is_valid()) throw nb::python_error();
    for (std::size_t axis = 0; axis < rank_; ++axis) {
      PyTuple_SET_ITEM(result.ptr(), axis, nb::int_(sizes_[axis]).release().ptr());
    }
    return result;
  }

  std::string text() const { return nb::repr(tuple()).c_str(); }

  bool operator==(const Shape& other) const { return std::ranges::equal(sizes(), other.sizes()); }

 private:
  std::array<std::size_t, LOWP_MAX_RANK> sizes_{};
  std::size_t rank_ = 0;
};

}  // namespace lowp::python
