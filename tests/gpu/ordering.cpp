// Streams, graphs, and the order of lowp's work among the caller's.
#include <catch2/generators/catch_generators.hpp>

#include <atomic>
#include <thread>

#include "arrays.hpp"

using namespace lowp_test;

namespace {

// Leaves `dst` to be filled from `src` behind enough work that a call which does not wait is first.
class SlowCopy {
 public:
  SlowCopy(const Stream& stream, const Array& dst, const Bytes& contents)
      : src_(Memory::device, contents) {
    for (int i = 0; i < 8; ++i) stream.copy(delay_dst_.data(), delay_src_.data(), delay_bytes);
    stream.copy(dst.data(), src_.data(), contents.size());
  }

 private:
  static constexpr std::size_t delay_bytes = 8 << 20;
  Array src_;
  Array delay_src_{Memory::pinned, delay_bytes};
  Array delay_dst_{Memory::device, delay_bytes};
};

}  // namespace

TEST_CASE("a call follows its stream's earlier work, or without one the device's") {
  require_gpu();
  const bool give_stream = GENERATE(false, true);
  const Memory src_memory = GENERATE(Memory::device, Memory::pinned);
  const Memory dst_memory = GENERATE(Memory::device, Memory::pinned);
  const bool on_device = src_memory == Memory::device && dst_memory == Memory::device;
  if (!give_stream && src_memory == dst_memory && !on_device) return;  // no device is involved
  CAPTURE(give_stream, src_memory, dst_memory);
  REQUIRE(lowp_gpu_init(backend, LOWP_CURRENT_DEVICE) == LOWP_SUCCESS);

  const Sample sample = small_sample();
  const Array src(src_memory, Bytes(sample.source.size(), filler));
  const Array dst(dst_memory, Bytes(sample.expected.size(), filler));
  const Stream stream;
  const SlowCopy fill(stream, src, sample.source);
  const lowp_status status =
      give_stream ? convert(sample, src, dst, stream.options()) : convert(sample, src, dst);
  if (give_stream && on_device) stream.wait();
  REQUIRE(fault(status, sample, dst) == no_fault);
}

TEST_CASE("the null handle is the default stream") {
  require_gpu();
  const Sample sample = small_sample();
  const Array staged(Memory::pinned, sample.source);
  const Array src(Memory::device, sample.source.size());
  const Array dst(Memory::device, sample.expected.size());
  lowp_options options = LOWP_OPTIONS_INIT;
  options.flags = LOWP_FLAG_STREAM;
  REQUIRE_GPU(MemcpyAsync, src.data(), staged.data(), sample.source.size(), LOWP_GPU(MemcpyDefault),
              nullptr);
  const lowp_status status = convert(sample, src, dst, options);
  REQUIRE_GPU(StreamSynchronize, nullptr);
  REQUIRE(fault(status, sample, dst) == no_fault);
}

TEST_CASE("a graph captures a call, and a list takes few launches") {
  require_gpu();
  REQUIRE(lowp_gpu_init(backend, LOWP_CURRENT_DEVICE) == LOWP_SUCCESS);
  const Sample sample = small_sample();
  const Array src(Memory::device, Bytes(sample.source.size(), filler));
  const Array dst(Memory::device, sample.expected.size());
  const Stream stream;
  const lowp_options options = stream.options();
  const std::size_t item_length = GENERATE(5003, 10);
  std::vector<lowp_list_item> items;
  for (std::size_t begin = 0; begin < sample.count; begin += item_length) {
    items.push_back(
        {src.data() + 4 * begin, dst.data() + begin, std::min(item_length, sample.count - begin)});
  }

  const Capture capture(stream);
  const lowp_status status =
      lowp_convert_list(items.data(), items.size(), sample.from, sample.to, &options);
  items.assign(items.size(), {});
  const std::size_t launches = capture.replay([&] { src.write(sample.source); });
  REQUIRE(fault(status, sample, dst) == no_fault);
  REQUIRE(launches == (item_length == 10 ? 6 : 1));
}

TEST_CASE("what a graph cannot hold is refused without breaking the capture") {
  require_gpu();
  const Sample sample = small_sample();
  const bool initialised = GENERATE(false, true);
#ifdef __HIP_PLATFORM_AMD__
  if (!initialised) SKIP("HIP does not tell lowp of a reset");
#else
  REQUIRE_GPU(DeviceReset);
#endif
  if (initialised) REQUIRE(lowp_gpu_init(backend, LOWP_CURRENT_DEVICE) == LOWP_SUCCESS);
  const Array src(initialised ? Memory::pinned : Memory::device, sample.source);
  const Array dst(Memory::device, sample.expected.size());
  const Stream stream;
  const Capture capture(stream);
  const lowp_status status = convert(sample, src, dst, stream.options());
  REQUIRE(capture.replay([] {}) == 0);
  REQUIRE(status == LOWP_ERROR_UNSUPPORTED);
  REQUIRE_THAT(lowp_last_error(), ContainsSubstring(initialised ? "host array" : "lowp_gpu_init"));
}

TEST_CASE("threads may offload at once, even while another captures a graph") {
  require_gpu();
#if defined(HIP_VERSION) && HIP_VERSION < 60100000
  SKIP("ROCm before 6.1 ignores the relaxed capture mode");
#endif

  const Sample sample = small_sample();
  lowp_options options = LOWP_OPTIONS_INIT;
  options.backend = backend;
  const Stream stream;
  const Capture capture(stream);
  std::atomic<int> faults = 0;
  {
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (int i = 0; i < 20; ++i) faults += sample.fault(options) == no_fault ? 0 : 1;
      });
    }
  }
  REQUIRE(capture.replay([] {}) == 0);
  REQUIRE(faults == 0);
}

TEST_CASE("statistics and scaled work on host memory follow their stream too") {
  require_gpu();
  const bool scaled = GENERATE(false, true);
  CAPTURE(scaled);
  REQUIRE(lowp_gpu_init(backend, LOWP_CURRENT_DEVICE) == LOWP_SUCCESS);
  const Array src(Memory::pinned, Bytes(sizeof(float), 0));
  const Stream stream;
  const SlowCopy fill(stream, src, pack(LOWP_FORMAT_FLOAT32, Codes{0x40400000}));
  lowp_options options = stream.options();
  options.backend = LOWP_BACKEND_CPU;
  float result = 0;
  lowp_statistics statistics{};
  if (!scaled) options.statistics = &statistics;
  CHECK((scaled ? lowp_amax(src.data(), f32, 1, 1, 0, false, &result, &options)
                : lowp_convert(src.data(), f32, &result, f32, 1, &options)) == LOWP_SUCCESS);
  CHECK(result == 3);
  stream.wait();
}
