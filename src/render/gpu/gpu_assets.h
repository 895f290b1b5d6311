#pragma once

#include <deque>
#include <functional>
#include <map>

#include "assets/models/simplify.h"
#include "assets/splats/splat_cloud.h"
#include "core/workers.h"
#include "render/gpu/splats/pool.h"

namespace diorama::render {

struct GpuPrimitive {
  Buffer vertices;
  Buffer influences;
  Buffer indices;
};

/// The GPU's copy of one asset. Only the members for its kind are filled.
struct GpuAsset {
  std::vector<std::vector<GpuPrimitive>> meshes;
  std::vector<BindGroup> materials;
  std::map<const assets::Texture*, Image> images;
  Pool::Range points;
  Pool::Range harmonics;
  Buffer indices;
};

/// Words in each plane of a cloud's `points`.
inline uint32_t plane_words(const assets::SplatCloud& cloud) {
  return divide_up(cloud.count, 2U) * 2;
}

/// Keeps a copy of each asset on the GPU for as long as the asset lives, or until it is parked.
class GpuAssets {
 public:
  /// The most that one step of an upload writes.
  static constexpr size_t step_bytes = size_t{256} << 10;
  /// Asked before each step of an upload.
  using MayGoOn = std::function<bool()>;

  GpuAssets(Gpu& gpu, Workers& workers);
  ~GpuAssets() { workers_.drain(); }
  GpuAssets(const GpuAssets&) = delete;
  GpuAssets& operator=(const GpuAssets&) = delete;

  /// Carries the upload on while `may_go_on`, or to its end without one. Null until it has ended,
  /// and an error for an asset that is too large for the adapter.
  Result<const GpuAsset*> upload(const std::shared_ptr<const assets::Model>& model,
                                 const MayGoOn& may_go_on = {});
  Result<const GpuAsset*> upload(const std::shared_ptr<const assets::SplatCloud>& cloud,
                                 const MayGoOn& may_go_on = {});
  /// A panorama, whose display values are sampled as they are.
  Result<const GpuAsset*> upload(const std::shared_ptr<const assets::Texture>& texture,
                                 const MayGoOn& may_go_on = {});

  Result<const GpuAsset*> upload(const std::shared_ptr<const assets::ModelLevels>& levels);

  /// A worker frees the copy, since a large one takes a frame's time to free.
  void park(const void* asset);
  /// Frees the copies of assets that have gone.
  void sweep();
  [[nodiscard]] size_t count() const { return entries_.size(); }

  [[nodiscard]] WGPUBindGroupLayout material_layout() const { return material_layout_.get(); }
  [[nodiscard]] const Image& no_map() const { return no_map_; }
  [[nodiscard]] const Pool& points() const { return points_; }
  [[nodiscard]] const Pool& harmonics() const { return harmonics_; }
  WGPUSampler sampler_for(const assets::TextureUse& use);

 private:
  struct Entry {
    std::weak_ptr<const void> source;
    GpuAsset copy;
    std::deque<std::function<void()>> steps;
    Result<> fits;
  };

  Result<const GpuAsset*> carry_on(const std::shared_ptr<const void>& source,
                                   const MayGoOn& may_go_on,
                                   const std::function<void(Entry&)>& plan);
  /// False, with an error in the entry, if the size passes the limit.
  bool fits(Entry& entry, size_t size, size_t limit) const;
  void plan_buffer(Entry& entry, Buffer& buffer, WGPUBufferUsage usage, ByteView bytes);
  void plan_range(Entry& entry, Pool& pool, Pool::Range& range, const std::vector<ByteView>& parts);
  void plan_image(Entry& entry, const assets::Texture& texture, bool srgb);
  void plan_model(Entry& entry, const assets::Model& model);
  BindGroup bind_material(const assets::Material& material, const GpuAsset& copy);

  Gpu& gpu_;
  Workers& workers_;
  BindGroupLayout material_layout_;
  Image no_map_;
  Pool points_;
  Pool harmonics_;
  std::map<std::tuple<assets::Wrap, assets::Wrap, bool>, Sampler> samplers_;
  std::map<const void*, Entry> entries_;
};

}  // namespace diorama::render
