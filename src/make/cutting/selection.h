#pragma once

#include "make/cutting/surfaces.h"

namespace diorama::make::cutting {

/// Which of the splats in a box belong to the object that the box was drawn round.
class Selection {
 public:
  enum class Rule : uint8_t {
    object,    ///< Not the floor or a wall, nor what reaches in from outside.
    contents,  ///< All but the floor and the walls.
    all,
  };

  /// `nearby` holds the splats within `Surfaces::margin` of the region. Each stands for `weight` of
  /// them, if they have been thinned. A `quick` one is coarser.
  Selection(const Region& given, std::span<const Splat> nearby, Rule rule, float weight = 1,
            bool quick = false);

  [[nodiscard]] bool takes(const Splat& splat) const;
  /// Whether it leaves the floor and the walls, which are then to be mended.
  [[nodiscard]] bool mends() const { return rule_ != Rule::all; }
  /// Whether a point of the place's collision is the object's. That lies further out than its
  /// splats.
  [[nodiscard]] bool owns_solid(vec3 point) const;

  Region region;  ///< It reaches down to a floor that is just under the box.
  Surfaces surfaces;
  /// The object was not whole in the box, or was joined to something: this many metres were cut.
  float severed = 0;
  /// The object's share of what is in the box, apart from the floor and the walls.
  float share = 1;
  /// Up to this far over the floor, a splat may be the floor's own fuzz.
  float fuzz = 0;

 private:
  struct Cube {
    float cover = 0;           ///< From 0 to 1.
    bool taken = false;        ///< The nearest cube that has splats is the object's.
    uint8_t away = UINT8_MAX;  ///< In cubes, from that one.
  };

  [[nodiscard]] glm::ivec3 cell_of(vec3 point) const;
  [[nodiscard]] bool has(glm::ivec3 at) const {
    return glm::clamp(at, glm::ivec3(0), size_ - 1) == at;
  }
  [[nodiscard]] size_t index(glm::ivec3 at) const {
    return (static_cast<size_t>(at.z) * size_.y + at.y) * size_.x + at.x;
  }
  [[nodiscard]] bool is_inside(glm::ivec3 at) const;
  [[nodiscard]] bool is_near_object(vec3 point, float metres) const;
  [[nodiscard]] bool is_near_other(vec3 point) const;
  void for_each_neighbour(glm::ivec3 at, const auto& visit) const;
  void part(std::span<const glm::ivec3> filled);
  void drop_crumbs(std::vector<glm::ivec3>& filled);
  void spread(std::vector<glm::ivec3> open);

  Rule rule_;
  float cell_;
  glm::ivec3 size_;
  std::vector<Cube> cubes_;
};

inline Selection::Rule rule_for(const CutOptions& options) {
  using enum Selection::Rule;
  const Selection::Rule usual = options.as == CutOptions::As::nothing ? contents : object;
  return options.everything ? all : usual;
}

}  // namespace diorama::make::cutting
