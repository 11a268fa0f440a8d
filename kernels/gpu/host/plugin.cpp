// The plug-in's table: the state of each device, and the order of work on it.
#include <array>
#include <atomic>
#include <cstring>
#include <mutex>
#include <new>
#include <string>

#include "kernels/gpu/host/enqueue.hpp"
#include "kernels/gpu/host/errors.hpp"
#include "kernels/gpu/host/self_check.hpp"
#include "kernels/gpu/host/staging.hpp"

namespace lowp::gpu {
namespace {

using kernels::Stream;

constexpr int max_devices = 128;
constexpr std::uint64_t no_context = UINT64_MAX;

// Nothing here is freed at exit, when the runtime may already be gone.
struct Device {
  std::mutex mutex;
  std::atomic<std::uint64_t> checked_context{no_context};
  std::array<char, 400> refusal{};
  Staging staging;
  lowp_device_info info{};
  std::array<char, 256> name{};
  std::array<char, 32> architecture{};
};

constinit std::array<Device, max_devices> devices;
constinit std::atomic<int> last_started{-1};
constinit thread_local int started_by_this_thread = -1;

vendor::StreamHandle handle_of(Stream stream) {
  return static_cast<vendor::StreamHandle>(stream.handle);
}

// Allocating or waiting would otherwise break a graph that another thread is capturing.
class IgnoreOthersCaptures {
 public:
  IgnoreOthersCaptures() { exchange(); }
  ~IgnoreOthersCaptures() { exchange(); }
  IgnoreOthersCaptures(const IgnoreOthersCaptures&) = delete;
  IgnoreOthersCaptures& operator=(const IgnoreOthersCaptures&) = delete;

 private:
  void exchange() { static_cast<void>(LOWP_GPU(ThreadExchangeStreamCaptureMode)(&mode_)); }
  LOWP_GPU(StreamCaptureMode) mode_ = LOWP_GPU(StreamCaptureModeRelaxed);
};

lowp_status refuse_capture(Stream stream, const char* why) {
  auto capture = LOWP_GPU(StreamCaptureStatusNone);
  if (stream.given) LOWP_TRY(LOWP_CALL(StreamIsCapturing, handle_of(stream), &capture));
  if (capture == LOWP_GPU(StreamCaptureStatusNone)) return LOWP_SUCCESS;
  return fail(LOWP_ERROR_UNSUPPORTED, "the stream is capturing a graph, and %s", why);
}

lowp_status check_device(Device& device, std::uint64_t context) {
  const std::scoped_lock lock(device.mutex);
  if (device.checked_context == context) return LOWP_SUCCESS;
  if (device.refusal[0] != '\0')
    return fail(LOWP_ERROR_BACKEND_UNAVAILABLE, "%s", device.refusal.data());
  const IgnoreOthersCaptures ignore;
  device.staging = {};  // whatever an earlier context held went with it
  try {
    const lowp_status status = self_check();
    if (status == LOWP_ERROR_BACKEND_UNAVAILABLE)
      std::strncpy(device.refusal.data(), library.load()->last_error(), device.refusal.size() - 1);
    LOWP_TRY(status);
  } catch (const std::bad_alloc&) {
    return fail(LOWP_ERROR_OUT_OF_MEMORY, "no host memory to check the %s device", LOWP_GPU_PREFIX);
  }
  device.checked_context = context;
  return LOWP_SUCCESS;
}

// Makes the device current and ready. The caller holds a RestoreDevice.
lowp_status enter(int ordinal, Stream stream) {
  if (ordinal >= max_devices)
    return fail(LOWP_ERROR_UNSUPPORTED, "lowp handles %d devices at most", max_devices);
  LOWP_TRY(LOWP_CALL(SetDevice, ordinal));
  const std::uint64_t context = vendor::context_id();
  if (devices[ordinal].checked_context == context) return LOWP_SUCCESS;
  LOWP_TRY(refuse_capture(stream, "lowp_gpu_init has not been called for the device"));
  LOWP_TRY(check_device(devices[ordinal], context));
  last_started = ordinal;
  return LOWP_SUCCESS;
}

int offload_device() {
  if (started_by_this_thread >= 0) return started_by_this_thread;
  const int active = vendor::active_device();
  return active >= 0 ? active : last_started.load();
}

lowp_status count_devices(int* count) {
  int found = 0;
  const lowp_status status = LOWP_CALL(GetDeviceCount, &found);
  if (status != LOWP_SUCCESS || found == 0) {
    return fail(LOWP_ERROR_BACKEND_UNAVAILABLE, "no " LOWP_GPU_PREFIX " device or driver: %s",
                status != LOWP_SUCCESS ? library.load()->last_error() : "the runtime counts none");
  }
  *count = std::min(found, max_devices);
  return LOWP_SUCCESS;
}

lowp_status current_device(int* device) { return LOWP_CALL(GetDevice, device); }

lowp_status describe(int ordinal, const lowp_device_info** info) {
  Device& device = devices[ordinal];
  const std::scoped_lock lock(device.mutex);
  if (device.info.name == nullptr) {
    vendor::Properties properties{};
    LOWP_TRY(LOWP_CALL(GetDeviceProperties, &properties, ordinal));
    std::string_view(properties.name).copy(device.name.data(), device.name.size() - 1);
    vendor::architecture(properties)
        .copy(device.architecture.data(), device.architecture.size() - 1);
    device.info = {device.name.data(), device.architecture.data(), properties.totalGlobalMem,
                   vendor::backend, vendor::fp8_family(properties)};
  }
  *info = &device.info;
  return LOWP_SUCCESS;
}

lowp_status start(int ordinal) {
  const vendor::RestoreDevice restore;
  LOWP_TRY(enter(ordinal, {}));
  started_by_this_thread = ordinal;
  return LOWP_SUCCESS;
}

lowp_status wait(Stream stream) {
  LOWP_TRY(refuse_capture(stream, "a call with a host array cannot be captured"));
  const IgnoreOthersCaptures ignore;
  return LOWP_CALL(StreamSynchronize, handle_of(stream));
}

// Calls enqueue(stream) on the caller's stream, or else between two waits.
template <class Enqueue>
lowp_status run_in_order(int ordinal, Stream stream, const Enqueue& enqueue) {
  const vendor::RestoreDevice restore;
  LOWP_TRY(enter(ordinal, stream));
  if (stream.given) return enqueue(handle_of(stream));
  LOWP_TRY(LOWP_CALL(DeviceSynchronize));
  const lowp_status status = enqueue(nullptr);
  const vendor::Error waited = LOWP_GPU(StreamSynchronize)(nullptr);
  return status != LOWP_SUCCESS ? status : check(waited, LOWP_GPU_PREFIX "StreamSynchronize");
}

lowp_status run_on_device(const Job* jobs, std::size_t job_count, int ordinal, Stream stream) {
  return run_in_order(ordinal, stream, [&](vendor::StreamHandle handle) {
    return enqueue_list({jobs, job_count}, handle);
  });
}

lowp_status run_scaled(const kernels::ScaledJob& job, int ordinal, Stream stream) {
  return run_in_order(ordinal, stream,
                      [&](vendor::StreamHandle handle) { return enqueue(job, handle); });
}

lowp_status run_strided(const kernels::StridedJob& job, lowp_statistics* statistics, int ordinal,
                        Stream stream) {
  return run_in_order(ordinal, stream, [&](vendor::StreamHandle handle) {
    return enqueue_strided(job, statistics, handle);
  });
}

lowp_status run_transfer(const Job& job, const kernels::Transfer& transfer, int ordinal,
                         Stream stream) {
  const vendor::RestoreDevice restore;
  LOWP_TRY(enter(ordinal, stream));
  if (stream.given) {
    LOWP_TRY(wait(stream));
  } else if (transfer.src.on_device() || transfer.dst.on_device()) {
    LOWP_TRY(LOWP_CALL(DeviceSynchronize));
  }
  const IgnoreOthersCaptures ignore;
  const std::scoped_lock lock(devices[ordinal].mutex);
  return devices[ordinal].staging.run(job, transfer);
}

constexpr kernels::Plugin plugin{vendor::locate, offload_device, count_devices, current_device,
                                 describe,       start,          wait,          run_on_device,
                                 run_transfer,   run_scaled,     run_strided};

}  // namespace
}  // namespace lowp::gpu

extern "C" LOWP_API lowp::kernels::PluginEntry lowp_gpu_plugin;

const lowp::kernels::Plugin* lowp_gpu_plugin(const char* interface,
                                             const lowp::kernels::Library* library) {
  if (std::strcmp(interface, lowp::kernels::plugin_interface) != 0) return nullptr;
  lowp::gpu::library = library;
  return &lowp::gpu::plugin;
}
