// What clicks and drags do in the editor.

#include <algorithm>

#include "hosts/editor/editor.h"

namespace diorama::hosts {
namespace {

/// A hand moves the mouse by this many pixels as it clicks.
constexpr float tremor = 4;

}  // namespace

void Editor::press_pointer() {
  const std::string button = stage_.sprites.button_at(pointer_);
  if (question) {
    const auto chosen = std::ranges::find(question->choices, button, &Question::Choice::label);
    if (chosen != question->choices.end()) {
      const std::function<void()> act = chosen->act;
      question = std::nullopt;
      act();
    }
    return;
  }
  std::vector<Command> all = general_commands();
  all.append_range(own_commands());
  if (const auto found = std::ranges::find(all, button, &Command::label); found != all.end()) {
    found->act();
    return;
  }
  if (const std::optional<Handle> handle = handle_at(handles(), lens(), pointer_);
      handle && block) {
    drag_ = Drag{*handle, *block, pointer_};
    return;
  }
  const std::optional<Sighting> seen = lens().sight(world, pointer_);
  if (seen && tool == Tool::box) {
    drag_ =
        Drag{{Handle::Kind::corner, seen->point}, {.yaw = std::round(flight.heading)}, pointer_};
  } else if (seen && tool == Tool::select && seen->thing != no_index &&
             described.things[seen->thing].loose) {
    const Thing& part = described.things[seen->thing];
    select((part.whole == no_index ? part : described.things[part.whole]).id);
    drag_ = Drag{{Handle::Kind::body, seen->point}, block.value_or(Block()), pointer_};
  } else {
    click(seen);
  }
}

void Editor::drag_pointer() {
  if (!drag_ || (!drag_->has_moved && glm::distance(pointer_, drag_->from) < tremor)) {
    return;
  }
  drag_->has_moved = true;
  const Lens view = lens();
  Block moved = drag_->handle.drag(drag_->before, view, drag_->from, pointer_);
  if (const Result<ThingId> id = world.thing(selected)) {
    if (drag_->handle.kind == Handle::Kind::body) {
      // Its base keeps its place beside the pointer, and climbs onto what is level there.
      const vec2 foot =
          view.pixel_of(drag_->before.base).value_or(drag_->from) + pointer_ - drag_->from;
      std::ignore = world.set_enabled(*id, false);
      const auto hit = world.ray(to_public(view.eye), to_public(view.way_through(foot)), 200)
                           .value_or(std::nullopt);
      std::ignore = world.set_enabled(*id, true);
      moved.base = hit && hit->normal.y > 0.7F ? to_glm(hit->point) : block.value_or(moved).base;
    }
    const float factor = moved.size.y / std::max(drag_->before.size.y, 1e-3F);
    std::ignore = world.move(*id, to_public(moved.base),
                             {.yaw = moved.yaw,
                              .scale = drag_->handle.kind == Handle::Kind::scale
                                           ? std::optional(Vec3{factor, factor, factor})
                                           : std::nullopt});
  }
  block = moved;
}

void Editor::release_pointer() {
  const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
  if (!drag || !drag->has_moved || !block) {
    return;
  }
  if (selected.empty()) {
    tool = Tool::select;
    status = "Drag the handles until the whole object is marked.";
    return;
  }
  PlaceOptions options{.rests = drag->handle.way != y_axis};
  if (drag->handle.kind == Handle::Kind::turn) {
    options.yaw = block->yaw;
  } else if (drag->handle.kind == Handle::Kind::scale) {
    options.height = block->size.y;
  } else {
    options.at = to_public(block->base);
  }
  edit("Placing", [this, id = selected, options] { return edits.place(id, options); });
}

void Editor::click(const std::optional<Sighting>& seen) {
  const Lens view = lens();
  if (seen && tool == Tool::spawn) {
    edit("Setting the spawn", [this, spawn = Stand{to_public(seen->point), flight.heading}] {
      return edits.set_spawn(spawn);
    });
  } else if (seen && tool == Tool::measure) {
    measure(seen->point);
  } else if (tool == Tool::select) {
    select(seen && seen->thing != no_index ? described.things[seen->thing].id : "");
    float nearest = seen ? glm::distance(seen->point, view.eye) + 0.05F : infinity;
    for (const ScanObject& object : suggestions_) {
      const Block offered = Block::of(object.box);
      if (const float entry = offered.entry_of(view.eye, view.way_through(pointer_));
          entry > 0 && entry < nearest) {
        nearest = entry;
        select("");
        block = offered;
        status = "";
      }
    }
  }
}

void Editor::measure(vec3 point) {
  if (!measured_from_) {
    measured_from_ = point;
    status = "Now click the other point.";
    return;
  }
  const float apart = glm::distance(point, *measured_from_);
  select("");
  ask_number(text("Those points are {:.3g} m apart now. How many metres should that be?", apart),
             [this, apart](float metres) { return edits.rescale(metres / apart); });
}

void Editor::add_file(const std::string& file) {
  const std::optional<Sighting> seen = lens().sight(world, pointer_);
  const vec3 at = seen ? seen->point + y_axis * 0.2F : flight.eye + flight.ahead() * 2.0F;
  edit("Adding", [this, file, at] { return edits.add(file, {.at = to_public(at)}); });
}

}  // namespace diorama::hosts
