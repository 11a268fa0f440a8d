// lowp for C++17: scalar types for host and device code, and conversions of whole ranges.
#pragma once

#include <lowp/convert.hpp>
#include <lowp/limits.hpp>
#include <lowp/math.hpp>
#include <lowp/text.hpp>
#include <lowp/types.hpp>
