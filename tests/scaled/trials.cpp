#include "trials.hpp"

#include <bit>
#include <sstream>

namespace lowp_test {
namespace {

// An array where the library can reach it, which starts as `before` and must end as `after`.
class Operand {
 public:
  Operand(const char* name, lowp_format format, const Bytes& before, const Bytes& after,
          const Layout& layout)
      : name_(name), format_(format), after_(after) {
    std::optional<std::size_t> skew = layout.skew;
    if (skew) *skew *= alignment_of(format);
    buffer_ = place(before, skew);
  }

  void* data() const { return buffer_->data(); }
  float* as_float() const { return static_cast<float*>(data()); }

  // `inputs` names the input of a wrong element, where rows have no gaps.
  void require_result(std::span<const Code> inputs = {}) const {
    const std::string fault = difference(format_, after_, buffer_->read().data(), inputs);
    if (!fault.empty()) FAIL(name_ << ": " << fault);
  }

 private:
  const char* name_;
  lowp_format format_;
  const Bytes& after_;
  std::unique_ptr<Buffer> buffer_;
};

Bytes blank(const Bytes& like) {
  Bytes bytes(like.size(), gap_byte);
  return bytes;
}

std::size_t row_stride(const Matrix& wide, const Layout& layout) {
  return layout.wide_gap == 0 ? 0 : wide.cols + layout.wide_gap;
}

Bytes stored_wide(const Matrix& wide, const Layout& layout) {
  return stored_rows(wide, byte_count(wide.format, layout.wide_gap));
}

lowp_quantized view(const Matrix& elements, std::size_t gap, const Operand& data,
                    const Operand& scales, float* tensor_scale) {
  const std::size_t row_bytes = gap == 0 ? 0 : byte_count(elements.format, elements.cols) + gap;
  return {elements.rows, elements.cols, data.data(), row_bytes, scales.data(), tensor_scale};
}

std::string label(const Matrix& matrix, const Call& call) {
  std::ostringstream text;
  text << matrix.rows << " x " << matrix.cols << " " << format_of(matrix.format).name
       << ", rounding " << call.mode.rounding << ", overflow " << call.mode.overflow << ", skew "
       << (call.layout.skew ? std::to_string(*call.layout.skew) : "to the end") << ", gaps "
       << call.layout.wide_gap << " and " << call.layout.data_gap;
  return text.str();
}

void on_each_processor(const Call& call, const std::function<void(const lowp_options*)>& trial) {
  for (const Processor& processor : scaled_processors()) {
    for (std::int32_t threads : call.thread_counts) {
      INFO("on " << processor.name << " with threads = " << threads);
      lowp_options options = processor.options(call.mode);
      lowp_backend ran_on = LOWP_BACKEND_DEFAULT;
      options.threads = threads;
      options.ran_on = &ran_on;
      trial(&options);
      REQUIRE(ran_on == processor.backend);
      if (processor.is_gpu()) break;
    }
  }
}

void require_success(const Call& call, const std::function<lowp_status()>& function) {
  lowp_status status = LOWP_SUCCESS;
  call.around([&] { status = function(); });
  if (status != LOWP_SUCCESS) FAIL(lowp_status_string(status) << ": " << lowp_last_error());
}

}  // namespace

Bytes stored_rows(const Matrix& matrix, std::size_t gap) {
  Bytes bytes;
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    const Bytes packed =
        pack(matrix.format, std::span(matrix.codes).subspan(row * matrix.cols, matrix.cols));
    bytes.insert(bytes.end(), row == 0 ? 0 : gap, gap_byte);
    bytes.insert(bytes.end(), packed.begin(), packed.end());
  }
  return bytes;
}

Bytes stored_float(float value) { return pack(f32, Codes{std::bit_cast<std::uint32_t>(value)}); }

Quantized require_quantize(const Matrix& wide, const lowp_scheme& scheme, const Call& call,
                           const Quantized& supplied) {
  INFO("quantising " << label(wide, call) << ", to " << describe(scheme));
  const Layout& layout = call.layout;
  Quantized expected = expected_quantized(wide, scheme, call.mode, supplied);
  CAPTURE(expected.tensor_scale);
  const bool reads_scales = (scheme.flags & LOWP_SUPPLY_SCALES) != 0;
  const Bytes source = stored_wide(wide, layout);
  const Bytes elements = stored_rows(expected.elements, layout.data_gap);
  const Bytes scale_bytes = stored_scales(expected.scales, scheme, reads_scales ? gap_byte : 0);
  const Bytes global = stored_float(expected.tensor_scale);
  const bool writes_global = is_nvfp4(scheme) && scheme.flags == 0;
  const bool dense = layout.data_gap == 0 && wide.cols % 4 == 0;
  on_each_processor(call, [&](const lowp_options* options) {
    const Operand src("source", wide.format, source, source, layout);
    const Operand data("data", scheme.element, blank(elements), elements, layout);
    const Operand scales("scales", scheme.scale, reads_scales ? scale_bytes : blank(scale_bytes),
                         scale_bytes, layout);
    const Operand tensor("tensor scale", f32, writes_global ? blank(global) : global, global,
                         layout);
    const lowp_quantized dst = view(expected.elements, layout.data_gap, data, scales,
                                    is_nvfp4(scheme) ? tensor.as_float() : nullptr);
    require_success(call, [&] {
      return lowp_quantize(src.data(), wide.format, row_stride(wide, layout), &dst, &scheme,
                           options);
    });
    tensor.require_result();
    scales.require_result();
    data.require_result(std::span(wide.codes).first(dense ? wide.codes.size() : 0));
    src.require_result();
  });
  return expected;
}

void require_dequantize(const Quantized& quantized, const lowp_scheme& scheme, lowp_format to,
                        const Call& call) {
  const Layout& layout = call.layout;
  const Matrix expected = expected_dequantized(quantized, scheme, to, call.mode);
  INFO("dequantising to " << label(expected, call) << ", from " << describe(scheme));
  CAPTURE(quantized.tensor_scale);
  const Bytes result = stored_wide(expected, layout);
  const Bytes elements = stored_rows(quantized.elements, layout.data_gap);
  const Bytes scale_bytes = stored_scales(quantized.scales, scheme, gap_byte);
  const Bytes global = stored_float(quantized.tensor_scale);
  on_each_processor(call, [&](const lowp_options* options) {
    const Operand data("data", scheme.element, elements, elements, layout);
    const Operand scales("scales", scheme.scale, scale_bytes, scale_bytes, layout);
    const Operand tensor("tensor scale", f32, global, global, layout);
    const Operand dst("result", to, blank(result), result, layout);
    const lowp_quantized src = view(quantized.elements, layout.data_gap, data, scales,
                                    is_nvfp4(scheme) ? tensor.as_float() : nullptr);
    require_success(call, [&] {
      return lowp_dequantize(&src, &scheme, dst.data(), to, row_stride(expected, layout), options);
    });
    dst.require_result(std::span(quantized.elements.codes)
                           .first(layout.wide_gap == 0 ? expected.codes.size() : 0));
    for (const Operand* input : {&data, &scales, &tensor}) input->require_result();
  });
}

void require_round_trip(const Matrix& wide, const lowp_scheme& scheme, const Call& call,
                        const Quantized& supplied) {
  Call back = call;
  back.mode = {};
  require_dequantize(require_quantize(wide, scheme, call, supplied), scheme, wide.format, back);
}

void require_amax(const Matrix& wide, const Call& call) {
  const Bytes source = stored_wide(wide, call.layout);
  for (bool finite_only : {false, true}) {
    INFO("the maximum of " << label(wide, call) << ", finite_only " << finite_only);
    const Bytes expected = stored_float(expected_amax(wide, finite_only));
    on_each_processor(call, [&](const lowp_options* options) {
      const Operand src("source", wide.format, source, source, call.layout);
      const Operand amax("amax", f32, blank(expected), expected, call.layout);
      require_success(call, [&] {
        return lowp_amax(src.data(), wide.format, wide.rows, wide.cols,
                         row_stride(wide, call.layout), finite_only, amax.as_float(), options);
      });
      amax.require_result();
    });
  }
}

void require_fnuz(const Quantized& quantized, const lowp_scheme& scheme, bool share_data,
                  bool share_scales, const Call& call) {
  INFO("re-encoding " << label(quantized.elements, call) << ", " << describe(scheme));
  CAPTURE(share_data, share_scales);
  const Layout& layout = call.layout;
  const Quantized expected = expected_as_fnuz(quantized);
  const std::size_t new_gap = share_data ? layout.data_gap : layout.wide_gap;
  const Bytes old_data = stored_rows(quantized.elements, layout.data_gap);
  const Bytes new_data = stored_rows(expected.elements, new_gap);
  const Bytes old_scales = stored_scales(quantized.scales, scheme);
  const Bytes new_scales = stored_scales(expected.scales, scheme);
  on_each_processor(call, [&](const lowp_options* options) {
    const Operand src_data("source data", e4m3, old_data, old_data, layout);
    const Operand src_scales("source scales", scheme.scale, old_scales, old_scales, layout);
    const Operand data("data", e4m3, share_data ? old_data : blank(new_data), new_data, layout);
    const Operand scales("scales", scheme.scale, share_scales ? old_scales : blank(new_scales),
                         new_scales, layout);
    const lowp_quantized src =
        view(quantized.elements, layout.data_gap, share_data ? data : src_data,
             share_scales ? scales : src_scales, nullptr);
    const lowp_quantized dst = view(expected.elements, new_gap, data, scales, nullptr);
    require_success(call, [&] { return lowp_reencode_as_fnuz(&src, &dst, &scheme, options); });
    for (const Operand* each : {&data, &scales, &src_data, &src_scales}) each->require_result();
  });
}

}  // namespace lowp_test
