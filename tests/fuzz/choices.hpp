// Turns a fuzzer's bytes into a call: a valid one, or one with flaws that must be refused.
#pragma once

#include <support/arrays.hpp>

#include <initializer_list>
#include <utility>

namespace lowp_test {

class Choices {
 public:
  explicit Choices(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  // Zero once the bytes have run out, so a short input is a plain, valid call.
  std::uint64_t bits(std::size_t bytes);
  std::size_t below(std::size_t limit) { return bits(limit > 256 ? 2 : 1) % limit; }
  bool one_in(std::size_t odds) { return below(odds) == odds - 1; }
  template <class T>
  T one_of(std::initializer_list<T> list) {
    return list.begin()[below(list.size())];
  }

  // From 1 to `most`, and usually small.
  std::size_t length(std::size_t most);
  lowp_format format();
  Mode mode();
  // Ties, subnormals and special values are common among them.
  Codes codes(lowp_format format, std::size_t count);

  // True now and then, after which the call must be refused.
  bool flaw();
  void expect_refusal(bool refused = true) { refused_ |= refused; }
  bool expects_refusal() const { return refused_; }

  // Each returns its argument, or with a flaw something that no call accepts.
  std::int32_t spoil_enum(std::int32_t value);
  lowp_format spoil_format(lowp_format format);
  std::size_t spoil_size(std::size_t size) { return flaw() ? SIZE_MAX : size; }
  std::uint8_t* spoil_array(std::uint8_t* array, lowp_format format);
  template <class T>
  const T* spoil_pointer(const T* pointer) {
    return flaw() ? nullptr : pointer;
  }
  lowp_options options(const Mode& mode);

  // Aborts unless the call was refused, with a message, just if it had to be.
  void check_status(lowp_status status) const;

 private:
  std::span<const std::uint8_t> bytes_;
  bool may_have_flaws_ = one_in(4);
  bool refused_ = false;
};

// An array that ends where its allocation does, for AddressSanitizer to guard, at any alignment.
class Array {
 public:
  Array(Choices& choices, lowp_format format, const Bytes& contents);

  std::uint8_t* data() { return bytes_.data() + skew_; }
  // Aborts unless it holds `result` or, after a refusal, what it began with.
  void check(const Choices& choices, const Bytes& result) const;
  void check_unchanged() const;

 private:
  lowp_format format_;
  std::size_t skew_;
  Bytes before_;
  Bytes bytes_;
};

inline Bytes blank_like(const Bytes& bytes) { return Bytes(bytes.size(), filler); }

void require(bool condition, const char* complaint);

void fuzz_convert(Choices& choices);
void fuzz_typed(Choices& choices);
void fuzz_sign(Choices& choices);
void fuzz_list(Choices& choices);
void fuzz_strided(Choices& choices);
void fuzz_quantize(Choices& choices);
void fuzz_dequantize(Choices& choices);
void fuzz_amax(Choices& choices);
void fuzz_reencode(Choices& choices);

}  // namespace lowp_test
