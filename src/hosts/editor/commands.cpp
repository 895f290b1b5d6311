// What the editor's buttons and keys do.

#include <algorithm>
#include <charconv>

#include "hosts/editor/editor.h"

namespace diorama::hosts {

std::vector<Editor::Command> Editor::general_commands() {
  const auto take_up = [this](Tool next, const char* advice) {
    return [=, this] {
      select("");
      tool = next;
      status = advice;
      has_failed_ = false;
    };
  };
  return {
      {"Box", "B",
       take_up(Tool::box,
               "Drag over the floor, from one corner of the object to the opposite one.")},
      {"Objects", "O", [this] { work_on("Looking for objects", [this] { return suggest(); }); }},
      {"Spawn", "P",
       take_up(Tool::spawn, "Click where the player starts. They will face the way that you do.")},
      {"Set the scale", "M",
       take_up(Tool::measure, "Click two points whose real distance you know.")},
      {"Clean", "", [this] { edit("Erasing floaters", [this] { return edits.clean(); }); }},
      {"Check", "K", [this] { work_on("Checking", [this] { return check(); }); }},
      {"Undo", "Ctrl+Z", [this] { step_history(true); }},
      {"Redo", "Ctrl+Y", [this] { step_history(false); }},
      {"Save", "Ctrl+S", [this] { save(false); }},
      {"Play", "Tab", [this] { work_on("Loading", [this] { return play(false); }); }},
      {"Quit", "Ctrl+Q", [this] { close(); }}};
}

std::vector<Editor::Command> Editor::box_commands() {
  using enum CutOptions::As;
  const auto cut = [this](CutOptions options, const std::string& label = "") {
    options.box = block.value_or(Block()).box();
    options.everything = everything_;
    options.label = label;
    edit("Cutting", [this, options] { return edits.cut(options); });
  };
  return {
      {"Lift it out", "Return", [cut] { cut({}); }},
      {"Name it", "N",
       [this, cut] { ask("What is it called?", std::bind_front(cut, CutOptions{.as = fixed})); }},
      {"Erase it", "Delete", [cut] { cut({.as = nothing}); }},
      {"Crop to the box", "", [cut] { cut({.as = nothing, .outside = true}); }},
      {everything_ ? "Leave the floor" : "Take the floor too", "",
       [this] { everything_ = !everything_; }}};
}

std::vector<Editor::Command> Editor::own_commands() {
  if (thing() == nullptr) {
    return block ? box_commands() : std::vector<Command>();
  }
  const std::string id = selected;
  const auto ask_words = [this, id](const char* words,
                                    std::optional<std::string> ThingChanges::* member) {
    return [=, this] {
      ask(words, [=, this](const std::string& typed) {
        ThingChanges changes;
        changes.*member = typed;
        edit("Changing", [=, this] { return edits.change(id, changes); });
      });
    };
  };
  std::vector<Command> all{{"Label", "L", ask_words("What is it called?", &ThingChanges::label)}};
  if (thing()->loose) {
    const auto weigh = [this, id](float mass) { return edits.change(id, {.mass = mass}); };
    all.insert(all.end(),
               {{text("Mass: {:g} kg", thing()->body.mass), "",
                 [this, weigh] { ask_number("How many kilograms is it?", weigh); }},
                {"Material: " + thing()->body.material, "",
                 ask_words("What is it made of?\nwood, metal, stone, glass, ceramic, plastic, "
                           "rubber, fabric, leather, paper or ice",
                           &ThingChanges::material)},
                {"Drop", "G",
                 [this, id] { edit("Dropping", [this, id] { return edits.place(id, {}); }); }},
                {"Duplicate", "Ctrl+D",
                 [this, id] { edit("Copying", [this, id] { return edits.duplicate(id); }); }}});
  } else {
    all.push_back({"Box it", "Return", [this, round = Block::of(*thing())] {
                     select("");
                     block = Block{round.base, round.size + vec3(0.1F, 0.05F, 0.1F)};
                   }});
  }
  all.push_back({"Remove", "Delete",
                 [this, id] { edit("Removing", [this, id] { return edits.remove(id); }); }});
  return all;
}

void Editor::ask(std::string text, std::function<void(const std::string&)> take) {
  question = Question{.text = std::move(text), .take = std::move(take)};
}

void Editor::ask_number(std::string text, std::function<Result<EditReport>(float)> work) {
  ask(std::move(text), [this, work = std::move(work)](const std::string& typed) {
    edit("Changing", [=]() -> Result<EditReport> {
      float number = 0;
      const char* end = typed.data() + typed.find_last_not_of(' ') + 1;
      const char* start =
          std::find_if(typed.data(), end, [](char letter) { return letter != ' '; });
      if (std::from_chars(start, end, number).ptr != end || !(number > 0)) {
        return fail("\"{}\" is not a number above 0, such as 2.5", typed);
      }
      return work(number);
    });
  });
}

void Editor::step_history(bool back) {
  edit(back ? "Undoing" : "Redoing", [this, back] {
    return (back ? edits.undo() : edits.redo()).transform([&](const std::string& summary) {
      return EditReport{text("{}: {}", back ? "undid" : "redid", summary), selected};
    });
  });
}

void Editor::save(bool then_close, bool overwrite) {
  work_on("Saving", [=, this] {
    const Result<> saved = edits.save(overwrite);
    if (!saved && !overwrite) {
      question =
          Question{saved.error().text(),
                   {{"Cancel", [] {}}, {"Write over it", [=, this] { save(then_close, true); }}}};
    }
    closed_ = saved && then_close;
    status = "saved";
    return saved;
  });
}

void Editor::close() {
  // An edit may be waiting to be made in this frame.
  work_.emplace_back([this]() -> Result<> {
    closed_ = !edits.has_unsaved_edits();
    question = Question{"Save the changes before closing?",
                        {{"Save", [this] { save(true); }},
                         {"Discard them", [this] { closed_ = true; }},
                         {"Cancel", [] {}}}};
    return {};
  });
}

Result<> Editor::play(bool from_spawn) {
  World& next = played.emplace(DIORAMA_TRY(edits.load()));
  const auto floor = next.ray(to_public(flight.eye), {0, -1, 0}, 50).value_or(std::nullopt);
  if (floor && !from_spawn && next.teleport(floor->point)) {
    std::ignore = next.look(flight.heading, flight.pitch);
  }
  status = "What happened in play is not kept.";
  return {};
}

Result<> Editor::suggest() {
  status = "";
  if (std::exchange(suggestions_, {}).empty()) {
    suggestions_ = DIORAMA_TRY(edits.objects());
    status =
        suggestions_.empty() ? "No separate object was found." : "Click an object to get its box.";
  }
  return {};
}

Result<> Editor::check() {
  findings_ = DIORAMA_TRY(edits.check()).findings;
  status = findings_.empty() ? "The check found no fault."
                             : text("The check found {}:", findings_.size());
  for (const Finding& finding : findings_ | std::views::take(4)) {
    status += "\n" + finding.message;
  }
  return {};
}

}  // namespace diorama::hosts
