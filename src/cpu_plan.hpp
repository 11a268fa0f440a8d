// How many threads and tasks a piece of CPU work is worth, and whether it should bypass the cache.
#pragma once

#include <cstddef>

#include "src/settings.hpp"
#include "src/thread_pool.hpp"

namespace lowp::core {

// What bounds the work while its arrays are in the cache.
enum class Bound : bool { by_bytes, by_arithmetic };

class CpuPlan {
 public:
  // `bytes` are those read and written.
  CpuPlan(std::size_t bytes, const Settings& settings, Bound bound = Bound::by_arithmetic);

  std::size_t tasks() const { return tasks_; }
  bool beyond_cache() const;
  bool reads_ahead() const;

  // Calls task(i) for each i below `count`, which is at most tasks().
  template <class Function>
  void run(std::size_t count, Function task) const {
    if (count == 1) return task(0);
    run(
        count, [](void* context, std::size_t index) { (*static_cast<Function*>(context))(index); },
        &task);
  }

 private:
  void run(std::size_t count, Task* task, void* context) const;

  const Settings& settings_;
  std::size_t bytes_;
  Bound bound_;
  std::size_t threads_;
  std::size_t tasks_ = 1;
};

}  // namespace lowp::core
