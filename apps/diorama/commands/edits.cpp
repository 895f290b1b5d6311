// The commands that edit a world package.

#include <iostream>

#include "commands.h"
#include "opening.h"

namespace cli {
namespace {

using diorama::EditReport;
using diorama::Result;
using diorama::WorldEditor;

struct EditArguments {
  std::string world;
  std::string thing;
  diorama::CutOptions cut;
  diorama::PlaceOptions place;
  bool json = false;
};

/// Adds a command that makes an edit and says what it did.
Command add_edit_command(Command program, const std::string& name, const std::string& about,
                         const std::shared_ptr<EditArguments>& given,
                         const std::function<Result<EditReport>(WorldEditor&)>& edit) {
  Command command = program.add(name, about);
  command.required("WORLD", given->world, "The package's folder");
  command.flag("--json", given->json, "Print one JSON value");
  command.on_run(with_engine([given, edit](diorama::Engine& engine) {
    return edit_world(engine, given->world, edit).transform([&](const EditReport& report) {
      for (const std::string& warning : report.warnings) {
        std::cerr << "warning: " << diorama::printable(warning) << '\n';
      }
      std::cout << (given->json ? to_json(report) : diorama::printable(report.summary)) << '\n';
      return Status::success;
    });
  }));
  return command;
}

void add_cut(Command program, const std::shared_ptr<EditArguments>& given) {
  diorama::CutOptions& options = given->cut;
  Command command =
      add_edit_command(program, "cut", "Lift, name or erase the part of a scan in a box", given,
                       [&](WorldEditor& editor) { return editor.cut(options); });
  command.optional("--box", "X0,Y0,Z0,X1,Y1,Z1", box(options.box.box),
                   "Two opposite corners of a rough box round it");
  command.require("--box");
  command.optional("--yaw", "DEGREES", number(-720, 720, [&](float yaw) { options.box.yaw = yaw; }),
                   "Turns the box about its middle");
  command.optional(
      "--as", "loose|fixed|nothing",
      one_of({"loose", "fixed", "nothing"},
             [&](std::size_t which) { options.as = static_cast<diorama::CutOptions::As>(which); }),
      "Make it a thing that moves, give it a name, or erase it");
  command.require("--as");
  command.flag("--outside", options.outside,
               "With --as nothing, erase all that is outside the box");
  command.flag("--everything", options.everything, "Take the floor and the walls in the box too");
  command.optional("--id", "ID", into(options.id), "Default: made from the label");
  command.optional("--label", "TEXT", into(options.label), "Default: the id, or \"object\"");
  command.optional("--material", "NAME", into(options.material), "Default: wood");
  command.optional("--mass", "KG", number(0.001F, 1e6F, [&](float mass) { options.mass = mass; }),
                   "Default: from the material and the size");
}

void add_place(Command program, const std::shared_ptr<EditArguments>& given) {
  diorama::PlaceOptions& options = given->place;
  Command command = add_edit_command(
      program, "place", "Move, turn or scale a loose thing", given,
      [&all = *given](WorldEditor& editor) { return editor.place(all.thing, all.place); });
  command.required("ID", given->thing, "The thing's id");
  command.optional("--at", "X,Y,Z", point([&](diorama::Vec3 at) { options.at = at; }),
                   "It rests on what is below this point");
  command.optional("--yaw", "DEGREES", number(-720, 720, [&](float yaw) { options.yaw = yaw; }),
                   "The heading of its front");
  command.optional("--height", "METRES",
                   number(0.001F, 1000, [&](float height) { options.height = height; }),
                   "Scales it evenly");
}

void add_editor(Command program) {
  struct Arguments {
    std::string world;
    diorama::RenderOptions size;
  };
  const auto given = std::make_shared<Arguments>();
  Command command = program.add("edit", "Edit a world package in a window");
  command.required("WORLD", given->world, "The package's folder");
  command.optional(
      "--size", "WxH",
      [given](const std::string& text) { return read_picture_size(text, given->size); },
      "Of the window (default: 1280x720)");
  command.on_run([given] {
    return diorama::Engine::create({.sound = diorama::SoundOutput::speakers})
        .and_then([&](diorama::Engine engine) {
          return diorama::EditorWindow::open(engine, given->world,
                                             {given->size.width, given->size.height})
              .and_then([](diorama::EditorWindow window) {
                Result<bool> open = true;
                while (open.value_or(false)) {
                  open = window.frame();
                }
                return open.transform([](bool /*closed*/) { return Status::success; });
              });
        });
  });
}

}  // namespace

void add_edits(Command program) {
  add_editor(program);
  const auto given = std::make_shared<EditArguments>();
  add_cut(program, given);
  add_edit_command(program, "clean", "Erase a scan's floaters", given, &WorldEditor::clean);
  add_place(program, given);
  add_edit_command(program, "remove", "Delete a thing", given,
                   [&all = *given](WorldEditor& editor) { return editor.remove(all.thing); })
      .required("ID", given->thing, "The thing's id");
  Command undo = program.add("undo", "Take back a world package's last edit");
  undo.required("WORLD", given->world, "The package's folder");
  undo.on_run(with_engine([given](diorama::Engine& engine) {
    return undo_edit(engine, given->world).transform([](const std::string& summary) {
      std::cout << "undid: " << diorama::printable(summary) << '\n';
      return Status::success;
    });
  }));
}

}  // namespace cli
