#include "src/layout.hpp"

#include <algorithm>
#include <functional>
#include <span>

#include "src/validate.hpp"

namespace lowp::core {
namespace {

using kernels::Dimension;
using kernels::StridedJob;
using kernels::unit_stride;
using std::ptrdiff_t;
using std::size_t;

// One of a job's two arrays.
struct Side {
  const char* name;
  const void* first;
  lowp_format format;
  int bits;
  ptrdiff_t Dimension::* stride;

  bool is_packed() const { return bits < 8; }
};

Side source_of(const Job& job) {
  return {"src", job.src, job.from, job.src_bits, &Dimension::src_stride};
}
Side target_of(const Job& job) {
  return {"dst", job.dst, job.to, job.dst_bits, &Dimension::dst_stride};
}

struct Span {
  std::uintptr_t begin;
  std::uintptr_t end;

  bool meets(const Span& other) const { return begin < other.end && other.begin < end; }
};

// A packed row counts as one element, of this many bytes.
size_t cell_bytes(const StridedJob& strided, const Side& side) {
  return kernels::byte_count(side.is_packed() ? strided.row().size : 1, side.bits);
}

std::span<const Dimension> dimensions_of_cells(const StridedJob& strided, const Side& side) {
  return std::span(strided.dimensions).first(strided.rank - (side.is_packed() ? 1 : 0));
}

// False if the span is longer than PTRDIFF_MAX, or leaves the address space.
bool find_span(const StridedJob& strided, const Side& side, Span& span) {
  ptrdiff_t below = 0;
  auto above = static_cast<ptrdiff_t>(cell_bytes(strided, side));
  for (const Dimension& dimension : dimensions_of_cells(strided, side)) {
    ptrdiff_t reach = 0;
    if (__builtin_mul_overflow(dimension.size - 1, dimension.*side.stride, &reach)) return false;
    ptrdiff_t& bound = reach < 0 ? below : above;
    if (__builtin_add_overflow(bound, reach, &bound)) return false;
  }
  const auto first = reinterpret_cast<std::uintptr_t>(side.first);
  ptrdiff_t length = 0;
  return !__builtin_sub_overflow(above, below, &length) &&
         !__builtin_add_overflow(first, below, &span.begin) &&
         !__builtin_add_overflow(first, above, &span.end);
}

lowp_status read_shape(const Layout& layout, StridedJob& strided) {
  if (layout.rank < 0 || layout.rank > LOWP_MAX_RANK) {
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "rank %d is not from 0 to %d", layout.rank,
                     LOWP_MAX_RANK);
  }
  if (layout.rank != 0) LOWP_TRY(require(layout.shape, "shape"));
  const std::span shape(layout.shape, layout.rank);
  size_t count = std::ranges::count(shape, 0) == 0 ? 1 : 0;
  for (int i = layout.rank - 1; i >= 0; --i) {
    strided.dimensions[i] = {shape[i], 0, 0, count};
    if (__builtin_mul_overflow(count, shape[i], &count) || count > PTRDIFF_MAX)
      return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "the product of shape overflows");
  }
  strided.job.count = count;
  strided.rank = layout.rank;
  return LOWP_SUCCESS;
}

// A dimension of one element has no use for its stride, and NumPy leaves any value there.
lowp_status read_strides(const ptrdiff_t* given, const Side& side, StridedJob& strided,
                         Span& span) {
  LOWP_TRY(check_count(strided.job.count, side.format));
  LOWP_TRY(check_array(side.first, side.name, side.format, 1));
  const ptrdiff_t unit = unit_stride(side.bits);
  ptrdiff_t dense = unit;
  for (int i = strided.rank - 1; i >= 0; --i) {
    Dimension& dimension = strided.dimensions[i];
    const bool is_row = i == strided.rank - 1;
    const ptrdiff_t stride = given != nullptr && dimension.size != 1 ? given[i] : dense;
    if (stride % unit != 0) {
      return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT,
                       "%s_strides[%d] is %td, which is not a multiple of its %td-byte elements",
                       side.name, i, stride, unit);
    }
    if (is_row && side.is_packed() && stride != 1) {
      return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT,
                       "%s_strides[%d] is %td, but a packed array's last stride must be 1",
                       side.name, i, stride);
    }
    dimension.*side.stride = stride;
    dense = static_cast<ptrdiff_t>(is_row ? kernels::byte_count(dimension.size, side.bits)
                                          : dense * dimension.size);
  }
  if (find_span(strided, side, span)) return LOWP_SUCCESS;
  return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "shape and %s_strides overflow the address space",
                   side.name);
}

// Each stride must step over all that the smaller ones reach. Slicing, reversing and transposing a
// dense array keep that true, and the exact test is NP-complete.
lowp_status check_target_is_nested(const StridedJob& strided) {
  const Side side = target_of(strided.job);
  const std::span dimensions = dimensions_of_cells(strided, side);
  for (const Dimension& outer : dimensions) {
    if (outer.size == 1) continue;
    const size_t step = std::abs(outer.dst_stride);
    size_t reach = cell_bytes(strided, side);
    for (const Dimension& inner : dimensions) {
      const size_t inner_step = std::abs(inner.dst_stride);
      if (&inner != &outer && inner_step <= step) reach += (inner.size - 1) * inner_step;
    }
    if (step >= reach) continue;
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT,
                     "dst_strides[%td] is %td, so elements of dst overlap or interleave",
                     &outer - dimensions.data(), outer.dst_stride);
  }
  return LOWP_SUCCESS;
}

bool is_in_place(const StridedJob& strided) {
  const Job& job = strided.job;
  return job.src == job.dst && job.src_bits == job.dst_bits &&
         std::ranges::all_of(std::span(strided.dimensions).first(strided.rank),
                             [](const Dimension& d) { return d.src_stride == d.dst_stride; });
}

// Makes the job walk dst from its lowest address up. A packed row must stay last.
void follow_target(Job& job, std::span<Dimension> dimensions) {
  for (Dimension& dimension : dimensions) {
    if (dimension.dst_stride >= 0) continue;
    const auto last = static_cast<ptrdiff_t>(dimension.size - 1);
    job.src = static_cast<const std::byte*>(job.src) + last * dimension.src_stride;
    job.dst = static_cast<std::byte*>(job.dst) + last * dimension.dst_stride;
    dimension.src_stride = -dimension.src_stride;
    dimension.dst_stride = -dimension.dst_stride;
  }
  std::ranges::sort(dimensions, std::greater(), &Dimension::dst_stride);
}

bool continues(const Dimension& outer, const Dimension& inner, bool is_row, const Side& side) {
  if (is_row && side.is_packed()) {
    return inner.size % 8 * side.bits % 8 == 0 &&
           outer.*side.stride == kernels::column_offset(inner.size, 1, side.bits);
  }
  ptrdiff_t length = 0;
  return !__builtin_mul_overflow(inner.size, inner.*side.stride, &length) &&
         outer.*side.stride == length;
}

void simplify(StridedJob& strided) {
  Job& job = strided.job;
  const int pinned = job.src_bits < 8 || job.dst_bits < 8 ? 1 : 0;
  // Only stochastic rounding depends on the order of the elements.
  if (job.mode.rounding != LOWP_ROUND_STOCHASTIC)
    follow_target(job, std::span(strided.dimensions).first(strided.rank - pinned));

  std::array<Dimension, LOWP_MAX_RANK> merged;  // from the row outwards
  int rank = 0;
  for (int i = strided.rank - 1; i >= 0; --i) {
    const Dimension& next = strided.dimensions[i];
    if (next.size == 1 && rank >= pinned) continue;
    if (rank != 0 && continues(next, merged[rank - 1], rank == 1, source_of(job)) &&
        continues(next, merged[rank - 1], rank == 1, target_of(job))) {
      merged[rank - 1].size *= next.size;
    } else {
      merged[rank++] = next;
    }
  }
  strided.rank = rank;
  std::reverse_copy(merged.begin(), merged.begin() + rank, strided.dimensions.begin());
  if (rank == 0) strided = StridedJob::contiguous(job);
}

}  // namespace

lowp_status lay_out(const Job& job, const Layout& layout, StridedJob& strided) {
  strided.job = job;
  LOWP_TRY(read_shape(layout, strided));
  if (strided.rank == 0 || strided.job.count == 0) strided = StridedJob::contiguous(strided.job);
  if (strided.job.count == 0) return LOWP_SUCCESS;
  Span src{};
  Span dst{};
  LOWP_TRY(read_strides(layout.src_strides, source_of(job), strided, src));
  LOWP_TRY(read_strides(layout.dst_strides, target_of(job), strided, dst));
  LOWP_TRY(check_target_is_nested(strided));
  if (src.meets(dst) && !is_in_place(strided)) {
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT,
                     "the spans of src and dst overlap, and they are not the same array with the "
                     "same strides and width");
  }
  simplify(strided);
  return LOWP_SUCCESS;
}

bool touches_arrays(const StridedJob& strided, const void* place, size_t bytes) {
  const auto begin = reinterpret_cast<std::uintptr_t>(place);
  const auto touches = [&](const Side& side) {
    Span span{};
    return find_span(strided, side, span) && span.meets({begin, begin + bytes});
  };
  return strided.job.count != 0 &&
         (touches(source_of(strided.job)) || touches(target_of(strided.job)));
}

}  // namespace lowp::core
