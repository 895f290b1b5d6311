#include "world/characters/humanoid.h"

#include <algorithm>

namespace diorama::world {
namespace {

using assets::Model;
using Chain = std::vector<uint32_t>;

/// The bones at rest, measured in body heights from the floor under the middle of the skeleton.
class Skeleton {
 public:
  /// `turn` is applied to the model first.
  Skeleton(const Model& model, quat turn) : model_(model), turn_(turn), bones_(model.nodes.size()) {
    for (const assets::Skin& skin : model.skins) {
      for (const uint32_t joint : skin.joints) {
        bones_[joint].is_bone = true;
      }
    }
    Bounds box;
    for (size_t node = 0; node < bones_.size(); ++node) {
      // Exporters mark the tip of a last bone with an empty node.
      const int parent = model.nodes[node].parent;
      bones_[node].is_bone |= parent >= 0 && bones_[parent].is_bone && model.nodes[node].mesh < 0;
      if (bones_[node].is_bone) {
        box.add(vec3(model.rest[node][3]));
      }
    }
    origin_ = {box.centre().x, model.bounds.min.y, box.centre().z};
    for (size_t node = bones_.size(); node-- > 0;) {
      gather(node);
    }
  }

  vec3 at(uint32_t node) const {
    return turn_ * (vec3(model_.rest[node][3]) - origin_) / model_.bounds.size().y;
  }

  /// The longest line of bones through each branch that lies wholly on one side: +1 is +x.
  std::vector<Chain> branches(float side) const {
    const auto one_sided = [&](int node) {
      const Bounds& box = bones_[node].below;
      return bones_[node].is_bone && std::min(box.min.x * side, box.max.x * side) > -0.01F &&
             std::max(box.min.x * side, box.max.x * side) > 0.02F;
    };
    std::vector<Chain> chains;
    for (int node = 0; std::cmp_less(node, bones_.size()); ++node) {
      const int parent = model_.nodes[node].parent;
      if (one_sided(node) && (parent < 0 || !one_sided(parent))) {
        Chain& chain = chains.emplace_back();
        for (int bone = node; bone >= 0; bone = bones_[bone].longest_child) {
          if (chain.empty() || !only_twists(bone)) {
            chain.push_back(bone);
          }
        }
      }
    }
    return chains;
  }

  /// Longer is better, and names settle it between an arm and a wing or a plait.
  float merit(const Chain& chain, std::initializer_list<std::string_view> hints) const {
    const auto hinted = [&](uint32_t node) {
      const std::string name = lower_case(model_.nodes[node].name);
      return std::ranges::any_of(hints, [&](std::string_view hint) { return name.contains(hint); });
    };
    return bones_[chain.front()].length * (std::ranges::any_of(chain, hinted) ? 3.0F : 1.0F);
  }

  /// A limb's two long bones are the longest pair that follow each other.
  Limb limb_in(const Chain& chain) const {
    const auto product = [&](size_t elbow) {
      return glm::distance(at(chain[elbow - 1]), at(chain[elbow])) *
             glm::distance(at(chain[elbow]), at(chain[elbow + 1]));
    };
    size_t best = 1;
    for (size_t elbow = 2; elbow + 1 < chain.size(); ++elbow) {
      best = product(elbow) > product(best) ? elbow : best;
    }
    return {chain[best - 1], chain[best], chain[best + 1]};
  }

 private:
  struct Bone {
    bool is_bone = false;
    Bounds below;
    float length = 0;  ///< Of the longest line of bones from it.
    int longest_child = -1;
  };

  void gather(size_t node) {
    Bone& bone = bones_[node];
    const int parent = model_.nodes[node].parent;
    if (bone.is_bone) {
      bone.below.add(at(node));
    }
    if (bone.is_bone && parent >= 0) {
      Bone& above = bones_[parent];
      above.below.add(bone.below);
      if (const float length = bone.length + glm::distance(at(node), at(parent));
          length > above.length) {
        above.length = length;
        above.longest_child = static_cast<int>(node);
      }
    }
  }

  /// Some rigs split a long bone in two, to spread its twist.
  bool only_twists(int node) const {
    const std::string name = lower_case(model_.nodes[node].name);
    const int parent = model_.nodes[node].parent;
    return name.contains("twist") || name.ends_with("roll") ||
           name == lower_case(model_.nodes[parent].name) + ".001";
  }

  const Model& model_;
  quat turn_;
  std::vector<Bone> bones_;
  vec3 origin_{0};
};

const Chain* best_chain(const Skeleton& skeleton, const std::vector<Chain>& chains,
                        std::initializer_list<std::string_view> hints, const auto& fits) {
  const Chain* best = nullptr;
  for (const Chain& chain : chains) {
    if (chain.size() >= 3 && fits(chain) &&
        (!best || skeleton.merit(chain, hints) > skeleton.merit(*best, hints))) {
      best = &chain;
    }
  }
  return best;
}

/// Returns how far the toes are ahead of the ankle, along +z.
Result<float> find_side(const Skeleton& skeleton, size_t side, Humanoid& body) {
  const std::vector<Chain> chains = skeleton.branches(side == 0 ? 1 : -1);
  const Chain* leg = best_chain(skeleton, chains, {"leg", "thigh"}, [&](const Chain& chain) {
    const float foot = skeleton.at(chain.back()).y;
    return foot < 0.2F && skeleton.at(chain.front()).y > foot + 0.12F;
  });
  if (leg == nullptr) {
    return fail(
        "is no humanoid: its skeleton has no leg of two bones that reaches the floor on each side");
  }
  body.legs[side] = skeleton.limb_in(*leg);
  const float hip = skeleton.at(body.legs[side].upper).y;
  const Chain* arm = best_chain(skeleton, chains, {"arm"}, [&](const Chain& chain) {
    const Limb limb = skeleton.limb_in(chain);
    return skeleton.at(limb.upper).y > hip + 0.1F &&
           glm::distance(skeleton.at(limb.upper), skeleton.at(limb.end)) > 0.1F;
  });
  if (arm == nullptr) {
    return fail("is no humanoid: its skeleton has no arm of two bones above the hips on each side");
  }
  body.arms[side] = skeleton.limb_in(*arm);
  const vec3 ankle = skeleton.at(body.legs[side].end);
  for (const Chain& chain : chains) {
    if (&chain != leg && glm::distance(skeleton.at(chain.front()), ankle) < 0.06F) {
      body.legs[side].followers.push_back(chain.front());
    }
  }
  return skeleton.at(leg->back()).z - ankle.z;
}

/// For a model that faces along z, one way or the other, after `turn`.
Result<Humanoid> find_limbs(const Model& model, quat turn) {
  const Skeleton skeleton(model, turn);
  Humanoid body{.to_front = turn, .height = model.bounds.size().y};
  const float left_toes = DIORAMA_TRY(find_side(skeleton, 0, body));
  const float right_toes = DIORAMA_TRY(find_side(skeleton, 1, body));
  if (left_toes + right_toes < -0.02F) {
    body.to_front = yaw_turn(180) * turn;
    std::swap(body.arms[0], body.arms[1]);
    std::swap(body.legs[0], body.legs[1]);
  }

  // The spine is the lowest bone that carries both arms and neither leg.
  std::optional<uint32_t> chest;
  for (int node = static_cast<int>(body.arms[0].upper);
       node >= 0 && !is_under(model, body.legs[0].upper, node); node = model.nodes[node].parent) {
    if (is_under(model, body.arms[1].upper, node)) {
      chest = chest.value_or(node);
      body.spine = node;
    }
  }
  if (!chest) {
    return fail("is no humanoid: its arms do not hang from a spine");
  }
  float highest = skeleton.at(*chest).y;
  for (uint32_t node = 0; node < model.nodes.size(); ++node) {
    const vec3 at = skeleton.at(node);
    const bool carries_arm =
        is_under(model, body.arms[0].upper, node) || is_under(model, body.arms[1].upper, node);
    if (std::cmp_equal(model.nodes[node].parent, *chest) && !carries_arm &&
        std::abs(at.x) < 0.02F && at.y > highest) {
      body.neck = node;
      highest = at.y;
    }
  }
  return body;
}

}  // namespace

bool is_under(const Model& model, uint32_t node, uint32_t ancestor) {
  int at = static_cast<int>(node);
  while (std::cmp_greater(at, ancestor)) {
    at = model.nodes[at].parent;
  }
  return std::cmp_equal(at, ancestor);
}

Result<Humanoid> find_humanoid(const Model& model) {
  if (model.skins.empty() || !(model.bounds.size().y > 0)) {
    return fail("is no humanoid: it has no skeleton");
  }
  // Most rigs face along z, as glTF asks, and some along x.
  const Result<Humanoid> along_z = find_limbs(model, no_turn);
  const Result<Humanoid> along_x = find_limbs(model, yaw_turn(90));
  const auto width = [&](const Result<Humanoid>& body) {
    if (!body) {
      return 0.0F;
    }
    const mat4 between = model.rest[body->legs[0].upper] - model.rest[body->legs[1].upper];
    return std::abs((body->to_front * vec3(between[3])).x);
  };
  return width(along_x) > width(along_z) ? along_x : along_z;
}

}  // namespace diorama::world
