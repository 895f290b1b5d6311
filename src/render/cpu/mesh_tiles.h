#pragma once

#include "render/cpu/tile.h"
#include "render/cpu/triangles.h"
#include "render/frame_uniform.h"

namespace diorama::render::cpu {

/// What lights the meshes of a frame.
struct MeshLight {
  const FrameUniform& frame;
  bool has_second_band = false;    ///< Of its probe.
  std::span<const float> shadows;  ///< One less the depth of each texel; 0 where nothing is.
  uint32_t shadow_side = 0;
  const assets::Material* floor = nullptr;  ///< It stands for the floor of a plain world.
};

/// The meshes of a frame, ready to be drawn tile by tile.
struct BinnedMeshes {
  const View& view;
  const std::array<Triangles, 2>& layers;  ///< Opaque, and translucent.
  const MeshLight* light;                  ///< Null if no colour is wanted.
  Survey survey;
};

/// Finds the nearest triangles at four samples in each pixel, and shades each of those once.
void draw_mesh_tile(const BinnedMeshes& meshes, size_t tile, MeshTile& drawn);

/// Writes one tile of a square map without perspective: each texel's nearness.
void draw_shadow_tile(const Triangles& casters, size_t tile, uint32_t side, std::span<float> map);

/// The same with four samples in each texel: how many are covered, and the nearest of them.
void draw_cover_tile(const Triangles& casters, size_t tile, uint32_t side,
                     std::span<uint8_t> covered, std::span<float> map);

}  // namespace diorama::render::cpu
