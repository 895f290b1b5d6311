#include "commands.h"
#include "progress.h"

namespace cli {

void add_render(Command program) {
  struct Arguments {
    Opening opening;
    diorama::RenderOptions view;
    std::string output;
    std::optional<float> hours;
  };
  const auto given = std::make_shared<Arguments>();
  Command command = program.add("render", "Draw one picture. Needs no display");
  command.required("WORLD", given->opening.address, about_world);
  command.required("-o,--output", given->output, "The PNG file to write");
  command.optional("--time", "HOURS", number(0, 24, [given](float hours) { given->hours = hours; }),
                   "The time of day, in a world that has one");
  add_view_flags(command, given->view);
  add_opening_flags(command, given->opening);
  command.on_run([given] {
    return open_fully(given->opening)
        .and_then([&](Opened opened) {
          return opened.world.set_time_of_day(given->hours.value_or(opened.world.time_of_day()))
              .and_then([&] { return opened.world.render(given->view); });
        })
        .and_then(
            [&](const diorama::Picture& picture) { return write_png(picture, given->output); })
        .transform([] { return Status::success; });
  });
}

}  // namespace cli
