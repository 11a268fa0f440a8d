// The entry points without scales.
#include <core/views.hpp>

#include <algorithm>
#include <array>

#include "choices.hpp"

namespace lowp_test {
namespace {

// Enough for a call to be aligned and tiled.
constexpr std::size_t most_elements = 2500;

FormatPair choose_pair(Choices& choices) { return {choices.format(), choices.format()}; }

// The options may ask for what has no result, which the oracle is then spared.
std::pair<Mode, lowp_options> choose_options(Choices& choices, lowp_format to) {
  Mode mode = choices.mode();
  const lowp_options options = choices.options(mode);
  if (mode.rounding == LOWP_ROUND_STOCHASTIC && !format_of(to).has_sign()) {
    choices.expect_refusal();
    mode = {};
  }
  return {mode, options};
}

// A call's two arrays, which may be one.
class Operands {
 public:
  Operands(Choices& choices, FormatPair pair, const Codes& inputs, Bytes expected)
      : expected_(std::move(expected)),
        source_(choices, pair.first, pack(pair.first, inputs)),
        target_(choices, pair.second, blank_like(expected_)),
        in_place_(choices.one_in(4)),
        item{source_.data(), in_place_ ? source_.data() : target_.data(), inputs.size()} {
    if (inputs.empty()) return;
    choices.expect_refusal(in_place_ && format_of(pair.second).storage_bits >
                                            format_of(pair.first).storage_bits);
    item.src = choices.spoil_array(source_.data(), pair.first);
    if (byte_count(pair.first, inputs.size()) > 8 && choices.flaw()) item.dst = source_.data() + 8;
    if (!choices.expects_refusal())
      item.dst = choices.spoil_array(static_cast<std::uint8_t*>(item.dst), pair.second);
    item.count = choices.spoil_size(item.count);
  }

  void check(const Choices& choices) const {
    (in_place_ ? source_ : target_).check(choices, expected_);
    (in_place_ ? target_ : source_).check_unchanged();
  }

 private:
  Bytes expected_;
  Array source_;
  Array target_;
  bool in_place_;

 public:
  lowp_list_item item;
};

void check_statistics(const Choices& choices, const lowp_statistics& found,
                      const lowp_statistics& expected) {
  const lowp_statistics& right = choices.expects_refusal() ? stale_statistics : expected;
  require(found.largest_magnitude == right.largest_magnitude && found.nans == right.nans &&
              found.overflows == right.overflows && found.flushed_to_zero == right.flushed_to_zero,
          "the statistics are wrong");
}

View choose_view(Choices& choices, lowp_format format, const Shape& shape, bool may_broadcast) {
  std::vector<int> order;
  Strides steps;
  for (int axis = 0; axis < std::ssize(shape); ++axis) {
    order.insert(order.end() - static_cast<int>(choices.below(axis + 1)), axis);
    steps.push_back(choices.one_of({1, 1, 1, -1, 2, -3, may_broadcast ? 0 : 1}));
    // The span of a view grows with each step.
    if (axis > 3) steps.back() = std::clamp<std::ptrdiff_t>(steps.back(), -1, 1);
  }
  return View::sliced(format, shape, order, steps, choices.below(3));
}

// A stride whose reach overflows, that splits an element, or that makes outputs coincide.
Strides spoil_strides(Choices& choices, Strides strides, const Shape& shape, lowp_format format,
                      bool is_target) {
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 1) {
      if (choices.one_in(4)) strides[axis] = static_cast<std::ptrdiff_t>(choices.bits(8));
    } else if (choices.flaw()) {
      const std::ptrdiff_t splitting = alignment_of(format) > 1 ? strides[axis] + 1 : PTRDIFF_MAX;
      strides[axis] = choices.one_of<std::ptrdiff_t>(
          {PTRDIFF_MIN, PTRDIFF_MIN / 2, PTRDIFF_MAX, splitting, is_target ? 0 : splitting});
    }
  }
  return strides;
}

}  // namespace

void fuzz_convert(Choices& choices) {
  const FormatPair pair = choose_pair(choices);
  auto [mode, options] = choose_options(choices, pair.second);
  const Sample sample(pair, mode, choices.codes(pair.first, choices.length(most_elements) - 1));
  lowp_statistics statistics = stale_statistics;
  if (choices.one_in(3)) options.statistics = &statistics;
  const Operands arrays(choices, pair, sample.inputs, sample.expected);
  const lowp_format from = choices.spoil_format(pair.first);
  const lowp_format to = choices.spoil_format(pair.second);
  choices.check_status(
      lowp_convert(arrays.item.src, from, arrays.item.dst, to, arrays.item.count, &options));
  arrays.check(choices);
  if (options.statistics != nullptr)
    check_statistics(choices, statistics, expected_statistics(sample));
}

void fuzz_typed(Choices& choices) {
  struct Typed {
    lowp_format format;
    lowp_status (*call)(const lowp_list_item&, bool encodes, bool saturate);
  };
#define LOWP_TYPED(t, T)                                                                         \
  Typed{LOWP_FORMAT_##T, [](const lowp_list_item& item, bool encodes, bool saturate) {           \
          return encodes                                                                         \
                     ? lowp_float_to_##t(static_cast<const float*>(item.src),                    \
                                         static_cast<lowp_##t*>(item.dst), item.count, saturate) \
                     : lowp_##t##_to_float(static_cast<const lowp_##t*>(item.src),               \
                                           static_cast<float*>(item.dst), item.count);           \
        }},
  static constexpr std::array all{LOWP_FOR_EACH_TYPE(LOWP_TYPED)};
  const Typed& typed = all[choices.below(all.size())];
  const bool encodes = choices.one_in(2);
  const bool saturate = encodes && choices.one_in(2);
  FormatPair pair{typed.format, LOWP_FORMAT_FLOAT32};
  if (encodes) std::swap(pair.first, pair.second);
  const Sample sample(
      pair, {LOWP_ROUND_DEFAULT, saturate ? LOWP_OVERFLOW_SATURATE : LOWP_OVERFLOW_NONFINITE},
      choices.codes(pair.first, choices.length(most_elements) - 1));
  const Operands arrays(choices, pair, sample.inputs, sample.expected);
  choices.check_status(typed.call(arrays.item, encodes, saturate));
  arrays.check(choices);
}

void fuzz_sign(Choices& choices) {
  const lowp_format format = choices.format();
  const bool negates = choices.one_in(2);
  const lowp_options options = choices.options(choices.mode());
  const Codes inputs = choices.codes(format, choices.length(most_elements) - 1);
  Codes results = inputs;
  for (Code& code : results) code = (negates ? negated_code : absolute_code)(code, format);
  const Operands arrays(choices, {format, format}, inputs, pack(format, results));
  choices.check_status((negates ? lowp_negate : lowp_abs)(
      arrays.item.src, arrays.item.dst, choices.spoil_format(format), arrays.item.count, &options));
  arrays.check(choices);
}

void fuzz_list(Choices& choices) {
  const FormatPair pair = choose_pair(choices);
  auto [mode, options] = choose_options(choices, pair.second);
  std::vector<lowp_list_item> items(choices.below(4));
  std::vector<Operands> arrays;
  arrays.reserve(items.size());
  for (lowp_list_item& item : items) {
    const Codes inputs = choices.codes(pair.first, choices.length(200) - 1);
    item = arrays
               .emplace_back(choices, pair, inputs,
                             expected_bytes(inputs, pair.first, pair.second, mode))
               .item;
    mode.first_index += inputs.size();
  }
  if (!items.empty() && items.front().count != 0 && choices.flaw()) items.push_back(items.front());
  const lowp_list_item* list = items.empty() ? nullptr : choices.spoil_pointer(items.data());
  const std::size_t count = choices.spoil_size(items.size());
  choices.check_status(
      lowp_convert_list(list, count, choices.spoil_format(pair.first), pair.second, &options));
  for (const Operands& each : arrays) each.check(choices);
}

void fuzz_strided(Choices& choices) {
  const FormatPair pair = choose_pair(choices);
  auto [mode, options] = choose_options(choices, pair.second);
  Shape shape(choices.below(choices.one_in(16) ? LOWP_MAX_RANK + 1 : 4));
  std::size_t room = choices.one_in(32) ? 600 : 80;
  for (std::size_t& size : shape) room /= size = choices.length(room);
  const View src_view = choose_view(choices, pair.first, shape, true);
  const StridedSample sample(pair, mode, shape, src_view,
                             choose_view(choices, pair.second, shape, false));
  lowp_statistics statistics = stale_statistics;
  if (choices.one_in(3)) options.statistics = &statistics;

  Array source(choices, pair.first, sample.source);
  Array target(choices, pair.second, blank_like(sample.expected));
  std::uint8_t* src = source.data() + sample.src_view.offset;
  std::uint8_t* dst = target.data() + sample.dst_view.offset;
  src = choices.spoil_array(src, pair.first);
  dst = choices.spoil_array(dst, pair.second);
  const Strides src_strides = spoil_strides(choices, src_view.strides, shape, pair.first, false);
  const Strides dst_strides =
      spoil_strides(choices, sample.dst_view.strides, shape, pair.second, true);
  for (std::size_t& size : shape) size = choices.spoil_size(size);
  auto rank = static_cast<std::int32_t>(shape.size());
  if (choices.flaw()) rank = choices.one_of({-1, LOWP_MAX_RANK + 1, INT32_MIN});
  const lowp_format to = choices.spoil_format(pair.second);
  choices.check_status(lowp_convert_strided(src, pair.first, src_strides.data(), dst, to,
                                            dst_strides.data(), shape.data(), rank, &options));
  target.check(choices, sample.expected);
  source.check_unchanged();
  if (options.statistics != nullptr) check_statistics(choices, statistics, sample.statistics);
}

}  // namespace lowp_test
