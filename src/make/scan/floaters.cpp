#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "core/bytes.h"
#include "core/memory.h"
#include "core/random.h"
#include "core/workers.h"
#include "make/scan/scan.h"

namespace diorama::make::scan {

namespace {

constexpr int levels = 10;
constexpr size_t in_sample = 150'000;
/// An opaque surface gives the 27 cells round a splat some 20 cell faces of cover.
constexpr float enough_cover = 1.5F;
constexpr float enough_of_usual = 0.15F;

uint64_t key_of(glm::ivec3 cell) {
  const glm::u64vec3 bits(cell & 0x1fffff);
  return bits.x | bits.y << 21 | bits.z << 42;
}

struct Cell {
  glm::ivec3 at{0};
  float cover = 0;
  float round = 0;  ///< Its own and its neighbours'.
};

using Level = std::unordered_map<uint64_t, Cell>;

void add_up_neighbours(Level& level) {
  for (auto& [key, cell] : level) {
    for (int next = 0; next < 27; ++next) {
      const auto found =
          level.find(key_of(cell.at + glm::ivec3(next % 3, next / 3 % 3, next / 9) - 1));
      cell.round += found != level.end() ? found->second.cover : 0;
    }
  }
}

float widest(const Splat& splat) {
  return std::max({splat.size.x, splat.size.y, splat.size.z});
}

float quantile(std::vector<float> values, float share) {
  const auto at = values.begin() + static_cast<ptrdiff_t>(share * (values.size() - 1));
  std::ranges::nth_element(values, at);
  return *at;
}

std::vector<Splat> thinned(std::span<const Splat> all, std::span<const Splat> some) {
  const Thinning thinning(some, all.size());
  std::vector<Splat> kept;
  reserve_large(kept, std::min<size_t>(all.size(), 1'600'000));
  for (size_t index = 0; index < all.size(); ++index) {
    if (const float weight = thinning.weight(all[index].cover(), index); weight > 0) {
      kept.emplace_back(all[index]).opacity *= weight;
    }
  }
  return kept;
}

/// Tells floaters from the splats that lie on surfaces.
class FloaterTest {
 public:
  /// `some` are a fair sample of the scan, and `cover` hide all that it hides.
  FloaterTest(std::span<const Splat> some, std::span<const Splat> cover)
      : large_(6 * quantile({std::from_range, some | std::views::transform(widest)}, 0.5F)),
        middle_(core_of(some_centres(some, 50'000), 0.5F).centre()) {
    std::vector<float> distances;
    for (const Splat& splat : some) {
      if (widest(splat) <= large_) {
        distances.push_back(glm::distance(splat.centre, middle_));
      }
    }
    far_ = 2 * quantile(std::move(distances), 0.95F);
    std::vector<Splat> near(some.begin(), some.end());
    std::erase_if(near, [&](const Splat& splat) { return is_backdrop(splat); });
    const float across = glm::length(core_of(some_centres(near, 50'000), 0.05F).size());
    finest_ = std::max(across / std::min(100.0F, std::sqrt(cover.size() / 40.0F)), 1e-4F);
    fill_grids(cover);
    const auto covers =
        near | std::views::transform([&](const Splat& splat) { return cover_round(splat); });
    least_ = std::min(enough_cover, enough_of_usual * quantile({std::from_range, covers}, 0.5F));
  }

  bool operator()(const Splat& splat) const {
    return is_backdrop(splat) || cover_round(splat) < least_;
  }
  /// A sky is no surface, but it is no stray either.
  [[nodiscard]] bool is_stray(const Splat& splat) const {
    return !is_backdrop(splat) && cover_round(splat) < least_;
  }

 private:
  /// A sky or a far skyline is of splats much larger than is usual, well outside all that are not.
  bool is_backdrop(const Splat& splat) const {
    return widest(splat) > large_ && glm::distance(splat.centre, middle_) > far_;
  }

  glm::ivec3 cell_of(const Splat& splat) const {
    return glm::floor(glm::clamp(splat.centre / finest_, -1e9F, 1e9F));
  }

  void fill_grids(std::span<const Splat> splats) {
    // Neighbours in the list are often in one cell.
    Cell* last = nullptr;
    for (const Splat& splat : splats) {
      if (!is_backdrop(splat)) {
        const glm::ivec3 at = cell_of(splat);
        last = last != nullptr && last->at == at ? last : &grids_[0][key_of(at)];
        *last = {at, last->cover + splat.cover()};
      }
    }
    for (int level = 1; level < levels; ++level) {
      for (const auto& [key, fine] : grids_[level - 1]) {
        Cell& cell = grids_[level][key_of(fine.at >> 1)];
        cell = {fine.at >> 1, cell.cover + fine.cover};
      }
    }
    std::ranges::for_each(grids_, add_up_neighbours);
  }

  /// Each is judged at its own size, since a far wall is made of few splats, and large ones.
  float cover_round(const Splat& splat) const {
    const int level =
        std::clamp(std::ilogb(std::max(4 * widest(splat) / finest_, 1.0F)), 0, levels - 1);
    const float side = std::ldexp(finest_, level);
    const auto found = grids_[level].find(key_of(cell_of(splat) >> level));
    return found == grids_[level].end()
               ? 0
               : std::max(0.0F, found->second.round - splat.cover()) / (side * side);
  }

  float large_;
  vec3 middle_;
  float far_ = 0;
  float finest_ = 0;
  float least_ = 0;
  std::array<Level, levels> grids_;
};

/// Which of the splats are floaters, as 1 and 0.
Bytes marks_of(std::span<const Splat> splats, const FloaterTest& test, Workers& workers) {
  Bytes marks(splats.size());
  for_each_of_many(workers, marks.size(),
                   [&](size_t index) { marks[index] = uint8_t{test(splats[index])}; });
  return marks;
}

/// Each mark is for `width` values.
template <class T>
void drop_marked(std::vector<T>& values, const Bytes& marks, size_t width = 1) {
  size_t kept = 0;
  for (size_t index = 0; index < values.size(); ++index) {
    if (marks[index / width] == 0) {
      values[kept++] = values[index];
    }
  }
  values.resize(kept);
}

}  // namespace

std::vector<vec3> some_centres(std::span<const Splat> splats, size_t most) {
  std::vector<vec3> centres(std::min(most, splats.size()));
  for (size_t at = 0; at < centres.size(); ++at) {
    centres[at] = splats[at * splats.size() / centres.size()].centre;
  }
  return centres;
}

std::vector<Splat> some_of(std::span<const Splat> splats, size_t most) {
  std::vector<Splat> some(std::min(most, splats.size()));
  Random random;
  for (size_t at = 0; at < some.size(); ++at) {
    // One from each stretch of the list. Even steps would keep time with a grid of points.
    const size_t first = at * splats.size() / some.size();
    const size_t length = (at + 1) * splats.size() / some.size() - first;
    some[at] = splats[first + static_cast<size_t>(random.next() * length) % length];
  }
  return some;
}

Thinning::Thinning(std::span<const Splat> some, size_t count) {
  constexpr double most = 1.5e6;
  if (count <= most) {
    return;
  }
  // Lower by degrees, until about as many stay as may.
  for (const Splat& splat : some) {
    full_cover_ += splat.cover() / some.size() * (count / static_cast<float>(most));
  }
  for (int round = 0; round < 12; ++round) {
    double staying = 1;
    for (const Splat& splat : some) {
      staying += std::min(1.0F, splat.cover() / std::max(full_cover_, 1e-30F));
    }
    full_cover_ *= static_cast<float>(staying * count / some.size() / most);
  }
}

float Thinning::weight(float cover, size_t number) const {
  if (cover >= full_cover_) {
    return 1;
  }
  return Random{number}.next() * full_cover_ < cover ? full_cover_ / cover : 0;
}

Surfaces surfaces_of(std::span<const Splat> all, Workers& workers) {
  const std::vector<Splat> some = some_of(all, in_sample);
  return without_floaters({thinned(all, some), some, all.size()}, workers);
}

Surfaces without_floaters(Surfaces surfaces, Workers& workers) {
  const FloaterTest test(surfaces.some, surfaces.solid);
  const size_t sampled = surfaces.some.size();
  drop_marked(surfaces.solid, marks_of(surfaces.solid, test, workers));
  drop_marked(surfaces.some, marks_of(surfaces.some, test, workers));
  surfaces.count = surfaces.count * surfaces.some.size() / sampled;
  return surfaces;
}

std::function<bool(const Splat&)> stray_test(std::span<const Splat> all) {
  const std::vector<Splat> some = some_of(all, in_sample);
  return std::bind_front(&FloaterTest::is_stray,
                         std::make_shared<FloaterTest>(some, thinned(all, some)));
}

void drop_floaters(assets::SplatSet& set, Workers& workers) {
  const std::vector<Splat> some = some_of(set.splats, in_sample);
  const Bytes marks = marks_of(set.splats, FloaterTest(some, thinned(set.splats, some)), workers);
  drop_marked(set.splats, marks);
  drop_marked(set.harmonics, marks, set.terms());
}

}  // namespace diorama::make::scan
