// Prints a hash of the output of many calls. The other tests hold this machine to the oracle, so
// another processor is right if it prints the same. It needs no Catch2, and so cross-compiles.
#include <lowp/lowp.h>

#include <array>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>
#include <vector>

namespace {

using Bytes = std::vector<std::uint8_t>;

constexpr std::size_t count = 4099;
constexpr std::size_t room = 8 * count + 4096;

// Mostly near 1 and with few bits, so that ties and each format's ends are common.
Bytes inputs_for(const lowp_format_info& format) {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed)
  Bytes bytes(room);
  const std::size_t size = (format.storage_bits + 7) / 8;
  for (std::size_t at = 0; at < room; at += size) {
    std::uint64_t code = random();
    const std::uint64_t kind = random();
    if (size > 1 && kind % 8 != 0) {
      const std::uint64_t exponents = (std::uint64_t{1} << format.exponent_bits) - 1;
      const std::uint64_t exponent = kind % 64 == 1   ? exponents
                                     : kind % 64 == 2 ? 0
                                                      : format.bias - 26 + (kind >> 8) % 45;
      const std::uint64_t zeros = format.mantissa_bits - (kind >> 16) %
                                                             (format.mantissa_bits < 12 ? 8 : 13) %
                                                             (format.mantissa_bits + 1);
      const std::uint64_t mantissa =
          (code % (std::uint64_t{1} << format.mantissa_bits)) >> zeros << zeros;
      code =
          ((code >> 63 << format.exponent_bits | (exponent & exponents)) << format.mantissa_bits |
           mantissa) +
          (kind >> 24) % 3 - 1;
    }
    std::memcpy(&bytes[at], &code, size);
  }
  return bytes;
}

class Fingerprint {
 public:
  void add(lowp_status status, const Bytes& bytes, std::size_t size) {
    if (status != LOWP_SUCCESS) {
      std::fprintf(stderr, "%s\n", lowp_last_error());
      std::exit(1);
    }
    for (std::size_t at = 0; at < size; at += 8) {
      std::uint64_t word = 0;
      std::memcpy(&word, &bytes[at], sizeof(word));
      hash_ = ((hash_ ^ word) * 0x9E3779B97F4A7C15) ^ (hash_ >> 29);
    }
  }

  void print(const char* first, const char* second) const {
    std::printf("%s %s %016" PRIx64 "\n", first, second, hash_);
  }

 private:
  std::uint64_t hash_ = 0;
};

void print_pair(lowp_format from, lowp_format to, const Bytes& in) {
  Fingerprint fingerprint;
  Bytes out(room);
  const std::ptrdiff_t in_size = (lowp_get_format_info(from)->storage_bits + 7) / 8;
  const std::ptrdiff_t out_size = (lowp_get_format_info(to)->storage_bits + 7) / 8;
  lowp_options options = LOWP_OPTIONS_INIT;
  options.first_index = UINT32_MAX - 1000;
  const lowp_rounding last =
      to == LOWP_FORMAT_FLOAT8_E8M0FNU ? LOWP_ROUND_DOWN : LOWP_ROUND_STOCHASTIC;
  for (options.rounding = LOWP_ROUND_NEAREST_EVEN; options.rounding <= last; ++options.rounding) {
    for (const lowp_overflow overflow : {LOWP_OVERFLOW_SATURATE, LOWP_OVERFLOW_NONFINITE}) {
      options.overflow = overflow;
      for (const std::size_t length :
           {count, static_cast<std::size_t>(from * 4 + options.rounding)}) {
        const std::size_t skip = options.rounding;
        fingerprint.add(
            lowp_convert(&in[skip * in_size], from, &out[skip * out_size], to, length, &options),
            out, (length + 72) * out_size);
      }
    }
  }
  if (from < LOWP_FORMAT_FLOAT6_E2M3FN_PACKED && to < LOWP_FORMAT_FLOAT6_E2M3FN_PACKED) {
    const std::array<std::size_t, 2> shape{37, 35};
    const std::array<std::ptrdiff_t, 2> transposed{in_size, 40 * in_size};
    options.rounding = last;
    options.statistics = reinterpret_cast<lowp_statistics*>(&out[8 * count]);
    fingerprint.add(lowp_convert_strided(in.data(), from, transposed.data(), out.data(), to,
                                         nullptr, shape.data(), 2, &options),
                    out, room);
  }
  fingerprint.print(lowp_get_format_info(from)->name, lowp_get_format_info(to)->name);
}

void print_scheme(const char* name, lowp_format wide, Bytes in) {
  Fingerprint fingerprint;
  lowp_scheme scheme = LOWP_SCHEME_INIT;
  Bytes data(room), scales(room), out(room);
  fingerprint.add(lowp_scheme_from_name(name, &scheme), data, 0);
  const std::size_t size = lowp_get_format_info(wide)->bits / 8;
  // The first pass has many blocks that are not finite, and the second has none.
  for (const std::size_t cols : {std::size_t{131}, std::size_t{1344}}) {
    float tensor_scale = 0;
    const lowp_quantized quantized{count / cols,  cols,         data.data(), 0,
                                   scales.data(), &tensor_scale};
    fingerprint.add(lowp_quantize(in.data(), wide, 0, &quantized, &scheme, nullptr), data, count);
    fingerprint.add(lowp_dequantize(&quantized, &scheme, out.data(), wide, 0, nullptr), out,
                    size * count);
    fingerprint.add(LOWP_SUCCESS, scales, count);
    for (std::size_t top = size - 1; top < room; top += size) in[top] &= 0xBF;
  }
  fingerprint.print(name, lowp_get_format_info(wide)->name);
}

}  // namespace

int main() {
  for (lowp_format from = 1; const lowp_format_info* format = lowp_get_format_info(from); ++from) {
    const Bytes in = inputs_for(*format);
    for (lowp_format to = 1; lowp_get_format_info(to) != nullptr; ++to) print_pair(from, to, in);
    if (format->bits != 16 && format->bits != 32) continue;
    for (const char* scheme : {"mxfp8_e5m2", "mxfp6_e2m3", "mxfp4", "nvfp4", "fp8_e4m3_tensor",
                               "fp8_e4m3fnuz_row", "fp8_e4m3_group", "fp8_e4m3_tile"}) {
      print_scheme(scheme, from, in);
    }
  }
}
