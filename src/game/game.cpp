#include "game/session.h"

namespace diorama {

// The constructor is in `protocol/dispatch.cpp`.
Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

Result<> Game::start(const std::string& address) {
  return guarded([&] { return session_->start(address); });
}

Result<> Game::start(const Scene& scene) {
  return guarded([&] {
    return scene.world().transform(
        [&](World made) { session_->enter(std::move(made), scene.description().id); });
  });
}

Result<> Game::add_level(LevelDefinition level) {
  return guarded([&] { return session_->add_level({std::move(level)}); });
}

std::vector<std::string> Game::levels() const {
  std::vector<std::string> ids;
  ids.reserve(session_->levels.size());
  for (const engine::Session::Level& level : session_->levels) {
    ids.push_back(level.definition.id);
  }
  return ids;
}

const std::string& Game::level() const {
  return session_->level;
}

World* Game::world() const {
  return session_->world.get();
}

Result<> Game::travel(std::string_view level, std::string_view spawn) {
  return guarded([&] { return session_->travel(level, spawn); });
}

Load* Game::loading() const {
  std::optional<engine::Session::Travel>& travel = session_->travelling;
  return travel ? &travel->load : nullptr;
}

Result<> Game::finish_travel() {
  return guarded([&] { return session_->finish_travel().transform([&] { session_->resume(); }); });
}

Result<> Game::advance(Seconds time) {
  return guarded([&] { return session_->advance(time, false); });
}

Result<> Game::advance_frame(Seconds time) {
  return guarded([&] { return session_->advance(time, true); });
}

std::span<const GameEvent> Game::events() const {
  return session_->told;
}

Result<Picture> Game::render(const RenderOptions& options) {
  return guarded([&]() -> Result<Picture> {
    Picture picture = DIORAMA_TRY(world() != nullptr ? world()->render(options)
                                                     : fail("the game is in no level yet"));
    session_->draw_hud(options, picture);
    return picture;
  });
}

Result<> Game::save(std::string_view slot) {
  return guarded([&] { return session_->save_slot(slot); });
}

Result<> Game::load(std::string_view slot) {
  return guarded([&] { return session_->load_slot(slot); });
}

Result<> Game::autosave() {
  return guarded([&] { return session_->autosave(); });
}

bool Game::has_quit() const {
  return session_->has_quit;
}

bool Game::is_debugging() const {
  return session_->interface.developer;
}

Result<PackageInfo> Game::mount(const std::string& address) {
  return guarded([&] { return session_->mount(address); });
}

Result<PackageInfo> Game::mount(std::span<const uint8_t> bytes, const std::string& name) {
  return guarded([&] { return session_->mount(bytes, name); });
}

Result<> Game::unmount(std::string_view id) {
  return guarded([&] { return session_->unmount(id); });
}

std::vector<PackageInfo> Game::packages() const {
  return session_->mounted();
}

Result<> Game::require(std::string_view id) {
  return guarded([&] { return session_->require(id); });
}

Result<> Game::run_script(const std::string& file) {
  return guarded([&] { return session_->run_script(file); });
}

void Game::add_behaviour(std::string name, BehaviourMaker make) {
  session_->makers.insert_or_assign(std::move(name), std::move(make));
}

}  // namespace diorama
