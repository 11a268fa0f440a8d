// Stands in for the ONNX Runtime header of this name, so that its float8.h compiles alone.
#pragma once

#include <cstdint>
#include <cstring>
#include <limits>
#include <new>
