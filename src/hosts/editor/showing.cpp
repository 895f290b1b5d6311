// What the editor draws in and over the world.

#include "engine/live_world.h"
#include "hosts/editor/editor.h"
#include "hosts/overlays.h"

namespace diorama::hosts {
namespace {

constexpr float tool_text = 16;
constexpr vec3 chosen_colour{1, 0.6F, 0.05F};
constexpr vec3 taken_colour{1, 0.1F, 0.6F};
constexpr vec3 offered_colour{0.1F, 0.75F, 1};
constexpr vec3 spawn_colour{0.1F, 1, 0.3F};
constexpr vec4 fault_colour{1, 0.45F, 0.4F, 1};
constexpr vec4 panel_colour{0.09F, 0.07F, 0.06F, 0.8F};

/// A speck for each point, a little in front of its splat.
view::Mark specks_of(std::span<const vec3> points, const Lens& lens) {
  view::Mark specks{.colour = taken_colour, .are_triangles = true};
  for (const vec3 point : points) {
    const vec3 middle = point + unit_or(lens.eye - point, y_axis) * 0.02F;
    const float radius = 0.0035F * glm::distance(point, lens.eye);
    specks.corners.insert(specks.corners.end(),
                          {middle - lens.down * radius, middle + (lens.down - lens.right) * radius,
                           middle + (lens.down + lens.right) * radius});
  }
  return specks;
}

view::Mark arrow_of(const Stand& spawn) {
  view::Mark arrow{{{0, 0, 0.35F},
                    {0.2F, 0, -0.2F},
                    {0, 0, -0.05F},
                    {0, 0, 0.35F},
                    {0, 0, -0.05F},
                    {-0.2F, 0, -0.2F}},
                   spawn_colour,
                   true};
  for (vec3& corner : arrow.corners) {
    corner = to_glm(spawn.position) + y_axis * 0.04F + yaw_turn(spawn.facing) * corner;
  }
  return arrow;
}

}  // namespace

std::vector<view::Mark> Editor::marks() const {
  std::vector all{specks_of(preview, lens()), arrow_of(described.spawn.value_or(Stand()))};
  for (const ScanObject& object : suggestions_) {
    all.push_back({Block::of(object.box).edges(), offered_colour});
  }
  if (block) {
    all.push_back({block->edges(), chosen_colour});
    for (const Handle& handle : handles()) {
      all.push_back({handle.kind == Handle::Kind::slide ? std::vector{block->centre(), handle.at}
                                                        : std::vector<vec3>(),
                     handle.colour});
    }
  }
  return all;
}

std::vector<hud::Element> Editor::spots() const {
  const Lens view = lens();
  std::vector<hud::Element> all;
  const auto add = [&](vec3 point, vec4 colour, const std::string& label = "") {
    const vec2 place = view.pixel_of(point).value_or(vec2(-1)) / vec2(view.width, view.height);
    if (glm::clamp(place, 0.0F, 1.0F) != place) {
      return;
    }
    all.push_back(dot_at(place, colour, 18));
    if (!label.empty()) {
      all.push_back(
          {.text = label, .size = tool_text, .colour = colour, .over = place - vec2(0, 0.015F)});
    }
  };
  for (const Handle& handle : handles()) {
    add(handle.at, vec4(handle.colour, 1));
  }
  for (const Finding& finding : findings_ | std::views::take(30)) {
    add(to_glm(finding.position), fault_colour, printable(finding.message));
  }
  if (measured_from_) {
    add(*measured_from_, vec4(1));
  }
  return all;
}

std::vector<hud::Element> Editor::panels() {
  const auto panel_of = [](const std::string& heading, std::span<const Command> commands,
                           hud::Anchor anchor) {
    hud::Element panel{.text = printable(heading),
                       .size = tool_text,
                       .width = 210,
                       .background = panel_colour,
                       .anchor = anchor};
    for (const auto& [label, key, act] : commands) {
      panel.items.push_back({.id = label,
                             .button = key.empty() ? label : text("{}  ·  {}", label, key),
                             .size = tool_text});
    }
    return panel;
  };
  if (question) {
    hud::Element panel{.text = question->text,
                       .size = 22,
                       .width = 520,
                       .background = panel_colour,
                       .anchor = hud::Anchor::centre};
    for (const Question::Choice& choice : question->choices) {
      panel.items.push_back({.id = choice.label, .button = choice.label, .size = 22});
    }
    if (question->take) {
      panel.items = {{.text = question->typed + "|", .size = 30, .colour = vec4(chosen_colour, 1)},
                     {.text = "Enter takes it, and Esc cancels.", .size = tool_text}};
    }
    return {panel};
  }
  std::vector all{panel_of("", general_commands(), hud::Anchor::top_left)};
  if (block) {
    all.push_back(
        panel_of(text("{}\n{:.2f} x {:.2f} x {:.2f} m", thing() != nullptr ? thing()->label : "Box",
                      block->size.x, block->size.y, block->size.z),
                 own_commands(), hud::Anchor::top_right));
  }
  if (!status.empty()) {
    all.push_back({.text = status,
                   .size = 18,
                   .colour = has_failed_ ? fault_colour : vec4(1),
                   .background = panel_colour,
                   .anchor = hud::Anchor::bottom});
  }
  return all;
}

Result<> Editor::show() {
  stage_.screen->set_title(
      text("{}{} - Diorama", edits.has_unsaved_edits() ? "* " : "", described.name));
  RenderOptions options = stage_.view();
  options.camera = flight.camera();
  std::vector<hud::Element> elements = panels();
  elements.append_range(question ? std::vector<hud::Element>() : spots());
  std::vector<view::Mark>& drawn = engine::LiveWorld::of(world).viewer->marks;
  drawn = marks();
  const Result<> shown = stage_.show(world, options, elements, stage_.sprites.button_at(pointer_),
                                     question ? 0.55F : 1);
  // A click must not land on a mark.
  drawn.clear();
  return shown;
}

}  // namespace diorama::hosts
