#include "make/cutting/min_cut.h"

#include <algorithm>

#include "core/math.h"

namespace diorama::make::cutting {
namespace {

constexpr float least_room = 1e-3F;

}  // namespace

MinCut::MinCut(size_t nodes) : source_(nodes), sink_(nodes + 1), first_(nodes + 2, -1) {}

void MinCut::join(uint32_t one, uint32_t other, float cost) {
  for (const auto& [from, to] : {std::pair{one, other}, {other, one}}) {
    edges_.push_back({to, std::exchange(first_[from], static_cast<int>(edges_.size())), cost});
  }
}

void MinCut::favour(uint32_t node, float cost) {
  join(node, cost > 0 ? source_ : sink_, std::abs(cost));
}

bool MinCut::mark_levels() {
  levels_.assign(first_.size(), -1);
  levels_[source_] = 0;
  std::vector open{source_};
  for (size_t next = 0; next < open.size(); ++next) {
    for (int edge = first_[open[next]]; edge >= 0; edge = edges_[edge].next) {
      if (const uint32_t to = edges_[edge].to; edges_[edge].room > least_room && levels_[to] < 0) {
        levels_[to] = levels_[open[next]] + 1;
        open.insert(open.end(), size_t{to != sink_}, to);
      }
    }
  }
  return levels_[sink_] >= 0;
}

/// Fills every path that climbs the levels. One may end at the sink from any level, which saves
/// many rounds.
void MinCut::saturate() {
  std::vector<int> untried = first_;
  std::vector<int> path;
  while (true) {
    const uint32_t at = path.empty() ? source_ : edges_[path.back()].to;
    int& edge = untried[at];
    if (at == sink_) {
      float flow = infinity;
      for (const int step : path) {
        flow = std::min(flow, edges_[step].room);
      }
      for (const int step : path) {
        edges_[step].room -= flow;
        edges_[step ^ 1].room += flow;
      }
      path.erase(
          std::ranges::find_if(path, [&](int step) { return edges_[step].room <= least_room; }),
          path.end());
    } else if (edge < 0) {
      if (path.empty()) {
        return;
      }
      levels_[at] = -1;
      path.pop_back();
    } else if (const Edge& way = edges_[edge];
               way.room > least_room && (way.to == sink_ || levels_[way.to] == levels_[at] + 1)) {
      path.push_back(edge);
    } else {
      edge = way.next;
    }
  }
}

std::vector<bool> MinCut::solve() {
  while (mark_levels()) {
    saturate();
  }
  std::vector<bool> taken(source_);
  for (size_t node = 0; node < taken.size(); ++node) {
    taken[node] = levels_[node] >= 0;
  }
  return taken;
}

}  // namespace diorama::make::cutting
