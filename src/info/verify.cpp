#include "src/info/verify.hpp"
namespace lowp::info {
bool verify_device(lowp_backend, int32_t) { return false; }
}  // namespace lowp::info
