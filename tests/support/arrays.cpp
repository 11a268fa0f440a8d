#include "arrays.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>
#include <numeric>
#include <random>
#include <sstream>
#include <system_error>

namespace lowp_test {
namespace {

static_assert(std::endian::native == std::endian::little);

Code element_at(int storage_bits, const void* array, std::size_t index) {
  const std::size_t first_bit = index * storage_bits;
  Code window = 0;
  std::memcpy(&window, static_cast<const std::uint8_t*>(array) + first_bit / 8,
              (first_bit % 8 + storage_bits + 7) / 8);
  return window >> first_bit % 8 & ~Code{0} >> (64 - storage_bits);
}

// Every finite code without a sign or, for float32 and float64, a few with each exponent.
Codes landmarks(const Format& format) {
  Codes codes;
  if (format.bits() <= 16) {
    codes.resize(format.largest_code() + 1);
    std::iota(codes.begin(), codes.end(), 0);
    return codes;
  }
  const Code binade = Code{1} << format.mantissa_bits;
  for (Code start = 0; start < format.largest_code(); start += binade) {
    for (Code mantissa : {Code{0}, Code{1}, binade / 3, binade / 2, binade - 2, binade - 1}) {
      codes.push_back(start + mantissa);
    }
  }
  return codes;
}

// The values of `to` and the midpoints between them, where one rounding or another changes.
std::vector<double> turning_points(const Format& to) {
  std::vector<double> points{value_past_largest(to.id)};
  for (Code code : landmarks(to)) {
    const double value = value_of(to.id, code);
    const double next = code == to.largest_code() ? points.front() : value_of(to.id, code + 1);
    points.insert(points.end(), {value, (value + next) / 2});
  }
  return points;
}

}  // namespace

std::size_t byte_count(lowp_format format, std::size_t count) {
  return (count * format_of(format).storage_bits + 7) / 8;
}

std::size_t alignment_of(lowp_format format) { return byte_count(format, 1); }

Bytes pack(lowp_format format, std::span<const Code> codes) {
  const int width = format_of(format).storage_bits;
  Bytes bytes(byte_count(format, codes.size()));
  for (std::size_t i = 0; i < codes.size(); ++i) {
    const std::size_t first_bit = i * width;
    Code window = (codes[i] & ~Code{0} >> (64 - width)) << first_bit % 8;
    for (std::size_t byte = first_bit / 8; window != 0; ++byte, window >>= 8) {
      bytes[byte] |= static_cast<std::uint8_t>(window);
    }
  }
  return bytes;
}

Codes unpack(lowp_format format, const void* array, std::size_t count) {
  const int width = format_of(format).storage_bits;
  Codes codes(count);
  for (std::size_t i = 0; i < count; ++i) codes[i] = element_at(width, array, i);
  return codes;
}

Codes boundary_codes(lowp_format from, lowp_format to) {
  const Format& source = format_of(from);
  const Format& target = format_of(to);
  if (source.bits() <= 16) {
    Codes codes(std::size_t{1} << source.storage_bits);
    std::iota(codes.begin(), codes.end(), 0);
    return codes;
  }

  Codes codes = landmarks(source);
  const Code infinity = source.largest_code() + 1;
  codes.insert(codes.end(), {infinity, source.sign_bit() - 1});
  for (int bit = 0; bit < source.mantissa_bits; ++bit) {
    codes.insert(codes.end(), {Code{1} << bit, infinity | Code{1} << bit});
  }
  if (target.bits() < source.bits()) {
    // One low bit at a time finds a kernel that drops it. A long list of points takes turns.
    const int bits_per_point = target.bits() <= 8 ? source.mantissa_bits : 1;
    int turn = 0;
    for (double point : turning_points(target)) {
      const Code code = code_of(point, from);
      codes.insert(codes.end(), {(code - 1) & source.mask(), code, code + 1});
      for (int i = 0; i < bits_per_point; ++i) {
        codes.push_back(code + (Code{1} << turn));
        if (++turn == source.mantissa_bits) turn = 0;
      }
    }
  }
  for (std::size_t i = 0, count = codes.size(); i < count; ++i) {
    codes.push_back(codes[i] ^ source.sign_bit());
  }
  return codes;
}

Codes random_codes(lowp_format from, lowp_format to, std::size_t count, std::uint64_t seed) {
  const Format& source = format_of(from);
  const Format& range = format_of(to).bits() < source.bits() ? format_of(to) : source;
  std::mt19937_64 random(seed);
  Codes codes(count);
  for (Code& code : codes) {
    code = random() >> (64 - source.storage_bits);
    if (source.bits() <= 8 || random() % 8 == 0) continue;
    const double factor = 0.5 + static_cast<double>(random() >> 11) * 0x1p-53;
    code = code_of(value_of(range.id, random()) * factor, from);
  }
  return codes;
}

Codes expected_codes(std::span<const Code> codes, lowp_format from, lowp_format to,
                     const Mode& mode) {
  Codes results(codes.size());
  for (std::size_t i = 0; i < codes.size(); ++i) {
    results[i] = expected_code(codes[i], from, to, mode, i);
  }
  return results;
}

Bytes expected_bytes(std::span<const Code> codes, lowp_format from, lowp_format to,
                     const Mode& mode) {
  return pack(to, expected_codes(codes, from, to, mode));
}

std::string difference(lowp_format format, std::span<const std::uint8_t> expected,
                       const void* actual, std::span<const Code> inputs) {
  if (expected.empty() || std::memcmp(expected.data(), actual, expected.size()) == 0) return {};
  const int width = format_of(format).storage_bits;
  for (std::size_t i = 0; i < expected.size() * 8 / width; ++i) {
    const Code right = element_at(width, expected.data(), i);
    const Code found = element_at(width, actual, i);
    if (right == found) continue;
    std::ostringstream text;
    text << "element " << i << std::hex << std::uppercase << " is " << found << ", not " << right;
    if (i < inputs.size()) text << ", for input " << inputs[i];
    return text.str();
  }
  return "the spare bits of the last byte differ";
}

GuardedBuffer::GuardedBuffer(std::size_t least_bytes)
    : page_(sysconf(_SC_PAGESIZE)),
      size_((least_bytes + page_ - 1) / page_ * page_),
      mapping_(static_cast<std::uint8_t*>(
          mmap(nullptr, size_ + 2 * page_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))) {
  if (mapping_ == MAP_FAILED || mprotect(begin(), size_, PROT_READ | PROT_WRITE) != 0) {
    throw std::system_error(errno, std::generic_category(), "mapping a guarded buffer");
  }
}

GuardedBuffer::~GuardedBuffer() { munmap(mapping_, size_ + 2 * page_); }

}  // namespace lowp_test
