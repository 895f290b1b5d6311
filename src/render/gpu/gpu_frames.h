#pragma once

#include "render/gpu/pace.h"
#include "render/gpu/splats/gpu_splats.h"

namespace diorama::render {

/// A moment of a world, and the view of it that is to be drawn.
struct Sight {
  const scene::Frame* frame;
  View view;
};

/// Draws whole frames on an adapter. One thread at a time may use it.
class GpuFrames {
 public:
  GpuFrames(Gpu& gpu, GpuAssets& assets, Pipelines& pipelines, Workers& workers, Details& details);

  /// Draws views of one size together, and waits for them. `images` has one for each, or none if
  /// nothing is to be read back.
  Result<> draw(std::span<const Sight> sights, const RenderOptions& options, Sensors sensors,
                std::span<Images> images, Stages& stages);
  /// Draws into `image()` for a window, with two frames in flight. The counts and the GPU's time
  /// that it gives are those of the last frame that has finished.
  Result<> queue(const Sight& sight, const RenderOptions& options, Stages& stages);
  [[nodiscard]] const Image& image() const { return pictures_[0]; }

 private:
  /// A frame that the GPU has been given.
  struct Flight {
    Buffer buffer;  ///< It gets a `Report`, and then the pictures that are read back.
    Reading reading;
    GpuSplats::Fit fit;
    double budget_used = 0;
    Stopwatch since_start;
  };
  struct Report;

  [[nodiscard]] ShotOptions shot_options(const View& view, const RenderOptions& options,
                                         Sensors sensors, float detail) const;
  /// `first` is the place of the sights among all those of the call.
  std::span<Shot> prepare(std::span<const Sight> sights, size_t first, const ShotOptions& options,
                          Stages& stages);
  /// Draws until the frame has had the room that it needs.
  Result<> draw_and_wait(std::span<Shot> shots, const ShotOptions& options,
                         std::span<Images> images, Stages& stages);
  Result<> launch(std::span<Shot> shots, const ShotOptions& options, uint32_t most_bins,
                  bool reads_back, Stages& stages);
  /// Waits for the oldest frame, and returns whether it had room. If so, `use` gets its bytes.
  Result<bool> land(const std::function<void(const Flight&, ByteView)>& use);
  void unpack(ByteView bytes, std::span<const Shot> shots, Sensors sensors,
              std::span<Images> images);

  Gpu& gpu_;
  Workers& workers_;
  Details& details_;
  MeshPass meshes_;
  GpuSplats splats_;
  std::vector<Shot> shots_;
  std::deque<cpu::SplatShadows> splat_shadows_;  ///< One for each thread.
  std::array<Image, 3> pictures_;                ///< Colour, depth and things.
  QuerySet times_;
  Buffer times_resolved_;
  std::deque<Flight> flights_;
  std::vector<Buffer> idle_buffers_;
  FrameStats landed_;
  /// Whether `image()` holds a window's last frame, and the next is expected to fit in one portion.
  bool may_run_ahead_ = false;
  Pace pace_;
};

}  // namespace diorama::render
