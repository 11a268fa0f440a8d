// Arrays and streams of whichever runtime the tests are built for.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <core/processors.hpp>

#include "vendor_host.hpp"

namespace lowp_test {

using Catch::Matchers::ContainsSubstring;
using lowp::gpu::vendor::backend;
using lowp::gpu::vendor::StreamHandle;
using lowp::kernels::Memory;

#define REQUIRE_GPU(name, ...) REQUIRE(LOWP_GPU(name)(__VA_ARGS__) == LOWP_GPU(Success))

// Skips the test, and says why, if there is no device.
void require_gpu();

class Array {
 public:
  Array(Memory memory, std::size_t size);
  Array(Memory memory, const Bytes& contents);
  ~Array();
  Array(const Array&) = delete;
  Array& operator=(const Array&) = delete;

  std::uint8_t* data() const { return static_cast<std::uint8_t*>(data_); }
  // These use a stream of their own, so they wait for no other work.
  void write(std::span<const std::uint8_t> bytes, std::size_t offset = 0) const;
  Bytes read(std::size_t offset = 0, std::size_t size = SIZE_MAX) const;

 private:
  Memory memory_;
  std::size_t size_;
  void* data_ = nullptr;
};

// It does not wait for the default stream, nor that for it.
class Stream {
 public:
  Stream();
  ~Stream();
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  StreamHandle handle() const { return handle_; }
  lowp_options options(const Mode& mode = {}) const;
  void copy(void* dst, const void* src, std::size_t size) const;
  void wait() const;

 private:
  StreamHandle handle_ = nullptr;
};

class Capture {
 public:
  explicit Capture(const Stream& stream) : stream_(stream) {
    REQUIRE_GPU(StreamBeginCapture, stream.handle(), LOWP_GPU(StreamCaptureModeGlobal));
  }

  // Ends the capture, calls `between`, runs the graph, and returns how many nodes it had.
  template <class Between>
  std::size_t replay(const Between& between) const {
    LOWP_GPU(Graph_t) graph = nullptr;
    LOWP_GPU(GraphExec_t) runnable = nullptr;
    std::size_t nodes = 0;
    REQUIRE_GPU(StreamEndCapture, stream_.handle(), &graph);
    REQUIRE_GPU(GraphGetNodes, graph, nullptr, &nodes);
    REQUIRE_GPU(GraphInstantiateWithFlags, &runnable, graph, 0);
    between();
    REQUIRE_GPU(GraphLaunch, runnable, stream_.handle());
    stream_.wait();
    REQUIRE_GPU(GraphExecDestroy, runnable);
    REQUIRE_GPU(GraphDestroy, graph);
    return nodes;
  }

 private:
  const Stream& stream_;
};

// float32 to E4M3FN.
Sample small_sample();

lowp_status convert(const Sample& sample, const Array& src, const Array& dst,
                    const lowp_options& options);
lowp_status convert(const Sample& sample, const Array& src, const Array& dst);

// What is wrong with `dst` after a call that returned `status`, or nothing.
std::string fault(lowp_status status, const Sample& sample, const Array& dst);

}  // namespace lowp_test
