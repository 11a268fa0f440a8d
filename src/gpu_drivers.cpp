#include "src/gpu_drivers.hpp"

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include <atomic>
#include <cstdint>
#include <cstring>
#include <mutex>

namespace lowp::core {
namespace {

// Both vendors' lowest layers answer these with an error until they have been initialised. They
// are declared here so that a build without either toolkit still recognises device memory.
using CuCtxGetCurrent = int(void** context);
using HsaSystemGetInfo = int(int attribute, void* value);

template <class Function>
Function* find_function(const char* library, int flags, const char* name) {
  void* handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL | flags);
  void* function = handle != nullptr ? dlsym(handle, name) : nullptr;
  if (function == nullptr) dlerror();  // or the caller's next dlerror would report it
  return reinterpret_cast<Function*>(function);
}

constinit std::atomic<CuCtxGetCurrent*> cuda_probe{nullptr};

// A machine has one NVIDIA driver, so loading it early is harmless, and it is asked without a lock.
CuCtxGetCurrent* load_cuda_probe() {
  return cuda_probe = find_function<CuCtxGetCurrent>("libcuda.so.1", 0, "cuCtxGetCurrent");
}

bool cuda_started(CuCtxGetCurrent* probe) {
  void* context = nullptr;
  return probe != nullptr && probe(&context) == 0;
}

bool find_amd_driver() { return access("/dev/kfd", F_OK) == 0; }

// glibc leaves dl_iterate_phdr's lock held in a child forked meanwhile, so fork waits for this one.
constinit std::mutex listing_libraries;

template <class Visit>
int visit_libraries(Visit visit) {
  const std::scoped_lock lock(listing_libraries);
  return dl_iterate_phdr([](dl_phdr_info* info, std::size_t,
                            void* visitor) { return (*static_cast<Visit*>(visitor))(*info); },
                         &visit);
}

// Unlike dlopen, this does not wait for another thread's library constructors. Inside fork, those
// may be waiting for us.
bool is_loaded(const char* name) {
  return visit_libraries([&](const dl_phdr_info& info) {
           return std::strstr(info.dlpi_name, name) != nullptr ? 1 : 0;
         }) != 0;
}

CuCtxGetCurrent* loaded_cuda_probe() {
  return cuda_probe != nullptr || !is_loaded("/libcuda.so") ? cuda_probe.load() : load_cuda_probe();
}

// Programs bring their own copy of ROCm, so lowp must not be the first to load one. It looks again
// whenever any library has been loaded.
HsaSystemGetInfo* loaded_hsa_probe() {
  static constinit std::atomic<HsaSystemGetInfo*> probe{nullptr};
  static constinit std::atomic<std::uint64_t> loads_seen{0};
  if (HsaSystemGetInfo* known = probe.load()) return known;
  std::uint64_t loads = 0;
  visit_libraries([&](const dl_phdr_info& info) {
    loads = info.dlpi_adds;
    return 1;
  });
  if (loads != loads_seen.load() && is_loaded("/libhsa-runtime64")) {
    probe = find_function<HsaSystemGetInfo>("libhsa-runtime64.so.1", RTLD_NOLOAD,
                                            "hsa_system_get_info");
  }
  loads_seen.store(loads);
  return probe.load();
}

bool hip_started() {
  constexpr int major_version = 0;
  std::uint16_t version = 0;
  HsaSystemGetInfo* probe = Once<find_amd_driver>::get() ? loaded_hsa_probe() : nullptr;
  return probe != nullptr && probe(major_version, &version) == 0;
}

constinit std::atomic<bool> started_at_fork{false};
constinit std::atomic<bool> forked{false};

__attribute__((constructor)) void watch_forks() {
  pthread_atfork(
      [] {
        started_at_fork = forked || cuda_started(loaded_cuda_probe()) || hip_started();
        listing_libraries.lock();
      },
      [] { listing_libraries.unlock(); },
      [] {
        listing_libraries.unlock();
        forked = started_at_fork.load();
      });
}

}  // namespace

bool find_gpu_driver() {
  return Once<load_cuda_probe>::get() != nullptr || Once<find_amd_driver>::get();
}

bool runtime_started(lowp_backend backend) {
  return backend == LOWP_BACKEND_CUDA ? cuda_started(Once<load_cuda_probe>::get()) : hip_started();
}

bool forked_after_gpu_start() { return forked.load(std::memory_order_relaxed); }

}  // namespace lowp::core
