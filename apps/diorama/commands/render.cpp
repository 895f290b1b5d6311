#include <limits>

#include "commands.h"
#include "opening.h"

namespace cli {

namespace {

struct RenderArguments {
  Opening opening;
  diorama::RenderOptions view;
  diorama::PictureFiles files;
  std::optional<float> hours;
};

}  // namespace

void add_render(Command program) {
  const auto given = std::make_shared<RenderArguments>();
  Command command = program.add("render", "Draw one picture. Needs no display");
  command.required("WORLD", given->opening.address, about_world);
  command.required("-o,--output", given->files.colour, "The PNG file to write");
  command.optional("--time", "HOURS", number(0, 24, [given](float hours) { given->hours = hours; }),
                   "The time of day, in a world that has one");
  command.optional("--depth", given->files.depth,
                   "Also write depth: a .pfm of metres, or a 16-bit PNG of millimetres");
  command.optional("--ids", given->files.ids,
                   "Also write a PNG of each pixel's thing: its index plus one, red the low byte");
  add_view_flags(command, given->view);
  add_opening_flags(command, given->opening);
  command.on_run([given] {
    // A tree of detail takes far longer to build than it would save on one picture.
    if (given->view.splat_budget == 0) {
      given->view.splat_budget = std::numeric_limits<std::size_t>::max();
    }
    return open_fully(given->opening)
        .and_then([&](Opened opened) {
          return opened.world.set_time_of_day(given->hours.value_or(opened.world.time_of_day()))
              .and_then([&] { return render_to_files(opened.world, given->view, given->files); });
        })
        .transform([] { return Status::success; });
  });
}

}  // namespace cli
