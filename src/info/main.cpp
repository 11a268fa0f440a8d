// lowp-info: prints the formats and back ends, and with --verify checks each GPU against the CPU.
#include <lowp/lowp.h>

#include <array>
#include <cstdio>
#include <string_view>

#include "src/info/verify.hpp"

namespace {

void print_formats() {
  std::printf("\n%-21s %4s %8s %8s %5s %12s %12s  %s\n", "format", "bits", "exponent", "mantissa",
              "bias", "largest", "smallest", "special values");
  for (lowp_format format = 1; const lowp_format_info* info = lowp_get_format_info(format);
       ++format) {
    std::printf("%-21s %4d %8d %8d %5d %12.6g %12.6g %s%s%s\n", info->name, info->bits,
                info->exponent_bits, info->mantissa_bits, info->bias, info->max, info->min_positive,
                info->has_negative_zero ? " -0" : "", info->has_infinity ? " inf" : "",
                info->has_nan ? " nan" : "");
  }
}

bool print_cpu() {
  lowp_cpu_target chosen = 0;
  int32_t threads = 0;
  if (lowp_get_cpu_defaults(&chosen, &threads) != LOWP_SUCCESS) {
    std::fprintf(stderr, "lowp-info: %s\n", lowp_last_error());
    return false;
  }
  std::printf("\ncpu: %s, up to %d threads; can run", lowp_cpu_target_name(chosen), threads);
  for (lowp_cpu_target target = 1; const char* name = lowp_cpu_target_name(target); ++target) {
    if (lowp_cpu_target_available(target)) std::printf(" %s", name);
  }
  std::printf("\n");
  return true;
}

struct Tally {
  int devices = 0;
  int faulty = 0;
};

void print_gpus(lowp_backend backend, bool verify, Tally& tally) {
  constexpr std::array fp8_families{"no", "OCP", "FNUZ"};
  int32_t count = 0;
  if (lowp_get_device_count(backend, &count) != LOWP_SUCCESS) {
    std::printf("%s: unavailable (%s)\n", lowp_backend_name(backend), lowp_last_error());
  }
  for (int32_t device = 0; device < count; ++device) {
    ++tally.devices;
    std::printf("%s device %d: ", lowp_backend_name(backend), device);
    const lowp_device_info* info = nullptr;
    if (lowp_get_device_info(backend, device, &info) == LOWP_SUCCESS) {
      std::printf("%s, %s, %.0f GiB, %s FP8 arithmetic\n", info->name, info->architecture,
                  static_cast<double>(info->memory_bytes) / (1 << 30),
                  fp8_families.at(info->fp8_family));
    } else {
      std::printf("%s\n", lowp_last_error());
    }
    if (verify && !lowp::info::verify_device(backend, device)) ++tally.faulty;
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view argument = argc > 1 ? argv[1] : "";
  const bool verify = argc == 2 && argument == "--verify";
  if (argc > 1 && !verify) {
    const bool asked = argument == "--help" || argument == "-h";
    std::fputs(
        "usage: lowp-info [--verify]\n"
        "Prints lowp's formats and back ends.\n"
        "  --verify  also compares each GPU with the CPU on all 2^32 floats\n",
        asked ? stdout : stderr);
    return asked ? 0 : 2;
  }
  std::printf("lowp %s\n", lowp_version());
  print_formats();
  if (!print_cpu()) return 1;
  Tally tally;
  for (const lowp_backend backend : {LOWP_BACKEND_CUDA, LOWP_BACKEND_HIP})
    print_gpus(backend, verify, tally);
  if (verify && tally.devices == 0) std::printf("no GPU to verify\n");
  return tally.faulty == 0 ? 0 : 1;
}
