#include "views.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <sstream>

namespace lowp_test {
namespace {

bool is_packed(lowp_format format) { return format_of(format).storage_bits < 8; }

std::size_t product(const Shape& shape) {
  return std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
}

std::vector<int> row_major(std::size_t rank) {
  std::vector<int> order(rank);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

// Where each element starts in the buffer, or each row of a packed array.
std::vector<std::ptrdiff_t> offsets_of(lowp_format format, const Shape& shape, const View& view) {
  std::vector offsets{static_cast<std::ptrdiff_t>(view.offset)};
  for (std::size_t axis = 0; axis + (is_packed(format) ? 1 : 0) < shape.size(); ++axis) {
    std::vector<std::ptrdiff_t> finer;
    for (const std::ptrdiff_t offset : offsets) {
      for (std::size_t i = 0; i < shape[axis]; ++i)
        finer.push_back(offset + static_cast<std::ptrdiff_t>(i) * view.strides[axis]);
    }
    offsets = finer;
  }
  return offsets;
}

Bytes spread(lowp_format format, const Shape& shape, const View& view, const Codes& codes) {
  Bytes buffer(view.buffer_bytes, filler);
  const std::vector offsets = offsets_of(format, shape, view);
  const std::size_t run = codes.size() / offsets.size();
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    std::uint8_t* place = buffer.data() + offsets[i];
    if (is_packed(format)) {
      std::ranges::copy(pack(format, std::span(codes).subspan(i * run, run)), place);
    } else {
      std::copy_n(reinterpret_cast<const std::uint8_t*>(&codes[i]), alignment_of(format), place);
    }
  }
  return buffer;
}

// Elements that share an address, through a stride of 0, share a code.
Codes codes_for(FormatPair pair, const Shape& shape, const View& view) {
  Codes codes = random_codes(pair.first, pair.second, product(shape), view.buffer_bytes);
  std::size_t inner = 1;
  for (std::size_t axis = shape.size(); axis-- > 0; inner *= shape[axis]) {
    for (std::size_t i = 0; view.strides[axis] == 0 && i < codes.size(); ++i)
      codes[i] = codes[i - i / inner % shape[axis] * inner];
  }
  return codes;
}

bool rounds_past_largest(double value, const Sample& sample, std::size_t position) {
  const Format& to = format_of(sample.to);
  const double largest = value_of(to.id, to.largest_code());
  if (!std::isfinite(value) || std::fabs(value) <= largest) return false;
  if (!to.has_sign()) return value > 0;
  // One binade down, the same rounding has room above it.
  const Code halved = expected_code(std::bit_cast<Code>(value / 2), LOWP_FORMAT_FLOAT64, to.id,
                                    sample.mode, position);
  return std::fabs(value) >= value_past_largest(to.id) ||
         std::fabs(value_of(to.id, halved)) > largest / 2;
}

}  // namespace

View::View(lowp_format format, const Shape& shape, Strides steps)
    : strides(std::move(steps)),
      buffer_bytes(byte_count(format, is_packed(format) && !shape.empty() ? shape.back() : 1)) {
  for (std::size_t axis = 0; axis + (is_packed(format) ? 1 : 0) < shape.size(); ++axis) {
    const std::size_t reach = (shape[axis] - 1) * std::abs(strides[axis]);
    offset += strides[axis] < 0 ? reach : 0;
    buffer_bytes += reach;
  }
}

View View::sliced(lowp_format format, const Shape& shape, const std::vector<int>& order,
                  const Strides& steps, std::size_t padding) {
  Strides strides(shape.size(), 1);
  const int packed_axis = is_packed(format) ? static_cast<int>(shape.size()) - 1 : -1;
  std::size_t dense = byte_count(format, packed_axis >= 0 ? shape.back() + padding : 1);
  for (std::size_t i = order.size(); i-- > 0;) {
    const int axis = order[i];
    if (axis == packed_axis) continue;
    strides[axis] = static_cast<std::ptrdiff_t>(dense) * steps[axis];
    dense *= (shape[axis] - 1) * std::abs(steps[axis]) + 1 + std::exchange(padding, 0);
  }
  return {format, shape, strides};
}

View View::dense(lowp_format format, const Shape& shape) {
  return sliced(format, shape, row_major(shape.size()), Strides(shape.size(), 1), 0);
}

View View::random(lowp_format format, const Shape& shape, std::mt19937& generator) {
  std::vector<int> order = row_major(shape.size());
  if (generator() % 2 == 0) std::ranges::shuffle(order, generator);
  Strides steps(shape.size(), 1);
  for (std::ptrdiff_t& step : steps) {
    if (generator() % 4 == 0) step = Strides{-1, -1, 2, -3}[generator() % 4];
  }
  return sliced(format, shape, order, steps, generator() % 3 == 0 ? 1 + generator() % 4 : 0);
}

std::string text_of(const lowp_statistics& statistics) {
  std::ostringstream text;
  text << "largest " << std::hexfloat << statistics.largest_magnitude << ", "
       << statistics.overflows << " overflows, " << statistics.nans << " NaNs, "
       << statistics.flushed_to_zero << " flushed";
  return text.str();
}

lowp_statistics expected_statistics(const Sample& sample) {
  const Codes results = unpack(sample.to, sample.expected.data(), sample.count);
  lowp_statistics statistics{};
  for (std::size_t i = 0; i < sample.count; ++i) {
    const double value = value_of(sample.from, sample.inputs[i % sample.inputs.size()]);
    if (std::isnan(value)) {
      ++statistics.nans;
      continue;
    }
    statistics.largest_magnitude = std::max(statistics.largest_magnitude, std::fabs(value));
    statistics.overflows += rounds_past_largest(value, sample, i) ? 1 : 0;
    const bool vanished = format_of(sample.to).has_sign() ? value_of(sample.to, results[i]) == 0
                                                          : value < value_of(sample.to, 0);
    statistics.flushed_to_zero += vanished && value != 0 ? 1 : 0;
  }
  return statistics;
}

StridedSample::StridedSample(FormatPair pair, const Mode& mode, Shape sizes, View src, View dst)
    : flat(pair, mode, codes_for(pair, sizes, src)),
      shape(std::move(sizes)),
      src_view(std::move(src)),
      dst_view(std::move(dst)),
      source(spread(flat.from, shape, src_view, flat.inputs)),
      expected(spread(flat.to, shape, dst_view, unpack(flat.to, flat.expected.data(), flat.count))),
      statistics(expected_statistics(flat)) {}

lowp_status StridedSample::convert(const std::uint8_t* src_buffer, std::uint8_t* dst_buffer,
                                   const lowp_options& options) const {
  // Null strides stand in wherever they can.
  const auto given = [&](lowp_format format, const View& view) {
    return view.strides == View::dense(format, shape).strides ? nullptr : view.strides.data();
  };
  return lowp_convert_strided(src_buffer + src_view.offset, flat.from, given(flat.from, src_view),
                              dst_buffer + dst_view.offset, flat.to, given(flat.to, dst_view),
                              shape.data(), static_cast<std::int32_t>(shape.size()), &options);
}

std::string StridedSample::fault(lowp_status status, const Bytes& dst_buffer,
                                 const lowp_statistics* found) const {
  if (status != LOWP_SUCCESS) return lowp_last_error();
  if (dst_buffer != expected) {
    const auto wrong = std::ranges::mismatch(dst_buffer, expected).in1;
    return "byte " + std::to_string(wrong - dst_buffer.begin()) + " of the buffer is wrong";
  }
  if (found == nullptr || text_of(*found) == text_of(statistics)) return no_fault;
  return text_of(*found) + " in place of " + text_of(statistics);
}

std::string StridedSample::label() const {
  std::ostringstream text;
  text << flat.label() << "; size, src stride and dst stride:";
  for (std::size_t i = 0; i < shape.size(); ++i)
    text << " (" << shape[i] << ", " << src_view.strides[i] << ", " << dst_view.strides[i] << ")";
  return text.str();
}

void for_each_random_view(unsigned seed, std::size_t most,
                          const std::function<void(const StridedSample&)>& visit) {
  std::mt19937 generator(seed);
  for (const FormatPair& pair : all_pairs()) {
    Shape shape(generator() % 6);
    std::size_t room = most;
    for (std::size_t& size : shape) {
      size = 1 + generator() % std::min<std::size_t>(room, generator() % 2 == 0 ? 8 : 400);
      room /= size;
    }
    std::ranges::shuffle(shape, generator);
    View src = View::random(pair.first, shape, generator);
    if (shape.size() > 1 && generator() % 6 == 0) {
      src.strides[generator() % (shape.size() - (is_packed(pair.first) ? 1 : 0))] = 0;
      src = View(pair.first, shape, src.strides);
    }
    const std::vector<Mode> modes = one_mode_of_each_kind(pair.second);
    const Mode& mode = modes[generator() % modes.size()];
    visit({pair, mode, shape, src, View::random(pair.second, shape, generator)});
  }
}

void for_each_common_view(FormatPair pair, const Mode& mode,
                          const std::function<void(const StridedSample&)>& visit) {
  struct Slicing {
    Shape shape;
    std::vector<int> order;
    Strides steps;
    std::size_t padding;
  };
  for (const Slicing& slicing : std::vector<Slicing>{
           {{83, 141}, {1, 0}, {1, 1}, 0},
           {{3, 2999}, {1, 0}, {1, 1}, 0},
           {{2999, 3}, {0, 1}, {1, 1}, 1},
           {{2, 4501}, {0, 1}, {-1, 1}, 5},
           {{9001}, {0}, {-2}, 0},
           {{9001}, {0}, {2}, 0},
           {{70, 2, 67}, {2, 1, 0}, {1, 1, 1}, 2},
           {{1500, 2, 3}, {0, 1, 2}, {2, 1, 1}, 1},
           {Shape(12, 2), {3, 1, 11, 0, 9, 2, 8, 4, 10, 5, 7, 6}, Strides(12, 1), 1}}) {
    const auto view = [&](lowp_format format) {
      return View::sliced(format, slicing.shape, slicing.order, slicing.steps, slicing.padding);
    };
    visit({pair, mode, slicing.shape, view(pair.first), View::dense(pair.second, slicing.shape)});
    visit({pair, mode, slicing.shape, View::dense(pair.first, slicing.shape), view(pair.second)});
  }
}

Codes range_end_codes(lowp_format from, lowp_format to) {
  const Format& target = format_of(to);
  const double smallest = value_of(to, target.has_sign() ? 1 : 0);
  const double largest = value_of(to, target.largest_code());
  const double past = target.bits() == 64 ? largest : value_past_largest(to);
  Codes codes;
  for (const double value : {0.0, smallest / 2, smallest, largest, largest / 2 + past / 2, past,
                             HUGE_VAL, std::nan("")}) {
    const Code code = code_of(value, from, {LOWP_ROUND_DEFAULT, LOWP_OVERFLOW_NONFINITE});
    for (const Code near : {code - 1, code, code + 1}) {
      codes.push_back(near & format_of(from).mask());
      codes.push_back(codes.back() ^ format_of(from).sign_bit());
    }
  }
  return codes;
}

}  // namespace lowp_test
