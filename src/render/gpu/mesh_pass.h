#pragma once

#include "render/gpu/gpu_assets.h"
#include "render/gpu/pipelines.h"
#include "render/gpu/shot.h"

namespace diorama::render {

/// What lies behind and among the splats. Each image is an atlas of all the views.
struct Layers {
  Image sky;
  /// The opaque meshes, then the translucent ones: all of them, or else all but the nearest at each
  /// pixel and then those. A pixel has RGBA8 display values times their coverage, and metres ahead.
  std::array<Image, mesh_layers> meshes;
  std::array<Rect, mesh_layers> drawn;  ///< Outside this, a layer of meshes holds nothing.
  Image depths;  ///< Reversed, at each pixel's middle, if they are asked for.
  Image things;  ///< One more than the index of each.
};

/// Draws all but the splats: the sky, the sun's shadows, and the layers of meshes. Each of those is
/// one pass for all the views.
class MeshPass {
 public:
  MeshPass(Gpu& gpu, GpuAssets& assets, Pipelines& pipelines);

  /// Gathers the commands that fill `layers()`.
  Result<> draw(std::span<Shot> shots, const Atlas& atlas, const ShotOptions& options);
  [[nodiscard]] const Layers& layers() const { return layers_; }

 private:
  enum List : uint8_t { opaque, translucent, casters };

  /// Where one view's data starts in the buffers that all share.
  struct Starts {
    std::array<uint32_t, 3> instances{};  ///< For each `List`.
    size_t morphed = 0;
  };

  /// A render pass that is under way.
  struct Encoder {
    RenderPass pass;
    BindGroup frames;
    size_t view = 0;
    WGPURenderPipeline pipeline = nullptr;
    WGPUBindGroup material = nullptr;
  };

  [[nodiscard]] std::span<const Draw> draws_of(size_t view, List list) const;
  Result<> upload_models();
  Result<> upload_instances();
  /// Gives views with the same shadows one map. Returns the first view of each map.
  std::vector<size_t> upload_frames();
  void draw_shadows(const std::vector<size_t>& owners, uint32_t side);
  void draw_sky();
  void draw_opaque();
  void draw_glass(const Image& depth, bool clear_depth, std::initializer_list<Pass> passes,
                  size_t layer);
  void draw_layers();
  void draw_survey();
  void resolve(size_t layer);

  void fit(Image& image, WGPUTextureFormat format, uint32_t samples = 1);
  Encoder begin(const Image* colour, const Image* depth, bool clear_depth = true);
  /// Turns to a view, which fills the area from `corner`.
  static void enter(Encoder& encoder, size_t view, glm::uvec2 corner, glm::uvec2 size);
  void enter(Encoder& encoder, size_t view) const;
  void use(Encoder& encoder, Pass pass, DrawState state = {}, WGPUBindGroup material = nullptr);
  void draw_all(Encoder& encoder, Pass pass, List list, bool behind = false);
  void draw_floor(Encoder& encoder, Pass pass);

  Gpu& gpu_;
  GpuAssets& assets_;
  Pipelines& pipelines_;
  std::span<Shot> shots_;
  const Atlas* atlas_ = nullptr;
  std::vector<Starts> starts_;
  Buffer frames_;
  Buffer instances_;
  Buffer joints_;
  Buffer morphed_;
  Layers layers_;
  Image colour_;
  Image depth_;
  Image nearest_glass_;
  Image no_glass_;
  Image shadow_maps_;
  Image no_shadow_map_;
  Sampler shadow_sampler_;
  std::vector<uint64_t> shadows_held_;  ///< The hash of each of the maps.
};

}  // namespace diorama::render
