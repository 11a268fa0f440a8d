// The emulator's state, shared by its parts.
#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <vector>

#include "emulator.hpp"

struct CUgraph_st {
  std::vector<std::function<void()>> work;
};

struct CUstream_st {
  int device = 0;
  CUgraph_st queued;
  CUgraph_st* capture = nullptr;
  bool capture_broken = false;
};

struct CUctx_st {
  int device = 0;
  std::uint64_t id = 0;  // 0 until it is created
  CUstream_st default_stream;
};

namespace emulator {

enum class Memory : std::uint8_t { device, managed, pinned };

struct Allocation {
  Memory memory;
  int device;
  std::size_t bytes;
};

struct Machine {
  std::recursive_mutex mutex;
  int started_in_process = 0;
  long calls_until_failure = -1;
  std::uint64_t contexts_created = 0;
  std::map<int, CUctx_st> contexts;
  std::list<CUstream_st> streams;
  std::map<char*, Allocation> allocations;
};

Machine& machine();
extern thread_local CUctx_st* current_context;

// Every runtime call starts here. An injected failure gives `failure`.
cudaError_t begin_call(cudaError_t failure);
CUctx_st& context();  // creates one if the thread has none, as the runtime does

// Null for pageable memory.
const Allocation* allocation_of(const void* pointer);
void expose_device_memory(bool accessible);
void free_memory_of(int device);

// Breaks the captures that an allocation or a wait on this thread would break.
cudaError_t check_no_capture();
void drain(CUstream_st& stream);
void drain_device(int device);
void run_block(const std::function<void()>& kernel, unsigned threads);

}  // namespace emulator

#define EMULATED_CALL(failure)                            \
  const std::scoped_lock lock(emulator::machine().mutex); \
  if (const cudaError_t error = emulator::begin_call(failure)) return error
