#include "src/sized_struct.hpp"

#include <algorithm>
#include <cstring>

namespace lowp::core {
namespace {

// A size beyond this is an uninitialised struct, whose tail is not there to be read.
constexpr std::size_t max_size = 4096;

lowp_status read_size(const StructLayout& layout, const void* callers, std::size_t& size) {
  size = declared_size(callers);
  if (size >= layout.size ? size <= max_size
                          : size % 4 == 0 && (layout.field_ends >> size / 4 & 1) != 0) {
    return LOWP_SUCCESS;
  }
  return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT,
                   "%s.size is %zu, which no version has; start from %s", layout.name, size,
                   layout.initialiser);
}

}  // namespace

lowp_status read_sized_struct(const StructLayout& layout, const void* callers, void* ours) {
  std::size_t size = 0;
  LOWP_TRY(read_size(layout, callers, size));
  const std::size_t known = std::min(size, layout.size);
  const auto* bytes = static_cast<const unsigned char*>(callers);
  if (std::any_of(bytes + known, bytes + size, [](unsigned char byte) { return byte != 0; })) {
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT,
                     "%s.size is %zu, and a field is set beyond the %zu bytes that lowp %s knows",
                     layout.name, size, known, lowp_version());
  }
  std::memset(ours, 0, layout.size);
  std::memcpy(ours, callers, known);
  return LOWP_SUCCESS;
}

lowp_status write_sized_struct(const StructLayout& layout, const void* ours, void* callers) {
  std::size_t size = 0;
  LOWP_TRY(read_size(layout, callers, size));
  constexpr std::size_t skip = sizeof(std::uint32_t);
  std::memset(static_cast<char*>(callers) + skip, 0, size - skip);
  std::memcpy(static_cast<char*>(callers) + skip, static_cast<const char*>(ours) + skip,
              std::min(size, layout.size) - skip);
  return LOWP_SUCCESS;
}

}  // namespace lowp::core
