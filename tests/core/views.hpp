// Strided views of arrays, and what the oracle expects of converting them.
#pragma once

#include <functional>
#include <random>

#include "processors.hpp"

namespace lowp_test {

using Shape = std::vector<std::size_t>;
using Strides = std::vector<std::ptrdiff_t>;

// In bytes. The buffer holds the view's span and no more.
struct View {
  View(lowp_format format, const Shape& shape, Strides steps);

  // A view of a dense array whose axes lie in `order`, outermost first, that takes every
  // `steps[axis]`th element, from rows with `padding` more.
  static View sliced(lowp_format format, const Shape& shape, const std::vector<int>& order,
                     const Strides& steps, std::size_t padding);
  static View dense(lowp_format format, const Shape& shape);
  static View random(lowp_format format, const Shape& shape, std::mt19937& generator);

  Strides strides;
  std::size_t offset = 0;
  std::size_t buffer_bytes;
};

std::string text_of(const lowp_statistics& statistics);
lowp_statistics expected_statistics(const Sample& sample);

// What statistics hold before a call, which must overwrite them.
inline constexpr lowp_statistics stale_statistics{1e300, 11, 12, 13};

struct StridedSample {
  StridedSample(FormatPair pair, const Mode& mode, Shape sizes, View src, View dst);

  lowp_status convert(const std::uint8_t* src_buffer, std::uint8_t* dst_buffer,
                      const lowp_options& options) const;
  // What is wrong with the whole buffer, gaps included, and with any statistics, or nothing.
  std::string fault(lowp_status status, const Bytes& dst_buffer,
                    const lowp_statistics* found) const;
  std::string label() const;

  Sample flat;
  Shape shape;
  View src_view;
  View dst_view;
  Bytes source;
  Bytes expected;
  lowp_statistics statistics;
};

// One seeded sample for each pair, of up to five dimensions and about `most` elements.
void for_each_random_view(unsigned seed, std::size_t most,
                          const std::function<void(const StridedSample&)>& visit);

// Transposes, halo faces and the like, of several tiles each.
void for_each_common_view(FormatPair pair, const Mode& mode,
                          const std::function<void(const StridedSample&)>& visit);

// The ends of the target's range, with their neighbours, and the special values.
Codes range_end_codes(lowp_format from, lowp_format to);

}  // namespace lowp_test
