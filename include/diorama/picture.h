#pragma once

#include <diorama/error.h>
#include <diorama/geometry.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

/// An image with four bytes for each pixel.
struct Picture {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<std::uint8_t> pixels;  ///< Red, green, blue and alpha, from the top row down.
};

/// Holds the colour, depth and thing ids of one view, for a host engine or an agent. Each has one
/// value for each pixel, from the top row down.
struct Images {
  Picture colour;
  /// Metres along the camera's axis, or 0 for the sky. For splats, it is the depth at which they
  /// have covered half of the pixel.
  std::vector<float> depth;
  /// The index in `Description::things` of what is seen, or `no_index`. A part of the place belongs
  /// to the smallest fixed thing whose box holds it.
  std::vector<Index> things;
};

/// Says which back end draws a frame.
enum class SplatBackEnd : std::uint8_t {
  automatic,  ///< The GPU if there is one, and otherwise the CPU.
  gpu,
  cpu,
};

/// Chooses what `World::render_images` computes. Each image that is not chosen is left empty.
struct Sensors {
  bool colour = true;
  bool depth = true;
  bool things = true;
};

/// Holds the options for drawing one frame.
struct RenderOptions {
  /// The camera. The default is the player's, or for a bare file one that frames all of it.
  std::optional<Camera> camera;
  std::string through;         ///< The id of a camera thing to look through instead of the player.
  std::optional<float> fov;    ///< Overrides the camera's vertical field of view, in degrees.
  std::uint32_t width = 1280;  ///< In pixels, from 1 to 8192, as is `height`.
  std::uint32_t height = 720;
  SplatBackEnd splats = SplatBackEnd::automatic;
  bool place_only = false;   ///< Draws the place on black, with no things and no sky.
  bool exact = false;        ///< Turns level of detail off, so that all is drawn in full.
  bool boxes = false;        ///< Outlines each thing's bounding box.
  bool collision = false;    ///< Outlines the collision shapes.
  bool navmesh = false;      ///< Outlines the navmesh.
  bool time_stages = false;  ///< Waits for the GPU after each stage, so that each can be timed.
  /// The most splats that level of detail may pick. 0 chooses a number that suits the back end and
  /// the picture's size.
  std::size_t splat_budget = 0;
  /// The horizontal field of view, in degrees. It is an error to give both this and `fov`.
  std::optional<float> hfov;
  /// The near plane of splats, from 0.001 to 10 metres. Nearer splats are drawn as if they lay on
  /// it, so that a wall at the lens still fills the picture. With `exact`, they are left out of the
  /// colour.
  float near = 0.1F;
  Sensors sensors;
  std::string who;  ///< The id of the character whose camera is the default. Empty for the player.
};

/// Describes a picture's pinhole camera, in pixels. A point that is `x` metres right of the camera,
/// `y` below it and `z` ahead appears at (`cx + fx * x / z`, `cy + fy * y / z`). The middle of the
/// top left pixel is (0.5, 0.5).
struct Intrinsics {
  float fx = 0;
  float fy = 0;
  float cx = 0;
  float cy = 0;
};

/// Returns the intrinsics of a picture of this size. Get the camera from `World::camera`.
Intrinsics intrinsics_of(const Camera& camera, std::uint32_t width, std::uint32_t height);

/// Returns the rotation that takes a camera's own frame to the world's. In its own frame, a camera
/// looks along -z, and +y is up.
Quat rotation_of(const Camera& camera);

/// Sets the options' width and height from text such as `1280x720`. If the text is not a valid
/// size, it fails and changes nothing.
Result<> read_picture_size(std::string_view text, RenderOptions& options);

/// Reports the time and work that one frame took.
struct FrameStats {
  /// The time of one stage of the renderer.
  struct Stage {
    std::string_view name;
    double milliseconds = 0;
  };

  /// What the GPU back end did. All of it is zero on the CPU.
  struct Gpu {
    double milliseconds = 0;        ///< By the GPU's own clock, or 0 if it has none.
    std::size_t dispatches = 0;     ///< Of compute shaders.
    std::size_t waits = 0;          ///< The times that the CPU waited for the GPU.
    std::size_t splats_tested = 0;  ///< Those in chunks that were neither out of view nor hidden.
    std::size_t longest_run = 0;    ///< The most splats that one workgroup went through to blend.
  };

  std::vector<Stage> stages;
  SplatBackEnd splats = SplatBackEnd::automatic;  ///< The back end that drew the splats.
  std::size_t splats_in_view = 0;                 ///< Splats that were left after culling.
  std::size_t splat_tile_pairs = 0;               ///< Overlaps of a splat and a screen tile.
  std::size_t longest_tile_list = 0;              ///< The most splats in any one tile.
  std::size_t mesh_draws = 0;
  std::size_t mesh_triangles = 0;
  Gpu gpu;
};

/// Writes a picture as a PNG, atomically. Fails if the file exists and is neither empty nor a PNG.
Result<> write_png(const Picture& picture, const std::string& file);
/// Writes the depth image. A name that ends in `.pfm` gets floats in metres. Any other gets a
/// 16-bit grey PNG in millimetres, in which depths are clamped to 65.535 m.
Result<> write_depth(const Images& images, const std::string& file);
/// Writes the thing ids as a PNG. Each pixel holds the thing's index plus one, or 0 for none, with
/// the low byte in red, the middle byte in green and the high byte in blue.
Result<> write_thing_ids(const Images& images, const std::string& file);

}  // namespace diorama
