#include "kernels/gpu/host/staging.hpp"

#include <algorithm>

#include "kernels/gpu/host/enqueue.hpp"
#include "kernels/gpu/host/errors.hpp"

namespace lowp::gpu {
namespace {

using kernels::Memory;
using kernels::Transfer;

constexpr std::size_t all_buffers_bytes = 2 * Staging::slot_count * Staging::buffer_bytes;
static_assert(2 * all_buffers_bytes <= std::size_t{256} << 20);

// Enough chunks to overlap, but none so short that issuing it takes longer than copying it.
std::size_t chunk_length(const Job& job, const Transfer& transfer) {
  constexpr std::size_t granule = 4096;
  constexpr std::size_t min_bytes = std::size_t{1} << 20;
  const std::size_t on_device = transfer.src.on_device() ? job.src_bits : job.dst_bits;
  const std::size_t bits = transfer.cpu_converts ? on_device : std::max(job.src_bits, job.dst_bits);
  const std::size_t bytes = std::clamp(job.count / 8 * bits / 8, min_bytes, Staging::buffer_bytes);
  return bytes * 8 / bits / granule * granule;
}

Job copy_of(const void* src, void* dst, std::size_t bytes) {
  constexpr lowp_format any_byte = LOWP_FORMAT_FLOAT8_E4M3FN;
  Job job = kernels::make_job(any_byte, any_byte, {LOWP_ROUND_NEAREST_EVEN, false});
  job.src = src;
  job.dst = dst;
  job.count = bytes;
  return job;
}

// One chunk's way through one slot.
class Passage {
 public:
  Passage(const Job& part, const Transfer& transfer, vendor::StreamHandle stream, void* device,
          void* pinned, std::size_t slot)
      : part_(part),
        transfer_(transfer),
        stream_(stream),
        device_(device),
        pinned_(pinned),
        slot_(slot) {}

  lowp_status begin() const { return transfer_.cpu_converts ? begin_on_cpu() : begin_on_device(); }

  // Whatever is left for the CPU once the chunk has come down.
  lowp_status finish() const {
    const bool cpu_decodes = transfer_.cpu_converts && transfer_.src.on_device();
    if (!cpu_decodes && transfer_.dst.memory != Memory::pageable) return LOWP_SUCCESS;
    LOWP_TRY(wait());
    Job last = cpu_decodes ? part_ : copy_of(nullptr, part_.dst, part_.dst_bytes());
    last.src = output(pinned_);
    run_on_cpu(last);
    return LOWP_SUCCESS;
  }

 private:
  lowp_status begin_on_cpu() const {
    if (transfer_.src.on_device()) return copy(output(pinned_), part_.src, part_.src_bytes());
    LOWP_TRY(fill_pinned_input(part_));
    return copy(part_.dst, input(pinned_), part_.dst_bytes());
  }

  lowp_status begin_on_device() const {
    Job on_device = part_;
    if (!transfer_.src.on_device()) {
      const bool pageable = transfer_.src.memory == Memory::pageable;
      if (pageable) LOWP_TRY(fill_pinned_input(copy_of(part_.src, nullptr, part_.src_bytes())));
      LOWP_TRY(copy(input(device_), pageable ? input(pinned_) : part_.src, part_.src_bytes()));
      on_device.src = input(device_);
    }
    if (transfer_.dst.on_device()) return enqueue(on_device, stream_);
    on_device.dst = output(device_);
    LOWP_TRY(enqueue(on_device, stream_));
    const bool pageable = transfer_.dst.memory == Memory::pageable;
    return copy(pageable ? output(pinned_) : part_.dst, on_device.dst, part_.dst_bytes());
  }

  lowp_status fill_pinned_input(Job job) const {
    LOWP_TRY(wait());  // the slot's last chunk may still be uploading from it
    job.dst = input(pinned_);
    run_on_cpu(job);
    return LOWP_SUCCESS;
  }

  void* input(void* buffers) const {
    return static_cast<std::byte*>(buffers) + 2 * slot_ * Staging::buffer_bytes;
  }
  void* output(void* buffers) const {
    return static_cast<std::byte*>(input(buffers)) + Staging::buffer_bytes;
  }
  void run_on_cpu(const Job& job) const { transfer_.run_on_cpu(job, transfer_.context); }
  lowp_status wait() const { return LOWP_CALL(StreamSynchronize, stream_); }
  lowp_status copy(void* to, const void* from, std::size_t bytes) const {
    return LOWP_CALL(MemcpyAsync, to, from, bytes, LOWP_GPU(MemcpyDefault), stream_);
  }

  Job part_;
  const Transfer& transfer_;
  vendor::StreamHandle stream_;
  void* device_;
  void* pinned_;
  std::size_t slot_;
};

}  // namespace

lowp_status Staging::reserve(bool device_buffers, bool pinned_buffers) {
  for (vendor::StreamHandle& stream : streams_) {
    if (stream == nullptr)
      LOWP_TRY(LOWP_CALL(StreamCreateWithFlags, &stream, LOWP_GPU(StreamNonBlocking)));
  }
  if (device_buffers && device_ == nullptr)
    LOWP_TRY(LOWP_CALL(Malloc, &device_, all_buffers_bytes));
  if (!pinned_buffers || pinned_ != nullptr) return LOWP_SUCCESS;
  return check(vendor::allocate_pinned(&pinned_, all_buffers_bytes), "allocating pinned memory");
}

lowp_status Staging::run(const Job& job, const Transfer& transfer) {
  const bool pageable =
      transfer.src.memory == Memory::pageable || transfer.dst.memory == Memory::pageable;
  LOWP_TRY(reserve(!transfer.cpu_converts, transfer.cpu_converts || pageable));

  const std::size_t length = chunk_length(job, transfer);
  const std::size_t chunks = kernels::divide_up(job.count, length);
  const auto passage = [&](std::size_t chunk) {
    const Job part = job.slice(chunk * length, std::min(length, job.count - chunk * length));
    return Passage(part, transfer, streams_[chunk % slot_count], device_, pinned_,
                   chunk % slot_count);
  };
  // A chunk finishes as late as its slot allows, so the CPU seldom waits for the bus.
  constexpr std::size_t lag = slot_count - 1;
  lowp_status status = LOWP_SUCCESS;
  for (std::size_t step = 0; step < chunks + lag && status == LOWP_SUCCESS; ++step) {
    if (step < chunks) status = passage(step).begin();
    if (step >= lag && status == LOWP_SUCCESS) status = passage(step - lag).finish();
  }
  for (std::size_t slot = 0; slot < std::min(slot_count, chunks); ++slot) {
    const vendor::Error error = LOWP_GPU(StreamSynchronize)(streams_[slot]);
    if (status == LOWP_SUCCESS) status = check(error, LOWP_GPU_PREFIX "StreamSynchronize");
  }
  return status;
}

}  // namespace lowp::gpu
