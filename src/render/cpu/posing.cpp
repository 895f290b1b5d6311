#include "render/cpu/triangles.h"

namespace diorama::render::cpu {
namespace {

using assets::Vertex;

/// As `skinned` in mesh.wgsl.
void apply_skin(Vertex& vertex, const assets::Influence& influence, const mat4* joints) {
  mat4 skin(0);
  for (int at = 0; at < 8; ++at) {
    if (const uint16_t weight = (at < 4 ? influence.weights : influence.more_weights)[at % 4];
        weight != 0) {
      skin +=
          joints[(at < 4 ? influence.joints : influence.more_joints)[at % 4]] * (weight / 65535.0F);
    }
  }
  vertex.position = transform_point(skin, vertex.position);
  vertex.normal = cofactors_of(skin) * vertex.normal;
  vertex.tangent = {glm::round(127.0F * unit_or(mat3(skin) * vec3(vertex.tangent), vec3(0))),
                    vertex.tangent.w};
}

/// As `terrain` in mesh.wgsl.
void blend_levels(Vertex& vertex, const scene::Morph& morph) {
  const float away = glm::length(
      vec3(vertex.position.x - morph.eye.x, vertex.position.z - morph.eye.z, morph.eye.y));
  const float share = std::clamp((away - morph.from) / (morph.to - morph.from), 0.0F, 1.0F);
  const vec3 coarse(vertex.uv[0], vertex.uv[1].x);
  const vec3 position = share == 1 ? coarse : vertex.position + (coarse - vertex.position) * share;
  const vec2 ground(position.x, position.z);
  vertex = {position,
            glm::mix(vertex.normal, vec3(vertex.colour) / 32767.5F - 1.0F, share),
            {ground, ground / vertex.uv[1].y + vec2(0, 1)}};
}

}  // namespace

void Poser::pose(const DrawList& list, std::span<Draw> draws, Workers& workers) {
  std::vector<std::pair<const Draw*, std::span<Vertex>>> fresh;
  for (Draw& draw : draws) {
    draw.posed =
        draw.first_morphed ? &list.morphed[*draw.first_morphed] : draw.primitive->vertices.data();
    if (draw.state.skinned || draw.state.terrain) {
      const auto [known, is_new] =
          posed_.try_emplace({draw.object, draw.posed, draw.instance.first_joint}, draw.posed,
                             draw.posed + draw.primitive->vertices.size());
      draw.posed = known->second.data();
      if (is_new) {
        fresh.emplace_back(&draw, known->second);
      }
    }
  }
  workers.for_each(fresh.size(), [&](size_t number) {
    const auto& [draw, vertices] = fresh[number];
    for (size_t at = 0; at < vertices.size(); ++at) {
      if (draw->state.skinned) {
        apply_skin(vertices[at], draw->primitive->influences[at],
                   &list.joints[draw->instance.first_joint]);
      } else {
        blend_levels(vertices[at], draw->instance.morph);
      }
    }
  });
}

}  // namespace diorama::render::cpu
