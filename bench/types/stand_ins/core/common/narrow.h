// Stands in for the ONNX Runtime header of this name. Only literals, which are not timed, use it.
#pragma once

template <class To, class From>
To narrow(From value) {
  return static_cast<To>(value);
}
