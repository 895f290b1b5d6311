#include "game/play/sounds.h"

#include <algorithm>

#include "scene/rules.h"

namespace diorama::engine {
namespace {

constexpr size_t most_sounds = 64;
constexpr float longest_fade = 3600;

}  // namespace

Result<size_t> GameSounds::play(const io::Json& json, const Problems& problems, Media& media) {
  const float fade = json["fade"].number(0, 0, longest_fade);
  Playing added{.asset = json.required("asset").name(),
                .thing = json["thing"].string(),
                .cue = {.position = json["position"].vector(),
                        .volume = json["volume"].number(1, 0, 1),
                        .pitch = json["pitch"].number(1, 0.1F, 10),
                        .spatial = json["thing"] || json["position"],
                        .repeats = json["loop"].boolean()},
                .gain = fade > 0 ? 0.0F : 1.0F,
                .fading = fade > 0 ? scene::step_seconds / fade : 0};
  json["position"].expect(!json["thing"], "cannot be given together with a thing");
  DIORAMA_TRY(problems.status());
  const auto& sound = added.cue.sound = DIORAMA_TRY(media.sound(added.asset, added.cue.spatial));
  // The speakers run a little behind the steps.
  constexpr float spare_seconds = 0.2F;
  added.seconds =
      static_cast<float>(sound->frames()) / sound->rate / added.cue.pitch + spare_seconds;
  if (playing_.size() == most_sounds) {
    const auto oldest =
        std::ranges::find(playing_, false, [](auto& each) { return each.cue.repeats; });
    if (oldest == playing_.end()) {
      return fail("{} loops are playing, which is the most: stop some", most_sounds);
    }
    playing_.erase(oldest);
  }
  added.number = ++last_number_;
  playing_.push_back(std::move(added));
  return last_number_;
}

void GameSounds::stop(std::optional<size_t> number, float fade) {
  std::erase_if(playing_, [&](Playing& each) {
    if (number.value_or(each.number) != each.number) {
      return false;
    }
    each.fading = -each.gain * scene::step_seconds / std::max(fade, scene::step_seconds);
    return fade == 0 || each.gain == 0;
  });
}

void GameSounds::leave_level() {
  std::erase_if(playing_, [](const Playing& each) { return each.cue.spatial; });
}

std::vector<std::pair<uint64_t, scene::SoundCue>> GameSounds::step(const World& world) {
  std::vector<std::pair<uint64_t, scene::SoundCue>> heard;
  std::erase_if(playing_, [&](Playing& each) {
    each.gain = std::clamp(each.gain + each.fading, 0.0F, 1.0F);
    each.seconds -= each.cue.repeats ? 0 : scene::step_seconds;
    bool has_source = true;
    if (each.thing == "player") {
      each.cue.position = to_glm(world.player().position) + y_axis;
    } else if (!each.thing.empty()) {
      const auto status =
          world.thing(each.thing).and_then([&](ThingId id) { return world.status(id); });
      has_source = status && !status->removed;
      each.cue.position = status ? to_glm(status->box).centre() : each.cue.position;
    }
    // The sound of a thing's going is heard to its end.
    if (each.seconds <= 0 || (each.gain == 0 && each.fading < 0) ||
        (!has_source && each.cue.repeats)) {
      return true;
    }
    heard.emplace_back(each.number, each.cue).second.volume *= each.gain;
    return false;
  });
  return heard;
}

io::JsonText GameSounds::saved() const {
  io::JsonText loops = io::JsonText::list();
  for (const auto& [number, asset, thing, cue, gain, fading, seconds] : playing_) {
    io::JsonText loop = io::JsonText::object({{"number", number},
                                              {"asset", asset},
                                              {"volume", cue.volume},
                                              {"pitch", cue.pitch},
                                              {"loop", true}});
    if (cue.spatial) {
      thing.empty() ? loop.add("position", cue.position) : loop.add("thing", thing);
    }
    if (cue.repeats && fading >= 0) {
      loops.add(loop);
    }
  }
  return io::JsonText::object({{"last", last_number_}, {"loops", loops}});
}

void GameSounds::restore(const io::Json& saved, Problems& problems, Media& media) {
  const size_t last = std::max(last_number_, saved["last"].whole());
  playing_.clear();
  for (const io::Json& loop : saved["loops"].items()) {
    if (const Result<size_t> played = play(loop, Problems(), media)) {
      playing_.back().number = loop["number"].whole();
    } else {
      problems.add(played.error());
    }
  }
  last_number_ = last;
}

}  // namespace diorama::engine
