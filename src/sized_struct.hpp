// Structs that start with their own size, and so may come from another version of the header.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "src/error.hpp"

namespace lowp::core {

// Not read as a member, since a shorter struct may be less aligned than ours.
inline std::uint32_t declared_size(const void* callers) {
  return *static_cast<const std::uint32_t*>(callers);
}

struct StructLayout {
  const char* name;
  const char* initialiser;
  std::size_t size;
  std::uint64_t field_ends;  // bit i is set if a field ends at byte 4 * i
};

constexpr std::uint64_t field_ends(std::initializer_list<std::size_t> field_sizes) {
  std::uint64_t ends = 0;
  std::size_t offset = 0;
  for (const std::size_t size : field_sizes) ends |= std::uint64_t{1} << (offset += size) / 4;
  return ends;
}

// Fields that the caller's struct lacks become zero. Those that ours lacks must be zero.
lowp_status read_sized_struct(const StructLayout& layout, const void* callers, void* ours);

// Keeps the caller's size.
lowp_status write_sized_struct(const StructLayout& layout, const void* ours, void* callers);

}  // namespace lowp::core
