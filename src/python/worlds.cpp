#include "python/worlds.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace diorama::python {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds between_looks(100);

/// A forked process must not free what it has inherited, since that waits for the engine's threads.
template <class T>
std::shared_ptr<T> owned(T* object) {
  return {object, [process = getpid()](T* freed) {
            if (process == getpid()) {
              delete freed;
            }
          }};
}

struct Loaded {
  std::shared_ptr<Host> host;
  LoadOptions options;
  Scene scene;
};

template <class T>
T* checked_data(const Output<T>& array, size_t size) {
  if (array.is_valid() && array.size() != size) {
    throw nb::value_error("an array does not have the size of the picture");
  }
  return array.data();
}

std::shared_ptr<Host> make_host(unsigned threads, int back_end) {
  return owned(new Host{must(Engine::create(
      {.threads = threads, .headless = true, .splats = static_cast<SplatBackEnd>(back_end)}))});
}

LoadOptions load_options(bool lite, bool settle, const std::string& root) {
  // The form is named so that no load takes it from what another world was told.
  return {.lite = lite,
          .things_as = ThingsForm::record,
          .root = root,
          .settle = settle,
          .patient = true};
}

std::shared_ptr<Loaded> load_scene(const std::shared_ptr<Host>& host, const std::string& address,
                                   const LoadOptions& options) {
  host->check_process();
  const std::scoped_lock lock(host->loading);
  return owned(new Loaded{host, options, must(host->engine.load_scene(address, options))});
}

std::shared_ptr<Played> new_world(const Loaded& loaded) {
  loaded.host->check_process();
  auto played = owned(new Played(loaded.host, loaded.options));
  played->with([&](Game& game) { must(game.start(loaded.scene)); });
  return played;
}

std::shared_ptr<Played> open_game(const std::shared_ptr<Host>& host, const std::string& address,
                                  const LoadOptions& options,
                                  const std::vector<std::string>& scripts) {
  auto played = owned(new Played(host, options));
  played->loads = true;
  played->with([&](Game& game) {
    must(game.start(address));
    must(game.finish_travel());
    for (const std::string& script : scripts) {
      must(game.run_script(script));
    }
  });
  return played;
}

std::vector<std::string> problems_of(Played& played) {
  std::vector<std::string> texts;
  for (const Problem& problem : played.with([](Game& game) { return game.world()->problems(); })) {
    texts.push_back(problem.text());
  }
  return texts;
}

std::vector<std::string> thing_ids(Played& played) {
  return played.with([](Game& game) {
    std::vector<std::string> ids;
    for (const Thing& thing : game.world()->description().things) {
      ids.push_back(thing.id);
    }
    return ids;
  });
}

nb::bytes snapshot_of(Played& played) {
  std::vector<uint8_t> bytes;
  {
    const nb::gil_scoped_release released;
    bytes = played.with([](Game& game) { return must(game.world()->snapshot()); });
  }
  return nb::bytes(bytes.data(), bytes.size());
}

void restore_snapshot(Played& played, const nb::bytes& given) {
  const std::span bytes(static_cast<const uint8_t*>(given.data()), given.size());
  const nb::gil_scoped_release released;
  played.with([&](Game& game) { must(game.world()->restore_snapshot(bytes)); });
}

auto floor_map(Played& played, float cell) {
  FloorMap map;
  {
    const nb::gil_scoped_release released;
    map = played.with([&](Game& game) { return must(game.world()->map(cell)); });
  }
  const Picture& picture = map.picture;
  return std::tuple(nb::bytes(picture.pixels.data(), picture.pixels.size()), picture.width,
                    to_triple(map.origin));
}

auto camera_of(Played& played, const RenderOptions& view) {
  const Camera camera = played.with([&](Game& game) { return game.world()->camera(view); });
  const auto [x, y, z, w] = rotation_of(camera);
  const auto [fx, fy, cx, cy] = intrinsics_of(camera, view.width, view.height);
  return std::tuple(to_triple(camera.eye), std::array{x, y, z, w}, std::array{fx, fy, cx, cy});
}

void draw(Played& played, const RenderOptions& view, const Output<uint8_t>& rgb,
          const Output<float>& depth, const Output<int32_t>& ids) {
  const Pictures pictures(view, 1, rgb, depth, ids);
  pictures.draw({&played});
}

void bind_view(nb::module_& module) {
  nb::class_<RenderOptions>(module, "View")
      .def(nb::init<>())
      .def_rw("width", &RenderOptions::width)
      .def_rw("height", &RenderOptions::height)
      .def_rw("fov", &RenderOptions::fov)
      .def_rw("hfov", &RenderOptions::hfov)
      .def_rw("near", &RenderOptions::near)
      .def_rw("exact", &RenderOptions::exact)
      .def_rw("budget", &RenderOptions::splat_budget)
      .def_rw("who", &RenderOptions::who)
      .def("aim", [](RenderOptions& view, Triple eye, Triple look, Triple up) {
        view.camera = {.eye = to_point(eye), .look = to_point(look), .up = to_point(up)};
      });
}

}  // namespace

void Host::check_process() const {
  if (process != getpid()) {
    throw Failure(
        "this scene or world was made before a fork, and belongs to the parent process: make it "
        "in the child, or start the child with multiprocessing's \"spawn\" method");
  }
}

Played::Played(std::shared_ptr<Host> owner, const LoadOptions& options)
    : host(std::move(owner)),
      game_(std::make_unique<Game>(
          host->engine,
          GameOptions{.load = options, .interrupted = [this] { return is_interrupted(); }})) {}

Played::~Played() {
  // The thread that has the engine may be waiting for the GIL, to look for a signal.
  std::optional<nb::gil_scoped_release> released;
  if (loads && PyGILState_Check() != 0) {
    released.emplace();
  }
  const auto engine = turn_at_engine();
  game_ = nullptr;
}

bool Played::is_interrupted() {
  if (!next_look_ || Clock::now() < *next_look_) {
    return false;
  }
  next_look_ = Clock::now() + between_looks;
  const nb::gil_scoped_acquire acquired;
  return PyErr_CheckSignals() != 0;
}

std::string Played::request(const std::string& json) {
  std::string answer;
  {
    const nb::gil_scoped_release released;
    answer = with([&](Game& game) {
      next_look_ = Clock::now() + between_looks;
      std::string given = answer_request(game, json);
      next_look_ = std::nullopt;
      return given;
    });
  }
  if (PyErr_Occurred() != nullptr) {
    throw nb::python_error();
  }
  return answer;
}

void Played::with_all(const std::vector<Played*>& all,
                      const std::function<void(std::span<const WorldView>)>& work) {
  Host& host = *all.at(0)->host;
  host.check_process();
  const std::set<Played*> in_order(all.begin(), all.end());
  // Every thread takes its turns in the same order, and the engine's last.
  std::vector<std::unique_lock<std::mutex>> turns;
  turns.reserve(in_order.size() + 1);
  for (Played* played : in_order) {
    turns.emplace_back(played->mutex_);
  }
  if (std::ranges::any_of(all, [](const Played* played) { return played->loads.load(); })) {
    turns.emplace_back(host.loading);
  }
  std::vector<WorldView> views(all.size());
  std::ranges::transform(all, views.begin(),
                         [](Played* played) { return WorldView{played->game_->world()}; });
  work(views);
}

Pictures::Pictures(const RenderOptions& view, size_t count, const Output<uint8_t>& rgb,
                   const Output<float>& depth, const Output<int32_t>& ids)
    : view_(view),
      pixels_(size_t{view.width} * view.height),
      rgb_(checked_data(rgb, 3 * count * pixels_)),
      depth_(checked_data(depth, count * pixels_)),
      ids_(checked_data(ids, count * pixels_)) {
  view_.sensors = {rgb.is_valid(), depth.is_valid(), ids.is_valid()};
}

void Pictures::write(const Images& images, size_t index) const {
  const size_t first = index * pixels_;
  for (size_t pixel = 0; view_.sensors.colour && pixel < pixels_; ++pixel) {
    std::copy_n(&images.colour.pixels[4 * pixel], 3, &rgb_[3 * (first + pixel)]);
  }
  if (view_.sensors.depth) {
    std::ranges::copy(images.depth, &depth_[first]);
  }
  if (view_.sensors.things) {
    std::ranges::copy(images.things, &ids_[first]);
  }
}

void Pictures::draw(const std::vector<Played*>& worlds) const {
  const Sensors& sensors = view_.sensors;
  if (!sensors.colour && !sensors.depth && !sensors.things) {
    return;
  }
  struct Group {
    std::vector<Played*> worlds;
    std::vector<size_t> places;
  };
  std::map<const Engine*, Group> by_engine;
  for (size_t place = 0; place < worlds.size(); ++place) {
    Group& group = by_engine[&worlds[place]->host->engine];
    group.worlds.push_back(worlds[place]);
    group.places.push_back(place);
  }
  for (const Group& group : by_engine | std::views::values) {
    const Engine& engine = group.worlds[0]->host->engine;
    std::vector<Images> images;
    Played::with_all(group.worlds, [&](std::span<const WorldView> views) {
      images = must(engine.render_views(views, view_));
    });
    must(engine.for_each(images.size(), [&](size_t index) -> Result<> {
      write(images[index], group.places[index]);
      return {};
    }));
  }
}

void bind_worlds(nb::module_& module) {
  bind_view(module);
  // NOLINTBEGIN(bugprone-unused-raii): making a class_ is what binds it.
  nb::class_<Host>(module, "Engine");
  nb::class_<LoadOptions>(module, "LoadOptions");
  // NOLINTEND(bugprone-unused-raii)
  nb::class_<Loaded>(module, "Scene").def("world", new_world, WithoutGil());
  nb::class_<Played>(module, "World")
      .def("request", &Played::request)
      .def("will_load", [](Played& played) { played.loads = true; })
      .def("problems", problems_of, WithoutGil())
      .def("thing_ids", thing_ids, WithoutGil())
      .def("snapshot", snapshot_of)
      .def("restore_snapshot", restore_snapshot)
      .def("floor_map", floor_map)
      .def("camera", camera_of, WithoutGil())
      .def("draw", draw, "view"_a, "rgb"_a.noconvert().none(), "depth"_a.noconvert().none(),
           "ids"_a.noconvert().none(), WithoutGil());
  module.def("engine", make_host, WithoutGil());
  module.def("load_options", load_options);
  module.def("load_scene", load_scene, WithoutGil());
  module.def("open_game", open_game, WithoutGil());
}

}  // namespace diorama::python
