#pragma once

#include "load/store.h"
#include "render/renderer.h"

namespace diorama::engine {

/// Takes what loads have decoded to the renderer's adapter, if that is open.
class Uploads final : public load::Uploader {
 public:
  Uploads(render::Renderer& renderer, load::Ledger& ledger, SplatBackEnd splats)
      : renderer_(renderer), ledger_(ledger), splats_(splats) {}

  Result<bool> upload(const load::AssetRef& asset, load::Deadline deadline) override;
  void park(const load::AssetRef& asset) override;
  /// Gives back the staging memory that the adapter is done with, and frees copies of lost assets.
  void tidy();

 private:
  /// Whether one more step of an upload may be staged now.
  Result<bool> make_room(render::Gpu& gpu, load::Deadline deadline);

  render::Renderer& renderer_;
  load::Ledger& ledger_;
  SplatBackEnd splats_;
  std::vector<load::Ledger::Charge> staged_;
};

}  // namespace diorama::engine
