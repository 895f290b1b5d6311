// Rides the motorbike of the meadow in a curve, and stops: example_bike MEADOW

#include <diorama/diorama.h>

#include <iostream>

int main(int count, char** words) try {
  if (count != 2) {
    return 2;
  }
  auto engine = diorama::Engine::create({.headless = true}).value();
  diorama::World world = engine.load(words[1]).value();
  const auto bike = world.find("the motorbike");
  if (!bike) {
    std::cerr << "this world has no motorbike\n";
    return 1;
  }
  world.get_on(*bike).value();
  for (const diorama::Drive wish :
       {diorama::Drive{.throttle = 1}, {.throttle = 0.5F, .right = 0.6F}, {.brake = 1}}) {
    world.drive(*bike, wish).value();
    world.advance(std::chrono::milliseconds(1500)).value();
    const diorama::ThingStatus now = world.status(*bike).value();
    std::cout << now.speed << " m/s, heading " << now.yaw << '\n';
  }
} catch (const std::bad_expected_access<diorama::Error>& failure) {
  std::cerr << failure.error().text() << '\n';
  return 1;
}
