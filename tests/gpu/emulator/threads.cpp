// Runs a block's threads as fibers. Each warp goes as far ahead of the others as barriers allow.
#include <ucontext.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "machine.hpp"

// swapcontext makes system calls, and AddressSanitizer takes longjmp for an unwinding.
#define SWITCHES_STACKS __attribute__((noinline, no_sanitize("address", "thread")))

namespace emulator {

Position position;

namespace {

constexpr unsigned warp_size = 32;

enum class State : std::uint8_t { ready, at_shuffle, at_barrier, done };

using Place = std::array<void*, 5>;

struct Fiber {
  Place place;
  bool started;
  State state;
  std::uint32_t offered;
  std::uint32_t shared;
  alignas(16) std::array<char, 64 << 10> stack;
};

std::array<Fiber, 256> fibers;
Place scheduler;
const std::function<void()>* running_kernel;

SWITCHES_STACKS void jump(void** to) { __builtin_longjmp(to, 1); }

SWITCHES_STACKS void pause_in(State state) {
  Fiber& self = fibers[position.thread];
  self.state = state;
  if (__builtin_setjmp(self.place.data()) == 0) jump(scheduler.data());
}

void run_kernels() {
  for (;;) {
    (*running_kernel)();
    pause_in(State::done);
  }
}

SWITCHES_STACKS void start(Fiber& fiber) {
  static ucontext_t context;
  getcontext(&context);
  context.uc_stack = {fiber.stack.data(), 0, fiber.stack.size()};
  makecontext(&context, run_kernels, 0);
  fiber.started = true;
  setcontext(&context);
}

SWITCHES_STACKS void resume(Fiber& fiber) {
  position.thread = static_cast<unsigned>(&fiber - fibers.data());
  if (__builtin_setjmp(scheduler.data()) != 0) return;
  if (fiber.started) jump(fiber.place.data());
  start(fiber);
}

void run_warp(std::span<Fiber> warp) {
  for (;;) {
    for (Fiber& fiber : warp) {
      if (fiber.state != State::done) resume(fiber);
    }
    const auto shuffling = std::ranges::count(warp, State::at_shuffle, &Fiber::state);
    if (shuffling == 0) return;
    if (shuffling != warp_size) {
      std::fputs("emulator: only part of a warp reached a shuffle\n", stderr);
      std::abort();
    }
    for (Fiber& fiber : warp) fiber.shared = fiber.offered;
  }
}

}  // namespace

void run_block(const std::function<void()>& kernel, unsigned threads) {
  running_kernel = &kernel;
  const std::span block = std::span(fibers).first(threads);
  for (Fiber& fiber : block) fiber.state = State::ready;
  do {
    for (unsigned first = 0; first < threads; first += warp_size)
      run_warp(block.subspan(first, warp_size));
  } while (std::ranges::count(block, State::at_barrier, &Fiber::state) != 0);
}

void block_barrier() { pause_in(State::at_barrier); }

std::uint32_t shuffle_xor(std::uint32_t value, unsigned lane_mask) {
  fibers[position.thread].offered = value;
  pause_in(State::at_shuffle);
  return fibers[position.thread ^ lane_mask].shared;
}

}  // namespace emulator
