// Things that game code adds.

#include <algorithm>

#include "load/framed_bodies.h"
#include "scene/rigs.h"
#include "scene/rules.h"
#include "world/rigs.h"

namespace diorama::world {

namespace {

bool names_any_from(const Event& event, size_t first) {
  return std::visit(
      [&](const auto& told) {
        bool names = false;
        if constexpr (requires { told.thing; }) {
          names |= told.thing.index >= first;
        }
        if constexpr (requires { told.other; }) {
          names |= std::optional<ThingId>(told.other).value_or(told.thing).index >= first;
        }
        return names;
      },
      event);
}

}  // namespace

Result<> Rigs::describe(const Spawned& spawned, Description& description) const {
  const SpawnOptions& options = spawned.options;
  const Rig* rig = std::get_if<Rig>(&spawned.what);
  if (things_.size() + std::max<size_t>(1, rig ? rig->ragdoll.size() : 0) > content_.most_things) {
    return fail("the world has no room for more things: raise the load's room_to_spawn");
  }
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
  if (rig == nullptr) {
    const Index asset =
        DIORAMA_TRY(scene::asset_named(description, std::get<std::string>(spawned.what)));
    if (description.assets[asset].kind != AssetKind::model) {
      return fail("the asset \"{}\" is not a model of triangles",
                  std::get<std::string>(spawned.what));
    }
    DIORAMA_TRY(content_.store.need(asset));
    if (!options.surface.empty()) {
      thing.material = DIORAMA_TRY(content_.surface(options.surface));
      DIORAMA_TRY(content_.store.need(thing.material));
    }
    thing.forms = {.mesh = {{asset}}, .use = FormKind::mesh};
    description.things.push_back(std::move(thing));
    return {};
  }
  Problems problems;
  scene::check_rig(*rig, "", "", "shapes", problems);
  DIORAMA_TRY(problems.status());
  if (rig->shapes.empty() && rig->ragdoll.empty()) {
    return fail("has helpers and no shapes, so no body can be made of it");
  }
  // In the order of a file, which is how a saved state brings them back.
  std::ranges::stable_sort(description.rigs.emplace_back(*rig).helpers, {}, &RigHelper::kind);
  description.things.push_back(std::move(thing));
  scene::attach_rig(description, static_cast<Index>(things_.size()),
                    static_cast<Index>(description.rigs.size() - 1), options.mass);
  return {};
}

Result<Index> Rigs::spawn(Spawned spawned, bool again) {
  Description& description = content_.growing();
  const auto taken = [&](const std::string& id) {
    return std::ranges::contains(std::span(description.things).first(things_.size()), id,
                                 &Thing::id);
  };
  for (size_t number = spawned_.size() + 1; spawned.options.id.empty(); ++number) {
    spawned.options.id = taken(text("body-{}", number)) ? "" : text("body-{}", number);
  }
  const std::pair before{description.things.size(), description.rigs.size()};
  const auto make = [&]() -> Result<> {
    DIORAMA_TRY(describe(spawned, description));
    load::FramedBodies maker(content_.fetcher, true);
    for (const Thing& thing : std::span(description.things).subspan(before.first)) {
      if (taken(thing.id)) {
        return fail("there is a thing \"{}\" already", thing.id);
      }
      content_.solids.push_back(DIORAMA_TRY(maker.make(thing)));
    }
    return {};
  };
  if (const Result<> made = guarded(make); !made) {
    description.things.resize(before.first);
    description.rigs.resize(before.second);
    content_.solids.resize(before.first);
    return std::unexpected(made.error());
  }
  things_.take_new(again);
  sizes_before_ = spawned_.empty() ? before : sizes_before_;
  spawned_.push_back(std::move(spawned));
  return static_cast<Index>(before.first);
}

void Rigs::clear() {
  if (!spawned_.empty()) {
    const size_t things = sizes_before_.first;
    things_.keep_first(things);
    std::erase_if(events_, [&](const Event& event) { return names_any_from(event, things); });
    content_.growing().things.resize(things);
    content_.growing().rigs.resize(sizes_before_.second);
    content_.solids.resize(things);
    spawned_.clear();
  }
}

}  // namespace diorama::world
