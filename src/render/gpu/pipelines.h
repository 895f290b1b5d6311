#pragma once

#include <set>

#include "render/draw_list.h"
#include "render/gpu/gpu.h"

namespace diorama::render {

inline constexpr uint32_t mesh_samples = 4;
inline constexpr WGPUTextureFormat depth_format = WGPUTextureFormat_Depth32Float;
inline constexpr WGPUTextureFormat thing_format = WGPUTextureFormat_R32Uint;

enum class Pass : uint8_t {
  shadow,
  opaque,
  translucent,
  translucent_depth,
  survey,  ///< The depth and thing at each pixel's middle.
  floor,
  floor_survey,
  sky,
};

/// Every compute shader.
struct Kernels {
  explicit Kernels(const Gpu& gpu);

  ComputePipeline resolve;
  ComputePipeline project;
  ComputePipeline count_digits;
  ComputePipeline place_digits;
  ComputePipeline scatter;
  ComputePipeline count_pairs;
  ComputePipeline make_pairs;
  ComputePipeline find_starts;
  ComputePipeline blend_first;
  ComputePipeline measure_later;
  ComputePipeline blend_later;
  ComputePipeline close_tiles;
  ComputePipeline finish_tiles;
};

/// Compiles each pipeline once. A load has the workers do that, and a frame compiles what it still
/// lacks.
class Pipelines {
 public:
  Pipelines(const Gpu& gpu, Workers& workers, WGPUBindGroupLayout material_layout);
  ~Pipelines() { workers_.drain(); }
  Pipelines(const Pipelines&) = delete;
  Pipelines& operator=(const Pipelines&) = delete;

  /// Starts on what any world needs, and on what the model does, if there is one. Returns whether
  /// all that is ready, which it is after `wait`.
  bool prepare(const assets::Model* model, bool wait);

  const Kernels& kernels();
  WGPURenderPipeline get(Pass pass, DrawState state = {});
  /// Its first binding has a dynamic offset.
  [[nodiscard]] WGPUBindGroupLayout frame_layout() const { return frame_layout_.get(); }
  [[nodiscard]] WGPUBindGroupLayout sky_layout() const { return sky_layout_.get(); }
  /// How many have been compiled, with the kernels as one.
  [[nodiscard]] size_t count() const { return count_; }

 private:
  using Key = std::pair<Pass, DrawState>;
  struct Entry {
    std::once_flag once;
    RenderPipeline pipeline;
  };

  RenderPipeline make(Pass pass, DrawState state);
  /// Runs `compile` on a worker.
  void start(std::function<void()> compile);

  const Gpu& gpu_;
  Workers& workers_;
  BindGroupLayout frame_layout_;
  BindGroupLayout sky_layout_;
  /// With no second group, with a material, and with the sky's.
  std::array<PipelineLayout, 3> layouts_;
  std::once_flag shaders_once_;
  Shader mesh_shader_;
  Shader sky_shader_;
  std::once_flag kernels_once_;
  std::unique_ptr<Kernels> kernels_;
  std::mutex mutex_;
  std::map<Key, Entry> entries_;
  std::set<Key> started_;
  std::atomic<size_t> compiling_ = 0;
  std::atomic<size_t> count_ = 0;
};

}  // namespace diorama::render
