#include "window/resolution.h"

#include <algorithm>
#include <cmath>

namespace diorama::window {
namespace {

/// A new size makes new textures, so it is chosen no more often than this, and from few.
constexpr double seconds_between_changes = 0.3;
constexpr int least_frames = 3;
constexpr float steps = 20;
constexpr float smallest = 0.25F;
/// The share of a frame's time that is aimed for, so that the next does not fall just short.
constexpr double aim = 0.85;

}  // namespace

void Resolution::measure(double frame, double drawing) {
  // The quickest frame counts, so that one hitch does not blur the picture.
  if (frames_ == 0 || frame < quickest_frame_) {
    quickest_frame_ = frame;
    quickest_drawing_ = std::max(drawing, 1e-5);
  }
  frames_time_ += frame;
  if (++frames_ < least_frames || frames_time_ < seconds_between_changes) {
    return;
  }
  frames_ = 0;
  frames_time_ = 0;
  if (least_frame_rate_ <= 0) {
    return;
  }
  const double allowed = 1 / least_frame_rate_;
  // When the rest of a frame is what is slow, a blurred picture would gain next to nothing.
  const double rest = quickest_frame_ - quickest_drawing_;
  const double for_drawing = std::max(aim * allowed - rest, rest / 2);
  const double fitting = scale_ * std::sqrt(for_drawing / quickest_drawing_);
  const auto stepped = static_cast<float>(std::floor(fitting * steps) / steps);
  if (quickest_frame_ > allowed * (1 + aim) / 2 || stepped > scale_) {
    scale_ = std::clamp(stepped, smallest, 1.0F);
  }
}

}  // namespace diorama::window
