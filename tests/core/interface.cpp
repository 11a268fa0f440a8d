// Queries, defaults and the typed functions.
#include "float_modes.hpp"
#include "processors.hpp"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <set>

using namespace lowp_test;

namespace {

// One type's four functions, on plain codes.
struct TypedFunctions {
  lowp_format format;
  lowp_status (*encode)(const void* src, void* dst, std::size_t count, bool saturate);
  lowp_status (*decode)(const void* src, void* dst, std::size_t count);
  Code (*encode_one)(Code bits, bool saturate);
  Code (*decode_one)(Code code);
};

#define LOWP_TYPED_FUNCTIONS(t, T)                                                            \
  TypedFunctions{LOWP_FORMAT_##T,                                                             \
                 [](const void* src, void* dst, std::size_t count, bool saturate) {           \
                   return lowp_float_to_##t(static_cast<const float*>(src),                   \
                                            static_cast<lowp_##t*>(dst), count, saturate);    \
                 },                                                                           \
                 [](const void* src, void* dst, std::size_t count) {                          \
                   return lowp_##t##_to_float(static_cast<const lowp_##t*>(src),              \
                                              static_cast<float*>(dst), count);               \
                 },                                                                           \
                 [](Code bits, bool saturate) -> Code {                                       \
                   const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(bits)); \
                   return lowp_##t##_from_float(value, saturate).data;                        \
                 },                                                                           \
                 [](Code code) -> Code {                                                      \
                   const lowp_##t typed{static_cast<decltype(lowp_##t::data)>(code)};         \
                   return std::bit_cast<std::uint32_t>(lowp_##t##_value(typed));              \
                 }},
constexpr std::array typed_functions{LOWP_FOR_EACH_TYPE(LOWP_TYPED_FUNCTIONS)};
#undef LOWP_TYPED_FUNCTIONS

template <class Batch, class Single>
void check_typed(const Sample& sample, const Batch& batch, const Single& single) {
  INFO(sample.label());
  const auto check = [&](const FloatMode& mode) {
    Bytes output(sample.expected.size(), filler);
    Codes singles(sample.count);
    lowp_status status = LOWP_SUCCESS;
    const bool kept = keeps_float_mode(mode, [&] {
      status = batch(sample.source.data(), output.data(), sample.count);
      std::ranges::transform(sample.inputs, singles.begin(), single);
    });
    INFO(mode.name);
    CHECK(kept);
    CHECK(outcome(status, sample.to, sample.expected, output.data(), sample.inputs) == no_fault);
    CHECK(difference(sample.to, sample.expected, pack(sample.to, singles).data(), sample.inputs) ==
          no_fault);
  };
  check({"the default floating-point mode", FE_TONEAREST, false, false});
  std::ranges::for_each(unusual_float_modes, check);

  for (std::size_t length = 0; length <= 256; ++length) {
    const std::size_t size = byte_count(sample.to, length);
    Bytes output(size + 1, filler);
    const lowp_status status = batch(sample.source.data(), output.data(), length);
    CAPTURE(length);
    REQUIRE(outcome(status, sample.to, {sample.expected.data(), size}, output.data()) == no_fault);
    REQUIRE(output.back() == filler);
  }
}

}  // namespace

TEST_CASE("Each format's facts agree with its list of values") {
  for (const Format& format : formats()) {
    CAPTURE(format.name);
    const lowp_format_info* info = lowp_get_format_info(format.id);
    REQUIRE(info != nullptr);
    CHECK(info->name == std::string(format.name));
    CHECK(info->bits == format.bits());
    CHECK(info->storage_bits == format.storage_bits);
    CHECK(info->exponent_bits == format.exponent_bits);
    CHECK(info->mantissa_bits == format.mantissa_bits);
    CHECK(info->bias == format.bias);
    CHECK(info->has_sign == format.has_sign());
    CHECK(info->has_negative_zero == (value_of(format.id, format.sign_bit()) == 0));
    CHECK(info->has_infinity == (format.specials == Specials::ieee));
    CHECK(info->has_nan == (format.specials != Specials::none));
    CHECK(info->max == value_of(format.id, format.largest_code()));
    const Code first_normal = format.has_sign() ? Code{1} << format.mantissa_bits : 0;
    CHECK(info->min_normal == value_of(format.id, first_normal));
    CHECK(info->min_positive == value_of(format.id, format.has_sign() ? 1 : 0));
    CHECK(info->epsilon == value_of(format.id, code_of(1, format.id) + 1) - 1);

    lowp_format named = 0;
    CHECK(lowp_format_from_name(format.name, &named) == LOWP_SUCCESS);
    CHECK(named == format.id);
  }
  for (const lowp_format unknown : {-1, 0, formats().back().id + 1}) {
    CHECK(lowp_get_format_info(unknown) == nullptr);
  }
}

TEST_CASE("The version, and names of statuses, back ends and targets") {
  CHECK(lowp_version() == std::string(LOWP_TEST_VERSION));

  std::set<std::string> statuses;
  for (lowp_status status = -1; status <= LOWP_ERROR_OUT_OF_MEMORY; ++status) {
    REQUIRE(lowp_status_string(status) != nullptr);
    CHECK(statuses.insert(lowp_status_string(status)).second);
  }
  CHECK(lowp_status_string(1000) != nullptr);

  const auto listed = [](const char* (*name_of)(std::int32_t)) {
    std::string names;
    for (std::int32_t value = 1; name_of(value) != nullptr; ++value) {
      names.append(name_of(value)).append(" ");
    }
    return names;
  };
  CHECK(listed(lowp_backend_name) == "auto cpu cuda hip ");
  CHECK(listed(lowp_cpu_target_name) == "sse2 avx2 avx512 avx512_vbmi neon sve ");
  CHECK(lowp_backend_name(-1) == nullptr);
  CHECK(lowp_cpu_target_name(-1) == nullptr);
  CHECK_FALSE(lowp_cpu_target_available(-1));
  CHECK_FALSE(lowp_cpu_target_available(LOWP_CPU_TARGET_SVE + 1));
  CHECK(lowp_cpu_target_available(LOWP_CPU_TARGET_SSE2) !=
        lowp_cpu_target_available(LOWP_CPU_TARGET_NEON));
}

TEST_CASE("Typed functions, on arrays and on single values") {
  for (const TypedFunctions& typed : typed_functions) {
    for (const bool saturate : {false, true}) {
      const Mode mode{0, saturate ? LOWP_OVERFLOW_SATURATE : LOWP_OVERFLOW_NONFINITE};
      check_typed(
          Sample({f32, typed.format}, mode, boundary_codes(f32, typed.format)),
          [&](const void* src, void* dst, std::size_t count) {
            return typed.encode(src, dst, count, saturate);
          },
          [&](Code bits) { return typed.encode_one(bits, saturate); });
    }
    check_typed(Sample({typed.format, f32}, {}, boundary_codes(typed.format, f32)), typed.decode,
                typed.decode_one);
  }
}

TEST_CASE("Null options are the defaults") {
  for (const auto& [from, to] : all_pairs()) {
    const Sample sample({from, to}, {}, random_codes(from, to, 256));
    Bytes output(sample.expected.size(), filler);
    const lowp_status status =
        lowp_convert(sample.source.data(), from, output.data(), to, sample.count, nullptr);
    INFO(sample.label());
    CHECK(outcome(status, to, sample.expected, output.data(), sample.inputs) == no_fault);
  }
}

TEST_CASE("A count of zero needs no arrays") {
  const lowp_list_item empty{nullptr, nullptr, 0};
  CHECK(lowp_convert(nullptr, f32, nullptr, LOWP_FORMAT_FLOAT6_E2M3FN_PACKED, 0, nullptr) ==
        LOWP_SUCCESS);
  CHECK(lowp_convert_list(nullptr, 0, f32, LOWP_FORMAT_FLOAT8_E4M3FN, nullptr) == LOWP_SUCCESS);
  CHECK(lowp_convert_list(&empty, 1, f32, LOWP_FORMAT_FLOAT8_E4M3FN, nullptr) == LOWP_SUCCESS);
  CHECK(lowp_negate(nullptr, nullptr, LOWP_FORMAT_FLOAT16, 0, nullptr) == LOWP_SUCCESS);
  CHECK(lowp_abs(nullptr, nullptr, LOWP_FORMAT_FLOAT16, 0, nullptr) == LOWP_SUCCESS);
  for (const TypedFunctions& typed : typed_functions) {
    CHECK(typed.encode(nullptr, nullptr, 0, true) == LOWP_SUCCESS);
    CHECK(typed.decode(nullptr, nullptr, 0) == LOWP_SUCCESS);
  }
}
