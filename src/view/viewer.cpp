#include "view/viewer.h"

#include <algorithm>

#include "assets/splats/splat_set.h"
#include "scene/rules.h"
#include "view/cameras.h"
#include "view/scenery.h"

namespace diorama::view {
namespace {

/// A larger cloud is scenery, which has its own shadows in its colours and takes those of things.
bool is_small(const Bounds& extent) {
  constexpr float largest = 5;  // metres
  return std::max(extent.size().x, extent.size().z) < largest;
}

/// Looks at a box from the front and a little above, from as near as holds all of it.
Camera framing(const Bounds& box, float fov, float aspect) {
  const vec3 back = glm::normalize(vec3(0.3F, 0.3F, 1));
  const vec3 right = glm::normalize(glm::cross(y_axis, back));
  const float tangent = 0.9F * std::tan(glm::radians(fov) / 2);
  float distance = 1e-3F;
  for (int corner = 0; corner < 8 && !box.empty(); ++corner) {
    const vec3 out = box.corner(corner) - box.centre();
    const float wide = std::max(std::abs(glm::dot(out, right)) / aspect,
                                std::abs(glm::dot(out, glm::cross(back, right))));
    distance = std::max(distance, glm::dot(out, back) + std::max(wide / tangent, 0.01F));
  }
  return {to_public(box.centre() + back * distance), to_public(box.centre()), fov};
}

}  // namespace

Viewer::Viewer(world::World& world)
    : kept_loaded(std::from_range,
                  std::views::transform(world.scene.description.things, &Thing::keep_loaded)),
      world_(world),
      things_(world.things),
      scene_(world.scene),
      streaming_(*world.streaming),
      navigation_(world.navigation),
      patches_(world.terrains.size()),
      shown_(scene_.most_things(), no_index),
      large_enough_(scene_.most_things(), true),
      viewpoint_(vantage_of(camera_of(world, world.player, 1))) {
  kept_loaded.resize(scene_.most_things());
}

Bounds Viewer::bounds() const {
  Bounds all;
  const auto add = [&](const Layer& layer, Index asset) {
    const auto cloud = streaming_.store.get<assets::SplatCloud>(asset);
    const auto model = streaming_.store.get<assets::Model>(asset);
    if (cloud || model) {
      all.add((cloud ? cloud->bounds : model->bounds)
                  .transformed(scene::transform_of(layer.placement)));
    } else if (layer.bounds) {
      all.add(to_glm(*layer.bounds));
    }
  };
  add(scene_.description.place, scene_.place_asset());
  for (const Layer& place : scene_.description.places) {
    add(place, streaming_.places.asset_of(place));
  }
  for (Index thing = 0; std::cmp_less(thing, things_.size()); ++thing) {
    all.add(things_[thing].separate ? things_.box(thing) : Bounds());
  }
  for (const RigHelper& helper :
       scene_.description.kind == "file" && !scene_.description.rigs.empty()
           ? scene_.description.rigs[0].helpers
           : std::span<const RigHelper>()) {
    all.add(to_glm(helper.position) + y_axis / 2.0F);
    all.add(to_glm(helper.position));
  }
  return all;
}

const Viewpoint* Viewer::viewpoint_of(const RenderOptions& options) const {
  const std::vector<Viewpoint>& all = scene_.description.viewpoints;
  const auto found = std::ranges::find(
      all, options.through, [&](const Viewpoint& each) { return things_.record(each.thing).id; });
  return found != all.end() ? &*found : nullptr;
}

const world::Character* Viewer::character_of(const RenderOptions& options) const {
  for (const auto& [thing, who] : world_.characters) {
    if (who.is_player() ? options.who.empty() || options.who == "player"
                        : things_.record(thing).id == options.who) {
      return &who;
    }
  }
  return nullptr;
}

Camera Viewer::camera_for(const RenderOptions& options, float share) const {
  const world::Character* who = character_of(options);
  Camera camera = camera_of(world_, who != nullptr ? *who : world_.player, share);
  if (const Viewpoint* viewpoint = viewpoint_of(options)) {
    const Pose pose = things_.pose_between(viewpoint->thing, share);
    camera = {to_public(pose.position), to_public(pose * (-10.0F * z_axis)), viewpoint->fov,
              to_public(pose.rotation * y_axis)};
  }
  camera = options.camera.value_or(camera);
  camera.fov = options.fov.value_or(camera.fov);
  if (const std::optional<float>& across = options.hfov) {
    // One that is out of range is left so, to be refused.
    camera.fov = *across > 0 && *across < 180
                     ? glm::degrees(2 * std::atan(std::tan(glm::radians(*across) / 2) *
                                                  options.height / std::max(1U, options.width)))
                     : *across;
  }
  if (options.camera || scene_.description.spawn || who != &world_.player) {
    return camera;
  }
  Bounds box = bounds();
  if (const auto cloud = streaming_.store.get<assets::SplatCloud>(scene_.place_asset())) {
    // Splats are not drawn within a tenth of a metre of the eye, and reach beyond their centres.
    const float pad =
        cloud->chunks.size() == 1 ? std::max(0.1F, 2 * cloud->chunks[0].largest_size) : 0.1F;
    box = scene_.description.things.empty()
              ? assets::main_body_of(*cloud).transformed(
                    scene::transform_of(scene_.description.place.placement))
              : box;
    box = {box.min - pad, box.max + pad};
  }
  return framing(box, camera.fov, static_cast<float>(options.width) / std::max(1U, options.height));
}

void Viewer::add_layer(const Layer& layer, Index asset, scene::Frame& frame) const {
  if (auto cloud = streaming_.store.get<assets::SplatCloud>(asset)) {
    frame.splats.push_back({std::move(cloud), scene::pose_of(layer.placement),
                            layer.placement.scale, scene_.options.linear_place});
  } else if (auto model = streaming_.store.get<assets::Model>(asset)) {
    // Unless the world lights it, a place has its shadows in its colours, and its roof would put
    // all its things in the dark.
    frame.models.push_back({.model = model,
                            .matrix = scene::transform_of(layer.placement),
                            .casts_shadow = frame.sky.has_value(),
                            .chosen = model->select(layer.nodes.only, layer.nodes.without)});
  }
}

void Viewer::pose_model(Index thing, const mat4& fit, float share,
                        scene::ModelObject& object) const {
  const assets::Model& model = *object.model;
  const Thing& record = things_.record(thing);
  const world::ThingState& state = things_[thing];
  std::vector<assets::Transform> transforms;
  if (!world_.animations.pose(thing, model, transforms)) {
    if (record.parts.empty()) {
      return;
    }
    transforms = model.rest_transforms();
  }
  std::vector<mat4>& nodes = object.nodes = model.matrices(transforms);
  for (assets::Transform& transform : transforms) {
    object.weights.push_back(std::move(transform.weights));
  }
  const Pose back = things_.pose_between(thing, share).inverse();
  const mat4 unfit = glm::inverse(fit);
  const std::vector<Index> parts = load::parts_of_nodes(record, model);
  for (size_t node = 0; node < nodes.size() && !record.parts.empty(); ++node) {
    const Index part = parts[node];
    const bool off = record.first_piece != no_index && things_[record.first_piece + part].separate;
    const Pose moved = off ? back * things_.pose_between(record.first_piece + part, share) *
                                 Pose{-scene::piece_base(record.parts[part])}
                           : scene::part_pose(record, part, state.joints);
    const bool gone = off && !things_.is_shown(record.first_piece + part);
    nodes[node] = unfit * moved.matrix(vec3(gone ? 0 : 1)) * fit * nodes[node];
  }
}

void Viewer::add_thing(Index thing, float share, scene::Frame& frame) {
  const Thing& record = things_.record(thing);
  const Index wanted = streaming_.drawn_asset(record);
  // Until a newly chosen form is in, the last one stays.
  if (wanted == no_index || streaming_.store[wanted].data) {
    shown_[thing] = wanted;
  }
  const Index asset = shown_[thing];
  if (asset == no_index || !large_enough_[thing] || streaming_.store[asset].parked) {
    return;
  }
  const Pose pose = things_.pose_between(thing, share);
  if (auto cloud = streaming_.store.get<assets::SplatCloud>(asset)) {
    frame.splats.push_back(
        {.cloud = std::move(cloud),
         .pose = pose,
         .scale = scene::splat_fit(record) * things_[thing].scale.y,
         .thing = thing,
         .casts_shadow = record.casts_shadow && is_small(things_.extent(thing))});
  } else if (const auto model = streaming_.store.get<assets::Model>(asset)) {
    const mat4 fit = scene::model_fit(record, model->bounds);
    const bool fades = scene_.streams() && !scene_.options.patient;
    frame.models.push_back({.model = model,
                            .matrix = pose.matrix(things_[thing].scale) * fit,
                            .opacity = fades ? streaming_.streamer.opacity(asset) : 1,
                            .casts_shadow = record.casts_shadow,
                            .chosen = model->select(record.nodes.only, record.nodes.without),
                            .material = streaming_.store.get<assets::Model>(record.material)});
    pose_model(thing, fit, share, frame.models.back());
  }
}

void Viewer::add_things(const Camera& camera, const RenderOptions& options, float share,
                        scene::Frame& frame) {
  const bool helpers = options.collision || scene_.description.kind == "file";
  for (Index thing = 0; std::cmp_less(thing, things_.size()); ++thing) {
    const Thing& record = things_.record(thing);
    if (!things_.is_in(thing) || !things_.is_shown(thing)) {
      continue;
    }
    if (!record.loose) {
      frame.fixed_things.emplace_back(thing, things_.box(thing));
    }
    const size_t first = frame.models.size();
    if (record.terrain != no_index) {
      const scene::ModelObject object{
          .casts_shadow = false, .material = streaming_.store.get<assets::Model>(record.material)};
      if (object.material) {
        patches_[record.terrain].add(world_.terrains[record.terrain], object, to_glm(camera.eye),
                                     options.exact, frame);
      }
    } else if (options.place_only ||
               (record.character && (record.forms.mesh.full.asset != no_index ||
                                     world_.characters.at(thing).state.body.model))) {
      continue;
    } else if (record.shows_shapes && record.body.rig != no_index) {
      outlines_.add_rig(things_, thing,
                        things_.pose_between(thing, share).matrix(things_[thing].scale), helpers,
                        frame);
    }
    add_thing(thing, share, frame);
    for (scene::ModelObject& object : std::span(frame.models).subspan(first)) {
      object.thing = thing;
    }
  }
}

Result<> Viewer::fill(const Camera& camera, const RenderOptions& options, float share,
                      scene::Frame& frame) {
  const Description& description = scene_.description;
  if (scene_.options.patient) {
    streaming_.places.follow(scene::ground_of(to_glm(camera.eye)), vec2(0));
    DIORAMA_TRY(streaming_.finish_places());
  }
  if (!options.through.empty() && viewpoint_of(options) == nullptr) {
    return fail("there is no camera \"{}\"", options.through);
  }
  const world::Character* who = character_of(options);
  if (who == nullptr) {
    return fail("there is no character \"{}\"", options.who);
  }
  frame = {.panorama = streaming_.store.get<assets::Texture>(description.look.panorama),
           .background = to_glm(description.look.background),
           .light = description.look.light,
           .light_gain = light_gain,
           .plain = description.look.plain,
           .shadow_reach = description.look.shadow_reach,
           .blocking = scene_.options.patient};
  if (const std::optional<world::Zones::Look> look =
          world_.zones.look_at(to_glm(camera.eye), viewpoint_of(options))) {
    // A look that game code picks may have a sky that no load waited for.
    streaming_.store.request(look->environment.panorama);
    if (scene_.options.patient && look->environment.panorama != no_index) {
      DIORAMA_TRY(streaming_.store.need(look->environment.panorama));
    }
    add_look(*look, streaming_, frame);
  }
  add_layer(description.place, scene_.place_asset(), frame);
  if (description.backdrop) {
    add_layer(*description.backdrop, streaming_.places.asset_of(*description.backdrop), frame);
  }
  for (size_t place = 0; place < description.places.size(); ++place) {
    if (streaming_.places.places()[place].state == PlaceState::in) {
      add_layer(description.places[place], streaming_.places.asset_of(description.places[place]),
                frame);
    }
  }
  if (options.collision) {
    outlines_.add_collision(streaming_, things_, share, to_glm(camera.eye), frame);
  }
  if (options.navmesh) {
    constexpr float shown_within = 25;
    outlines_.add_navmesh(DIORAMA_TRY(navigation_.edges(who->state.body, who->position(),
                                                        shown_within, scene_.options.patient)),
                          frame);
  }
  if (options.boxes) {
    outlines_.add_boxes(things_, share, frame);
  }
  for (const Mark& mark : marks) {
    add_mark(mark, frame);
  }
  if (scene_.streams()) {
    DIORAMA_TRY(stream(camera, options));
  }
  add_things(camera, options, share, frame);
  std::ranges::stable_sort(frame.fixed_things, std::greater(),
                           [](const auto& fixed) { return glm::length(fixed.second.size()); });
  add_lamps(world_, to_glm(camera.eye), frame);
  if (options.place_only) {
    frame.panorama = nullptr;
    frame.background = {};
    frame.plain = std::nullopt;
    frame.sky = std::nullopt;
    return {};
  }
  add_particles(world_, to_glm(camera.eye), frame);
  DIORAMA_TRY(add_characters(camera, share, frame));
  if (streaming_.streamer.options.stress) {
    streaming_.streamer.drop_all();
  }
  return {};
}

}  // namespace diorama::view
