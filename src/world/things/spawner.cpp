#include "world/things/spawner.h"

#include "scene/rigs.h"
#include "scene/rules.h"

namespace diorama::world {

namespace {

/// Whether it is about one of the things from `first` up to `end`.
bool names_any(const Event& event, size_t first, size_t end) {
  const auto is_one = [&](ThingId thing) { return thing.index >= first && thing.index < end; };
  return std::visit(
      [&](const auto& told) {
        bool names = false;
        if constexpr (requires { told.thing; }) {
          names |= is_one(told.thing);
        }
        if constexpr (requires { told.who; }) {
          names |= is_one(told.who);
        }
        if constexpr (requires { told.other; }) {
          names |= is_one(std::optional<ThingId>(told.other).value_or(told.thing));
        }
        return names;
      },
      event);
}

}  // namespace

Result<Original> Spawner::original(std::string_view id) const {
  const Description& world = scene_.description;
  if (const auto prefab = world.prefabs.find(id); prefab != world.prefabs.end()) {
    return Original{prefab->first, prefab->second};
  }
  const auto thing = std::ranges::find(world.things, id, &Thing::id);
  if (thing == world.things.end() || !thing->loose || thing->whole != no_index) {
    return fail("\"{}\" is no prefab, and no loose thing that the world started with", id);
  }
  std::vector<Index> members = things_.family(static_cast<Index>(thing - world.things.begin()));
  for (const Index member : std::vector(members)) {
    members.append_range(things_.pieces(member));
  }
  return Original{thing->id, std::make_shared<Prefab>(scene::prefab_of(world, members))};
}

Result<Description> Spawner::describe_copy(const Original& original,
                                           const SpawnOptions& options) const {
  Description own{.things = scene::things_of(*original.prefab, options.id,
                                             {to_glm(options.position), to_glm(options.rotation)})};
  own.things[0].body.mass = options.mass.value_or(own.things[0].body.mass);
  for (const Thing& thing : own.things) {
    const bool is_splat = thing.forms.use == FormKind::splat;
    const Form& form = is_splat ? thing.forms.splat : thing.forms.mesh;
    for (const Index asset : {load::copy_of(form, scene_.lite_things()).asset, thing.material}) {
      DIORAMA_TRY(asset != no_index ? store_.need(asset) : load::AssetRef());
    }
  }
  return own;
}

Result<Index> Spawner::model_named(const std::string& id) const {
  if (read_model && id.starts_with("ferret:") && !scene::asset_named(*records_, id)) {
    DIORAMA_TRY(records_.adopt(store_, id, AssetKind::model, DIORAMA_TRY(read_model(id))));
  }
  const Index asset = DIORAMA_TRY(scene::asset_named(*records_, id));
  if (records_->assets[asset].kind != AssetKind::model) {
    return fail("the asset \"{}\" is not a model of triangles", id);
  }
  return asset;
}

Result<Description> Spawner::describe(const Spawned& spawned) const {
  if (const auto* copied = std::get_if<Original>(&spawned.what)) {
    return describe_copy(*copied, spawned.options);
  }
  const Description& description = *records_;
  const SpawnOptions& options = spawned.options;
  const Rig* rig = std::get_if<Rig>(&spawned.what);
  constexpr std::array kinds{Body::Kind::immovable, Body::Kind::kinematic, Body::Kind::dynamic};
  Thing thing{.id = options.id,
              .label = options.id,
              .kind = "body",
              .loose = true,
              .placement = {options.position, options.rotation},
              .frame = scene::to_matrix(mat4(1)),
              .shows_shapes = rig != nullptr,
              .body = {.kind = kinds.at(std::to_underlying(options.motion)),
                       .shape = Body::Shape::mesh,
                       .mass = options.mass.value_or(10),
                       .material = options.material}};
  if (const auto* body = std::get_if<CharacterBody>(&spawned.what)) {
    const float width = 2 * body->radius.value_or(0.3F);
    return Description{
        .things = {{.id = options.id,
                    .label = options.id,
                    .kind = "character",
                    .loose = true,
                    .placement = thing.placement,
                    .size = {width, body->height.value_or(description.eye_height), width},
                    .character = CharacterRecord{*body}}}};
  }
  if (rig == nullptr) {
    const Index asset = DIORAMA_TRY(model_named(std::get<std::string>(spawned.what)));
    DIORAMA_TRY(store_.need(asset));
    if (!options.surface.empty()) {
      thing.material = DIORAMA_TRY(records_.surface(scene_, store_, options.surface));
      DIORAMA_TRY(store_.need(thing.material));
    }
    thing.forms = {.mesh = {{asset}}, .use = FormKind::mesh};
    return Description{.things = {std::move(thing)}};
  }
  Problems problems;
  scene::check_rig(*rig, "", "", "shapes", problems);
  DIORAMA_TRY(problems.status());
  if (rig->shapes.empty() && rig->ragdoll.empty()) {
    return fail("has helpers and no shapes, so no body can be made of it");
  }
  Description own{.things = {std::move(thing)}, .rigs = {*rig}};
  // In the order of a file, which is how a saved state brings them back.
  std::ranges::stable_sort(own.rigs[0].helpers, {}, &RigHelper::kind);
  scene::attach_rig(own, 0, 0, options.mass);
  return own;
}

Result<Index> Spawner::room_for(const Spawned& spawned) const {
  // What it costs to take each place: the number of the removed spawn that would be lost.
  constexpr size_t in_use = SIZE_MAX;
  const size_t count = spawned.things();
  const size_t loaded = things_.loaded();
  std::vector<size_t> costs(std::min(things_.size() + count, scene_.most_things()) - loaded);
  for (const Spawned& old : spawned_) {
    const size_t cost = old.options.id == spawned.options.id ? 0 : old.number;
    std::fill_n(&costs[old.first - loaded], old.things(),
                things_.is_removed(old.first) ? cost : in_use);
  }
  std::pair best{in_use, size_t{0}};
  for (size_t at = 0; at + count <= costs.size(); ++at) {
    best = std::min(best, {std::ranges::max(std::span(costs).subspan(at, count)), at});
  }
  if (best.first == in_use) {
    return fail(
        "the world has no room for more than {} spawned things: remove some, or raise the "
        "load's room_to_spawn",
        scene_.most_things() - loaded);
  }
  return static_cast<Index>(loaded + best.second);
}

void Spawner::give_up(const Spawned& spawned) {
  const auto end = static_cast<Index>(spawned.first + spawned.things());
  const auto is_own = [&](Index thing) { return thing >= spawned.first && thing < end; };
  for (Index thing = spawned.first; thing < end; ++thing) {
    records_.own().things[thing] = {};
    things_.vacate(thing);
  }
  std::erase_if(things_.events,
                [&](const Event& event) { return names_any(event, spawned.first, end); });
  std::erase_if(sensors_.active, [&](const auto& sensor) { return is_own(sensor.first); });
  std::erase_if(sensors_.inside,
                [&](const auto& entry) { return is_own(entry[0]) || is_own(entry[2]); });
}

Result<> Spawner::put(Spawned spawned, bool again) {
  Description own = DIORAMA_TRY(describe(spawned));
  Description& description = records_.own();
  const Index first = spawned.first;
  const size_t end = first + own.things.size();
  const auto is_displaced = [&](const Spawned& old) {
    return !again && things_.is_removed(old.first) &&
           (old.options.id == spawned.options.id ||
            (std::cmp_less(old.first, end) && std::cmp_greater(old.first + old.things(), first)));
  };
  std::vector<bool> leaves(things_.size());
  for (const Spawned& old : spawned_ | std::views::filter(is_displaced)) {
    std::fill_n(leaves.begin() + old.first, old.things(), true);
  }
  // After the scene's rigs, each place for a spawned thing has a place for a rig.
  const size_t rig = scene_.description.rigs.size() + first - things_.loaded();
  // A copy's models and rigs are the scene's own.
  const bool is_copy = std::holds_alternative<Original>(spawned.what);
  const Index asset = is_copy ? no_index : own.things[0].forms.mesh.full.asset;
  load::BodyMaker maker(scene_.fetcher, false);
  std::vector<load::Solid> solids;
  for (Thing& thing : own.things) {
    if (const auto same = std::ranges::find(description.things, thing.id, &Thing::id);
        same != description.things.end() && !leaves[same - description.things.begin()]) {
      return fail("there is a thing \"{}\" already", thing.id);
    }
    for (Index* index : {&thing.parent, &thing.whole, &thing.first_piece, &thing.body.next_bones}) {
      *index += *index != no_index ? first : 0;
    }
    thing.body.rig = own.rigs.empty() ? thing.body.rig : static_cast<Index>(rig);
    solids.push_back(
        DIORAMA_TRY(maker.make(thing, own.rigs.data(), store_.get<assets::Model>(asset))));
  }
  if (!own.rigs.empty()) {
    description.rigs.resize(std::max(description.rigs.size(), rig + 1));
    description.rigs[rig] = std::move(own.rigs[0]);
  }
  for (const Spawned& old : spawned_ | std::views::filter(is_displaced)) {
    give_up(old);
  }
  std::erase_if(spawned_, [&](const Spawned& old) { return things_.is_vacant(old.first); });
  description.things.resize(std::max(description.things.size(), end));
  std::ranges::move(own.things, description.things.begin() + first);
  things_.take_new(first, std::move(solids), again);
  for (Index thing = first; std::cmp_less(thing, end); ++thing) {
    if (things_[thing].separate) {
      bodies_.place(thing, things_[thing].pose, true);
      bodies_.wake_neighbours(thing);
    }
  }
  spawned_.insert(std::ranges::upper_bound(spawned_, first, {}, &Spawned::first),
                  std::move(spawned));
  return {};
}

Result<Index> Spawner::spawn(Spawned spawned) {
  spawned.number = 1;
  for (const Spawned& old : spawned_) {
    spawned.number = std::max(spawned.number, old.number + 1);
  }
  for (size_t number = spawned.number; spawned.options.id.empty(); ++number) {
    const std::string id = text("body-{}", number);
    spawned.options.id = std::ranges::contains(records_->things, id, &Thing::id) ? "" : id;
  }
  const Index first = spawned.first = DIORAMA_TRY(room_for(spawned));
  DIORAMA_TRY(put(std::move(spawned), false));
  return first;
}

Result<> Spawner::respawn(Spawned spawned) {
  if (std::cmp_less(spawned.first, things_.size()) ||
      spawned.first + spawned.things() > scene_.most_things()) {
    return fail("the world has no room for \"{}\": raise the load's room_to_spawn",
                spawned.options.id);
  }
  return put(std::move(spawned), true);
}

void Spawner::pad_to(size_t count) {
  if (count > things_.size() && count <= scene_.most_things()) {
    records_.own().things.resize(count);
    things_.take_new(static_cast<Index>(count), {}, true);
  }
}

void Spawner::clear() {
  const size_t loaded = things_.loaded();
  if (things_.size() == loaded) {
    return;
  }
  for (auto thing = static_cast<Index>(loaded); std::cmp_less(thing, things_.size()); ++thing) {
    bodies_.drop(thing);
  }
  things_.keep_loaded_only();
  std::erase_if(things_.events,
                [&](const Event& event) { return names_any(event, loaded, SIZE_MAX); });
  records_.own().things.resize(loaded);
  records_.own().rigs.resize(scene_.description.rigs.size());
  spawned_.clear();
}

}  // namespace diorama::world
