// What a game shows and sounds like, and what its menu does.

#include "game/mounted.h"
#include "io/files.h"
#include "scene/rules.h"

namespace diorama::engine {
namespace {

/// What `ctx.url` gives a script that is in no package starts with this, and means the level's
/// files.
constexpr std::string_view of_level = "ferret:/";

}  // namespace

void Session::begin_play() {
  const Description& description = world->description();
  const Mounted* own = find_package(first_package_.value_or(""));
  // A world that is no package has an id that others may have too, such as "scan".
  const std::string where =
      io::is_url(description.record) ? description.record : io::real_path(description.record);
  const std::string id = own != nullptr ? own->package.info.id
                                        : text("{}-{:08x}", slug_of(description.id),
                                               static_cast<uint32_t>(hash_bytes(bytes_of(where))));
  const std::filesystem::path home = io::data_folder();
  data = UserData(!options.data_folder.empty() || home.empty()
                      ? std::filesystem::path(options.data_folder)
                      : home / "games" / id);
  menu.title = own != nullptr ? own->package.info.name : description.name;
  menu.can_save = description.spawn.has_value();
  if (options.resume) {
    defer([this] { return load_newest(); });
  }
}

Result<io::Location> Session::locate(const std::string& name) {
  if (name.starts_with("ferret:") && !name.starts_with(of_level)) {
    return locate_in_package(name);
  }
  const world::World& inner = *DIORAMA_TRY(LiveWorld::of(*world).running());
  const Description& description = inner.scene.description;
  const Result<Index> asset = scene::asset_named(description, name);
  return io::Location{inner.scene.fetcher->source,
                      asset ? description.assets[*asset].file
                            : name.substr(name.starts_with(of_level) ? of_level.size() : 0)};
}

void Session::equip(World& next) {
  world::World& inner = *LiveWorld::of(next).world;
  inner.spawner.read_model = [this, level_files = inner.scene.fetcher->source](
                                 const std::string& url) -> Result<load::AssetRef> {
    io::Location found = url.starts_with(of_level)
                             ? io::Location{level_files, url.substr(of_level.size())}
                             : DIORAMA_TRY(locate_in_package(url));
    found.file = DIORAMA_TRY(in_file(url, io::confined_path(found.file)));
    return Core::of(engine_).read_model(url, {.location = found});
  };
  inner.read_model =
      [this, &inner](const std::string& file) -> Result<std::shared_ptr<const assets::Model>> {
    return file.starts_with("ferret:")
               ? load::view_as<assets::Model>(DIORAMA_TRY(inner.spawner.read_model(file)))
               : Core::of(engine_).character_model(file);
  };
}

void Session::draw_hud(const RenderOptions& view, Picture& picture) {
  sprites.lay_out(interface.over(*world, view), {picture.width, picture.height},
                  interface.focused());
  sprites.blend_over(picture);
}

void Session::defer(std::function<Result<>()> work) {
  // A script could ask without end.
  constexpr size_t most_deferred = 8;
  if (deferred_.size() < most_deferred) {
    deferred_.push_back(std::move(work));
  } else {
    deferred_.back() = [] {
      return fail("a game can save or load {} times in a step at most", most_deferred - 1);
    };
  }
}

void Session::set_paused(bool on) {
  const bool was_paused = interface.is_paused();
  interface.paused = on;
  tell_of_pause(was_paused);
}

void Session::tell_of_pause(bool was_paused) {
  if (interface.is_paused() != was_paused) {
    post(was_paused ? "resumed" : "paused", io::JsonText::object());
  }
}

void Session::quit() {
  has_quit = true;
  post("quit", io::JsonText::object());
}

void Session::press_menu(const std::string& button) {
  using Kind = Menu::Wish::Kind;
  const bool was_paused = interface.is_paused();
  const Menu::Wish wish = menu.press(button);
  tell_of_pause(was_paused);
  if (wish.kind == Kind::save) {
    defer([this, wish] {
      return save_slot(wish.slot).transform([&] { menu.report("The game is saved."); });
    });
  } else if (wish.kind == Kind::load) {
    defer([this, wish] { return load_slot(wish.slot); });
  } else if (wish.kind == Kind::quit) {
    quit();
  }
}

void Session::show(const GameEvent& event) {
  if (event.text.empty() || event.kind == "log") {
    return;
  }
  const bool is_for_developers = event.kind == "code:failed" || event.kind == "level:failed";
  if (is_for_developers && !interface.developer) {
    interface.tell("Something in this game has gone wrong.");
  } else if (event.kind == "code:failed" || (is_for_developers && options.watch)) {
    interface.fault = printable(event.text);
  } else {
    interface.menu ? menu.report(printable(event.text)) : interface.tell(event.text);
  }
}

void Session::step_sounds() {
  auto heard = sounds.step(*world);
  if (engine_.is_heard(*world)) {
    Core::of(engine_).sound.set_played(std::move(heard));
  }
}

void Session::idle(Seconds time) {
  LiveWorld::of(*world).end_advance(false);
  idle_seconds_ += time.count() + 1e-6;
  while (idle_seconds_ >= scene::step_seconds) {
    idle_seconds_ -= scene::step_seconds;
    step_sounds();
    if (engine_.is_heard(*world)) {
      Core::of(engine_).sound.idle();
    }
  }
  interface.end_step();
}

}  // namespace diorama::engine
