#pragma once

namespace diorama::window {

/// Chooses how much smaller than the window frames are drawn, so as to hold a frame rate.
class Resolution {
 public:
  /// With a rate of 0, frames are always drawn in full.
  explicit Resolution(float least_frame_rate) : least_frame_rate_(least_frame_rate) {}

  /// Takes the seconds of a whole frame, and those of it that went on drawing the world.
  void measure(double frame, double drawing);
  /// Of each side: from a quarter to 1.
  [[nodiscard]] float scale() const { return scale_; }

 private:
  float least_frame_rate_;
  float scale_ = 1;
  int frames_ = 0;
  double frames_time_ = 0;
  double quickest_frame_ = 0;
  double quickest_drawing_ = 0;
};

}  // namespace diorama::window
