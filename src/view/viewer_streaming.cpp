// What the viewer tells a world's streaming.

#include "view/viewer.h"

namespace diorama::view {
namespace {

/// A camera that moves farther than this between two pictures has jumped, metres.
constexpr float jump_distance = 20;

float focal_of(const Camera& camera, uint32_t height) {
  return height / (2 * std::tan(glm::radians(camera.fov) / 2));
}

}  // namespace

load::Vantage Viewer::vantage_of(const Camera& camera) {
  return {to_glm(camera.eye), focal_of(camera, RenderOptions().height)};
}

void Viewer::list_wants() {
  load::Streamer& streamer = streaming_.streamer;
  streamer.begin(std::array{viewpoint_, preloading_.value_or(viewpoint_)});
  for (Index thing = 0; std::cmp_less(thing, things_.size()); ++thing) {
    const Thing& record = things_.record(thing);
    const vec3 size = things_.extent(thing).size();
    const vec3 centre = things_[thing].pose * things_.extent(thing).centre();
    // Pieces are drawn from their thing's model, wherever they have gone.
    const bool keep = kept_loaded[thing] || things_.is_broken(thing);
    if (const Index asset = streaming_.drawn_asset(record); asset != no_index) {
      large_enough_[thing] = streamer.want_drawn(asset, centre, glm::length(size) / 2, keep);
    }
    if (record.material != no_index && record.terrain == no_index) {
      streamer.want_drawn(record.material, centre, glm::length(size) / 2, keep);
    }
    for (const Index sound : record.impact_sounds) {
      streamer.want_heard(sound, centre);
    }
  }
  for (const Emitter& emitter : scene_.description.emitters) {
    const SoundDefinition& sound = scene_.description.ambience.sounds[emitter.sound];
    for (const Index asset : sound.spatial ? sound.assets : std::span<const Index>()) {
      streamer.want_heard(asset, things_[emitter.thing].pose.position, 1.25F * sound.reach);
    }
  }
}

void Viewer::preload(const Camera& camera) {
  if (scene_.streams()) {
    preloading_ = vantage_of(camera);
    keep_streaming();
  }
}

void Viewer::keep_streaming() {
  if (preloading_) {
    list_wants();
    streaming_.streamer.settle();
    preloading_ = streaming_.streamer.busy() ? preloading_ : std::nullopt;
  }
}

Result<> Viewer::stream(const Camera& camera, const RenderOptions& options) {
  const vec3 eye = to_glm(camera.eye);
  const bool jumped = glm::distance(eye, viewpoint_.eye) > jump_distance;
  const bool waits = scene_.options.patient || options.exact;
  const auto seconds = static_cast<float>(std::max(since_picture_.lap() / 1000, 1.0 / 240));
  viewpoint_ = {eye, options.exact ? 1e9F : focal_of(camera, options.height),
                jumped || waits
                    ? vec3(0)
                    : glm::mix(viewpoint_.velocity, (eye - viewpoint_.eye) / seconds, 0.2F)};
  list_wants();
  load::Streamer& streamer = streaming_.streamer;
  if (waits || streamer.options.stress) {
    DIORAMA_TRY(streamer.wait(load::Detail::small, load::no_deadline));
  } else if (jumped) {
    // What cannot be read is among the world's problems, and the game goes on without it.
    const auto longest = std::chrono::milliseconds(std::lround(1000 * streamer.options.wait));
    std::ignore = streamer.wait(load::Detail::full, Clock::now() + longest);
  }
  streamer.settle();
  return {};
}

}  // namespace diorama::view
