// Counts that do not fit in 32 bits, in little real memory.
#include "processors.hpp"

#include <catch2/catch_test_macros.hpp>

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

using namespace lowp_test;

namespace {

// Address space that shows one small window of memory over and over, between a head and a tail
// that have memory of their own.
class RepeatedMapping {
 public:
  static constexpr std::size_t window = std::size_t{3} << 21;  // whole elements of every format

  explicit RepeatedMapping(std::size_t bytes)
      : size_(bytes + window),
        data_(
            static_cast<std::uint8_t*>(mmap(nullptr, size_, PROT_READ | PROT_WRITE,
                                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))) {
    REQUIRE(data_ != MAP_FAILED);
    const int file = memfd_create("window", 0);
    REQUIRE(ftruncate(file, window) == 0);
    for (std::size_t offset = window; offset + 2 * window < bytes; offset += window) {
      REQUIRE(mmap(data_ + offset, window, PROT_READ | PROT_WRITE,
                   MAP_SHARED | MAP_FIXED | MAP_POPULATE, file, 0) != MAP_FAILED);
    }
    close(file);
  }
  ~RepeatedMapping() { munmap(data_, size_); }
  RepeatedMapping(const RepeatedMapping&) = delete;
  RepeatedMapping& operator=(const RepeatedMapping&) = delete;

  std::uint8_t* data() const { return data_; }

 private:
  std::size_t size_;
  std::uint8_t* data_;
};

// The ends get random inputs. The middle is zeros, which no rounding changes.
void require_past_2_to_the_32(lowp_format from, lowp_format to, const Mode& mode,
                              std::int32_t threads) {
  constexpr std::size_t end_length = 200'001;
  constexpr std::size_t tail_start = (std::size_t{1} << 32) - 100'000;
  constexpr std::size_t count = tail_start + end_length;
  Mode tail_mode = mode;
  tail_mode.first_index += tail_start;
  const Sample head({from, to}, mode, random_codes(from, to, end_length - 1, 1));
  const Sample tail({from, to}, tail_mode, random_codes(from, to, end_length, 2));
  INFO(head.label());

  const RepeatedMapping src(byte_count(from, count));
  const RepeatedMapping dst(byte_count(to, count));
  std::ranges::copy(head.source, src.data());
  std::ranges::copy(tail.source, src.data() + byte_count(from, tail_start));
  std::uint8_t* middle = dst.data() + RepeatedMapping::window;
  std::uint8_t* dst_tail = dst.data() + byte_count(to, tail_start);
  std::fill_n(middle, RepeatedMapping::window, filler);
  std::fill_n(dst_tail, tail.expected.size() + 1, filler);

  lowp_options options = default_cpu.options(mode);
  options.threads = threads;
  const lowp_status status = lowp_convert(src.data(), from, dst.data(), to, count, &options);
  CHECK(outcome(status, to, head.expected, dst.data(), head.inputs) == no_fault);
  CHECK(difference(to, Bytes(RepeatedMapping::window), middle) == no_fault);
  CHECK(difference(to, tail.expected, dst_tail, tail.inputs) == no_fault);
  CHECK(dst_tail[tail.expected.size()] == filler);
}

}  // namespace

// Hidden, so that a run under an emulator can leave it out.
TEST_CASE("More than 2^32 elements", "[.huge]") {
  require_past_2_to_the_32(LOWP_FORMAT_FLOAT8_E4M3FN, LOWP_FORMAT_FLOAT6_E2M3FN_PACKED, {}, 1);
  require_past_2_to_the_32(LOWP_FORMAT_BFLOAT16, LOWP_FORMAT_FLOAT8_E5M2, stochastic, 2);
}
