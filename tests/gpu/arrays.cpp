#include "arrays.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace lowp_test {

void require_gpu() {
  std::int32_t count = 0;
  if (lowp_get_device_count(backend, &count) != LOWP_SUCCESS) SKIP(lowp_last_error());
}

Array::Array(Memory memory, std::size_t size) : memory_(memory), size_(size) {
  switch (memory) {
    case Memory::pageable: data_ = std::malloc(size); break;
    case Memory::pinned:
      REQUIRE(lowp::gpu::vendor::allocate_pinned(&data_, size) == LOWP_GPU(Success));
      break;
    case Memory::device: REQUIRE_GPU(Malloc, &data_, size); break;
    case Memory::managed:
      REQUIRE_GPU(MallocManaged, &data_, size, LOWP_GPU(MemAttachGlobal));
      break;
  }
}

Array::Array(Memory memory, const Bytes& contents) : Array(memory, contents.size()) {
  write(contents);
}

Array::~Array() {
  if (memory_ == Memory::pageable) {
    std::free(data_);
  } else {
    static_cast<void>(memory_ == Memory::pinned ? lowp::gpu::vendor::free_pinned(data_)
                                                : LOWP_GPU(Free)(data_));
  }
}

namespace {

void copy_now(Memory memory, void* dst, const void* src, std::size_t size) {
  if (memory != Memory::device) {
    std::memcpy(dst, src, size);
    return;
  }
  const Stream stream;
  stream.copy(dst, src, size);
  stream.wait();
}

}  // namespace

void Array::write(std::span<const std::uint8_t> bytes, std::size_t offset) const {
  copy_now(memory_, data() + offset, bytes.data(), bytes.size());
}

Bytes Array::read(std::size_t offset, std::size_t size) const {
  Bytes bytes(std::min(size, size_ - offset));
  copy_now(memory_, bytes.data(), data() + offset, bytes.size());
  return bytes;
}

Stream::Stream() { REQUIRE_GPU(StreamCreateWithFlags, &handle_, LOWP_GPU(StreamNonBlocking)); }
Stream::~Stream() { static_cast<void>(LOWP_GPU(StreamDestroy)(handle_)); }

lowp_options Stream::options(const Mode& mode) const {
  lowp_options result = options_of(mode);
  result.flags = LOWP_FLAG_STREAM;
  result.stream = handle_;
  return result;
}

void Stream::copy(void* dst, const void* src, std::size_t size) const {
  REQUIRE_GPU(MemcpyAsync, dst, src, size, LOWP_GPU(MemcpyDefault), handle_);
}

void Stream::wait() const { REQUIRE_GPU(StreamSynchronize, handle_); }

Sample small_sample() {
  return Sample::periodic({LOWP_FORMAT_FLOAT32, LOWP_FORMAT_FLOAT8_E4M3FN}, {}, 5003);
}

lowp_status convert(const Sample& sample, const Array& src, const Array& dst,
                    const lowp_options& options) {
  return lowp_convert(src.data(), sample.from, dst.data(), sample.to, sample.count, &options);
}

lowp_status convert(const Sample& sample, const Array& src, const Array& dst) {
  return convert(sample, src, dst, options_of(sample.mode));
}

std::string fault(lowp_status status, const Sample& sample, const Array& dst) {
  return outcome(status, sample.to, sample.expected, dst.read().data(), sample.inputs);
}

}  // namespace lowp_test
