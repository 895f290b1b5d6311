// The editor's frame: its keys, its camera, and keeping the picture up with the edits.

#include "hosts/editor/editor.h"

#include <algorithm>

#include "make/cutting/preview.h"
#include "tools/editing/workspace.h"

namespace diorama {
namespace hosts {
namespace {

using window::Control;

constexpr Control pointing_button{Control::Kind::mouse, 1};
constexpr Control looking_button{Control::Kind::mouse, 3};

/// Two descriptions that have the same differ at most in where their loose things are.
std::string make_up_of(const Description& world) {
  std::string all = text("{}", world.place.placement.scale);
  for (const Asset& asset : world.assets) {
    all += text("{:?}", asset.file);
  }
  for (const Thing& thing : world.things) {
    all += text("{:?}{}{} {}", thing.id, thing.loose, thing.size.y,
                thing.loose ? "" : text_of(bytes_of_value(thing.box)));
  }
  return all;
}

}  // namespace

Result<std::unique_ptr<Editor>> Editor::open(Engine& engine, const std::string& address,
                                             const WindowOptions& options) {
  WorldEditor edits = DIORAMA_TRY(WorldEditor::open(engine, address));
  Window window = DIORAMA_TRY(Window::open(engine, options));
  DIORAMA_TRY(
      Playtest::stage_of(window).show(nullptr, {.text = "Loading", .anchor = hud::Anchor::centre}));
  World world = DIORAMA_TRY(edits.load());
  return std::make_unique<Editor>(std::move(window), std::move(edits), std::move(world));
}

Editor::Editor(Window window, WorldEditor editor, World shown)
    : edits(std::move(editor)),
      world(std::move(shown)),
      described(world.description()),
      flight{to_glm(world.camera().eye), world.player().facing},
      status("Hold the right button to look round, and fly with W, A, S, D, Q and E."),
      window_(std::move(window)) {}

Lens Editor::lens() const {
  return {flight.camera(), stage_.screen->pixels().x, stage_.screen->pixels().y};
}

const Thing* Editor::thing() const {
  const auto found = std::ranges::find(described.things, selected, &Thing::id);
  return found != described.things.end() && !selected.empty() ? &*found : nullptr;
}

std::vector<Handle> Editor::handles() const {
  if (!block || (thing() != nullptr && !thing()->loose)) {
    return {};
  }
  return selected.empty() ? handles_of_cut(*block) : handles_of_thing(*block, lens());
}

void Editor::select(const std::string& id) {
  selected = id;
  block = thing() != nullptr ? std::optional(Block::of(*thing())) : std::nullopt;
  selected = block ? selected : "";
  tool = Tool::select;
  drag_ = std::nullopt;
  measured_from_ = std::nullopt;
}

void Editor::work_on(const std::string& doing, std::function<Result<>()> work) {
  status = doing + "…";
  has_failed_ = false;
  work_.push_back(std::move(work));
}

void Editor::edit(const std::string& doing, std::function<Result<EditReport>()> work) {
  work_on(doing, [this, work = std::move(work)]() -> Result<> {
    const Result<EditReport> report = work();
    // A thing that has been dragged to where it cannot go has to jump back.
    DIORAMA_TRY(refresh());
    status = DIORAMA_TRY(report).summary;
    for (const std::string& warning : report->warnings) {
      status += "\n" + warning;
    }
    select(report->thing);
    return {};
  });
}

Result<> Editor::refresh() {
  const float scale = described.place.placement.scale;
  described = DIORAMA_TRY(editing::Workspace::of(edits).describe());
  if (described.place.placement.scale != scale) {
    flight.eye *= described.place.placement.scale / scale;
    findings_.clear();
  }
  if (make_up_of(described) != make_up_of(world.description())) {
    world = DIORAMA_TRY(edits.load());
    suggestions_.clear();
    previewed_ = std::nullopt;
  }
  for (const Thing& each : described.things) {
    if (each.loose && each.whole == no_index) {
      const ThingId id = DIORAMA_TRY(world.thing(each.id));
      // Some things, such as vehicles, cannot be scaled, and never were.
      std::ignore = world.move(id, each.placement.position, {.scale = Vec3{1, 1, 1}});
      std::ignore = world.move(id, each.placement.position, {.rotation = each.placement.rotation});
    }
  }
  if (!selected.empty()) {
    select(selected);
  }
  return {};
}

Result<> Editor::update_preview() {
  const Index asset = described.place.forms.splat.full.asset;
  if (!block || !selected.empty() || asset == no_index) {
    preview.clear();
    previewed_ = std::nullopt;
  } else if (const std::pair wanted(*block, everything_);
             std::exchange(previewed_, wanted) != wanted) {
    preview = make::cutting::preview_of(
        *DIORAMA_TRY(editing::Workspace::of(edits).points(described, asset)),
        {.box = block->box(), .everything = everything_});
  }
  return {};
}

bool Editor::is_held(std::string_view key) const {
  return held_.contains(window::control_named(Control::Kind::key, key).value_or(Control()));
}

void Editor::type(std::string_view typed) {
  if (!question || !question->take) {
    return;
  }
  std::string& line = question->typed;
  for (const char byte : typed) {
    // All bytes of a character but the first are of this form.
    while (byte == '\b' && !line.empty() && (line.back() & 0xc0) == 0x80) {
      line.pop_back();
    }
    byte != '\b' ? line.push_back(byte) : line.resize(line.size() - size_t{!line.empty()});
  }
}

void Editor::press_key(const std::string& name) {
  if (question) {
    if (name == "Return" || name == "Keypad Enter") {
      const Question asked = *std::move(question);
      question = std::nullopt;
      asked.take ? asked.take(asked.typed) : asked.choices.front().act();
    } else if (name == "Escape") {
      question = std::nullopt;
    }
    return;
  }
  const bool shifts = is_held("LeftShift") || is_held("RightShift");
  const std::string key = (is_held("LeftCtrl") || is_held("RightCtrl") ? "Ctrl+" : "") + name;
  if (key == "Escape") {
    select("");
    edit("Going back", [] { return EditReport(); });
  } else if (shifts && key == "Tab") {
    work_on("Loading", [this] { return play(true); });
  } else if (shifts && key == "Ctrl+Z") {
    step_history(false);
  } else if (!drag_) {
    std::vector<Command> all = general_commands();
    all.append_range(own_commands());
    if (const auto found = std::ranges::find(all, key, &Command::key);
        found != all.end() && !key.empty()) {
      found->act();
    }
  }
}

void Editor::take_input(const window::Input& input, float seconds) {
  constexpr float degrees_for_a_pixel = 0.2F;
  pointer_ = input.pointer.value_or(pointer_);
  type(input.typed);
  drag_pointer();
  for (const auto& [control, value] : input.changes) {
    value > 0 ? void(held_.insert(control)) : void(held_.erase(control));
    if (control == pointing_button) {
      value > 0 ? press_pointer() : release_pointer();
    } else if (control.kind == Control::Kind::key && value > 0) {
      press_key(window::name_of(control));
    }
  }
  for (const std::string& file : input.dropped) {
    add_file(file);
  }
  if (input.close) {
    close();
  }
  stage_.screen->devices().take_text(question && question->take);
  stage_.screen->devices().hold_pointer(held_.contains(looking_button) && !question);
  if (question || is_held("LeftCtrl") || is_held("RightCtrl")) {
    return;
  }
  const auto axis = [&](const char* less, const char* more) {
    return static_cast<float>(int{is_held(more)} - int{is_held(less)});
  };
  flight.turn(input.motion * degrees_for_a_pixel +
              90 * seconds * vec2(axis("Left", "Right"), axis("Down", "Up")));
  flight.move(vec3(axis("A", "D"), axis("Q", "E"), axis("S", "W")) * seconds *
                  (is_held("LeftShift") ? 10.0F : 2.0F) +
              z_axis * (0.3F * input.wheel));
}

Result<bool> Editor::frame() {
  window::Input input = stage_.screen->devices().poll();
  const std::scoped_lock lock(stage_.core->renderer.gpu_mutex);
  const auto comes_back = [](const auto& change) {
    const std::string name = window::name_of(change.first);
    return change.second > 0 && (name == "Tab" || name == "Escape");
  };
  if (played && !input.close && std::ranges::none_of(input.changes, comes_back)) {
    const Result<> outcome = Playtest::frame(window_, *played, input);
    if (outcome) {
      return true;
    }
    work_on("Stopping", [outcome] { return outcome; });
  }
  if (std::exchange(played, std::nullopt)) {
    input.changes.clear();
    held_.clear();
  }
  take_input(input, static_cast<float>(std::min(stage_.next_frame(), 0.25)));
  if (!work_.empty()) {
    DIORAMA_TRY(show());
  }
  work_.emplace_back([this] { return update_preview(); });
  for (const auto& work : std::exchange(work_, {})) {
    if (const Result<> done = guarded(work); !done) {
      status = done.error().text();
      has_failed_ = true;
    }
  }
  DIORAMA_TRY(closed_ || played ? Result<>() : show());
  return !closed_;
}

}  // namespace hosts

EditorWindow::EditorWindow(std::unique_ptr<hosts::Editor> editor) : editor_(std::move(editor)) {}
EditorWindow::EditorWindow(EditorWindow&& other) noexcept = default;
EditorWindow& EditorWindow::operator=(EditorWindow&& other) noexcept = default;
EditorWindow::~EditorWindow() = default;

Result<EditorWindow> EditorWindow::open(Engine& engine, const std::string& world,
                                        const WindowOptions& options) {
  return guarded([&]() -> Result<EditorWindow> {
    return EditorWindow(DIORAMA_TRY(hosts::Editor::open(engine, world, options)));
  });
}

Result<bool> EditorWindow::frame() {
  return guarded([&] { return editor_->frame(); });
}

}  // namespace diorama
