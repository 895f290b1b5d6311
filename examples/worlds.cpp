// Tries eight pushes of the ball at once, each in its own copy of a world, and takes each back.
// Then draws two views in one call.
#include <diorama/diorama.h>

#include <future>
#include <iostream>

namespace {

float distance_rolled(const diorama::Scene& scene, float strength) {
  diorama::World world = scene.world().value();
  const diorama::ThingId ball = world.thing("ball").value();
  const auto start = world.snapshot().value();
  world.push(ball, {strength, 0, 0}).value();
  world.advance(std::chrono::seconds(1)).value();
  const float reached = world.status(ball).value().position.x;
  world.restore_snapshot(start).value();
  return reached - world.status(ball).value().position.x;
}

/// Prints how far a new world's player would see ahead, and from two metres higher.
void look_ahead(const diorama::Engine& engine, const diorama::Scene& scene) {
  diorama::World world = scene.world().value();
  diorama::Camera higher = world.camera();
  higher.eye.y += 2;
  const std::vector<diorama::WorldView> views{{&world}, {&world, higher}};
  const auto pictures = engine.render_views(views, {.width = 128, .height = 128}).value();
  for (const diorama::Images& images : pictures) {
    std::cout << "the middle of the view is " << images.depth[64 * 128 + 64] << " m away\n";
  }
}

}  // namespace

int main(int count, char** words) try {
  if (count != 2) {
    std::cerr << "usage: example_worlds WORLD\n";
    return 2;
  }
  auto engine = diorama::Engine::create({.headless = true}).value();
  const auto scene = engine.load_scene(words[1], {.patient = true});
  if (!scene) {
    std::cerr << scene.error().text() << '\n';
    return 1;
  }
  std::vector<std::future<float>> tries;
  for (int push = 1; push <= 8; ++push) {
    tries.push_back(std::async(std::launch::async, distance_rolled, *scene, 0.05F * push));
  }
  for (std::future<float>& tried : tries) {
    std::cout << "the ball rolled " << tried.get() << " m\n";
  }
  look_ahead(engine, *scene);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
