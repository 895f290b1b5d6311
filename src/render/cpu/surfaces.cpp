#include "render/cpu/surfaces.h"

#include "render/cpu/textures.h"

namespace diorama::render::cpu {
namespace {

using assets::Material;
using Eight = std::array<Floats, lanes>;

/// Row `row` of each point's planes, with one point in each lane.
HWY_INLINE Eight rows_of(const Points& points, Face::Planes Face::* planes, size_t row,
                         bool one_face) {
  Eight values;
  if (one_face) {
    for (size_t value = 0; value < lanes; ++value) {
      values[value] = all((points.faces[0]->*planes)[row][value]);
    }
    return values;
  }
  constexpr hn::Half<decltype(floats)> four;
  constexpr hn::Repartition<double, decltype(floats)> twos;
  for (size_t half = 0; half < lanes; half += 4) {
    const auto load = [&](size_t point) {
      return hn::Combine(floats, hn::LoadU(four, &(points.faces[point + 4]->*planes)[row][half]),
                         hn::LoadU(four, &(points.faces[point]->*planes)[row][half]));
    };
    const Quad given{load(0), load(1), load(2), load(3)};
    const std::array lower{hn::BitCast(twos, hn::InterleaveLower(floats, given[0], given[1])),
                           hn::BitCast(twos, hn::InterleaveLower(floats, given[2], given[3]))};
    const std::array upper{hn::BitCast(twos, hn::InterleaveUpper(floats, given[0], given[1])),
                           hn::BitCast(twos, hn::InterleaveUpper(floats, given[2], given[3]))};
    values[half] = hn::BitCast(floats, hn::InterleaveLower(twos, lower[0], lower[1]));
    values[half + 1] = hn::BitCast(floats, hn::InterleaveUpper(twos, lower[0], lower[1]));
    values[half + 2] = hn::BitCast(floats, hn::InterleaveLower(twos, upper[0], upper[1]));
    values[half + 3] = hn::BitCast(floats, hn::InterleaveUpper(twos, upper[0], upper[1]));
  }
  return values;
}

/// Reads the vertices' values and a material's maps at some points.
class Reader {
 public:
  HWY_INLINE Reader(const Points& points, const Material& material)
      : points_(points),
        material_(material),
        one_face_(std::ranges::all_of(points.faces,
                                      [&](const Face* face) { return face == points.faces[0]; })),
        across_(rows_of(points, &Face::shape, 0, one_face_)),
        down_(rows_of(points, &Face::shape, 1, one_face_)),
        shape(rows_of(points, &Face::shape, 2, one_face_)),
        depth(all(1) / (across_[0] * points.x + down_[0] * points.y + shape[0])) {
    for (size_t value = 1; value < lanes; ++value) {
      shape[value] = (across_[value] * points.x + down_[value] * points.y + shape[value]) * depth;
    }
  }

  [[nodiscard]] HWY_INLINE Eight looks() const {
    const Eight across = rows_of(points_, &Face::looks, 0, one_face_);
    const Eight down = rows_of(points_, &Face::looks, 1, one_face_);
    Eight values = rows_of(points_, &Face::looks, 2, one_face_);
    for (size_t value = 0; value < lanes; ++value) {
      values[value] = (across[value] * points_.x + down[value] * points_.y + values[value]) * depth;
    }
    return values;
  }

  /// White if the material has no such map.
  [[nodiscard]] HWY_INLINE Quad read(size_t map) const {
    return material_.maps[map].texture ? read(material_.maps[map])
                                       : Quad{all(1), all(1), all(1), all(1)};
  }

  [[nodiscard]] Quad layers() const {
    Quad weights = read(Material::weight_map);
    weights[0] = weights[0] + 1e-4F;
    Quad sum{all(0), all(0), all(0), all(0)};
    Floats total = all(1e-30F);
    for (size_t layer = 0; layer < weights.size(); ++layer) {
      // Less than this is under half a grey level.
      const bool shows = !hn::AllFalse(floats, weights[layer] > all(0.002F));
      if (material_.maps[layer].texture &&
          (shows || (layer == 0 &&
                     !hn::AllTrue(floats, weights[1] + weights[2] + weights[3] > all(0.5F))))) {
        const Quad colour = read(layer);
        for (size_t channel = 0; channel < sum.size(); ++channel) {
          sum[channel] += colour[channel] * weights[layer];
        }
        total += weights[layer];
      }
    }
    const Floats inverse = all(1) / total;
    return {sum[0] * inverse, sum[1] * inverse, sum[2] * inverse, sum[3] * inverse};
  }

 private:
  [[nodiscard]] Quad read(const assets::TextureUse& use) const {
    const size_t first = use.uv_set != 0 ? 1 : 6;
    const glm::mat3x2& to = use.uv_transform;
    const Picture& finest = use.texture->levels[0];
    const auto texels_squared = [&](const Eight& slope) {
      const Floats u = slope[first] - shape[first] * slope[0];
      const Floats v = slope[first + 1] - shape[first + 1] * slope[0];
      const Floats columns = u * (to[0].x * finest.width) + v * (to[1].x * finest.width);
      const Floats rows = u * (to[0].y * finest.height) + v * (to[1].y * finest.height);
      return columns * columns + rows * rows;
    };
    // A float's bits are its logarithm, nearly enough.
    const Ints bits =
        hn::BitCast(ints, hn::Max(texels_squared(across_), texels_squared(down_)) * depth * depth);
    Quad texel = sample(*use.texture, use.wrap, use.nearest,
                        shape[first] * to[0].x + shape[first + 1] * to[1].x + to[2].x,
                        shape[first] * to[0].y + shape[first + 1] * to[1].y + to[2].y,
                        to_floats(bits) * 0x1p-24F - 63.5F);
    for (size_t channel = 0; use.texture->srgb && channel < 3; ++channel) {
      texel[channel] = quick_light(texel[channel]);
    }
    return texel;
  }

  const Points& points_;
  const Material& material_;
  bool one_face_;
  Eight across_;
  Eight down_;

 public:
  Eight shape;
  Floats depth;
};

/// Where a file has no tangents, they are the directions in which a normal map's coordinates rise.
vec4 tangent_of(const mat3& corners, const glm::mat3x2& uv, vec3 normal, float side) {
  const vec3 first = corners[1] - corners[0];
  const vec3 second = corners[2] - corners[0];
  const vec3 across = glm::cross(second, normal);
  const vec3 along = glm::cross(normal, first);
  const float handed = glm::sign(glm::dot(first, across)) * side;
  const vec3 tangent = (across * (uv[1].x - uv[0].x) + along * (uv[2].x - uv[0].x)) * handed;
  // A map's green points up, and glTF's v runs down.
  const vec3 bitangent = -(across * (uv[1].y - uv[0].y) + along * (uv[2].y - uv[0].y)) * handed;
  return {unit_or(tangent, x_axis), glm::dot(glm::cross(normal, tangent), bitangent) < 0 ? -1 : 1};
}

HWY_INLINE vec3 quick_unit(vec3 vector) {
  return vector / std::sqrt(glm::dot(vector, vector) + 1e-36F);
}

}  // namespace

void Face::make_planes() {
  has_planes = true;
  const Draw& draw = *triangle->draw;
  const std::array vertices{&draw.posed[triangle->vertices[0]], &draw.posed[triangle->vertices[1]],
                            &draw.posed[triangle->vertices[2]]};
  const mat3 matrix(draw.instance.matrix);
  const float side = front ? 1 : -1;
  const mat3 to_normal = cofactors_of(matrix) * (draw.instance.mirrored * side);
  const auto corners = [&] {
    return matrix * mat3(vertices[0]->position, vertices[1]->position, vertices[2]->position);
  };
  const assets::TextureUse& bumps = draw.material->maps[Material::normal_map];
  std::array<Floats, 3> shape_sums{all(0), all(0), all(0)};
  std::array<Floats, 3> looks_sums = shape_sums;
  for (int corner = 0; corner < 3; ++corner) {
    const assets::Vertex& vertex = *vertices[corner];
    vec3 normal = to_normal * vertex.normal;
    if (vertex.normal == vec3(0)) {
      const mat3 at = corners();
      normal = glm::cross(at[1] - at[0], at[2] - at[0]) * (draw.instance.mirrored * side);
    }
    normal = quick_unit(normal);
    vec4 tangent(0);
    if (bumps.texture && vec3(vertex.tangent) != vec3(0)) {
      tangent = vec4(quick_unit(matrix * vec3(vertex.tangent)),
                     vertex.tangent.w / 127.0F * draw.instance.mirrored) *
                side;
    } else if (bumps.texture && !draw.material->layered) {
      const auto uv = [&](size_t which) {
        return bumps.uv_transform * vec3(vertices[which]->uv[bumps.uv_set != 0 ? 1 : 0], 1);
      };
      tangent = tangent_of(corners(), {uv(0), uv(1), uv(2)}, normal, side);
    }
    const vec4 colour = vec4(vertex.colour) * (1.0F / 65535);
    const std::array own_shape{1.0F,     vertex.uv[1].x, vertex.uv[1].y, normal.x,
                               normal.y, normal.z,       vertex.uv[0].x, vertex.uv[0].y};
    const std::array own_looks{colour.r,  colour.g,  colour.b,  colour.a,
                               tangent.x, tangent.y, tangent.z, tangent.w};
    for (int row = 0; row < 3; ++row) {
      shape_sums[row] += hn::LoadU(floats, own_shape.data()) * weights[corner][row];
      looks_sums[row] += hn::LoadU(floats, own_looks.data()) * weights[corner][row];
    }
  }
  for (size_t row = 0; row < 3; ++row) {
    hn::StoreU(shape_sums[row], floats, shape[row].data());
    hn::StoreU(looks_sums[row], floats, looks[row].data());
  }
}

Surface surface_at(const Points& points, const Material& material, bool lit) {
  const Reader reader(points, material);
  Surface surface;
  surface.depth = reader.depth;
  const Eight looks = material.layered ? Eight{all(1), all(1), all(1), all(1)} : reader.looks();
  surface.base = material.layered ? reader.layers() : reader.read(Material::colour_map);
  for (int channel = 0; channel < 4; ++channel) {
    surface.base[channel] *= looks[channel] * material.colour[channel];
  }
  surface.covered = all(1);
  if (!lit) {
    return surface;
  }
  // In a layered material the maps have other roles.
  const auto detail = [&](size_t map) {
    return material.layered ? Quad{all(1), all(1), all(1), all(1)} : reader.read(map);
  };
  surface.normal = surface.face = unit({reader.shape[3], reader.shape[4], reader.shape[5]});
  if (material.maps[Material::normal_map].texture && !material.layered) {
    const Quad bump = reader.read(Material::normal_map);
    const Triple given{looks[4], looks[5], looks[6]};
    const Triple tangent = unit(given - surface.face * dot(surface.face, given));
    const Triple slope = tangent * (bump[0] * 2 - 1) + cross(surface.face, tangent) *
                                                           hn::CopySign(all(1), looks[7]) *
                                                           (bump[1] * 2 - 1);
    surface.normal =
        unit(slope * all(material.normal_scale) + surface.face * at_least(bump[2] * 2 - 1, 1e-3F));
  }
  const Quad finish = detail(Material::surface_map);
  surface.metallic = finish[2] * material.metallic;
  surface.roughness = finish[1] * material.roughness;
  surface.covered = 1 - (1 - surface.metallic) * detail(Material::transmission_map)[0] *
                            (0.75F * material.transmission);
  surface.occlusion =
      mix(all(1), detail(Material::occlusion_map)[0], all(material.occlusion_strength));
  const Quad glow = detail(Material::glow_map);
  surface.glow = Triple{glow[0], glow[1], glow[2]} * all(material.glow);
  return surface;
}

Mask uncut(Face& face, Floats x, Floats y, vec2 corner) {
  const Draw& draw = *face.triangle->draw;
  // A model fades in by leaving out pixels, so that it needs no sorting.
  const Floats pattern = (x + corner.x) * 0.7548777F + (y + corner.y) * 0.5698403F;
  const Mask shown = pattern - hn::Floor(pattern) < all(draw.instance.opacity);
  if (draw.material->alpha_mode == assets::AlphaMode::opaque) {
    return shown;
  }
  if (!face.has_planes) {
    face.make_planes();
  }
  Points points{.x = x, .y = y};
  points.faces.fill(&face);
  return hn::And(
      shown, surface_at(points, *draw.material, false).base[3] >= all(cutoff_of(*draw.material)));
}

}  // namespace diorama::render::cpu
