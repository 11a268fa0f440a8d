// The entry points for scaled matrices: they turn a caller's arguments into a job.
#include <algorithm>
#include <array>

#include "src/scaled_dispatch.hpp"
#include "src/scheme.hpp"
#include "src/validate.hpp"

namespace lowp::core {
namespace {

using kernels::Rows;
using kernels::ScaledJob;
using kernels::ScaledOperation;

class ScaledCall {
 public:
  lowp_status begin(ScaledOperation operation, const lowp_options* options) {
    LOWP_TRY(resolve(options, settings_));
    job_.operation = operation;
    const bool quantizing = operation == ScaledOperation::quantize;
    const bool stochastic = settings_.rounding == LOWP_ROUND_STOCHASTIC && quantizing;
    LOWP_TRY(refuse_statistics(settings_));
    if (settings_.rounding > LOWP_ROUND_NEAREST_EVEN && !stochastic) {
      return LOWP_FAIL(LOWP_ERROR_UNSUPPORTED, "options.rounding must be nearest-even%s",
                       quantizing ? " or stochastic" : "");
    }
    if (quantizing && settings_.overflow == LOWP_OVERFLOW_NONFINITE) {
      return LOWP_FAIL(LOWP_ERROR_UNSUPPORTED,
                       "options.overflow is non-finite, but scaled elements always saturate");
    }
    job_.mode = {stochastic ? LOWP_ROUND_STOCHASTIC : LOWP_ROUND_NEAREST_EVEN,
                 quantizing || settings_.overflow == LOWP_OVERFLOW_SATURATE};
    job_.random_key = detail::key_of_seed(settings_.seed);
    job_.first_index = settings_.first_index;
    return LOWP_SUCCESS;
  }

  lowp_status set_shape(const lowp_scheme& scheme, std::size_t rows, std::size_t cols) {
    LOWP_TRY(find_sizes(scheme, rows, cols, sizes_));
    job_.rows = rows;
    job_.cols = cols;
    job_.block_rows = block_extent(rows, scheme.block_rows);
    job_.block_cols = block_extent(cols, scheme.block_cols);
    return LOWP_SUCCESS;
  }

  lowp_status set_quantized(const lowp_quantized* matrix, const char* name,
                            const lowp_scheme* given) {
    LOWP_TRY(require(matrix, name));
    LOWP_TRY(read_scheme(given, scheme_));
    LOWP_TRY(set_shape(scheme_, matrix->rows, matrix->cols));
    job_.rule = rule_of(scheme_);
    if (job_.operation == ScaledOperation::reencode &&
        (scheme_.element != LOWP_FORMAT_FLOAT8_E4M3FN ||
         job_.rule.scaling != kernels::Scaling::by_float)) {
      return LOWP_FAIL(LOWP_ERROR_UNSUPPORTED,
                       "the scheme must have E4M3FN elements and float scales");
    }
    const bool nvfp4 = job_.rule.scaling == kernels::Scaling::nvfp4;
    const bool written = job_.operation != ScaledOperation::dequantize;
    job_.finds_scales =
        job_.operation == ScaledOperation::quantize && (scheme_.flags & LOWP_SUPPLY_SCALES) == 0;
    job_.finite_only = job_.finds_tensor_scale = nvfp4 && job_.finds_scales && scheme_.flags == 0;
    job_.scales = {static_cast<std::uint8_t*>(matrix->scales),
                   scheme_.scale,
                   format_facts[scheme_.scale].storage_bits / 8,
                   scheme_.layout == LOWP_SCALES_SWIZZLED,
                   sizes_.scale_cols,
                   sizes_.scale_rows * sizes_.scale_cols,
                   sizes_.scale_bytes};
    LOWP_TRY(
        set_rows(job_.elements, matrix->data, "data", scheme_.element, matrix->row_bytes, written));
    LOWP_TRY(add_scales(matrix->scales,
                        job_.finds_scales || job_.operation == ScaledOperation::reencode));
    return nvfp4 ? set_float(matrix->tensor_scale, "tensor_scale", job_.finds_tensor_scale)
                 : LOWP_SUCCESS;
  }

  lowp_status set_wide(const void* matrix, const char* name, lowp_format format,
                       std::size_t row_stride) {
    const bool written = job_.operation == ScaledOperation::dequantize;
    LOWP_TRY(check_format(format, written ? "to" : "from"));
    const std::size_t size = format_facts[format].storage_bits / 8;
    if (size != 2 && size != 4) {
      return LOWP_FAIL(LOWP_ERROR_UNSUPPORTED,
                       "%s has the format %s, and not float32, bfloat16 or float16", name,
                       lowp_get_format_info(format)->name);
    }
    if (row_stride > PTRDIFF_MAX / size)
      return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "row_stride %zu overflows", row_stride);
    return set_rows(job_.wide, matrix, name, format, row_stride * size, written);
  }

  lowp_status set_amax(float* amax, bool finite_only) {
    job_.finite_only = finite_only;
    LOWP_TRY(check_array(amax, "amax", LOWP_FORMAT_FLOAT32, 1));
    return set_float(amax, "amax", true);
  }

  // The matrix already set is the result.
  lowp_status set_reencoding_source(const lowp_quantized* source) {
    LOWP_TRY(require(source, "src"));

    if (source->rows != job_.rows || source->cols != job_.cols) {
      return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "src and dst differ in shape: rows or cols");
    }
    job_.source_scales = static_cast<std::uint8_t*>(source->scales);
    if (source->scales != job_.scales.first) LOWP_TRY(add_scales(source->scales, false));
    job_.wide = job_.elements;
    const bool in_place = source->data == job_.wide.first &&
                          std::max(source->row_bytes, job_.cols) == job_.wide.stride &&
                          (source->row_bytes == 0 || source->row_bytes >= job_.cols);
    return in_place ? LOWP_SUCCESS
                    : set_rows(job_.wide, source->data, "src's data", scheme_.element,
                               source->row_bytes, false);
  }

  lowp_status run() const { return dispatch(job_, settings_); }

 private:
  struct Extent {
    std::uintptr_t begin;
    std::size_t bytes;
    const char* name;
    bool written;
  };

  bool is_empty() const { return job_.rows == 0 || job_.cols == 0; }

  lowp_status add_array(const void* array, const char* name, lowp_format format, std::size_t bytes,
                        bool written) {
    if (is_empty()) return LOWP_SUCCESS;
    const int bits = format_facts[format].storage_bits;
    LOWP_TRY(check_array(array, name, bits < 8 ? kernels::unpacked(format) : format,
                         bytes / kernels::byte_count(1, bits)));
    const Extent next{reinterpret_cast<std::uintptr_t>(array), bytes, name, written};
    for (std::size_t i = 0; i < extent_count_; ++i) {
      const Extent& other = extents_[i];
      const bool apart =
          next.begin - other.begin >= other.bytes && other.begin - next.begin >= next.bytes;
      if (!apart && (written || other.written))
        return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "%s and %s overlap", name, other.name);
    }
    extents_[extent_count_++] = next;
    return LOWP_SUCCESS;
  }

  lowp_status add_scales(const void* scales, bool written) {
    return add_array(scales, "scales", scheme_.scale, sizes_.scale_bytes, written);
  }

  lowp_status set_float(float* value, const char* name, bool written) {
    job_.tensor_scale = value;
    return add_array(value, name, LOWP_FORMAT_FLOAT32, sizeof(float), written);
  }

  lowp_status set_rows(Rows& rows, const void* first, const char* name, lowp_format format,
                       std::size_t stride, bool written) {
    const int bits = format_facts[format].storage_bits;
    const std::size_t row_bytes = kernels::byte_count(job_.cols, bits);
    const char* stride_name = bits > 8 ? "row_stride" : "row_bytes";
    rows = {static_cast<std::uint8_t*>(const_cast<void*>(first)), stride != 0 ? stride : row_bytes,
            format, bits};
    if (rows.stride < row_bytes)
      return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "%s is less than a row of %zu cols",
                       stride_name, job_.cols);
    std::size_t last_row = 0;
    if (!is_empty() && (__builtin_mul_overflow(job_.rows - 1, rows.stride, &last_row) ||
                        last_row > PTRDIFF_MAX - row_bytes)) {
      return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "%s overflows the size of an array of %zu rows",
                       stride_name, job_.rows);
    }
    return add_array(first, name, format, last_row + row_bytes, written);
  }

  Settings settings_;
  lowp_scheme scheme_;
  lowp_quantized_sizes sizes_;
  ScaledJob job_{};
  std::array<Extent, 4> extents_;
  std::size_t extent_count_ = 0;
};

}  // namespace
}  // namespace lowp::core

using lowp::core::ScaledCall;
using lowp::kernels::ScaledOperation;

lowp_status lowp_quantize(const void* src, lowp_format from, size_t row_stride,
                          const lowp_quantized* dst, const lowp_scheme* scheme,
                          const lowp_options* options) {
  ScaledCall call;
  LOWP_TRY(call.begin(ScaledOperation::quantize, options));
  LOWP_TRY(call.set_quantized(dst, "dst", scheme));
  LOWP_TRY(call.set_wide(src, "src", from, row_stride));
  return call.run();
}

lowp_status lowp_dequantize(const lowp_quantized* src, const lowp_scheme* scheme, void* dst,
                            lowp_format to, size_t row_stride, const lowp_options* options) {
  ScaledCall call;
  LOWP_TRY(call.begin(ScaledOperation::dequantize, options));
  LOWP_TRY(call.set_quantized(src, "src", scheme));
  LOWP_TRY(call.set_wide(dst, "dst", to, row_stride));
  return call.run();
}

lowp_status lowp_amax(const void* src, lowp_format from, size_t rows, size_t cols,
                      size_t row_stride, bool finite_only, float* amax,
                      const lowp_options* options) {
  lowp_scheme one_block = LOWP_SCHEME_INIT;
  one_block.element = one_block.scale = LOWP_FORMAT_FLOAT32;
  ScaledCall call;
  LOWP_TRY(call.begin(ScaledOperation::amax, options));
  LOWP_TRY(call.set_shape(one_block, rows, cols));
  LOWP_TRY(call.set_wide(src, "src", from, row_stride));
  LOWP_TRY(call.set_amax(amax, finite_only));
  return call.run();
}

lowp_status lowp_reencode_as_fnuz(const lowp_quantized* src, const lowp_quantized* dst,
                                  const lowp_scheme* scheme, const lowp_options* options) {
  ScaledCall call;
  LOWP_TRY(call.begin(ScaledOperation::reencode, options));
  LOWP_TRY(call.set_quantized(dst, "dst", scheme));
  LOWP_TRY(call.set_reencoding_source(src));
  return call.run();
}
