#include "render/visible_splats.h"

#include <algorithm>
#include <cmath>
#include <queue>
#include <utility>

namespace diorama::render {
namespace {

constexpr float blur_reach_pixels = 2;

/// The near plane and the four sides of the view, in an object's frame.
class Frustum {
 public:
  Frustum(const ObjectView& object, const View& view)
      : eye_(object.eye),
        flattened_within_(view.flattens ? view.near / object.object->scale *
                                              glm::length(vec3(stretch_limit * view.tangent, 1))
                                        : -infinity) {
    planes_[0] = {-object.ahead, 0, view.flattens ? 0 : view.near / object.object->scale};
    for (int side = 0; side < 4; ++side) {
      const float tangent = view.tangent[side / 2];
      const vec3 outward = (side < 2 ? object.right : object.down) * (side % 2 ? -1.0F : 1.0F);
      planes_[side + 1] = {outward - object.ahead * (tangent + blur_reach_pixels / view.focal),
                           reach_in_sizes * std::hypot(1.0F, stretch_limit * tangent), 0};
    }
  }

  bool may_show(const Bounds& centres, float largest_size) const {
    const vec3 middle = (centres.min + centres.max) * 0.5F - eye_;
    const vec3 half = (centres.max - centres.min) * 0.5001F;
    // What is flattened onto the near plane may lie outside the sides.
    const bool is_near = glm::all(glm::lessThan(glm::abs(middle) - half, vec3(flattened_within_)));
    return is_near || std::ranges::all_of(planes_, [&](const Plane& plane) {
             const float nearest =
                 glm::dot(middle, plane.outward) - glm::dot(half, glm::abs(plane.outward));
             return nearest + plane.inset <= plane.reach * largest_size;
           });
  }

 private:
  struct Plane {
    vec3 outward;
    float reach;  ///< How far outside a centre may be, for each unit of its size.
    float inset;
  };

  vec3 eye_;
  float flattened_within_;
  std::array<Plane, 5> planes_{};
};

/// A smaller cloud is not worth a tree.
constexpr size_t fewest_for_tree = 4000;

/// What is drawn of one object.
struct Choice {
  /// Goes on from where it stopped, until it has more than `most` splats.
  void take_in_view(size_t most = SIZE_MAX) {
    const std::vector<assets::SplatChunk>& all = local.cloud->chunks;
    for (uint32_t& index = looked_at; index < all.size() && splats <= most; ++index) {
      if (frustum.may_show(all[index].centres, all[index].largest_size)) {
        own.push_back(index);
        splats += all[index].count;
      }
    }
  }

  ObjectView local;
  Frustum frustum;
  std::shared_ptr<const assets::SplatTree> tree;
  std::vector<uint32_t> own;
  std::vector<uint32_t> merged;
  size_t splats = 0;
  uint32_t looked_at = 0;
};

/// One cut through all the objects' trees: the node that shows most is opened, while there is room.
class Cut {
 public:
  Cut(std::span<Choice> choices, const View& view) : focal_(view.focal) {
    for (Choice& choice : choices) {
      if (choice.tree) {
        choice.own.clear();
        take(choice, choice.local.cloud->chunks.size() + choice.tree->nodes.size() - 1);
      } else {
        splats_ += choice.splats;
      }
    }
  }

  void refine(const Budget& budget) {
    while (!open_.empty() && (splats_ + 2 * size_t{assets::chunk_capacity} <= budget.splats ||
                              open_.top().error > budget.most_error)) {
      const Open next = open_.top();
      open_.pop();
      splats_ -= next.choice->tree->merged.chunks[next.node].count;
      for (const uint32_t child : next.choice->tree->nodes[next.node].children) {
        take(*next.choice, child);
      }
    }
    for (; !open_.empty(); open_.pop()) {
      open_.top().choice->merged.push_back(open_.top().node);
    }
  }

 private:
  struct Open {
    float error;  ///< Pixels.
    Choice* choice;
    uint32_t node;

    bool operator<(const Open& other) const { return error < other.error; }
  };

  void take(Choice& choice, uint32_t item) {
    const std::vector<assets::SplatChunk>& leaves = choice.local.cloud->chunks;
    if (item < leaves.size()) {
      if (choice.frustum.may_show(leaves[item].centres, leaves[item].largest_size)) {
        choice.own.push_back(item);
        splats_ += leaves[item].count;
      }
      return;
    }
    item -= leaves.size();
    if (const assets::SplatTree::Node& node = choice.tree->nodes[item];
        choice.frustum.may_show(node.centres, node.largest_size)) {
      // By distance and not by depth, so that turning the head changes nothing.
      open_.push({node.error * focal_ / std::max(node.centres.distance_to(choice.local.eye), 1e-9F),
                  &choice, item});
      splats_ += choice.tree->merged.chunks[item].count;
    }
  }

  float focal_;
  size_t splats_ = 0;
  std::priority_queue<Open> open_;
};

}  // namespace

Budget budget_for(const RenderOptions& options, bool wait, float detail) {
  if (options.exact || options.splat_budget != 0) {
    return {options.exact ? SIZE_MAX : options.splat_budget, infinity, wait};
  }
  const size_t pixels = size_t{options.width} * options.height;
  const size_t for_small = 6'000 + pixels * 11 / 10;
  const size_t for_large = 280'000 + pixels / 3;
  // In a large picture, thin lines break up into specks where splats stray by more.
  return for_small < for_large ? Budget{for_small, 1.5F, wait}
                               : Budget{static_cast<size_t>(detail * for_large), 1.1F, wait};
}

Rect ChunkReach::pixels(const View& view) const {
  const float near = std::max(box.min.z, view.near);
  const float far = std::max(box.max.z, near);
  const vec2 pad = blur_reach_pixels + reach_in_sizes * size * view.focal / near *
                                           glm::sqrt(1.0F + view.tangent * view.tangent *
                                                                stretch_limit * stretch_limit);
  const vec2 sides(view.width, view.height);
  const auto pixel_at = [&](vec2 slope, vec2 more) {
    return glm::uvec2(glm::clamp(sides / 2.0F + slope * view.focal + more, vec2(0), sides - 1.0F));
  };
  return {pixel_at(glm::min(vec2(box.min) / near, vec2(box.min) / far), -pad),
          pixel_at(glm::max(vec2(box.max) / near, vec2(box.max) / far), pad) + 1U};
}

void VisibleSplats::add(ObjectView object, std::span<const uint32_t> chosen) {
  object.first_chunk = chunks.size();
  object.chunk_count = chosen.size();
  const mat3 to_view =
      glm::transpose(mat3(object.right, object.down, object.ahead)) * object.object->scale;
  const mat3 spread(glm::abs(to_view[0]), glm::abs(to_view[1]), glm::abs(to_view[2]));
  for (const uint32_t index : chosen) {
    const assets::SplatChunk& chunk = object.cloud->chunks[index];
    chunks.push_back({chunk.centres.min, chunk.step, chunk.first, chunk.count, slots,
                      static_cast<uint32_t>(objects.size())});
    slots += chunk.count;
    // With room for rounding: a splat outside its chunk's depths would miss its slab.
    const vec3 middle = chunk.centres.centre();
    const float slack = chunk.step + 4e-6F * (glm::length(middle) + glm::length(object.eye));
    const vec3 half = spread * (chunk.centres.size() * 0.5001F + slack);
    const vec3 seen = to_view * (middle - object.eye);
    reaches.push_back({{seen - half, seen + half}, chunk.largest_size * object.object->scale});
  }
  if (!chosen.empty()) {
    objects.push_back(std::move(object));
  }
}

void VisibleSplats::find(std::span<const scene::SplatObject> splats, const View& view,
                         const Budget& budget, Details& details) {
  objects.clear();
  chunks.clear();
  reaches.clear();
  slots = 0;
  std::vector<Choice> choices;
  choices.reserve(splats.size());
  size_t in_view = 0;
  size_t in_all = 0;
  for (const scene::SplatObject& object : splats) {
    const Pose back = object.pose.inverse();
    const ObjectView local{&object,
                           back * view.eye / object.scale,
                           back.rotation * view.right,
                           back.rotation * view.down,
                           back.rotation * view.ahead,
                           0,
                           0,
                           object.cloud};
    choices.push_back({local, Frustum(local, view)});
    // Past the budget, a tree finds what is in view with fewer tests.
    choices.back().take_in_view(budget.splats - std::min(in_view, budget.splats));
    in_view += choices.back().splats;
    in_all += object.cloud->count;
  }
  for (Choice& choice : choices) {
    // In the background, a tree is started before a view needs it. Particles last only a frame.
    const bool needed =
        budget.wait ? in_view > budget.splats && choice.splats != 0 : in_all > budget.splats;
    if (needed && choice.local.cloud->count >= fewest_for_tree && choice.local.object->lit) {
      choice.tree = details.tree(choice.local.cloud, budget.wait);
    }
    if (!choice.tree) {
      choice.take_in_view();
    }
  }
  if (in_view > budget.splats) {
    Cut(choices, view).refine(budget);
  }
  for (Choice& choice : choices) {
    std::ranges::sort(choice.own);
    add(choice.local, choice.own);
    if (!choice.merged.empty()) {
      std::ranges::sort(choice.merged);
      choice.local.cloud = {choice.tree, &choice.tree->merged};
      add(choice.local, choice.merged);
    }
  }
}

}  // namespace diorama::render
