// Streams that defer their work, and graphs captured from them.
#include <algorithm>

#include <cstring>
#include <memory>
#include <utility>

#include "kernels/cpu/float_environment.hpp"
#include "machine.hpp"

namespace emulator {

namespace {

thread_local cudaStreamCaptureMode capture_mode = cudaStreamCaptureModeGlobal;

CUstream_st& stream_of(cudaStream_t handle) {
  return handle != nullptr ? *handle : context().default_stream;
}

void enqueue(CUstream_st& stream, const std::function<void()>& work) {
  (stream.capture != nullptr ? *stream.capture : stream.queued).work.push_back(work);
}

}  // namespace

cudaError_t launch(const std::function<void()>& kernel, unsigned blocks, unsigned threads,
                   cudaStream_t handle) {
  EMULATED_CALL(cudaErrorLaunchFailure);
  CUstream_st& stream = stream_of(handle);
  if (stream.device != context().device) return cudaErrorInvalidResourceHandle;
  if (blocks == 0) return cudaErrorInvalidValue;
  enqueue(stream, [=, device = stream.device] {
    const lowp::cpu::FloatEnvironment environment;
    position.device = device;
    for (position.block = blocks; position.block-- > 0;) run_block(kernel, threads);
  });
  return cudaSuccess;
}

cudaError_t check_no_capture() {
  cudaError_t result = cudaSuccess;
  for (CUstream_st& stream : machine().streams) {
    if (stream.capture == nullptr || capture_mode == cudaStreamCaptureModeRelaxed) continue;
    stream.capture_broken = true;
    result = cudaErrorStreamCaptureUnsupported;
  }
  return result;
}

void drain(CUstream_st& stream) {
  if (stream.queued.work.empty()) return;
  expose_device_memory(true);
  for (const auto& work : std::exchange(stream.queued.work, {})) work();
  expose_device_memory(false);
}

void drain_device(int device) {
  drain(machine().contexts[device].default_stream);
  for (CUstream_st& stream : machine().streams) {
    if (stream.device == device) drain(stream);
  }
}

bool has_queued_work() {
  const auto busy = [](const CUstream_st& stream) { return !stream.queued.work.empty(); };
  return std::ranges::any_of(machine().streams, busy) ||
         std::ranges::any_of(machine().contexts, busy,
                             [](const auto& entry) { return entry.second.default_stream; });
}

}  // namespace emulator

using namespace emulator;

cudaError_t cudaMemcpyAsync(void* dst, const void* src, std::size_t bytes, cudaMemcpyKind /*kind*/,
                            cudaStream_t handle) {
  EMULATED_CALL(cudaErrorLaunchFailure);
  CUstream_st& stream = stream_of(handle);
  // As in CUDA, pageable memory is done with by the time the call returns.
  std::shared_ptr<std::vector<char>> staged;
  if (allocation_of(src) == nullptr) {
    staged = std::make_shared<std::vector<char>>(static_cast<const char*>(src),
                                                 static_cast<const char*>(src) + bytes);
  }
  enqueue(stream, [=] { std::memcpy(dst, staged ? staged->data() : src, bytes); });
  if (allocation_of(dst) == nullptr) drain(stream);
  return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void* dst, int value, std::size_t bytes, cudaStream_t stream) {
  EMULATED_CALL(cudaErrorLaunchFailure);
  enqueue(stream_of(stream), [=] { std::memset(dst, value, bytes); });
  return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned /*flags*/) {
  EMULATED_CALL(cudaErrorMemoryAllocation);
  *stream = &machine().streams.emplace_back();
  (*stream)->device = context().device;
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  const std::scoped_lock lock(machine().mutex);
  drain(*stream);
  machine().streams.remove_if([&](const CUstream_st& other) { return &other == stream; });
  return cudaSuccess;
}

// A wait that fails means that the device has faulted and dropped its work.
cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
  const std::scoped_lock lock(machine().mutex);
  const cudaError_t error = begin_call(cudaErrorLaunchFailure);
  CUstream_st& stream = stream_of(handle);
  if (error != cudaSuccess) stream.queued.work.clear();
  drain(stream);
  stream.capture_broken = stream.capture != nullptr;
  return error != cudaSuccess ? error : check_no_capture();
}

cudaError_t cudaDeviceSynchronize() {
  EMULATED_CALL(cudaErrorLaunchFailure);
  drain_device(context().device);
  return check_no_capture();
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  std::swap(*mode, capture_mode);
  return cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  EMULATED_CALL(cudaErrorInvalidResourceHandle);
  *status = stream_of(stream).capture != nullptr ? cudaStreamCaptureStatusActive
                                                 : cudaStreamCaptureStatusNone;
  return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode /*mode*/) {
  EMULATED_CALL(cudaErrorInvalidResourceHandle);
  stream->capture = new CUgraph_st;
  return cudaSuccess;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  EMULATED_CALL(cudaErrorInvalidResourceHandle);
  *graph = std::exchange(stream->capture, nullptr);
  return std::exchange(stream->capture_broken, false) ? cudaErrorStreamCaptureUnsupported
                                                      : cudaSuccess;
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* /*nodes*/, std::size_t* count) {
  *count = graph->work.size();
  return cudaSuccess;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* runnable, cudaGraph_t graph,
                                          unsigned long long /*flags*/) {
  *runnable = new CUgraph_st(*graph);
  return cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t runnable, cudaStream_t stream) {
  EMULATED_CALL(cudaErrorLaunchFailure);
  for (const auto& work : runnable->work) enqueue(stream_of(stream), work);
  return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  delete graph;
  return cudaSuccess;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t runnable) { return cudaGraphDestroy(runnable); }
