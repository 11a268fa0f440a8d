// The one list of places where a conversion can run, and a conversion to try on each.
#pragma once

#include <support/arrays.hpp>

#include <span>
#include <string>
#include <utility>
#include <vector>

namespace lowp_test {

struct Processor {
  std::string name;
  lowp_backend backend;
  lowp_cpu_target cpu_target;

  bool is_gpu() const { return backend != LOWP_BACKEND_CPU; }
  lowp_options options(const Mode& mode = {}) const;
};

// Each CPU target and each GPU back end that runs here, or those that LOWP_TEST_PROCESSORS names.
const std::vector<Processor>& processors();

// The best CPU target. Unlike processors(), it never starts a GPU runtime.
inline const Processor default_cpu{"cpu", LOWP_BACKEND_CPU, LOWP_CPU_TARGET_DEFAULT};

using FormatPair = std::pair<lowp_format, lowp_format>;
const std::vector<FormatPair>& all_pairs();

inline constexpr Mode stochastic{LOWP_ROUND_STOCHASTIC, LOWP_OVERFLOW_DEFAULT, 42, 12'345};

// The defaults, a directed mode and, if `to` takes it, stochastic rounding.
std::vector<Mode> one_mode_of_each_kind(lowp_format to);

// Comparing with this, not testing for emptiness, makes Catch2 print the fault.
inline const std::string no_fault;

// What is wrong after a call that should have written `expected` at `dst`, or nothing.
std::string outcome(lowp_status status, lowp_format to, std::span<const std::uint8_t> expected,
                    const void* dst, std::span<const Code> inputs = {});

// An input and the oracle's output for it.
struct Sample {
  Sample(FormatPair pair, const Mode& rules, Codes codes);

  // `length` elements that repeat a short random input. Not for stochastic rounding.
  static Sample periodic(FormatPair pair, const Mode& rules, std::size_t length);

  // Each of these converts and says what went wrong, or nothing.
  std::string fault(const lowp_options& options) const;
  // The first `length` elements, copied to `src`. The bytes of `around` outside the output must
  // stay as they are.
  std::string fault(const lowp_options& options, std::size_t length, std::uint8_t* src,
                    std::uint8_t* dst, std::span<std::uint8_t> around) const;

  std::string label() const { return describe(from, to, mode); }

  lowp_format from;
  lowp_format to;
  Mode mode;
  Codes inputs;
  std::size_t count;
  Bytes source;
  Bytes expected;
};

// Requires the oracle's bytes from every processor.
void require_everywhere(const Sample& sample);

}  // namespace lowp_test
