// The entry point for a list of arrays.
#include <algorithm>
#include <new>
#include <span>
#include <vector>

#include "src/dispatch.hpp"
#include "src/validate.hpp"

namespace lowp::core {
namespace {

struct Extent {
  std::uintptr_t begin;
  std::uintptr_t end;
  std::size_t item;
  bool written;
};

// Items run in any order, so one's output may touch nothing of another's.
lowp_status check_apart(std::vector<Extent>& extents) {
  std::ranges::sort(extents, {}, &Extent::begin);
  Extent furthest{};
  Extent furthest_written{};
  for (const Extent& next : extents) {
    const Extent& earlier = next.written ? furthest : furthest_written;
    if (next.begin < earlier.end) {
      return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "items %zu and %zu overlap", earlier.item,
                       next.item);
    }
    if (next.end > furthest.end) furthest = next;
    if (next.written) furthest_written = next;
  }
  return LOWP_SUCCESS;
}

lowp_status convert_list(std::span<const lowp_list_item> items, Job job, const Settings& settings) {
  std::vector<Job> jobs;
  std::vector<Extent> extents;
  jobs.reserve(items.size());
  extents.reserve(2 * items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (const lowp_status status = set_arrays(items[i].src, items[i].dst, items[i].count, job)) {
      return LOWP_FAIL(status, "item %zu: %s", i, lowp_last_error());
    }
    if (job.count == 0) continue;
    jobs.push_back(job);
    job.first_index += job.count;
    const auto in = reinterpret_cast<std::uintptr_t>(job.src);
    const auto out = reinterpret_cast<std::uintptr_t>(job.dst);
    extents.push_back({in, in + job.src_bytes(), i, in == out});
    if (in != out) extents.push_back({out, out + job.dst_bytes(), i, true});
  }
  LOWP_TRY(check_apart(extents));
  return dispatch(jobs, settings);
}

}  // namespace
}  // namespace lowp::core

lowp_status lowp_convert_list(const lowp_list_item* items, size_t item_count, lowp_format from,
                              lowp_format to, const lowp_options* options) {
  using namespace lowp::core;
  Settings settings;
  LOWP_TRY(resolve(options, settings));
  LOWP_TRY(refuse_statistics(settings));
  Job job;
  LOWP_TRY(describe_job(Operation::convert, from, to, settings, job));
  if (item_count != 0) LOWP_TRY(require(items, "items"));
  if (item_count > PTRDIFF_MAX / (2 * sizeof(Job))) {
    return LOWP_FAIL(LOWP_ERROR_INVALID_ARGUMENT, "item_count %zu overflows the size of a list",
                     item_count);
  }
  try {
    return convert_list({items, item_count}, job, settings);
  } catch (const std::bad_alloc&) {
    return LOWP_FAIL(LOWP_ERROR_OUT_OF_MEMORY, "no host memory to check a list of %zu items",
                     item_count);
  }
}
