// A value made on first use.
#pragma once

#include <pthread.h>

#include <atomic>

namespace lowp::core {

// A function's static would deadlock a child forked while another thread was making it;
// pthread_once starts again there.
template <auto Make>
class Once {
 public:
  static const auto& get() {
    if (!ready_.load(std::memory_order_acquire)) [[unlikely]] {
      pthread_once(&control_, [] {
        value_ = Make();
        ready_.store(true, std::memory_order_release);
      });
    }
    return value_;
  }

 private:
  static constinit inline std::atomic<bool> ready_{false};
  static constinit inline pthread_once_t control_ = PTHREAD_ONCE_INIT;
  static constinit inline decltype(Make()) value_{};
};

}  // namespace lowp::core
