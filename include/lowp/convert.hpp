// The array functions of lowp.h, with the formats deduced and failures thrown. These need liblowp.
#pragma once

#include <lowp/lowp.h>
#include <lowp/types.hpp>

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <stdexcept>

namespace lowp {

class Error : public std::runtime_error {
 public:
  Error(lowp_status status, const char* cause) : std::runtime_error(cause), status_(status) {}
  lowp_status status() const noexcept { return status_; }

 private:
  lowp_status status_;
};

// lowp_options, already initialised.
struct Options : lowp_options {
  constexpr Options() : lowp_options LOWP_OPTIONS_INIT {}
};

namespace detail {

[[noreturn]] inline void fail(lowp_status status, const char* cause) {
#ifdef __cpp_exceptions
  throw Error(status, cause);
#else
  std::fprintf(stderr, "lowp: %s: %s\n", lowp_status_string(status), cause);
  std::abort();
#endif
}

inline void check(lowp_status status) {
  if (status != LOWP_SUCCESS) fail(status, lowp_last_error());
}

template <class Source, class Destination>
std::size_t common_size(const Source& src, const Destination& dst) {
  const auto count = static_cast<std::size_t>(std::size(src));
  if (count != static_cast<std::size_t>(std::size(dst))) {
    fail(LOWP_ERROR_INVALID_ARGUMENT, "src and dst differ in length");
  }
  return count;
}

template <class Range>
using IfRange = decltype(std::data(std::declval<Range&>()), 0);

}  // namespace detail

template <class From, class To>
void convert(const From* src, To* dst, std::size_t count, const lowp_options& options = Options()) {
  detail::check(lowp_convert(src, format_of<From>, dst, format_of<To>, count, &options));
}

template <class T>
void negate(const T* src, T* dst, std::size_t count, const lowp_options& options = Options()) {
  detail::check(lowp_negate(src, dst, format_of<T>, count, &options));
}

template <class T>
void abs(const T* src, T* dst, std::size_t count, const lowp_options& options = Options()) {
  detail::check(lowp_abs(src, dst, format_of<T>, count, &options));
}

// The same on two contiguous ranges of equal length: arrays, vectors, spans and the like.

template <class Source, class Destination, detail::IfRange<const Source> = 0>
void convert(const Source& src, Destination&& dst, const lowp_options& options = Options()) {
  lowp::convert(std::data(src), std::data(dst), detail::common_size(src, dst), options);
}

template <class Source, class Destination, detail::IfRange<const Source> = 0>
void negate(const Source& src, Destination&& dst, const lowp_options& options = Options()) {
  lowp::negate(std::data(src), std::data(dst), detail::common_size(src, dst), options);
}

template <class Source, class Destination, detail::IfRange<const Source> = 0>
void abs(const Source& src, Destination&& dst, const lowp_options& options = Options()) {
  lowp::abs(std::data(src), std::data(dst), detail::common_size(src, dst), options);
}

}  // namespace lowp
