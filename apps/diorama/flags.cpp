#include "flags.h"

#include <cmath>

namespace cli {
namespace {

using diorama::Result;

Reader camera_point(diorama::RenderOptions& view, diorama::Vec3 diorama::Camera::* which) {
  return [&view, which](const std::string& text) -> Result<> {
    diorama::Camera camera = view.camera.value_or(diorama::Camera{{NAN}, {NAN}});
    if (Result<> read = point([&](diorama::Vec3 given) { camera.*which = given; })(text); !read) {
      return read;
    }
    view.camera = camera;
    return camera.eye != camera.look
               ? Result<>()
               : std::unexpected(diorama::Error{.message = "needs to be another point than --eye"});
  };
}

}  // namespace

void add_key_flags(Command command, diorama::Keys& keys) {
  command.repeated("--trust", keys.trusted, "Take only packages that this .pub key has signed");
  command.optional("--key", keys.secret, "The .secret that a package was encrypted with");
}

void add_game_flags(Command command, Opening& opening) {
  command.repeated("--script", opening.scripts,
                   "Game code to run: an ES module that exports install");
  command.repeated("--mount", opening.packages, "Another package, for its levels and its code");
  command.flag("--continue", opening.game.resume, "Open the newest saved game");
  command.flag("--watch", opening.game.watch, "Reload scripts and records when they are saved");
  command.flag("--debug", opening.game.debug,
               "Show the frame counter, and a packed game's messages");
  command.optional("--data", opening.game.data_folder,
                   "The folder for saves and settings (default: in the user's data folder)");
  add_opening_flags(command, opening);
}

void add_opening_flags(Command command, Opening& opening) {
  diorama::LoadOptions& load = opening.load;
  command.optional(
      "--threads", "N",
      whole_number(1, 1024, [&](std::size_t count) { opening.engine.threads = count; }),
      "For loading, physics and drawing on the CPU (default: one for each core)");
  command.optional("--splats", "gpu|cpu",
                   one_of({"auto", "gpu", "cpu"},
                          [&](std::size_t which) {
                            opening.engine.splats = static_cast<diorama::SplatBackEnd>(which);
                          }),
                   "What draws the pictures (default: the GPU, if there is one)");
  command.flag("--lite", load.lite, "Take the lighter copies of the place and the things");
  command.optional(
      "--things-as", "mesh|splat",
      one_of({"record", "mesh", "splat"},
             [&](std::size_t which) { load.things_as = static_cast<diorama::ThingsForm>(which); }),
      "Draw things in this form where they have it");
  command.optional("--max-texture-size", "PIXELS",
                   whole_number(1, 8192, [&](std::size_t side) { load.max_texture_size = side; }),
                   "Halve textures until no side is larger");
  command.optional(
      "--places-budget", "POINTS",
      whole_number(1, 1'000'000'000'000, [&](std::size_t points) { load.places_budget = points; }),
      "The most points of several places, or of a streamed SOG");
  command.optional("--stream", "MIB",
                   whole_number(1, 1 << 24,
                                [&](std::size_t mebibytes) {
                                  load.streaming = {.enabled = true, .budget = mebibytes << 20};
                                }),
                   "Stream models and sounds by their size on screen, within this much memory");
  command.flag(
      "--no-streaming",
      [&] {
        load.never_stream = true;
        load.start_streaming_assets = false;
      },
      "Load what the world needs at once, and start no optional asset by itself");
  command.optional("--root", load.root, about_root);
  add_key_flags(command, load.keys);
  command.optional("--spawn", "ID", into(load.spawn), "Start at this spawn of a level");
  command.optional(
      "--quality", "low|medium|high",
      one_of({"low", "medium", "high"},
             [&](std::size_t which) { load.quality = static_cast<diorama::Quality>(which); }),
      "Which effects are on (default: high)");
  command.flag("--placeholders", load.placeholders, "Stand in for files that cannot be read");
  command.flag("--settle", load.settle, "Let loose things drop at once");
}

void add_view_flags(Command command, diorama::RenderOptions& view) {
  command.optional("--eye", "X,Y,Z", camera_point(view, &diorama::Camera::eye),
                   "Where the camera is (default: the spawn's eye)");
  command.optional("--look", "X,Y,Z", camera_point(view, &diorama::Camera::look),
                   "The point that it looks at");
  command.together("--eye", "--look");
  command.optional(
      "--size", "WxH", [&](const std::string& text) { return read_picture_size(text, view); },
      "Pixels (default: 1280x720)");
  command.optional("--fov", "DEGREES", number(0.1F, 179, [&](float angle) { view.fov = angle; }),
                   "The vertical angle of view (default: 70)");
  command.optional("--hfov", "DEGREES", number(0.1F, 179, [&](float angle) { view.hfov = angle; }),
                   "The horizontal angle of view, in place of --fov");
  command.optional("--near", "METRES", number(0.001F, 10, [&](float near) { view.near = near; }),
                   "The near plane of splats (default: 0.1)");
  command.optional("--camera", "ID", into(view.through), "Look through a camera of the world");
  command.flag("--place-only", view.place_only, "The place on black: no things and no sky");
  command.flag("--exact", view.exact, "No level of detail");
  command.optional(
      "--budget", "SPLATS",
      whole_number(1000, 1'000'000'000, [&](std::size_t count) { view.splat_budget = count; }),
      "The most that level of detail picks (default: by the picture's size)");
  command.flag("--boxes", view.boxes, "Outline each thing's box");
  command.flag("--collision", view.collision, "Outline what is solid");
  command.flag("--navmesh", view.navmesh, "Outline where paths can go");
}

}  // namespace cli
