// Times lowp and the peers that export a C function. Each returns seconds a call, or a negative
// number if a call failed.
#include <lowp/lowp.hpp>

#include <cstdint>
#include <span>

#include "timing.hpp"

namespace lowp::bench {
namespace {

template <class Call>
double best_time_unless_failed(Repeats repeats, Call call) {
  int32_t statuses = 0;
  const double seconds = best_time(repeats, [&] { statuses |= call(); });
  return statuses == 0 ? seconds : -1;
}

template <class Narrow, auto encode, auto decode>
double time_typed(Job job, Repeats repeats) {
  if (job.from == LOWP_FORMAT_FLOAT32) {
    return best_time_unless_failed(repeats, [job] {
      return encode(static_cast<const float*>(job.src), static_cast<Narrow*>(job.dst), job.count,
                    /*saturate=*/sizeof(Narrow) == 1);
    });
  }
  return best_time_unless_failed(repeats, [job] {
    return decode(static_cast<const Narrow*>(job.src), static_cast<float*>(job.dst), job.count);
  });
}

}  // namespace

extern "C" double time_lowp_convert(Job job, int32_t threads, lowp_rounding rounding,
                                    lowp_overflow overflow, Repeats repeats) {
  lowp_options options = LOWP_OPTIONS_INIT;
  options.threads = threads;
  options.rounding = rounding;
  options.overflow = overflow;
  options.memory = LOWP_MEMORY_HOST;
  return best_time_unless_failed(repeats, [job, &options] {
    return lowp_convert(job.src, job.from, job.dst, job.to, job.count, &options);
  });
}

extern "C" double time_lowp_typed(Job job, Repeats repeats) {
  switch (job.from == LOWP_FORMAT_FLOAT32 ? job.to : job.from) {
#define LOWP_TIME_TYPED(t, T) \
  case LOWP_FORMAT_##T:       \
    return time_typed<lowp_##t, lowp_float_to_##t, lowp_##t##_to_float>(job, repeats);
    LOWP_FOR_EACH_TYPE(LOWP_TIME_TYPED)
#undef LOWP_TIME_TYPED
    default: return -1;
  }
}

extern "C" double time_lowp_cpp(Job job, Repeats repeats) {
  const std::span src(static_cast<const float*>(job.src), job.count);
  const std::span dst(static_cast<float8_e4m3fn*>(job.dst), job.count);
  return best_time(repeats, [=] { convert(src, dst); });
}

using NumKongCast = void (*)(const void* src, int from, uint64_t count, void* dst, int to);

extern "C" double time_numkong(NumKongCast cast, Job job, int from, int to, Repeats repeats) {
  return best_time(repeats, [=] { cast(job.src, from, job.count, job.dst, to); });
}

using TorchCopy = int32_t (*)(void* dst_tensor, void* src_tensor, int32_t non_blocking);

extern "C" double time_torch(TorchCopy copy, void* src_tensor, void* dst_tensor, Repeats repeats) {
  return best_time_unless_failed(repeats, [=] { return copy(dst_tensor, src_tensor, 0); });
}

}  // namespace lowp::bench
