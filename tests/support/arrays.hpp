// Arrays for tests: inputs worth converting, their layout in memory, and the expected output.
#pragma once

#include "format_names.hpp"
#include "oracle.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace lowp_test {

using Bytes = std::vector<std::uint8_t>;
using Codes = std::vector<Code>;

// What an output holds before a call, so that a missing or a stray write shows.
inline constexpr std::uint8_t filler = 0xA5;

std::size_t byte_count(lowp_format format, std::size_t count);
std::size_t alignment_of(lowp_format format);

// Lays codes out as the library does, keeping `storage_bits` of each. Spare bits are 0.
Bytes pack(lowp_format format, std::span<const Code> codes);
Codes unpack(lowp_format format, const void* array, std::size_t count);

// Every stored pattern of a source of 16 bits or fewer. For float32 and float64: the special
// values, and each value of `to` and each midpoint between two, with their close neighbours.
Codes boundary_codes(lowp_format from, lowp_format to);

// A seeded mix of arbitrary bits and values in and just outside the range of `to`.
Codes random_codes(lowp_format from, lowp_format to, std::size_t count, std::uint64_t seed = 1);

Codes expected_codes(std::span<const Code> codes, lowp_format from, lowp_format to,
                     const Mode& mode = {});
Bytes expected_bytes(std::span<const Code> codes, lowp_format from, lowp_format to,
                     const Mode& mode = {});

// Empty if `actual` starts with the expected bytes. Otherwise it names the first wrong element,
// and its input if `inputs` holds it.
std::string difference(lowp_format format, std::span<const std::uint8_t> expected,
                       const void* actual, std::span<const Code> inputs = {});

// Whole pages of memory between two pages that fault when touched.
class GuardedBuffer {
 public:
  explicit GuardedBuffer(std::size_t least_bytes);
  ~GuardedBuffer();
  GuardedBuffer(const GuardedBuffer&) = delete;
  GuardedBuffer& operator=(const GuardedBuffer&) = delete;

  std::uint8_t* begin() const { return mapping_ + page_; }
  std::uint8_t* end() const { return begin() + size_; }

 private:
  std::size_t page_;
  std::size_t size_;
  std::uint8_t* mapping_;
};

}  // namespace lowp_test
