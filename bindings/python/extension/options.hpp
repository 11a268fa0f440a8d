// Keyword arguments and arrays to lowp_options.
#pragma once

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>

#include <string_view>

#include "array.hpp"

namespace lowp::python {

// The index of `given` among the choices for the argument `name`.
inline std::int32_t choose(const char* name, std::string_view given,
                           std::initializer_list<std::string_view> choices) {
  const auto* found = std::ranges::find(choices, given);
  if (found != choices.end()) return static_cast<std::int32_t>(found - choices.begin());
  std::string message = std::string(name) + " is '" + std::string(given) + "', not one of:";
  for (const std::string_view choice : choices) message.append(" ").append(choice);
  throw std::invalid_argument(message);
}

struct Keywords {
  std::optional<bool> saturate = std::nullopt;
  std::optional<std::string_view> rounding = std::nullopt;
  std::uint64_t seed = 0;
  std::uint64_t first_index = 0;
  std::int32_t threads = 0;
};

// Work on a device goes on the current stream of its arrays' library. If that has none, the call
// waits for the device and returns when done.
inline void follow_stream(std::initializer_list<const Array*> arrays, lowp_options& options) {
  const Array* leader = nullptr;
  for (const Array* array : arrays) {
    if (array == nullptr || !array->on_device) continue;
    if (leader == nullptr) leader = array;
    if (!array->library->self.is(leader->library->self)) {
      const std::string message = std::string(leader->name) + " and " + array->name +
                                  " are GPU arrays of different libraries, which share no stream";
      throw nb::type_error(message.c_str());
    }
  }
  options.memory = leader == nullptr ? LOWP_MEMORY_HOST : LOWP_MEMORY_DETECT;
  if (leader == nullptr) return;
  const nb::object stream = leader->library->self.attr("stream")(leader->object);
  if (stream.is_none()) return;
  options.flags = LOWP_FLAG_STREAM;
  options.stream = PyLong_AsVoidPtr(stream.ptr());
}

inline lowp_options options_for(std::initializer_list<const Array*> arrays, const Keywords& given) {
  lowp_options options = LOWP_OPTIONS_INIT;
  if (given.saturate) {
    options.overflow = *given.saturate ? LOWP_OVERFLOW_SATURATE : LOWP_OVERFLOW_NONFINITE;
  }
  if (given.rounding) {
    options.rounding =
        LOWP_ROUND_NEAREST_EVEN +
        choose("rounding", *given.rounding,
               {"nearest_even", "nearest_away", "toward_zero", "up", "down", "stochastic"});
  }
  options.seed = given.seed;
  options.first_index = given.first_index;
  options.threads = given.threads;
  follow_stream(arrays, options);
  return options;
}

}  // namespace lowp::python
