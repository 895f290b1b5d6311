#pragma once

#include <deque>

#include "load/streaming/store.h"
#include "render/renderer.h"

namespace diorama::engine {

/// Takes what loads have decoded to the renderer's adapter, if that is open, and has the
/// pipelines for it compiled.
class Uploads final : public load::Uploader {
 public:
  Uploads(render::Renderer& renderer, load::MemoryBudget& memory, SplatBackEnd splats)
      : renderer_(renderer), memory_(memory), splats_(splats) {}

  Result<bool> upload(const load::AssetRef& asset, load::Deadline deadline) override;
  void park(const load::AssetRef& asset) override;
  /// Once a frame: sends what is staged, and frees the copies of lost assets.
  void tidy();

 private:
  /// Submits what is staged, and gives back the memory of what the adapter is done with.
  void send(render::Gpu& gpu);
  /// Whether one more step of an upload may be staged now.
  Result<bool> make_room(render::Gpu& gpu, load::Deadline deadline);

  render::Renderer& renderer_;

  load::MemoryBudget& memory_;
  SplatBackEnd splats_;
  using Charges = std::vector<load::MemoryBudget::Charge>;
  Charges staged_;
  std::deque<std::pair<uint64_t, Charges>> sent_;  ///< With the marks of their submits.
};

}  // namespace diorama::engine
