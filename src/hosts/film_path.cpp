#include "hosts/film_path.h"

#include <algorithm>

#include "io/files.h"
#include "io/json/json.h"

namespace diorama::hosts {
namespace {

constexpr float longest_film = 3600;
constexpr auto key_members =
    std::to_array<std::string_view>({"seconds", "eye", "look", "fov", "requests"});

/// A cubic Hermite curve. Its speed is zero at both ends, and beside a key that repeats the last,
/// so that the camera starts, rests and stops smoothly.
template <class Value>
Value along(std::span<const FilmPath::Key> keys, Value FilmPath::Key::* member, size_t next,
            float time) {
  const auto speed_at = [&](size_t at) {
    const bool rests = at == 0 || at + 1 == keys.size() ||
                       keys[at].*member == keys[at - 1].*member ||
                       keys[at].*member == keys[at + 1].*member;
    return rests ? Value(0)
                 : (keys[at + 1].*member - keys[at - 1].*member) /
                       (keys[at + 1].seconds - keys[at - 1].seconds);
  };
  const float span = keys[next].seconds - keys[next - 1].seconds;
  const float share = std::clamp((time - keys[next - 1].seconds) / span, 0.0F, 1.0F);
  return glm::mix(keys[next - 1].*member, keys[next].*member, glm::smoothstep(0.0F, 1.0F, share)) +
         span * share * (1 - share) * ((1 - share) * speed_at(next - 1) - share * speed_at(next));
}

}  // namespace

Result<FilmPath> FilmPath::read(const std::string& file, float fov) {
  Problems problems;
  const auto document = DIORAMA_TRY(
      io::JsonDocument::parse(DIORAMA_TRY(io::read_file(file)), file, problems, io::Dialect::list));
  FilmPath path{.seconds = -1};
  for (const io::Json& key : document.root().filled_items()) {
    for (const auto& [name, value] : key.members()) {
      value.expect(std::ranges::contains(key_members, name),
                   "is none of seconds, eye, look, fov and requests");
    }
    const float time = key.required("seconds").number(0, 0, longest_film);
    key["seconds"].expect(
        time > std::exchange(path.seconds, time),
        "needs to be later than the one before: it counts from the start of the film");
    if (key["eye"] || key["look"] || key["fov"]) {
      fov = key["fov"].number(fov, 1, 179);
      path.keys.push_back({time, key.required("eye").vector(), key.required("look").vector(), fov});
      key["look"].expect(path.keys.back().look != path.keys.back().eye, "is where the eye is");
    }
    for (const io::Json& request : key["requests"].items()) {
      request["do"].expect(request["do"].view() != "step",
                           "cannot be step, since the film passes the time");
      path.requests.push_back({time, request.raw(), request.path()});
    }
  }
  DIORAMA_TRY(problems.status());
  if (path.seconds <= 0) {
    return fail_in(file,
                   "needs a last key whose seconds are above 0, which is where the film ends");
  }
  return path;
}

std::optional<Camera> FilmPath::camera_at(float time) const {
  if (keys.size() < 2) {
    return keys.empty() ? std::nullopt
                        : std::optional(
                              Camera{to_public(keys[0].eye), to_public(keys[0].look), keys[0].fov});
  }
  const size_t next =
      std::ranges::upper_bound(keys.begin() + 1, keys.end() - 1, time, {}, &Key::seconds) -
      keys.begin();
  return Camera{to_public(along(keys, &Key::eye, next, time)),
                to_public(along(keys, &Key::look, next, time)),
                std::clamp(along(keys, &Key::fov, next, time), 1.0F, 179.0F)};
}

}  // namespace diorama::hosts
