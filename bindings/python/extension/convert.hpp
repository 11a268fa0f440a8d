// lowp.convert.
#pragma once

#include "options.hpp"

namespace lowp::python {

inline void convert_into(const Array& src, lowp_format from, const Array& dst, lowp_format to,
                         const Shape& shape, const Keywords& keywords) {
  const lowp_options options = options_for({&src, &dst}, keywords);
  const auto is_one_run = [&](const Array& array, lowp_format format) {
    return array.is_contiguous() &&
           (shape.rows() <= 1 || shape.cols() * storage_bits(format) % 8 == 0);
  };
  call_without_gil([&] {
    if (is_one_run(src, from) && is_one_run(dst, to)) {
      return lowp_convert(src.data, from, dst.data, to, shape.count(), &options);
    }
    return lowp_convert_strided(src.data, from, src.strides.data(), dst.data, to,
                                dst.strides.data(), shape.sizes().data(),
                                static_cast<std::int32_t>(shape.rank()), &options);
  });
}

inline lowp_format source_format(const Array& x, nb::handle source) {
  if (!source.is_none()) {
    const lowp_format named = format_of(source);
    x.expect(named);
    return named;
  }
  if (x.format != raw_codes) return x.format;
  throw nb::type_error(
      "x holds unsigned integers; if they are codes, name their format in source=");
}

inline nb::object convert(nb::handle x, nb::handle to_name, std::optional<bool> saturate,
                          std::optional<std::string_view> rounding, nb::handle out,
                          nb::handle source, std::uint64_t seed, std::uint64_t first_index,
                          std::int32_t threads) {
  const Keywords keywords{saturate, rounding, seed, first_index, threads};
  const Array src(x, "x", Use::read);
  const lowp_format from = source_format(src, source);
  const lowp_format to = format_of(to_name);
  Shape shape = src.shape;
  if (is_packed(from)) shape = shape.with_cols(shape.cols() * 8 / storage_bits(from));

  if (out.is_none()) {
    const Array dst = src.new_like(shape.stored_as(to), to, "the result");
    convert_into(src, from, dst, to, shape, keywords);
    return dst.object;
  }
  const Array dst(out, "out", Use::write);
  if (is_packed(from) && !is_packed(to)) {
    // Only out can tell whether a row's last bits are an element or spare.
    const Shape shorter = shape.with_cols(dst.shape.cols());
    if (shorter.stored_as(from) == src.shape) shape = shorter;
  }
  dst.expect(to, shape.stored_as(to));
  convert_into(src, from, dst, to, shape, keywords);
  return nb::borrow(out);
}

}  // namespace lowp::python
