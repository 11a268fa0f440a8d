#include "src/settings.hpp"

#include <algorithm>
#include <cstring>
#include <type_traits>

namespace lowp::core {
namespace {

static_assert(std::has_unique_object_representations_v<lowp_options>, "options must not be padded");

// A size beyond this is an uninitialised struct, whose tail is not there to be read.
constexpr std::size_t max_options_size = 4096;

bool ends_on_a_field(std::size_t size) {
  const bool among_words =
      size < offsetof(lowp_options, seed) ||
      (size >= offsetof(lowp_options, backend) && size < offsetof(lowp_options, stream));
  return size > sizeof(lowp_options) || size % (among_words ? 4 : 8) == 0;
}

}  // namespace

lowp_status read_resized_options(const lowp_options* given, lowp_options& options) {
  const std::size_t size = given->size;
  if (size == 0 || size > max_options_size || !ends_on_a_field(size)) {
    return fail(LOWP_ERROR_INVALID_ARGUMENT,
                "options.size is %zu, which no version has; start from LOWP_OPTIONS_INIT", size);
  }
  const std::size_t known = std::min(size, sizeof(lowp_options));
  const auto* bytes = reinterpret_cast<const unsigned char*>(given);
  if (std::any_of(bytes + known, bytes + size, [](unsigned char byte) { return byte != 0; })) {
    return fail(LOWP_ERROR_INVALID_ARGUMENT,
                "options.size is %zu, and a field is set beyond the %zu bytes that lowp %s knows",
                size, known, lowp_version());
  }
  options = {};
  std::memcpy(&options, given, known);
  return LOWP_SUCCESS;
}

}  // namespace lowp::core
