#pragma once

#include <diorama/picture.h>

#include "core/error.h"
#include "core/math.h"

namespace diorama::hosts {

/// Where a film's camera is at each time, and what is done meanwhile.
struct FilmPath {
  struct Key {
    float seconds = 0;
    vec3 eye{0};
    vec3 look{0};
    float fov = 0;
  };
  struct Request {
    float seconds = 0;
    std::string json;
    std::string named_at;
  };

  /// `fov` is for the keys that give none.
  static Result<FilmPath> read(const std::string& file, float fov);

  /// Nothing if the path has no keys, and leaves the camera to the game.
  [[nodiscard]] std::optional<Camera> camera_at(float time) const;

  std::vector<Key> keys;
  std::vector<Request> requests;
  float seconds = 0;
};

}  // namespace diorama::hosts
