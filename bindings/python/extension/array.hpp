// A Python array's memory, found without a copy.
#pragma once

#include <nanobind/ndarray.h>
#include <sys/mman.h>

#include <cstdint>
#include <memory>
#include <optional>

#include "library.hpp"

namespace lowp::python {

enum class Use { read, write, fill_new };

class Array {
 public:
  // `name` is the argument's, for messages.
  Array(nb::handle array, const char* name, Use use)
      : object(nb::borrow(array)), name(name), library(&library_of(array)) {
    static const nb::handle prepare_to_write = interned("prepare_to_write");
    if (use == Use::write) library->self.attr(prepare_to_write)(object, name);
    if (!describe()) {
      object = library->self.attr("plain")(object, name, use == Use::read);
      shape = {};
      if (!describe()) throw std::logic_error(std::string(name) + " cannot be read in place");
    }
  }

  // A new row-major array of this one's kind, on its device.
  Array new_like(const Shape& stored_shape, lowp_format of, const char* new_name) const {
    Array made = allocate(stored_shape, of, new_name);
    if (!on_device) made.ask_for_huge_pages();
    return made;
  }

  void expect(lowp_format wanted) const {
    if (format == wanted || (format == raw_codes && item_bytes == item_bytes_of(wanted))) return;
    std::string message =
        std::string(name) + " holds " + name_of(format) + ", but must hold " + name_of(wanted);
    if (item_bytes_of(wanted) <= 2) {
      message += " or its codes as uint" + std::to_string(8 * item_bytes_of(wanted));
    }
    throw nb::type_error(message.c_str());
  }

  void expect(lowp_format wanted, const Shape& stored_shape) const {
    expect(wanted);
    if (shape == stored_shape) return;
    throw std::invalid_argument(std::string(name) + " has shape " + shape.text() +
                                ", but must have " + stored_shape.text());
  }

  // From one row to the next, if all rows are evenly spaced, in order, and have no gaps inside.
  std::optional<std::size_t> row_bytes() const {
    const std::size_t least = shape.cols() * item_bytes;
    if (shape.count() == 0 || shape.rank() == 0) return least;
    if (static_cast<std::size_t>(strides[shape.rank() - 1]) != item_bytes) return std::nullopt;
    std::size_t pitch = least;
    std::size_t rows_inside = 1;
    for (std::size_t axis = shape.rank() - 1; axis-- > 0;) {
      if (shape.sizes()[axis] == 1) continue;
      if (strides[axis] < static_cast<std::ptrdiff_t>(least)) return std::nullopt;
      const auto stride = static_cast<std::size_t>(strides[axis]);
      if (rows_inside == 1) pitch = stride;
      if (stride != pitch * rows_inside) return std::nullopt;
      rows_inside *= shape.sizes()[axis];
    }
    return pitch;
  }

  bool is_contiguous() const { return row_bytes() == shape.cols() * item_bytes; }

  nb::object object;
  const char* name;
  const Library* library;
  void* data = nullptr;
  lowp_format format = raw_codes;
  std::size_t item_bytes = 0;
  Shape shape;
  std::array<std::ptrdiff_t, LOWP_MAX_RANK> strides{};  // in bytes
  bool on_device = false;

 private:
  // False if the library must first make a plain array of it, or say why it cannot.
  bool describe() {
    if (library->access == Access::dlpack) return describe_dlpack();
    static const nb::handle dtype = interned("dtype");
    const Library::Readable* type = library->find(nb::getattr(object, dtype));
    if (type == nullptr) return false;
    std::tie(std::ignore, format, item_bytes) = *type;
    return library->access == Access::buffer ? describe_buffer() : describe_tensor();
  }

  void append_axis(std::size_t size, std::size_t stride_bytes) {
    shape.append(size);
    // Libraries put anything in the stride of an axis that is never stepped along.
    strides[shape.rank() - 1] = static_cast<std::ptrdiff_t>(size > 1 ? stride_bytes : item_bytes);
  }

  bool describe_buffer() {
    Py_buffer view;
    // NumPy exports the types of ml_dtypes only if it is not asked for a format string.
    if (PyObject_GetBuffer(object.ptr(), &view, PyBUF_STRIDES) != 0) throw nb::python_error();
    const std::unique_ptr<Py_buffer, void (*)(Py_buffer*)> release(&view, PyBuffer_Release);
    data = view.buf;
    auto offsets = reinterpret_cast<std::uintptr_t>(data);
    for (int axis = 0; axis < view.ndim; ++axis) {
      append_axis(view.shape[axis], view.strides[axis]);
      offsets |= strides[axis];
    }
    return view.len == 0 || offsets % item_bytes == 0;
  }

  // These attributes cost a fraction of Tensor.__dlpack__, which also refuses parameters.
  bool describe_tensor() {
    static const nb::handle is_cpu = interned("is_cpu");
    static const nb::handle is_cuda = interned("is_cuda");
    static const nb::handle is_neg = interned("is_neg");
    static const nb::handle shape_name = interned("shape");
    static const nb::handle stride = interned("stride");
    const auto has = [&](nb::handle flag) { return nb::getattr(object, flag).is(Py_True); };
    on_device = !has(is_cpu);
    if ((on_device && !has(is_cuda)) || object.attr(is_neg)().is(Py_True)) return false;
    place_tensor(Shape(nb::getattr(object, shape_name)), Shape(object.attr(stride)()));
    return true;
  }

  void place_tensor(const Shape& sizes, const Shape& steps) {
    static const nb::handle data_ptr = interned("data_ptr");
    data = PyLong_AsVoidPtr(object.attr(data_ptr)().ptr());
    for (std::size_t axis = 0; axis < sizes.rank(); ++axis) {
      append_axis(sizes.sizes()[axis], steps.sizes()[axis] * item_bytes);
    }
  }

  bool describe_dlpack() {
    exported_ = nb::cast<nb::ndarray<nb::ro>>(library->self.attr("export")(object, name), false);
    const nb::dlpack::dtype type = exported_.dtype();
    format = nb::cast<lowp_format>(
        library->self.attr("exported_format")(name, type.code, type.bits, type.lanes));
    item_bytes = std::size_t{type.bits} * type.lanes / 8;
    data = const_cast<void*>(exported_.data());
    const int device = exported_.device_type();
    on_device = device != nb::device::cpu::value && device != nb::device::cuda_host::value &&
                device != nb::device::rocm_host::value;
    for (std::size_t axis = 0; axis < exported_.ndim(); ++axis) {
      // The product must wrap, as CuPy divides a negative stride as if it were unsigned.
      append_axis(exported_.shape(axis), exported_.stride(axis) * item_bytes);
    }
    return true;
  }

  Array allocate(const Shape& sizes, lowp_format of, const char* new_name) const {
    const nb::handle dtype = library->dtypes[of];
    if (library->access == Access::torch && !on_device) return {*library, sizes, of, new_name};
    const nb::object made = library->access == Access::buffer
                                ? library->empty_on_host(sizes.tuple(), dtype)
                                : library->self.attr("allocate")(sizes.tuple(), dtype, object);
    Array array(made, new_name, Use::fill_new);
    array.expect(of, sizes);
    return array;
  }

  // A new CPU tensor. Asking it for what is already known would double the cost.
  Array(const Library& torch, const Shape& sizes, lowp_format of, const char* name)
      : name(name), library(&torch), format(of), item_bytes(item_bytes_of(of)) {
    const Shape steps = sizes.row_major_steps();
    object = torch.empty_on_host(sizes.tuple(), steps.tuple(), torch.dtypes[of]);
    place_tensor(sizes, steps);
  }

  // Faulting a new array in by small pages takes several times as long as converting into it.
  void ask_for_huge_pages() const {
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    const std::size_t bytes = shape.count() * item_bytes;
    if (bytes < 2 * huge_page) return;
    const std::size_t lead = -reinterpret_cast<std::uintptr_t>(data) % huge_page;
    madvise(static_cast<char*>(data) + lead, (bytes - lead) / huge_page * huge_page, MADV_HUGEPAGE);
  }

  nb::ndarray<nb::ro> exported_;
};

}  // namespace lowp::python
