// The library's own threads. They start on first need, and end at dlclose or exit.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lowp::core {

using Task = void(void* context, std::size_t index);

// `requested`, or if that is 0 the processors in the calling thread's affinity mask.
std::size_t thread_limit(std::int32_t requested);

// Whether this thread last asked so recently that workers, once woken, would stay awake.
bool calls_are_back_to_back();

// Runs every task, on the calling thread and up to `threads - 1` others. It uses fewer while
// another caller has the pool, or if threads cannot be created.
void run_tasks(std::size_t threads, std::size_t task_count, Task* task, void* context);

}  // namespace lowp::core
