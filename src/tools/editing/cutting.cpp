// The edits that change a place's splats.

#include <algorithm>
#include <future>
#include <ranges>

#include "assets/gltf/gltf.h"
#include "assets/images/relief.h"
#include "formats/package/writer.h"
#include "make/cutting/mending.h"
#include "make/cutting/solids.h"
#include "make/hulls.h"
#include "make/resting.h"
#include "make/scan/scan.h"
#include "samples/sounds.h"
#include "scene/rules.h"
#include "tools/editing/workspace.h"

namespace diorama::editing {
namespace {

using io::JsonText;
using namespace make::cutting;

constexpr size_t fewest_points = 10;

/// The place's splat files, the full one and then any lite one, and what is to become of them.
class PlaceFiles {
 public:
  static Result<PlaceFiles> of(Workspace& space) {
    PlaceFiles files(space, DIORAMA_TRY(space.describe()));
    const Form& form = files.world.place.forms.splat;
    if (form.full.asset == no_index || !files.world.places.empty()) {
      return fail_in(files.world.record,
                     "has {}, and only a place that is one scan of splats can be cut",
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

  /// `meanwhile` runs on this thread while the files are compressed.
  Result<> write(EditReport& report, const std::function<Result<>()>& meanwhile) {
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

  /// Drops each splat that `goes` picks.
  void drop_where(const std::function<bool(const Splat&)>& goes) {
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

  Description world;
  std::vector<std::shared_ptr<const Points>> points;
  std::vector<Changes> changes;

 private:
  PlaceFiles(Workspace& space, Description description)
      : world(std::move(description)), space_(space) {}

  [[nodiscard]] size_t count_of(size_t copy) const {
    return points[copy]->size() - changes[copy].dropped.size() + changes[copy].added.size();
  }

  Workspace& space_;
  std::vector<Index> assets_;
};

/// Has `mend` change each of the place's collision meshes, which it gets in the world's frame.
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

Result<> mend_collision(Workspace& space, const Description& world, const Selection& selection) {
  if (world.collision.kind != Collision::Kind::heights) {
    return mend_meshes(space, world,
                       [&](const TriangleMesh& mesh) { return without_object(mesh, selection); });
  }
  const std::string& path = world.assets[world.collision.asset].file;
  const HeightGrid& grid = world.collision.grid;
  Problems warnings;
  const Bytes file = DIORAMA_TRY(space.location().source->read(path, warnings));
  std::vector<float> heights =
      DIORAMA_TRY(in_file(path, assets::decode_heights(file, grid.columns, grid.rows)));
  return level_under_object(heights, grid, selection)
             ? space.put({"place", "collision", "file"},
                         space.keep(path, {std::from_range, bytes_of(heights)}))
             : Result<>();
}

float volume_in(const Bounds& box) {
  const vec3 size = glm::max(box.max - box.min, 0.0F);
  return size.x * size.y * size.z;
}

/// A fixed thing that names the same object gives its place in the list, and its names, to the new
/// one.
struct Naming {
  std::string id;
  std::string label;
  std::string kind;
  std::string entry = "-";
};

Result<Naming> name_for(const Workspace& space, const Description& world, const CutOptions& options,
                        const Bounds& box) {
  for (const auto [entry, old] : std::views::enumerate(world.things)) {
    const Bounds named = to_glm(old.box);
    const float shared = volume_in({glm::max(named.min, box.min), glm::min(named.max, box.max)});
    const bool is_same = shared > 0.5F * std::max(volume_in(named), volume_in(box));
    if (!old.loose && (options.id == old.id ? shared > 0
                                            : options.id.empty() && is_same &&
                                                  options.as == CutOptions::As::loose)) {
      return Naming{old.id, options.label.empty() ? old.label : options.label, old.kind,
                    std::to_string(entry)};
    }
  }
  const std::string label = !options.label.empty() ? options.label
                            : options.id.empty()   ? "object"
                                                   : options.id;
  return Naming{DIORAMA_TRY(space.new_id(options.id, label)), label};
}

/// A new entry is added whole. An old one keeps the members that the new one has no word on.
Result<> put_thing(Workspace& space, const Naming& naming, const JsonText& thing) {
  if (naming.entry == "-") {
    return space.put({"things", "-"}, thing);
  }
  Problems ignored;
  const auto document = DIORAMA_TRY(io::JsonDocument::parse(bytes_of(thing.text()), "", ignored));
  for (const auto& [key, value] : document.root().members() | std::views::reverse) {
    DIORAMA_TRY(space.put({"things", naming.entry, key}, JsonText::raw(value.raw())));
  }
  return {};
}

struct Cut {
  Result<> name_part() const {
    Bounds box = assets::core_of(make::scan::some_centres(object, 200'000), 0.001F);
    const std::optional<Plane>& floor = selection.surfaces.floor;
    if (const float gap = floor ? floor->height(box.base()) : infinity; gap < 0.15F) {
      box.min.y -= gap;
    }
    const Naming naming = DIORAMA_TRY(name_for(space, files.world, options, box));
    report.thing = naming.id;
    report.summary = text("named {} points \"{}\"", report.points, naming.id);
    return put_thing(
        space, naming,
        JsonText::object({{"id", naming.id},
                          {"label", naming.label},
                          {"state", "fixed"},
                          {"box", to_public(Bounds{rounded(box.min), rounded(box.max)})}}));
  }

  JsonText splat_form(const std::string& folder, const Pose& pose) const {
    JsonText form = JsonText::object();
    for (size_t copy = 0; copy < taken.size() && !taken[copy].empty(); ++copy) {
      const assets::SplatSet set = files.points[copy]->taken(taken[copy], pose, space.workers());
      form.add(copy == 0 ? "file" : "lite",
               space.keep(folder + (copy == 0 ? "thing.spz" : "thing.lite.spz"),
                          assets::encode_spz(set.splats, options_for(set))));
      form.add(copy == 0 ? "points" : "litePoints", set.splats.size());
    }
    return JsonText::object({{"splat", form.add("light", "place")}});
  }

  /// It is set on the floor that is solid, while its splats stay where they were in the picture.
  Result<> add_thing() const {
    // Furniture is about as heavy as a shell of its surface that is this thick, in metres.
    constexpr float shell = 0.008F;
    Figure figure = figure_of(object, selection);
    const Naming naming =
        DIORAMA_TRY(name_for(space, files.world, options, scene::box_at(figure.pose, figure.size)));
    const float mass =
        options.mass
            ? *options.mass
            : std::max(0.1F, std::round(10 * DIORAMA_TRY(make::density_of(options.material)) *
                                        shell * figure.area) /
                                 10);
    World loaded = DIORAMA_TRY(space.load_solids());
    world::World& world = *engine::LiveWorld::of(loaded).world;
    const auto ground =
        DIORAMA_TRY(world.ground.cast_solid(figure.pose.position + y_axis * 0.1F, -y_axis, 0.25F));
    figure.pose.position.y = ground && ground->body >= world.things.size()
                                 ? ground->point.y + 0.001F
                                 : figure.pose.position.y;
    figure.pose.position = rounded(figure.pose.position);
    const auto under = std::ranges::find_if(files.world.things, [&](const Thing& other) {
      return !other.loose && other.id != naming.id &&
             std::abs(other.box.max.y - figure.pose.position.y) < 0.1F &&
             to_glm(other.box).distance_to(figure.pose.position) < 0.1F;
    });
    const std::string rests = under != files.world.things.end() ? "on:" + under->id
                              : ground                          ? "floor"
                                                                : "wall";

    const std::string folder = text("things/{}/", slug_of(naming.id));
    const Bytes hulls = DIORAMA_TRY(make::hull_file(figure.hulls));
    const JsonText body = JsonText::object({{"kind", "dynamic"},
                                            {"shape", "hull"},
                                            {"hulls", space.keep(folder + "hulls.glb", hulls)},
                                            {"mass", mass},
                                            {"material", options.material}});
    JsonText impacts = JsonText::list();
    for (int variant = 1; variant <= 3; ++variant) {
      const assets::Sound knock = samples::impact_sound(options.material, mass, variant);
      impacts.add(space.keep(text("{}impact-{}.wav", folder, variant),
                             DIORAMA_TRY(assets::encode_wav(knock))));
    }
    const Bounds box = scene::box_at(figure.pose, figure.size);
    JsonText thing = json_of(formats::package::NewThing{
        naming.id, naming.label, figure.pose.position, options.box.yaw, rounded(figure.size), rests,
        splat_form(folder, figure.pose), "splat", body});
    thing.add("sounds", JsonText::object({{"impact", impacts}}));
    if (naming.entry != "-") {
      thing.add("box", to_public(Bounds{rounded(box.min), rounded(box.max)}));
    }
    DIORAMA_TRY(put_thing(space, naming, thing));
    report.thing = naming.id;
    report.summary =
        text("lifted \"{}\": {} points, {:.2f} x {:.2f} x {:.2f} m, {:g} kg", naming.id,
             report.points, figure.size.x, figure.size.y, figure.size.z, mass);
    // A spot to stand on is looked for with the thing in its place.
    loaded = DIORAMA_TRY(space.load_solids());
    const Stand stand = DIORAMA_TRY(
        make::stand_at(box, figure.pose.rotation * z_axis, *engine::LiveWorld::of(loaded).world));
    return space.put(
        {"things", std::to_string(DIORAMA_TRY(entry_of(loaded.description(), naming.id))), "stand"},
        formats::package::json_of(stand));
  }

  Workspace& space;
  const CutOptions& options;
  EditReport& report;
  const PlaceFiles& files;
  const Selection& selection;
  std::vector<std::vector<uint32_t>> taken;  ///< Of each of the files.
  std::vector<Splat> object;
};

Result<> crop(Workspace& space, PlaceFiles& files, const Region& region, EditReport& report) {
  files.drop_where([&](const Splat& splat) { return region.beyond(splat.centre) > 0; });
  report.points = files.changes[0].dropped.size();
  report.summary = text("cropped the place, erasing {} points", report.points);
  const Description& world = files.world;
  const auto is_outside = [&](Vec3 point, float margin) {
    return region.beyond({point.x, region.pose.position.y, point.z}) > -margin;
  };
  const bool is_fenced =
      world.collision.kind == Collision::Kind::mesh && world.collision.tiles.empty();
  DIORAMA_TRY(files.write(report, [&] {
    return is_fenced
               ? mend_meshes(space, world,
                             [&](const TriangleMesh& mesh) { return fenced_in(mesh, region); })
               : Result<>();
  }));
  if (!is_fenced) {
    const float radius = std::min(region.half.x, region.half.z);
    DIORAMA_TRY(
        space.put({"place", "walk"},
                  JsonText::object({{"shape", "radius"},
                                    {"centre", rounded(region.pose.position * vec3(1, 0, 1))},
                                    {"radius", radius}})));
  }
  if (const std::optional<Box>& old = world.place.bounds) {
    const Bounds box = region.bounds(0);
    DIORAMA_TRY(
        space.put({"place", "bounds"},
                  to_public(Bounds{rounded(glm::clamp(to_glm(old->min), box.min, box.max)),
                                   rounded(glm::clamp(to_glm(old->max), box.min, box.max))})));
  }
  for (const Thing& thing : world.things) {
    if (thing.whole == no_index && is_outside(thing.placement.position, 0)) {
      report.warnings.push_back(
          text("\"{}\" is outside what is left: place it again, or remove it", thing.id));
    }
  }
  const Stand spawn = world.spawn.value_or(Stand());
  if (!is_outside(spawn.position, 0.35F)) {
    return {};
  }
  EditReport moved;
  const vec3 middle = region.pose.position;
  DIORAMA_TRY(set_spawn(
      space,
      {{middle.x, std::max(spawn.position.y, middle.y - region.half.y), middle.z}, spawn.facing},
      moved));
  report.summary += ", and " + moved.summary;
  return {};
}

Result<> check(const CutOptions& options) {
  const Region region = Region::of(options.box);
  DIORAMA_TRY(engine::checked(options.box.box.min, "the box's first corner"));
  DIORAMA_TRY(engine::checked(options.box.box.max, "the box's second corner"));
  DIORAMA_TRY(engine::checked(options.box.yaw, "the yaw"));
  DIORAMA_TRY(engine::checked(options.mass.value_or(1), "the mass", 0.001F));
  if (std::min({region.half.x, region.half.y, region.half.z}) < 0.001F) {
    return fail("the box needs some width, height and depth");
  }
  return options.outside && options.as != CutOptions::As::nothing
             ? fail("what is outside a box can only be erased: cut it as nothing")
             : Result<>();
}

}  // namespace

Result<> cut(Workspace& space, const CutOptions& options, EditReport& report) {
  using enum CutOptions::As;
  DIORAMA_TRY(check(options));
  PlaceFiles files = DIORAMA_TRY(PlaceFiles::of(space));
  const Region region = Region::of(options.box);
  if (options.outside) {
    return crop(space, files, region, report);
  }
  const Bounds round = region.bounds(reach_of_mending(region));
  std::vector nearby{files.points[0]->within(round)};
  const Selection selection(region, nearby[0].splats, rule_for(options));
  Cut made{space, options,   report,
           files, selection, std::vector<std::vector<uint32_t>>(files.points.size())};
  space.workers().for_each(files.points.size(), [&](size_t copy) {
    files.changes[copy] = lift_out(
        selection, copy == 0 ? nearby[0] : files.points[copy]->within(round), made.taken[copy]);
  });
  report.points = made.taken[0].size();
  if (report.points < (options.as == nothing ? 1 : fewest_points)) {
    const auto inside = std::ranges::count_if(
        nearby[0].splats, [&](const Splat& splat) { return region.beyond(splat.centre) < 0; });
    return inside == 0 ? fail("the box holds none of the place's points")
                       : fail(
                             "the box holds {} points, and no object: they belong to a floor, a "
                             "wall or something that goes on "
                             "outside it. Give a larger box, or ask for everything in it",
                             inside);
  }
  if (selection.severed > 0.5F * region.longest()) {
    report.warnings.emplace_back(
        "the object is joined to something, or sticks out of the box, so it may not be whole");
  }
  made.object = files.points[0]->some(made.taken[0]).splats;
  if (options.as == fixed) {
    return made.name_part();
  }
  report.mended_points = files.changes[0].added.size();
  report.summary = text("erased {} points", report.points);
  return files.write(report, [&]() -> Result<> {
    DIORAMA_TRY(mend_collision(space, files.world, selection));
    return options.as == loose ? made.add_thing() : Result<>();
  });
}

Result<> clean(Workspace& space, EditReport& report) {
  PlaceFiles files = DIORAMA_TRY(PlaceFiles::of(space));
  const Points& all = *files.points[0];
  files.drop_where(make::scan::stray_test(
      all.some({std::from_range, std::views::iota(0U, static_cast<uint32_t>(all.size()))}).splats));
  report.points = files.changes[0].dropped.size();
  report.summary = text("erased {} floaters of {} points", report.points, all.size());
  return report.points == 0 ? Result<>() : files.write(report, [] { return Result<>(); });
}

}  // namespace diorama::editing
