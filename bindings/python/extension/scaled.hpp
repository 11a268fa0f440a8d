// What lowp/_scaled.py calls.
#pragma once

#include <nanobind/stl/pair.h>

#include <cstring>

#include "convert.hpp"

namespace lowp::python {

// A lowp_scheme crosses as bytes, so that Python can copy and pickle what holds it.
inline nb::bytes describe_scheme(const char* name, nb::handle element, nb::handle scale,
                                 std::optional<std::pair<std::uint64_t, std::uint64_t>> block,
                                 std::string_view rule, bool swizzled, double element_max) {
  lowp_scheme scheme = LOWP_SCHEME_INIT;
  check(lowp_scheme_from_name(name, &scheme));
  if (!element.is_none()) scheme.element = format_of(element);
  if (!scale.is_none()) scheme.scale = format_of(scale);
  if (block) std::tie(scheme.block_rows, scheme.block_cols) = *block;
  scheme.rule = choose("rule", rule, {"floor", "rceil", "ceil", "even"});
  scheme.layout = swizzled ? LOWP_SCALES_SWIZZLED : LOWP_SCALES_PLAIN;
  scheme.element_max = element_max;
  lowp_quantized_sizes sizes;
  check(lowp_get_quantized_sizes(&scheme, 1, 1, &sizes));  // refuses what has no recipe
  return nb::bytes(&scheme, sizeof scheme);
}

inline lowp_scheme read_scheme(const nb::bytes& described) {
  lowp_scheme scheme = LOWP_SCHEME_INIT;
  std::memcpy(&scheme, described.data(), std::min(described.size(), sizeof scheme));
  scheme.size = sizeof scheme;
  return scheme;
}

inline Shape shape_of_scales(const lowp_scheme& scheme, const Shape& shape) {
  lowp_quantized_sizes sizes;
  check(lowp_get_quantized_sizes(&scheme, shape.rows(), shape.cols(), &sizes));
  const Shape beside_rows = shape.with_cols(sizes.scale_cols);
  Shape scales;
  if (scheme.layout == LOWP_SCALES_SWIZZLED) {
    scales.append(sizes.scale_bytes);
    return scales;
  }
  if (scheme.block_rows == 1) return beside_rows;
  scales.append(sizes.scale_rows);
  scales.append(sizes.scale_cols);
  return scales;
}

inline std::size_t row_bytes_of(const Array& array) {
  if (const auto bytes = array.row_bytes()) return *bytes;
  throw std::invalid_argument(std::string(array.name) +
                              " must have contiguous, evenly spaced rows");
}

inline Array given_scales(nb::handle scales, const lowp_scheme& scheme, const Shape& shape) {
  Array array(scales, "scales", Use::read);
  array.expect(scheme.scale, shape_of_scales(scheme, shape));
  if (!array.is_contiguous()) throw nb::value_error("scales must be contiguous");
  return array;
}

// x itself if its rows can be walked with one stride, and else a row-major copy.
inline Array as_matrix(nb::handle x, std::int32_t threads) {
  Array given(x, "x", Use::read);
  if (given.format < LOWP_FORMAT_FLOAT32 || given.format > LOWP_FORMAT_BFLOAT16) {
    const std::string message = std::string("x holds ") + name_of(given.format) +
                                ", but must hold float32, bfloat16 or float16";
    throw nb::type_error(message.c_str());
  }
  if (given.row_bytes()) return given;
  Array copy = given.new_like(given.shape, given.format, "x");
  convert_into(given, given.format, copy, given.format, given.shape, {.threads = threads});
  copy.format = given.format;  // its library may have no such dtype
  return copy;
}

// NVFP4's tensor scale: none, a number, or an array of one float32.
class TensorScale {
 public:
  TensorScale(nb::handle given, const lowp_scheme& scheme) : object_(nb::borrow(given)) {
    if (given.is_none()) return;
    if (!is_used_by(scheme)) throw nb::value_error("only NVFP4 has a tensor_scale");
    if (is_number(given)) {
      number_ = static_cast<float>(static_cast<double>(nb::float_(given)));
      return;
    }
    const Array& array = array_.emplace(given, "tensor_scale", Use::read);
    array.expect(LOWP_FORMAT_FLOAT32);
    if (array.shape.count() != 1) throw nb::value_error("tensor_scale must hold one element");
  }

  static bool is_used_by(const lowp_scheme& scheme) {
    return scheme.scale == LOWP_FORMAT_FLOAT8_E4M3FN;
  }

  void make_room_beside(const Array& x) {
    if (x.shape.count() == 0) {  // lowp writes nothing then
      object_ = nb::float_(number_);
    } else {
      object_ = array_.emplace(x.new_like({}, LOWP_FORMAT_FLOAT32, "tensor_scale")).object;
    }
  }

  const nb::object& object() const { return object_; }
  const Array* array() const { return array_ ? &*array_ : nullptr; }

  float* pointer() {
    if (array_) return static_cast<float*>(array_->data);
    return object_.is_none() ? nullptr : &number_;
  }

 private:
  // Recent NumPy gives its scalars __dlpack__ too.
  static bool is_number(nb::handle given) {
    // Set apart from its declaration: an import may yield the GIL while a static's lock is held.
    static nb::handle scalar;
    if (!scalar) scalar = nb::getattr(nb::module_::import_("numpy"), "generic").release();
    return nb::isinstance(given, scalar) || !nb::hasattr(given, "__dlpack__");
  }

  nb::object object_;
  std::optional<Array> array_;
  float number_ = 1;
};

inline void require_tensor_scale(const TensorScale& given, const lowp_scheme& scheme) {
  if (TensorScale::is_used_by(scheme) && given.object().is_none()) {
    throw nb::value_error("NVFP4's scales mean nothing without their tensor_scale");
  }
}

// Returns the data, the scales, the tensor scale and the shape.
inline nb::tuple quantize(nb::handle x, const nb::bytes& described, nb::handle supplied_scales,
                          nb::handle supplied_tensor_scale,
                          std::optional<std::string_view> rounding, std::uint64_t seed,
                          std::uint64_t first_index, std::int32_t threads) {
  lowp_scheme scheme = read_scheme(described);
  const Array src = as_matrix(x, threads);
  const Shape& shape = src.shape;
  const Array scales = supplied_scales.is_none()
                           ? src.new_like(shape_of_scales(scheme, shape), scheme.scale, "scales")
                           : given_scales(supplied_scales, scheme, shape);
  const Array data = src.new_like(shape.stored_as(scheme.element), scheme.element, "data");
  TensorScale tensor_scale(supplied_tensor_scale, scheme);
  if (!supplied_scales.is_none()) {
    require_tensor_scale(tensor_scale, scheme);
    scheme.flags = LOWP_SUPPLY_SCALES;
  } else if (!supplied_tensor_scale.is_none()) {
    scheme.flags = LOWP_SUPPLY_TENSOR_SCALE;
  } else if (TensorScale::is_used_by(scheme)) {
    tensor_scale.make_room_beside(src);
  }

  const lowp_options options = options_for({&src, &scales, tensor_scale.array()},
                                           {std::nullopt, rounding, seed, first_index, threads});
  const lowp_quantized dst{shape.rows(), shape.cols(),          data.data, 0,
                           scales.data,  tensor_scale.pointer()};
  const std::size_t stride = row_bytes_of(src) / src.item_bytes;
  call_without_gil(
      [&] { return lowp_quantize(src.data, src.format, stride, &dst, &scheme, &options); });
  return nb::make_tuple(data.object, scales.object, tensor_scale.object(), shape.tuple());
}

inline nb::object dequantize(nb::handle codes, nb::handle block_scales, nb::handle whole_scale,
                             const nb::tuple& sizes, const nb::bytes& described, nb::handle to_name,
                             nb::handle out, std::optional<bool> saturate, std::int32_t threads) {
  const lowp_scheme scheme = read_scheme(described);
  const Shape shape(sizes);
  const Array data(codes, "data", Use::read);
  data.expect(scheme.element, shape.stored_as(scheme.element));
  const Array scales = given_scales(block_scales, scheme, shape);
  TensorScale tensor_scale(whole_scale, scheme);
  require_tensor_scale(tensor_scale, scheme);

  lowp_format to = to_name.is_none() ? LOWP_FORMAT_FLOAT32 : format_of(to_name);
  const Array dst =
      out.is_none() ? data.new_like(shape, to, "the result") : Array(out, "out", Use::write);
  if (to_name.is_none() && dst.format != raw_codes) to = dst.format;
  dst.expect(to, shape);

  const lowp_options options = options_for({&data, &scales, tensor_scale.array(), &dst},
                                           {.saturate = saturate, .threads = threads});
  const lowp_quantized src{shape.rows(),       shape.cols(), data.data,
                           row_bytes_of(data), scales.data,  tensor_scale.pointer()};
  const std::size_t stride = row_bytes_of(dst) / dst.item_bytes;
  call_without_gil([&] { return lowp_dequantize(&src, &scheme, dst.data, to, stride, &options); });
  return out.is_none() ? dst.object : nb::borrow(out);
}

inline nb::object amax(nb::handle x, bool finite_only, std::int32_t threads) {
  const Array src = as_matrix(x, threads);
  const Array result = src.new_like({}, LOWP_FORMAT_FLOAT32, "the result");
  const lowp_options options = options_for({&src}, {.threads = threads});
  const std::size_t stride = row_bytes_of(src) / src.item_bytes;
  call_without_gil([&] {
    return lowp_amax(src.data, src.format, src.shape.rows(), src.shape.cols(), stride, finite_only,
                     static_cast<float*>(result.data), &options);
  });
  return result.object;
}

}  // namespace lowp::python
