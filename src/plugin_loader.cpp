#include "src/plugin_loader.hpp"

#include <dlfcn.h>
#include <link.h>

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "src/error.hpp"
#include "src/gpu_drivers.hpp"
#include "src/scaled_dispatch.hpp"

namespace lowp::core {
namespace {

constinit std::array<char, PATH_MAX> own_folder{};

// The shared library or the program that holds this code. For a program dladdr reports argv[0],
// which would resolve against the working directory.
const char* own_file() {
  Dl_info unused{};
  link_map* self = nullptr;
  dladdr1(&own_folder, &unused, reinterpret_cast<void**>(&self), RTLD_DL_LINKMAP);
  return self != nullptr && self->l_name[0] != '\0' ? self->l_name : "/proc/self/exe";
}

// At load time, since the path may be relative to a working directory that changes later. The
// priority puts it ahead of the constructors of a program that links lowp statically.
__attribute__((constructor(101))) void find_own_folder() {
  const bool found = realpath(own_file(), own_folder.data()) != nullptr;
  *(found ? std::strrchr(own_folder.data(), '/') : own_folder.data()) = '\0';
}

constexpr kernels::Library library{
    record_error, [] { return static_cast<const char*>(last_error().data()); }, run_on_this_thread};

struct Loaded {
  const kernels::Plugin* plugin = nullptr;
  Message problem{};
};

template <lowp_backend Backend>
Loaded load_plugin() {
  Loaded loaded;
  std::array<char, PATH_MAX + 32> path{};
  std::snprintf(path.data(), path.size(), "%s/liblowp-%s.so", own_folder.data(),
                lowp_backend_name(Backend));
  void* handle = dlopen(path.data(), RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  void* entry = handle != nullptr ? dlsym(handle, "lowp_gpu_plugin") : nullptr;
  if (entry == nullptr) {
    std::snprintf(loaded.problem.data(), loaded.problem.size(), "%s", dlerror());
    return loaded;
  }
  loaded.plugin =
      reinterpret_cast<kernels::PluginEntry*>(entry)(kernels::plugin_interface, &library);
  std::snprintf(loaded.problem.data(), loaded.problem.size(), "%.300s does not match lowp %s",
                path.data(), lowp_version());
  return loaded;
}

const Loaded& loaded(lowp_backend backend) {
  return backend == LOWP_BACKEND_CUDA ? Once<load_plugin<LOWP_BACKEND_CUDA>>::get()
                                      : Once<load_plugin<LOWP_BACKEND_HIP>>::get();
}

lowp_status open_one(lowp_backend backend, Gpu& gpu) {
  LOWP_TRY(load(backend, gpu));
  int count = 0;
  return gpu->count_devices(&count);
}

}  // namespace

Gpu try_load(lowp_backend backend) {
  return {backend, forked_after_gpu_start() ? nullptr : loaded(backend).plugin};
}

lowp_status load(lowp_backend backend, Gpu& gpu) {
  gpu = try_load(backend);
  if (gpu) return LOWP_SUCCESS;
  return LOWP_FAIL(LOWP_ERROR_BACKEND_UNAVAILABLE, "the %s plug-in cannot be used: %s",
                   lowp_backend_name(backend),
                   forked_after_gpu_start()
                       ? "this process was forked after the GPU had been started"
                       : loaded(backend).problem.data());
}

lowp_status open_gpu(lowp_backend backend, Gpu& gpu) {
  if (backend > LOWP_BACKEND_CPU) return open_one(backend, gpu);
  std::array<Message, gpu_backends.size()> problems{};
  {
    const KeepLastError keep;
    for (std::size_t i = 0; i < gpu_backends.size(); ++i) {
      if (open_one(gpu_backends[i], gpu) == LOWP_SUCCESS) return LOWP_SUCCESS;
      problems[i] = last_error();
    }
  }
  return LOWP_FAIL(LOWP_ERROR_BACKEND_UNAVAILABLE, "no GPU: %s; %s", problems[0].data(),
                   problems[1].data());
}

}  // namespace lowp::core
