#include "kernels/gpu/host/self_check.hpp"

#include <lowp/detail/random.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <vector>

#include "kernels/gpu/host/enqueue.hpp"
#include "kernels/gpu/host/errors.hpp"
#include "kernels/tally.hpp"

namespace lowp::gpu {
namespace {

using kernels::Format;
using kernels::format_of;

// Codes of `from` at, beside and halfway between the values of `to` that end a range.
std::vector<std::uint64_t> boundary_codes(const Format& from, const Format& to) {
  std::vector<std::uint64_t> codes;
  if (from.bits() <= 8) {
    for (std::uint64_t code = 0; code <= from.code_mask(); ++code) codes.push_back(code);
    return codes;
  }
  const auto add_around = [&](std::uint64_t middle) {
    for (const std::uint64_t code : {middle - 1, middle, middle + 1}) {
      codes.push_back(code & from.magnitude_mask());
      codes.push_back((code & from.magnitude_mask()) | from.sign_mask());
    }
  };
  for (const std::uint64_t code :
       {std::uint64_t{0}, from.mantissa_mask(), from.overflow_code(), from.nan_code()})
    add_around(code);
  if (to.mantissa_bits >= from.mantissa_bits && to.exponent_bits >= from.exponent_bits)
    return codes;

  const auto in_source = [&](std::uint64_t code) {
    return convert(to, from, code, {LOWP_ROUND_NEAREST_EVEN, false});
  };
  constexpr std::uint64_t run = 8;
  const std::uint64_t one = static_cast<std::uint64_t>(to.bias) << to.mantissa_bits;
  for (const std::uint64_t first :
       {std::uint64_t{0}, to.mantissa_mask(), one, to.max_code() + 1 - run}) {
    for (std::uint64_t code = first; code < first + run && code <= to.max_code(); ++code) {
      const std::uint64_t value = in_source(code);
      const std::uint64_t step =
          code < to.max_code() ? in_source(code + 1) - value : value - in_source(code - 1);
      add_around(value);
      // Halfway from zero is a binade down, not halfway in bits.
      add_around(value == 0 ? step - (from.mantissa_mask() + 1) : value + step / 2);
    }
  }
  return codes;
}

// Returns the offset at which the codes start. To repeat, they must fill whole bytes.
std::size_t append(Bytes& bytes, const std::vector<std::uint64_t>& codes, int bits,
                   std::size_t repeats = 1) {
  const std::size_t offset = bytes.size();
  bytes.resize(offset + kernels::byte_count(codes.size() * repeats, bits) / 16 * 16 + 32);
  for (std::size_t i = 0; i < codes.size(); ++i) {
    std::uint8_t* place = &bytes[offset + i * bits / 8];
    std::uint64_t word = 0;
    std::memcpy(&word, place, sizeof(word));
    word |= codes[i] << (i * bits % 8);
    std::memcpy(place, &word, sizeof(word));
  }
  const std::size_t size = kernels::byte_count(codes.size(), bits);
  for (std::size_t i = 1; i < repeats; ++i)
    std::memcpy(&bytes[offset + i * size], &bytes[offset], size);
  return offset;
}

enum class Launch : std::uint8_t { single, list, strided };

// lowp_statistics, as words.
std::vector<std::uint64_t> statistics_of(const Job& job, const std::vector<std::uint64_t>& codes) {
  kernels::Totals totals;
  for (std::size_t i = 0; i < codes.size(); ++i) {
    const std::uint64_t bits = convert(format_of(job.from), format_of(LOWP_FORMAT_FLOAT64),
                                       codes[i], {LOWP_ROUND_NEAREST_EVEN, false});
    totals.add_stochastic(bits, format_of(job.to), detail::random_bits(0, i));
  }
  return {totals.largest, totals.overflows, totals.nans, totals.flushed};
}

// The same job in three dimensions, so that the kernel has to divide. Boundary codes come in sixes.
kernels::StridedJob folded(const Job& job) {
  const std::ptrdiff_t in = job.src_bits / 8;
  const std::ptrdiff_t out = job.dst_bits / 8;
  return {
      job, 3, {{{job.count / 6, 6 * in, 6 * out, 6}, {3, 2 * in, 2 * out, 2}, {2, in, out, 1}}}};
}

struct Case {
  Job job;
  Launch launch;
  std::size_t src_offset;
  std::size_t dst_offset;
  std::size_t statistics_offset = 0;
};

struct Plan {
  std::vector<Case> cases;
  Bytes input;
  Bytes expected;

  void add(lowp_format from_id, lowp_format to_id, lowp_rounding rounding, Launch launch) {
    const Format from = format_of(from_id);
    const Format to = format_of(to_id);
    std::vector<std::uint64_t> codes = boundary_codes(from, to);
    // Whole tiles have their own copy of each shortcut, so the codes repeat to beyond one.
    std::size_t repeats = 1;
    if (rounding == LOWP_ROUND_DEFAULT && from.bits() > 8) {
      codes.resize(512);
      repeats = (direct_tile_bytes * 8 / from.bits() + 512) / 512;
    }
    const std::size_t src_offset = append(input, codes, from.storage_bits, repeats);
    std::vector<std::uint64_t> results(codes.size());
    for (const lowp_overflow overflow : {LOWP_OVERFLOW_SATURATE, LOWP_OVERFLOW_NONFINITE}) {
      Job job = kernels::make_job(from_id, to_id, resolve_mode(to, rounding, overflow));
      job.count = codes.size() * repeats;
      for (std::size_t i = 0; i < codes.size(); ++i) {
        results[i] = convert(from, to, codes[i], job.mode, detail::random_bits(0, i));
      }
      cases.push_back(
          {job, launch, src_offset, append(expected, results, to.storage_bits, repeats)});
      if (launch == Launch::strided)
        cases.back().statistics_offset = append(expected, statistics_of(job, codes), 64);
    }
  }
};

Plan make_plan() {
  Plan plan;
  for (lowp_format from = detail::first_format; from <= detail::last_format; ++from) {
    // Sources of a byte share their kernels, which hold no shortcut.
    if (format_of(from).storage_bits == 8 && from != LOWP_FORMAT_FLOAT8_E5M2) continue;
    for (lowp_format to = detail::first_format; to <= detail::last_format; ++to) {
      plan.add(from, to, LOWP_ROUND_DEFAULT, Launch::single);
    }
  }
  for (const lowp_format from : {LOWP_FORMAT_FLOAT64, LOWP_FORMAT_FLOAT16}) {
    for (const Launch launch : {Launch::single, Launch::list, Launch::strided})
      plan.add(from, LOWP_FORMAT_FLOAT8_E4M3FN, LOWP_ROUND_STOCHASTIC, launch);
  }
  return plan;
}

lowp_status enqueue_plan(const Plan& plan, std::uint8_t* out, vendor::StreamHandle stream) {
  const std::uint8_t* in = out + plan.expected.size();
  for (const Case& next : plan.cases) {
    Job job = next.job;
    job.src = in + next.src_offset;
    job.dst = out + next.dst_offset;
    if (next.launch == Launch::strided) {
      auto* statistics = reinterpret_cast<lowp_statistics*>(out + next.statistics_offset);
      LOWP_TRY(enqueue_strided(folded(job), statistics, stream));
      continue;
    }
    const std::size_t split = kernels::packing_group;
    const std::array parts{job.slice(0, split), job.slice(split, job.count - split)};
    LOWP_TRY(next.launch == Launch::list ? enqueue_list(parts, stream) : enqueue(job, stream));
  }
  return LOWP_SUCCESS;
}

}  // namespace

lowp_status run_on_a_copy(
    Bytes& bytes,
    const std::function<lowp_status(std::uint8_t*, vendor::StreamHandle)>& enqueue_work) {
  void* memory = nullptr;
  LOWP_TRY(LOWP_CALL(Malloc, &memory, bytes.size()));
  const std::unique_ptr<void, vendor::Error (*)(void*)> memory_owner(memory, LOWP_GPU(Free));
  vendor::StreamHandle stream = nullptr;
  LOWP_TRY(LOWP_CALL(StreamCreateWithFlags, &stream, LOWP_GPU(StreamNonBlocking)));
  const std::unique_ptr<std::remove_pointer_t<vendor::StreamHandle>,
                        vendor::Error (*)(vendor::StreamHandle)>
      stream_owner(stream, LOWP_GPU(StreamDestroy));

  LOWP_TRY(
      LOWP_CALL(MemcpyAsync, memory, bytes.data(), bytes.size(), LOWP_GPU(MemcpyDefault), stream));
  LOWP_TRY(enqueue_work(static_cast<std::uint8_t*>(memory), stream));
  LOWP_TRY(
      LOWP_CALL(MemcpyAsync, bytes.data(), memory, bytes.size(), LOWP_GPU(MemcpyDefault), stream));
  return LOWP_CALL(StreamSynchronize, stream);
}

lowp_status self_check() {
  const Plan plan = make_plan();
  Bytes output(plan.expected.size());
  output.insert(output.end(), plan.input.begin(), plan.input.end());
  LOWP_TRY(run_on_a_copy(output, std::bind_front(enqueue_plan, std::cref(plan))));
  for (const Case& next : plan.cases) {
    const std::size_t at = next.statistics_offset;
    if (at != 0 && std::memcmp(&output[at], &plan.expected[at], sizeof(lowp_statistics)) != 0) {
      return fail(LOWP_ERROR_BACKEND_UNAVAILABLE,
                  "the " LOWP_GPU_PREFIX
                  " device disagrees with the CPU on the statistics of %s, so lowp refuses it",
                  format_of(next.job.from).name);
    }
    const std::uint8_t* got = &output[next.dst_offset];
    const std::uint8_t* end = got + next.job.dst_bytes();
    const auto [wrong, right] = std::mismatch(got, end, &plan.expected[next.dst_offset]);
    if (wrong == end) continue;
    return fail(LOWP_ERROR_BACKEND_UNAVAILABLE,
                "the " LOWP_GPU_PREFIX
                " device disagrees with the CPU from %s to %s %s saturation "
                "(byte %td is %02X, not %02X), so lowp refuses it",
                format_of(next.job.from).name, format_of(next.job.to).name,
                next.job.mode.saturate ? "with" : "without", wrong - got, *wrong, *right);
  }
  return check_scaled_kernels();
}

}  // namespace lowp::gpu
