// Lifts, names or erases the object in a box.

#include <algorithm>
#include <ranges>

#include "assets/images/relief.h"
#include "formats/package/writer.h"
#include "make/cutting/mending.h"
#include "make/cutting/solids.h"
#include "make/hulls.h"
#include "make/resting.h"
#include "make/scan/scan.h"
#include "samples/sounds.h"
#include "scene/rules.h"
#include "tools/editing/place_files.h"

namespace diorama::editing {
namespace {

using io::JsonText;
using namespace make::cutting;

constexpr size_t fewest_points = 10;
/// Less of a box's contents than this is debris of something larger.
constexpr float least_share = 0.3F;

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

float shared_volume(const Bounds& one, const Bounds& other) {
  return volume_in({glm::max(one.min, other.min), glm::min(one.max, other.max)});
}

/// Takes away the names of what has been erased, and drops the things that stood on it.
Result<> clear_box(Workspace& space, const Region& region, EditReport& report) {
  const Description world = DIORAMA_TRY(space.describe());
  EditReport more;
  for (const Thing& thing : world.things) {
    const Bounds box = to_glm(thing.box);
    if (!thing.loose && shared_volume(box, region.bounds(0.05F)) > 0.7F * volume_in(box)) {
      DIORAMA_TRY(remove(space, thing.id, more));
      report.summary += text(", with \"{}\"", thing.id);
    } else if (thing.loose && thing.whole == no_index &&
               region.beyond(to_glm(thing.placement.position)) < 0.1F &&
               !place(space, thing.id, {}, more)) {
      more.warnings.push_back(
          text("\"{}\" stood on what is erased, and has no room to drop", thing.id));
    }
  }
  report.warnings.append_range(more.warnings);
  return {};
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
    const float shared = shared_volume(named, box);
    const bool is_same = shared > 0.5F * std::max(volume_in(named), volume_in(box));
    if (!old.loose && (options.id == old.id ? shared > 0 : options.id.empty() && is_same)) {
      return Naming{old.id, options.label.empty() ? old.label : options.label, old.kind,
                    std::to_string(entry)};
    }
  }
  const std::string plain = options.id.empty() ? "object" : options.id;
  const std::string label = options.label.empty() ? plain : options.label;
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
    const char* support = ground ? "floor" : "wall";
    const std::string rests = under != files.world.things.end() ? "on:" + under->id : support;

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
    for (const auto [entry, other] : std::views::enumerate(files.world.things)) {
      const vec3 base = to_glm(other.placement.position);
      if (other.loose && other.whole == no_index && other.rests == "floor" &&
          base.y > box.min.y + 0.1F && box.distance_to(base) < 0.05F) {
        DIORAMA_TRY(space.put({"things", std::to_string(entry), "rests"}, "on:" + naming.id));
      }
    }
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
  if (report.points < (options.as == nothing ? 1 : fewest_points) ||
      (options.as == loose && selection.share < least_share)) {
    const auto inside = std::ranges::count_if(
        nearby[0].splats, [&](const Splat& splat) { return region.beyond(splat.centre) < 0; });
    return inside == 0 ? fail("the box holds none of the place's points")
                       : fail(
                             "the box holds {} points, and no object of the place: they belong to "
                             "a floor, a wall or something that goes on outside it. Give a larger "
                             "box, or take them all with --everything",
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
    return options.as == loose ? made.add_thing() : clear_box(space, selection.region, report);
  });
}

}  // namespace diorama::editing
