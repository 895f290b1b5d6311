#pragma once

#include <algorithm>

namespace diorama::render {

/// Chooses how many splats a window's frames get, from the time that the GPU takes over them.
class Pace {
 public:
  /// What a real GPU starts with, and what its other pictures keep.
  static constexpr float usual_detail = 4;

  explicit Pace(float detail) : detail_(detail) {}

  /// Takes the GPU's time for a frame, and the share of its budget that the frame used.
  void measure(double milliseconds, double used) {
    // The quickest frame counts, so that one hitch does not coarsen the picture.
    quickest_ = frames_ == 0 ? milliseconds : std::min(quickest_, milliseconds);
    if (++frames_ < frames_between_changes) {
      return;
    }
    frames_ = 0;
    const double room = aim / std::max(quickest_, 0.1);
    // A view that does not need its budget says nothing of what more would cost.
    if (room < 1 / slack || (room > slack && used > 1 / slack)) {
      detail_ =
          std::clamp(detail_ * static_cast<float>(std::min(room, most_growth)), 1.0F, most_detail);
    }
  }

  /// The budget, as a multiple of the CPU's. It is 1 at least.
  [[nodiscard]] float detail() const { return detail_; }

 private:
  static constexpr double aim = 12;  ///< Milliseconds, which leaves room at 60 frames a second.
  static constexpr double slack = 1.2;
  static constexpr double most_growth = 1.5;
  static constexpr float most_detail = 16;
  static constexpr int frames_between_changes = 10;

  float detail_;
  int frames_ = 0;
  double quickest_ = 0;
};

}  // namespace diorama::render
