#include "src/scheme.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "src/sized_struct.hpp"
#include "src/validate.hpp"

namespace lowp::core {
namespace {

using kernels::divide_up;
using kernels::Format;
using kernels::format_of;
using kernels::Scaling;
using kernels::scaling_of;

const char* name_of(lowp_format format) { return lowp_get_format_info(format)->name; }

lowp_status check_fields(const lowp_scheme& scheme) {
  LOWP_TRY(check_format(scheme.element, "scheme.element"));
  LOWP_TRY(check_format(scheme.scale, "scheme.scale"));
  LOWP_TRY(check_enum(scheme.rule, LOWP_MX_EVEN, "scheme.rule"));
  LOWP_TRY(check_enum(scheme.layout, LOWP_SCALES_SWIZZLED, "scheme.layout"));
  return check_enum(static_cast<std::int32_t>(scheme.flags),
                    LOWP_SUPPLY_SCALES | LOWP_SUPPLY_TENSOR_SCALE, "scheme.flags");
}

lowp_status check_formats(const lowp_scheme& scheme) {
  const Format element = format_of(scheme.element);
  const int scale_bits = format_of(scheme.scale).bits();
  bool known = element.bits() == 8 && element.has_sign() && (scale_bits == 16 || scale_bits == 32);
  if (scaling_of(scheme.scale) == Scaling::mx)
    known = element.bits() <= 8 && element.has_negative_zero();
  if (scaling_of(scheme.scale) == Scaling::nvfp4) known = element.bits() == 4;
  if (known) return LOWP_SUCCESS;
  return LOWP_FAIL(LOWP_ERROR_UNSUPPORTED,
                   "no recipe has the element format %s with the scale format %s",
                   name_of(scheme.element), name_of(scheme.scale));
}

lowp_status check_recipe(const lowp_scheme& scheme) {
  const Scaling scaling = scaling_of(scheme.scale);
  const auto refuse = [](const char* why) {
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "%s", why);
  };
  if (scaling != Scaling::mx && scheme.rule != LOWP_MX_FLOOR)
    return refuse("scheme.rule is only for E8M0 scales");
  if (scaling != Scaling::nvfp4 && (scheme.flags & LOWP_SUPPLY_TENSOR_SCALE) != 0) {
    return refuse("scheme.flags supplies a tensor scale, which only NVFP4 has");
  }
  // On the bits, since comparing a NaN could trap.
  const auto max_bits = detail::bit_cast<std::uint64_t>(scheme.element_max);
  if (scaling == Scaling::by_float) {
    if (scheme.layout != LOWP_SCALES_PLAIN) {
      return LOWP_FAIL(LOWP_ERROR_UNSUPPORTED,
                       "scheme.layout is swizzled, which is only for MX and NVFP4");
    }
    const auto least = detail::bit_cast<std::uint64_t>(0x1p-149);
    const auto most = detail::bit_cast<std::uint64_t>(lowp_get_format_info(scheme.element)->max);
    if (max_bits == 0 || (max_bits >= least && max_bits <= most)) return LOWP_SUCCESS;
    return refuse(
        "scheme.element_max must be positive, and at most the element format's largest value");
  }
  if (max_bits != 0) return refuse("scheme.element_max is only for float scales");
  const unsigned block_cols = scaling == Scaling::mx ? 32 : 16;
  if (scheme.block_rows == 1 && scheme.block_cols == block_cols) return LOWP_SUCCESS;
  return LOWP_FAIL(LOWP_ERROR_UNSUPPORTED, "%s scales need a block of 1 x %u, not %ju x %ju",
                   name_of(scheme.scale), block_cols, std::uintmax_t{scheme.block_rows},
                   std::uintmax_t{scheme.block_cols});
}

std::size_t blocks_along(std::size_t length, std::size_t block) {
  return length == 0 ? 0 : divide_up(length, block_extent(length, block));
}

constexpr lowp_scheme make_scheme(lowp_format element, lowp_format scale, std::uint64_t rows,
                                  std::uint64_t cols) {
  return {sizeof(lowp_scheme), element, scale, LOWP_MX_FLOOR, rows, cols, LOWP_SCALES_PLAIN, 0, 0};
}

template <class T>
struct Named {
  std::string_view name;
  T value;
};

bool find_scheme(std::string_view name, lowp_scheme& scheme) {
  constexpr lowp_format e8m0 = LOWP_FORMAT_FLOAT8_E8M0FNU;
  static constexpr std::array<Named<lowp_scheme>, 6> block_schemes{{
      {"mxfp8_e4m3", make_scheme(LOWP_FORMAT_FLOAT8_E4M3FN, e8m0, 1, 32)},
      {"mxfp8_e5m2", make_scheme(LOWP_FORMAT_FLOAT8_E5M2, e8m0, 1, 32)},
      {"mxfp6_e2m3", make_scheme(LOWP_FORMAT_FLOAT6_E2M3FN_PACKED, e8m0, 1, 32)},
      {"mxfp6_e3m2", make_scheme(LOWP_FORMAT_FLOAT6_E3M2FN_PACKED, e8m0, 1, 32)},
      {"mxfp4", make_scheme(LOWP_FORMAT_FLOAT4_E2M1FN_PACKED, e8m0, 1, 32)},
      {"nvfp4", make_scheme(LOWP_FORMAT_FLOAT4_E2M1FN_PACKED, LOWP_FORMAT_FLOAT8_E4M3FN, 1, 16)},
  }};
  static constexpr std::array<Named<lowp_format>, 4> prefixes{
      {{"fp8_e4m3_", LOWP_FORMAT_FLOAT8_E4M3FN},
       {"fp8_e4m3fnuz_", LOWP_FORMAT_FLOAT8_E4M3FNUZ},
       {"fp8_e5m2_", LOWP_FORMAT_FLOAT8_E5M2},
       {"fp8_e5m2fnuz_", LOWP_FORMAT_FLOAT8_E5M2FNUZ}}};
  static constexpr std::array<Named<std::array<std::uint64_t, 2>>, 4> blocks{
      {{"tensor", {0, 0}}, {"row", {1, 0}}, {"group", {1, 128}}, {"tile", {128, 128}}}};

  for (const auto& [known, value] : block_schemes) {
    if (name == known) scheme = value;
  }
  for (const auto& [prefix, element] : prefixes) {
    for (const auto& [suffix, shape] : blocks) {
      if (name.starts_with(prefix) && name.substr(prefix.size()) == suffix) {
        scheme = make_scheme(element, LOWP_FORMAT_FLOAT32, shape[0], shape[1]);
      }
    }
  }
  return scheme.size != 0;
}

constexpr StructLayout scheme_layout{"scheme", "LOWP_SCHEME_INIT", sizeof(lowp_scheme),
                                     field_ends({4, 4, 4, 4, 8, 8, 4, 4, 8})};

}  // namespace

lowp_status read_scheme(const lowp_scheme* given, lowp_scheme& scheme) {
  LOWP_TRY(require(given, "scheme"));
  LOWP_TRY(read_sized_struct(scheme_layout, given, &scheme));
  LOWP_TRY(check_fields(scheme));
  LOWP_TRY(check_formats(scheme));
  return check_recipe(scheme);
}

kernels::ScaleRule rule_of(const lowp_scheme& scheme) {
  const std::uint32_t max_bits =
      narrow(format_of(LOWP_FORMAT_FLOAT32), detail::bit_cast<std::uint64_t>(scheme.element_max),
             kernels::Mode{LOWP_ROUND_NEAREST_EVEN, false});
  return kernels::make_rule(scheme.element, scheme.scale, scheme.rule, max_bits);
}

lowp_status find_sizes(const lowp_scheme& scheme, std::size_t rows, std::size_t cols,
                       lowp_quantized_sizes& sizes) {
  // Room for any format, and for the swizzle's padding, so that nothing derived from it overflows.
  constexpr std::size_t max_elements = PTRDIFF_MAX / 64;
  if (std::max(rows, cols) > max_elements || (rows != 0 && cols > max_elements / rows)) {
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT,
                     "%zu rows of %zu cols overflow the size of an array", rows, cols);
  }
  sizes.row_bytes = kernels::byte_count(cols, format_facts[scheme.element].storage_bits);
  sizes.data_bytes = rows * sizes.row_bytes;
  sizes.scale_rows = blocks_along(rows, scheme.block_rows);
  sizes.scale_cols = blocks_along(cols, scheme.block_cols);
  sizes.scale_bytes = scheme.layout == LOWP_SCALES_SWIZZLED
                          ? 512 * divide_up(sizes.scale_rows, 128) * divide_up(sizes.scale_cols, 4)
                          : kernels::byte_count(sizes.scale_rows * sizes.scale_cols,
                                                format_facts[scheme.scale].storage_bits);
  return LOWP_SUCCESS;
}

}  // namespace lowp::core

using namespace lowp::core;

lowp_status lowp_scheme_from_name(const char* name, lowp_scheme* scheme) {
  LOWP_TRY(require(name, "name"));
  LOWP_TRY(require(scheme, "scheme"));
  lowp_scheme found{};
  if (!find_scheme(name, found))
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "no scheme has the name \"%.100s\"", name);
  return write_sized_struct(scheme_layout, &found, scheme);
}

lowp_status lowp_get_quantized_sizes(const lowp_scheme* scheme, size_t rows, size_t cols,
                                     lowp_quantized_sizes* sizes) {
  LOWP_TRY(require(sizes, "sizes"));
  lowp_scheme checked;
  LOWP_TRY(read_scheme(scheme, checked));
  return find_sizes(checked, rows, cols, *sizes);
}
