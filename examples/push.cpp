// Pushes the ball of the attic, and draws the result: example_push ATTIC OUT.png

#include <diorama/diorama.h>

#include <iostream>

int main(int count, char** words) try {
  if (count != 3) {
    return 2;
  }
  auto engine = diorama::Engine::create({.headless = true}).value();
  auto world = engine.load(words[1]);
  if (!world) {
    std::cerr << world.error().text() << '\n';  // attic/world.json: things[2].size: needs ...
    return 1;
  }
  if (const auto ball = world->find("the ball")) {
    world->push(*ball, {1, 1, 0}).value();
  }
  world->advance(std::chrono::seconds(2)).value();
  for (const diorama::Event& event : world->events()) {
    if (const auto* hit = std::get_if<diorama::event::Hit>(&event)) {
      std::cout << "a knock of strength " << hit->strength << '\n';
    }
  }
  diorama::write_png(world->render().value(), words[2]).value();
} catch (const std::bad_expected_access<diorama::Error>& failure) {
  std::cerr << failure.error().text() << '\n';
  return 1;
}
