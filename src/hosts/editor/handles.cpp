#include "hosts/editor/handles.h"

#include <algorithm>

#include "view/outlines.h"

namespace diorama::hosts {
namespace {

constexpr std::array<vec3, 3> axis_colours{
    {{1, 0.3F, 0.25F}, {0.35F, 0.9F, 0.3F}, {0.3F, 0.55F, 1}}};
constexpr vec3 turning_colour{1, 0.85F, 0.2F};
constexpr float thinnest_block = 0.02F;

}  // namespace

Block Block::of(const TurnedBox& box) {
  return {to_glm(box.box).base(), to_glm(box.box).size(), box.yaw};
}

Block Block::of(const Thing& thing) {
  return thing.loose ? Block{to_glm(thing.placement.position), to_glm(thing.size),
                             yaw_of(to_glm(thing.placement.rotation))}
                     : of(TurnedBox{thing.box});
}

std::vector<vec3> Block::edges() const {
  std::vector<vec3> ends = view::box_edges();
  for (vec3& end : ends) {
    end = pose() * (end * size);
  }
  return ends;
}

float Block::entry_of(vec3 from, vec3 way) const {
  const Pose back = pose().inverse();
  return Bounds::standing(size).entry_of(back * from, back.rotation * way);
}

Block Handle::drag(Block block, const Lens& lens, vec2 from, vec2 to) const {
  const vec2 dragged = (to - from) / static_cast<float>(lens.height);
  const float distance = lens.along(to, at, way) - lens.along(from, at, way);
  const vec3 across = lens.on_level(to, at.y).value_or(at) - at;
  const quat back = glm::inverse(block.pose().rotation);
  switch (kind) {
    case Kind::slide:
      block.base += way * distance;
      break;
    case Kind::turn:
      block.yaw += std::round(360 * dragged.x);
      break;
    case Kind::scale:
      block.size *= std::exp2(-4 * dragged.y);
      break;
    case Kind::stretch: {
      const vec3 axis = glm::round(glm::abs(back * way));
      const float more = std::max(distance, thinnest_block - glm::dot(block.size, axis));
      block.size += axis * more;
      block.base += (way - y_axis * axis.y) * (more / 2);
      break;
    }
    case Kind::corner:
      block.base = at + across / 2.0F;
      block.size = glm::max(glm::abs(back * across), thinnest_block);
      block.size.y = std::min(2 * std::max(block.size.x, block.size.z), 1.25F);
      break;
    case Kind::body:
      block.base += across;
      break;
  }
  return block;
}

std::vector<Handle> handles_of_thing(const Block& block, const Lens& lens) {
  using enum Handle::Kind;
  const vec3 middle = block.centre();
  const float arm = 0.17F * glm::distance(middle, lens.eye);
  return {{slide, middle + x_axis * arm, x_axis, axis_colours[0]},
          {slide, middle + y_axis * arm, y_axis, axis_colours[1]},
          {slide, middle + z_axis * arm, z_axis, axis_colours[2]},
          {turn, middle + (lens.down - lens.right) * arm, {}, turning_colour},
          {scale, middle + (lens.right - lens.down) * arm}};
}

std::vector<Handle> handles_of_cut(const Block& block) {
  std::vector<Handle> handles{
      {Handle::Kind::turn, block.pose() * (block.size * vec3(0.5F, 1, 0.5F)), {}, turning_colour}};
  for (int face = 0; face < 6; ++face) {
    vec3 way(0);
    way[face / 2] = face % 2 == 0 ? 1 : -1;
    const quat turn = block.pose().rotation;
    handles.push_back({Handle::Kind::stretch, block.centre() + turn * (way * block.size / 2.0F),
                       turn * way, axis_colours.at(face / 2)});
  }
  return handles;
}

std::optional<Handle> handle_at(std::span<const Handle> handles, const Lens& lens, vec2 pixel) {
  float nearest = 0.022F * lens.height;
  std::optional<Handle> found;
  for (const Handle& handle : handles) {
    if (const float apart = glm::distance(lens.pixel_of(handle.at).value_or(vec2(-1e6F)), pixel);
        apart < nearest) {
      nearest = apart;
      found = handle;
    }
  }
  return found;
}

}  // namespace diorama::hosts
