#include "flags.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ranges>
#include <sstream>

namespace cli {
namespace {

using diorama::Result;

std::unexpected<diorama::Error> needs(const std::string& what) {
  return std::unexpected(diorama::Error{.message = "needs " + what});
}

template <class Number>
std::optional<Number> number_in(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  const bool whole = error == std::errc() && end == text.end() && std::isfinite(number);
  return whole ? std::optional(number) : std::nullopt;
}

Reader camera_point(diorama::RenderOptions& view, diorama::Vec3 diorama::Camera::* which) {
  return [&view, which](const std::string& text) -> Result<> {
    diorama::Camera camera = view.camera.value_or(diorama::Camera{{NAN}, {NAN}});
    if (Result<> read = point([&](diorama::Vec3 given) { camera.*which = given; })(text); !read) {
      return read;
    }
    view.camera = camera;
    return camera.eye != camera.look ? Result<>() : needs("to be another point than --eye");
  };
}

}  // namespace

Reader into(std::string& value) {
  return [&value](const std::string& text) -> Result<> {
    value = text;
    return {};
  };
}

Reader point(std::function<void(diorama::Vec3)> take) {
  return [take = std::move(take)](const std::string& text) -> Result<> {
    std::vector<float> numbers;
    for (const auto part : std::views::split(text, ',')) {
      numbers.push_back(number_in<float>(std::string_view(part)).value_or(NAN));
    }
    if (numbers.size() != 3 ||
        std::ranges::any_of(numbers, [](float n) { return std::isnan(n); })) {
      return needs("three numbers with commas between them, such as 0,1.6,-2");
    }
    take({numbers[0], numbers[1], numbers[2]});
    return {};
  };
}

Reader whole_number(std::size_t least, std::size_t most, std::function<void(std::size_t)> take) {
  return [least, most, take = std::move(take)](const std::string& text) -> Result<> {
    const std::optional number = number_in<std::size_t>(text);
    if (!number || *number < least || *number > most) {
      return needs("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    }
    take(*number);
    return {};
  };
}

Reader number(float least, float most, std::function<void(float)> take) {
  return [least, most, take = std::move(take)](const std::string& text) -> Result<> {
    const std::optional value = number_in<float>(text);
    if (!value || *value < least || *value > most) {
      return needs((std::ostringstream() << "a number from " << least << " to " << most).str());
    }
    take(*value);
    return {};
  };
}

Reader one_of(std::vector<std::string> words, std::function<void(std::size_t)> take) {
  return [words = std::move(words), take = std::move(take)](const std::string& text) -> Result<> {
    if (const auto found = std::ranges::find(words, text); found != words.end()) {
      take(found - words.begin());
      return {};
    }
    return needs("one of " + std::ranges::to<std::string>(
                                 std::views::join_with(words, std::string_view(", "))));
  };
}

void add_key_flags(Command command, diorama::Keys& keys) {
  command.repeated("--trust", keys.trusted, "Take only packages that this .pub key has signed");
  command.optional("--key", keys.secret, "The .secret that a package was encrypted with");
}

void add_game_flags(Command command, Opening& opening) {
  command.repeated("--script", opening.scripts,
                   "Game code to run: an ES module that exports install");
  command.repeated("--mount", opening.packages, "Another package, for its levels and its code");
  add_opening_flags(command, opening);
}

void add_opening_flags(Command command, Opening& opening) {
  diorama::LoadOptions& load = opening.load;
  command.optional(
      "--threads", "N",
      whole_number(1, 1024, [&](std::size_t count) { opening.engine.threads = count; }),
      "For loading, physics and CPU splats (default: one for each core)");
  command.optional("--splats", "gpu|cpu",
                   one_of({"auto", "gpu", "cpu"},
                          [&](std::size_t which) {
                            opening.engine.splats = static_cast<diorama::SplatBackEnd>(which);
                          }),
                   "What draws the splats (default: the GPU, if there is one)");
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
      "The points that a world of several places holds at once");
  command.optional("--stream", "MIB",
                   whole_number(1, 1 << 24,
                                [&](std::size_t mebibytes) {
                                  load.streaming = {.enabled = true, .budget = mebibytes << 20};
                                }),
                   "Stream models and sounds by their size on screen, within this much memory");
  command.flag("--no-streaming", load.never_stream, "Load all at once, whatever the world says");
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
