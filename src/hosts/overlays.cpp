#include "hosts/overlays.h"

#include <algorithm>

#include "game/play/aim.h"

namespace diorama::hosts {
namespace {

constexpr float small_text = 18;
constexpr vec4 key_colour{1, 0.8F, 0.45F, 1};

/// Actions, with spaces between them, and what they do.
using HelpRow = std::pair<std::string_view, std::string_view>;

std::vector<HelpRow> moving_rows(const World& world) {
  if (!world.description().spawn) {
    return {{"forward left back right", "fly"}, {"jump sink", "up, down"}, {"run", "faster"}};
  }
  if (world.player().riding) {
    return {{"forward back", "throttle, reverse"},
            {"left right", "steer"},
            {"jump", "brake"},
            {"use", "get off"}};
  }
  return {{"forward left back right", "walk"},
          {"run", "run"},
          {"jump", "jump"},
          {"push", "push, throw"},
          {"use", "use"},
          {"carry", "pick up, put down"},
          {"view", "first or third person"}};
}

}  // namespace

hud::Element help_for(const World& world, const engine::Interface& interface, bool has_menu) {
  std::vector<HelpRow> rows = moving_rows(world);
  rows.emplace_back("reset", "reset");
  std::erase_if(rows, [&](const HelpRow& row) {
    return !interface.is_built_in(row.first.substr(0, row.first.find(' ')));
  });
  if (interface.developer) {
    rows.insert(rows.end(), {{"boxes", "labels and boxes"},
                             {"collision", "collision"},
                             {"navmesh", "navmesh"},
                             {"streaming", "loading and streaming"}});
  }
  rows.insert(rows.end(), {{"screenshot", "screenshot"},
                           {"help", "this help"},
                           {"menu", has_menu ? "menu" : "free the mouse, then quit"}});
  std::string keys;
  std::string meanings;
  for (const auto& [actions, meaning] : rows) {
    std::string own;
    for (const auto action : std::views::split(actions, ' ')) {
      own += (own.empty() ? "" : " ") + interface.actions.key_for(std::string_view(action));
    }
    if (!own.empty()) {
      keys += text("{}{}", keys.empty() ? "" : "\n", own);
      meanings += text("{}{}", meanings.empty() ? "" : "\n", meaning);
    }
  }
  return {.items = {{.text = keys, .size = small_text, .colour = key_colour},
                    {.text = meanings, .size = small_text}},
          .row = true};
}

std::vector<hud::Element> labels_for(const World& world, const RenderOptions& view) {
  constexpr float labelled_within = 30;
  constexpr size_t most_labels = 40;
  std::vector<hud::Element> labels;
  for (const ThingId id :
       world.near(world.camera(view).eye, labelled_within).value_or(std::vector<ThingId>())) {
    if (const auto over = engine::place_in_picture(world, id, view);
        over && labels.size() < most_labels) {
      labels.push_back({.text = world.description().things[id.index].label,
                        .size = small_text,
                        .background = vec4(0),
                        .over = over});
    }
  }
  return labels;
}

hud::Element dot_at(vec2 place, vec4 colour, float width) {
  return {.width = width, .height = width, .colour = colour, .over = place, .is_dot = true};
}

hud::Element streaming_panel(const LoadStatus& status) {
  hud::Element panel{.anchor = hud::Anchor::bottom_right};
  const auto add = [&](std::string line, std::optional<double> share = {}) {
    panel.items.push_back({.text = std::move(line),
                           .bar = share.transform([](double full) {
                             return std::min(1.0F, static_cast<float>(full));
                           }),
                           .size = small_text});
  };
  if (const std::optional<StreamingStatus>& streaming = status.streaming) {
    add(text("{} loaded, {} parked, {} unloaded, {} wanted\n{} of {} MiB", streaming->loaded,
             streaming->parked, streaming->unloaded, streaming->waiting, streaming->bytes >> 20,
             streaming->budget >> 20),
        streaming->bytes / std::max(1.0, 1.0 * streaming->budget));
  }
  if (!status.places.empty()) {
    add(text("{} of {} places in\n{:.1f} of {:.1f} million points",
             std::ranges::count(status.places, PlaceState::in, &LayerStatus::state),
             status.places.size(), status.points_in / 1e6, status.places_budget / 1e6),
        status.points_in / std::max(1.0, 1.0 * status.places_budget));
  }
  if (const std::optional<CollisionStatus>& ground = status.collision) {
    add(text("{} of {} pieces of ground in, {} coming", ground->in, ground->pieces,
             ground->waiting));
  }
  add(status.busy ? "Loading" : "Nothing is on its way");
  return panel;
}

hud::Element progress_panel(const std::string& stage, float progress) {
  return {.text = stage.empty() ? "Loading" : "Loading: " + stage,
          .bar = progress,
          .width = 420,
          .anchor = hud::Anchor::centre};
}

}  // namespace diorama::hosts
