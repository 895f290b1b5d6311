#pragma once

#include <diorama/error.h>
#include <diorama/geometry.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

struct Picture {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<std::uint8_t> pixels;  ///< Red, green, blue and alpha, from the top row down.
};

/// One view for a host engine or an agent. Each has a value for each pixel, from the top row down.
struct Images {
  Picture colour;
  /// Metres along the camera's axis, or 0 for the sky. Splats count where they come to cover half.
  std::vector<float> depth;
  std::vector<Index> things;  ///< What is there, in `Description::things`; else `no_index`.
};

enum class SplatBackEnd : std::uint8_t {
  automatic,  ///< The CPU where the adapter is a software one, and otherwise the GPU.
  gpu,
  cpu,
};

struct RenderOptions {
  /// Unset: the player's view, or for a bare file one that holds all of it.
  std::optional<Camera> camera;
  std::string through;         ///< The id of a thing that is a camera, in place of the player.
  std::optional<float> fov;    ///< Degrees, in place of that camera's own.
  std::uint32_t width = 1280;  ///< Pixels, 1 to 8192.
  std::uint32_t height = 720;
  SplatBackEnd splats = SplatBackEnd::automatic;
  bool place_only = false;   ///< The place on black: no things and no sky.
  bool exact = false;        ///< No level of detail: everything in view is drawn in full.
  bool boxes = false;        ///< Outline each thing's box.
  bool collision = false;    ///< Outline what is solid.
  bool navmesh = false;      ///< Outline where paths can go.
  bool time_stages = false;  ///< Wait for the GPU after each stage, so that its time shows.
  /// The most splats that level of detail picks. 0 is one that suits the back end and the size.
  std::size_t splat_budget = 0;
};

/// Sets the options' size from text such as `1280x720`.
Result<> read_picture_size(std::string_view text, RenderOptions& options);

/// What one frame took.
struct FrameStats {
  struct Stage {
    std::string_view name;
    double milliseconds = 0;
  };

  std::vector<Stage> stages;
  SplatBackEnd splats = SplatBackEnd::automatic;  ///< The one that drew it.
  std::size_t splats_in_view = 0;
  std::size_t splat_tile_pairs = 0;
  std::size_t longest_tile_list = 0;
  std::size_t mesh_draws = 0;
  std::size_t mesh_triangles = 0;
};

/// Replaces an empty file or a PNG whole, or leaves it as it was. Any other file is an error.
Result<> write_png(const Picture& picture, const std::string& file);
/// A `.pfm` of metres, or else a 16-bit grey PNG of millimetres, which ends at 65.535 m.
Result<> write_depth(const Images& images, const std::string& file);
/// A PNG whose red, green and blue are the low, middle and high byte of each index plus one.
Result<> write_thing_ids(const Images& images, const std::string& file);

}  // namespace diorama
