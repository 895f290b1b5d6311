#include "tools/editing/place_files.h"

#include <future>
#include <ranges>

#include "assets/gltf/gltf.h"
#include "scene/rules.h"

namespace diorama::editing {

using assets::Splat;
using make::cutting::Nearby;

Result<PlaceFiles> PlaceFiles::of(Workspace& space) {
  PlaceFiles files(space, DIORAMA_TRY(space.describe()));
  const Form& form = files.world.place.forms.splat;
  if (form.full.asset == no_index || !files.world.places.empty()) {
    return fail_in(files.world.record,
                   "has {}, and only a place that is one scan of splats can be cut or cleaned",
                   files.world.places.empty() ? "no splats in its place" : "several places");
  }
  files.assets_ = form.lite.asset == no_index ? std::vector{form.full.asset}
                                              : std::vector{form.full.asset, form.lite.asset};
  files.points.resize(files.assets_.size());
  files.changes.resize(files.assets_.size());
  DIORAMA_TRY(space.engine.for_each(files.points.size(), [&](size_t copy) -> Result<> {
    files.points[copy] = DIORAMA_TRY(space.points(files.world, files.assets_[copy]));
    return {};
  }));
  return files;
}

Result<> PlaceFiles::write(EditReport& report, const std::function<Result<>()>& meanwhile) {
  std::vector<Bytes> files(points.size());
  for (size_t copy = 0; copy < files.size(); ++copy) {
    if (count_of(copy) == 0) {
      return fail("that would leave the place with no points");
    }
  }
  auto compressing =
      std::async(std::launch::async, [&] { files[0] = points[0]->rewritten(changes[0]); });
  DIORAMA_TRY(meanwhile());
  if (files.size() > 1) {
    files[1] = points[1]->rewritten(changes[1]);
  }
  compressing.get();
  const io::Json form = DIORAMA_TRY(space_.json())["place"]["forms"]["splat"];
  for (size_t copy = 0; copy < files.size(); ++copy) {
    const auto [file, count, bytes] = copy == 0 ? std::array{"file", "points", "bytes"}
                                                : std::array{"lite", "litePoints", "liteBytes"};
    DIORAMA_TRY(form[count] ? space_.put({"place", "forms", "splat", count}, count_of(copy))
                            : Result<>());
    DIORAMA_TRY(form[bytes] ? space_.put({"place", "forms", "splat", bytes}, files[copy].size())
                            : Result<>());
    std::filesystem::path path = world.assets[assets_[copy]].file;
    if (io::extension_of(path.string()) != points[copy]->extension() &&
        points[copy]->extension() == ".ply") {
      report.warnings.push_back(
          text("{} becomes a PLY, which is larger but holds its points exactly", path.string()));
    }
    path.replace_extension(points[copy]->extension());
    DIORAMA_TRY(
        space_.put({"place", "forms", "splat", file}, space_.keep(path, std::move(files[copy]))));
  }
  if (world.place.forms.mesh.full.asset != no_index) {
    report.warnings.emplace_back("the place also has a mesh, which is left as it was");
  }
  return {};
}

void PlaceFiles::drop_where(const std::function<bool(const Splat&)>& goes) {
  constexpr uint32_t batch = 1 << 16;
  for (size_t copy = 0; copy < points.size(); ++copy) {
    const auto count = static_cast<uint32_t>(points[copy]->size());
    std::vector<std::vector<uint32_t>> dropped(divide_up(count, batch));
    space_.workers().for_each(dropped.size(), [&](uint32_t part) {
      const Nearby some = points[copy]->some(
          {std::from_range, std::views::iota(part * batch, std::min(count, (part + 1) * batch))});
      for (const auto [splat, index] : std::views::zip(some.splats, some.indices)) {
        dropped[part].insert(dropped[part].end(), size_t{goes(splat)}, index);
      }
    });
    changes[copy].dropped.assign_range(std::views::join(dropped));
  }
}

Result<> mend_meshes(Workspace& space, const Description& world,
                     const std::function<std::optional<TriangleMesh>(const TriangleMesh&)>& mend) {
  Problems problems;
  const auto files =
      DIORAMA_TRY(engine::Core::share(space.engine)
                      ->open(space.record, {}, {.location = space.location()}, problems));
  const auto rewrite = [&](Index asset, const mat4& to_world,
                           std::vector<std::string_view> path) -> Result<> {
    const std::optional<TriangleMesh> mended =
        mend(transformed(DIORAMA_TRY(files->fetch_shape(asset))->surface(), to_world));
    if (mended && mended->indices.empty()) {
      return fail("that would leave nothing solid in {}", world.assets[asset].file);
    }
    if (!mended) {
      return {};
    }
    Bytes glb = DIORAMA_TRY(
        assets::encode_glb(assets::bare_model(transformed(*mended, glm::inverse(to_world)))));
    return space.put(
        std::move(path),
        space.keep(std::filesystem::path(world.assets[asset].file).replace_extension(".glb"),
                   std::move(glb)));
  };
  const Collision& collision = world.collision;
  for (const auto [index, tile] : std::views::enumerate(collision.tiles)) {
    DIORAMA_TRY(rewrite(tile.asset, mat4(1),
                        {"place", "collision", "tiles", "files", std::to_string(index), "file"}));
  }
  return collision.kind == Collision::Kind::mesh && collision.asset != no_index
             ? rewrite(collision.asset, scene::transform_of(collision.placement),
                       {"place", "collision", "file"})
             : Result<>();
}

}  // namespace diorama::editing
