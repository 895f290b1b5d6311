#pragma once

#include <diorama/rules.h>
#include <diorama/status.h>

#include "load/streaming/store.h"

namespace diorama::load {

/// The points that a load holds at once.
size_t points_budget(const LoadOptions& options);

/// Keeps the nearest of a world's several places in, within a budget of points.
class Places {
 public:
  /// Called when a place has come or gone.
  using Changed = std::function<void(const LayerStatus&)>;

  /// Asks for the backdrop, and for the place where the player starts.
  Places(const Description& description, const LoadOptions& options, Store& store,
         const Stopwatch& since_start);

  /// Where the rider is and how it moves, on the ground.
  void follow(vec2 position, vec2 velocity);
  void update(const Changed& changed);

  [[nodiscard]] const std::vector<LayerStatus>& places() const { return places_; }
  [[nodiscard]] const std::optional<LayerStatus>& backdrop() const { return backdrop_; }
  [[nodiscard]] Index asset_of(const Layer& layer) const {
    return copy_of(layer.forms.splat, lite_).asset;
  }
  [[nodiscard]] size_t budget() const { return budget_; }
  /// Of the backdrop and the places that are in.
  [[nodiscard]] size_t points_in() const;
  /// Nothing is on its way, and nothing more fits.
  [[nodiscard]] bool settled() const { return settled_; }

 private:
  LayerStatus status_of(const Layer& layer) const;
  void ask_for(const Layer& layer, LayerStatus& status);
  bool take_in(const Layer& layer, LayerStatus& status);
  void let_go(Index place);
  std::optional<PlaceStep> next_step() const;

  const Description& description_;
  Store& store_;
  const Stopwatch& since_start_;
  bool lite_;
  size_t budget_;
  Index start_;
  std::vector<LayerStatus> places_;
  std::optional<LayerStatus> backdrop_;
  bool start_has_come_ = false;
  bool settled_ = false;
  vec2 position_{0};
  vec2 velocity_{0};
};

}  // namespace diorama::load
