// lowp._core. Its signatures are in lowp/_core.pyi.
#include "convert.hpp"
#include "scaled.hpp"

namespace nb = nanobind;
using namespace nb::literals;
using namespace lowp::python;

namespace {

constexpr const char* convert_doc =
    R"(Convert an array to the format `to`, a name or a dtype, rounding once.

The result is `out`, or else a new row-major array of x's kind on x's device.
`saturate` defaults to true for 8 bits or fewer. `rounding` is "nearest_even",
"nearest_away", "toward_zero", "up", "down" or "stochastic", which draws from
`seed` and each element's index, counted from `first_index`. If x holds codes as
unsigned integers, `source` names their format. `threads` is the most to use.)";

constexpr const char* amax_doc =
    R"(The largest magnitude, as a float32 array of x's kind with no dimensions.

Any NaN makes it NaN, unless `finite_only`, which passes over NaNs and infinities.)";

nb::list list_formats() {
  nb::list formats;
  for (lowp_format format = 1; lowp_get_format_info(format) != nullptr; ++format) {
    formats.append(nb::make_tuple(name_of(format), format, item_bytes_of(format)));
  }
  return formats;
}

bool is_writable(nb::handle capsule) {
  nb::ndarray<> writable;
  return nb::try_cast(capsule, writable, false);
}

}  // namespace

NB_MODULE(_core, module) {
  module.attr("version") = lowp_version();
  module.attr("formats") = list_formats();
  module.def("is_writable", is_writable);

  module.def("convert", convert, "x"_a.none(), "to"_a, nb::kw_only(), "saturate"_a = nb::none(),
             "rounding"_a = nb::none(), "out"_a = nb::none(), "source"_a = nb::none(), "seed"_a = 0,
             "first_index"_a = 0, "threads"_a = 0, convert_doc);
  module.def("amax", amax, "x"_a.none(), nb::kw_only(), "finite_only"_a = false, "threads"_a = 0,
             amax_doc);

  module.def("describe_scheme", describe_scheme, "name"_a, "element"_a.none(), "scale"_a.none(),
             "block"_a.none(), "rule"_a, "swizzled"_a, "element_max"_a);
  module.def("quantize", quantize, "x"_a.none(), "scheme"_a, "scales"_a.none(),
             "tensor_scale"_a.none(), "rounding"_a.none(), "seed"_a, "first_index"_a, "threads"_a);
  module.def("dequantize", dequantize, "data"_a, "scales"_a, "tensor_scale"_a.none(), "shape"_a,
             "scheme"_a, "to"_a.none(), "out"_a.none(), "saturate"_a.none(), "threads"_a);
}
