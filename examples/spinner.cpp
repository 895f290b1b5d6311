// Loads a world in the background while a spinner turns: example_spinner WORLD

#include <diorama/diorama.h>

#include <iostream>
#include <thread>

int main(int count, char** words) try {
  if (count != 2) {
    return 2;
  }
  auto engine = diorama::Engine::create({.headless = true}).value();
  diorama::Load load = engine.load_async(words[1]);
  for (int frame = 0; !load.done(); ++frame) {
    engine.update_loads();  // 2 ms at most
    std::cerr << '\r' << "|/-\\"[frame % 4] << ' ' << static_cast<int>(100 * load.progress())
              << '%';
    std::this_thread::sleep_for(std::chrono::milliseconds(16));
  }
  const diorama::World world = load.take().value();
  std::cout << world.description().name << " has " << world.things().size() << " things\n";
} catch (const std::bad_expected_access<diorama::Error>& failure) {
  std::cerr << failure.error().text() << '\n';
  return 1;
}
