#include <filesystem>
#include <set>

#include "commands.h"
#include "opening.h"

namespace cli {

namespace {

struct Arguments {
  Opening opening;
  diorama::RenderOptions view;
  std::string output;
  std::string depth;
  std::string ids;
  std::optional<float> hours;
};

diorama::Result<> check_apart(const Arguments& given) {
  std::set<std::filesystem::path> named;
  for (const std::string& file : {given.output, given.depth, given.ids}) {
    std::error_code ignored;
    if (!file.empty() &&
        !named.insert(weakly_canonical(std::filesystem::absolute(file, ignored), ignored)).second) {
      return std::unexpected(diorama::Error{
          .file = file, .message = "is named for two pictures, and each needs a file of its own"});
    }
  }
  return {};
}

diorama::Result<> write_pictures(diorama::World& world, const Arguments& given) {
  using Done = diorama::Result<>;
  if (given.depth.empty() && given.ids.empty()) {
    return world.render(given.view).and_then([&](const diorama::Picture& picture) {
      return write_png(picture, given.output);
    });
  }
  return world.render_images(given.view).and_then([&](const diorama::Images& images) {
    return write_png(images.colour, given.output)
        .and_then([&] { return given.depth.empty() ? Done() : write_depth(images, given.depth); })
        .and_then([&] { return given.ids.empty() ? Done() : write_thing_ids(images, given.ids); });
  });
}

}  // namespace

void add_render(Command program) {
  const auto given = std::make_shared<Arguments>();
  Command command = program.add("render", "Draw one picture. Needs no display");
  command.required("WORLD", given->opening.address, about_world);
  command.required("-o,--output", given->output, "The PNG file to write");
  command.optional("--time", "HOURS", number(0, 24, [given](float hours) { given->hours = hours; }),
                   "The time of day, in a world that has one");
  command.optional("--depth", given->depth,
                   "Also write depth: a .pfm of metres, or a 16-bit PNG of millimetres");
  command.optional("--ids", given->ids,
                   "Also write a PNG of each pixel's thing: its index plus one, red the low byte");
  add_view_flags(command, given->view);
  add_opening_flags(command, given->opening);
  command.on_run([given] {
    return check_apart(*given)
        .and_then([&] { return open_fully(given->opening); })
        .and_then([&](Opened opened) {
          return opened.world.set_time_of_day(given->hours.value_or(opened.world.time_of_day()))
              .and_then([&] { return write_pictures(opened.world, *given); });
        })
        .transform([] { return Status::success; });
  });
}

}  // namespace cli
