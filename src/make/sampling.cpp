#include "make/sampling.h"

#include "core/bytes.h"

namespace diorama::make {

namespace {

/// A splat's standard deviation, for each unit between neighbours: enough to leave no holes.
constexpr float overlap = 0.8F;

vec3 doubled_normal(const TriangleMesh& mesh, size_t first) {
  const vec3 corner = mesh.positions[mesh.indices[first]];
  return glm::cross(mesh.positions[mesh.indices[first + 1]] - corner,
                    mesh.positions[mesh.indices[first + 2]] - corner);
}

/// Linear, from the first level that has no more than `texels` across.
vec4 colour_at(const assets::TextureUse& use, vec2 uv, float texels) {
  if (!use.texture) {
    return vec4(1);
  }
  const Picture* level = use.texture->levels.data();
  while (level != &use.texture->levels.back() && level->width > texels) {
    ++level;
  }
  uv = use.uv_transform * vec3(uv, 1);
  for (const int axis : {0, 1}) {
    const float mirrored = 1 - std::abs(glm::mod(uv[axis], 2.0F) - 1);
    const std::array wrapped{glm::fract(uv[axis]), uv[axis], mirrored};
    uv[axis] = std::isfinite(uv[axis]) ? wrapped[std::to_underlying(use.wrap[axis])] : 0;
  }
  const glm::uvec2 at = glm::clamp(uv, 0.0F, 0.99999F) * vec2(level->width, level->height);
  const vec4 shown =
      vec4(read_as<glm::u8vec4>(&level->pixels[4 * (size_t{at.y} * level->width + at.x)])) / 255.0F;
  return {srgb_to_linear(vec3(shown)), shown.a};
}

/// `mesh` is the primitive as it is placed.
void add_splats(const assets::Primitive& primitive, const assets::Material& material,
                const TriangleMesh& mesh, float spacing, const Lighter& light,
                assets::SplatSet& set) {
  const assets::TextureUse& map = material.maps[assets::Material::colour_map];
  const auto count = static_cast<size_t>(std::ceil(area_of(mesh) / (spacing * spacing)));
  for (const SurfacePoint& point : spread_over(mesh, count)) {
    vec4 colour(0);
    std::array<vec2, 3> uvs{};
    for (size_t corner = 0; corner < 3; ++corner) {
      const assets::Vertex& vertex = primitive.vertices[primitive.indices[point.first + corner]];
      colour += vec4(vertex.colour) / 65535.0F * point.shares[static_cast<int>(corner)];
      uvs[corner] = vertex.uv[map.uv_set != 0 ? 1 : 0];
    }
    const vec3 normal = doubled_normal(mesh, point.first);
    const float uv_area = std::abs(glm::determinant(glm::mat2(uvs[1] - uvs[0], uvs[2] - uvs[0])));
    colour *= material.colour * colour_at(map, glm::mat3x2(uvs[0], uvs[1], uvs[2]) * point.shares,
                                          2 * std::sqrt(glm::length(normal) / uv_area) / spacing);
    if (material.alpha_mode != assets::AlphaMode::blend) {
      const bool is_masked = material.alpha_mode == assets::AlphaMode::mask;
      colour.a = is_masked && colour.a < material.alpha_cutoff ? 0 : 1;
    }
    const vec3 facing = unit_or(normal, y_axis);
    const vec3 shown =
        glm::min(vec3(colour) * (light && !material.unlit ? light(facing) : vec3(1)), 1.0F);
    if (colour.a > 0) {
      // Four or so lie over each other, and together have the surface's opacity.
      set.splats.push_back(
          {point.position, spacing * vec3(overlap, overlap, 0.1F), quat(z_axis, facing),
           linear_to_srgb(vec3(shown)),
           1 - std::pow(1 - colour.a * (1 - 0.75F * material.transmission), 0.25F)});
    }
  }
}

assets::SplatSet sampled(const assets::Model& model, size_t count, const Lighter& light) {
  const float spacing = std::sqrt(area_of(model.surface()) / count);
  assets::SplatSet set;
  for (uint32_t node = 0; node < model.nodes.size() && spacing > 0; ++node) {
    if (model.nodes[node].mesh < 0) {
      continue;
    }
    // The node's surface has the triangles of all the copies of each primitive in turn.
    const TriangleMesh placed = model.surface_of(node);
    const size_t copies = std::max<size_t>(model.nodes[node].instances.size(), 1);
    auto next = placed.indices.begin();
    for (const assets::Primitive& primitive : model.meshes[model.nodes[node].mesh]) {
      const bool has_area = primitive.topology == assets::Topology::triangles;
      for (size_t copy = 0; has_area && copy < copies; ++copy) {
        TriangleMesh own;
        for (uint32_t corner = 0; corner < primitive.indices.size(); ++corner) {
          own.positions.push_back(placed.positions[*next++]);
          own.indices.push_back(corner);
        }
        add_splats(primitive, model.materials[primitive.material], own, spacing, light, set);
      }
    }
  }
  return set;
}

}  // namespace

float area_of(const TriangleMesh& mesh) {
  double area = 0;
  for (size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
    area += glm::length(doubled_normal(mesh, first)) / 2;
  }
  return static_cast<float>(area);
}

std::vector<SurfacePoint> spread_over(const TriangleMesh& mesh, size_t count) {
  constexpr double golden = std::numbers::phi - 1;
  const double each = area_of(mesh) / static_cast<double>(count);
  std::vector<SurfacePoint> points;
  double before = 0;
  for (size_t first = 0; first + 2 < mesh.indices.size() && each > 0; first += 3) {
    const double area = glm::length(doubled_normal(mesh, first)) / 2;
    // A Fibonacci lattice, bent onto the triangle.
    for (double next = 0; (next = (points.size() + 0.5) * each) < before + area;) {
      const auto out = static_cast<float>(std::sqrt((next - before) / area));
      const auto across = static_cast<float>(glm::fract(points.size() * golden));
      const vec3 shares(1 - out, out * (1 - across), out * across);
      const auto corner = [&](size_t which) { return mesh.positions[mesh.indices[first + which]]; };
      points.push_back({mat3(corner(0), corner(1), corner(2)) * shares, first, shares});
    }
    before += area;
  }
  return points;
}

assets::SplatSet splats_of(const assets::Model& model, size_t count, const Lighter& light) {
  assets::SplatSet set = sampled(model, count, light);
  // What is clear gives no splats, so the rest is sampled again, and closer.
  constexpr size_t most_samples = 20'000'000;
  if (const size_t got = set.splats.size();
      got != 0 && got < count * 9 / 10 && count < most_samples) {
    set = sampled(model, std::min(count * count / got, most_samples), light);
  }
  return set;
}

}  // namespace diorama::make
