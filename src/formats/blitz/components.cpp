#include <algorithm>

#include "formats/blitz/reader.h"
#include "scene/rules.h"

namespace diorama::formats::blitz {
namespace {

/// Reads the components of one entity.
struct Components {
  Thing& thing() const { return world.things[index]; }

  std::optional<Box> in_frame(std::optional<Box> box) const {
    const mat4 frame = scene::frame_of(thing());
    return box ? std::optional(to_public(to_glm(*box).transformed(frame))) : std::nullopt;
  }

  /// False if the entity has something to draw already.
  bool draw(const Json& json, Index asset, std::optional<Box> bounds) {
    if (std::exchange(drawn, true)) {
      json.fail("is a second model, primitive or terrain, which needs an entity of its own");
      return false;
    }
    if (asset != no_index) {
      const bool splats = world.assets[asset].kind == AssetKind::splats;
      (splats ? thing().forms.splat : thing().forms.mesh).full.asset = asset;
      thing().forms.use = splats ? FormKind::splat : FormKind::mesh;
    }
    thing().extent = in_frame(bounds);
    thing().casts_shadow = json["castShadows"].boolean(true);
    return true;
  }

  void draw_with_material(const Json& json, Index asset, std::optional<Box> bounds) {
    if (draw(json, asset, bounds)) {
      thing().material = reader.assets.resource(json["material"], Kind::material);
    }
  }

  void model(const Json& json) {
    const Entry* entry = reader.assets.use(json.strict().required("asset"), Kind::model);
    draw_with_material(json, reader.assets.file(entry, AssetKind::model),
                       entry != nullptr ? entry->bounds : std::nullopt);
  }

  void primitive(const Json& json) {
    using enum PrimitiveShape;
    const auto shape = json["shape"].choice({{"cube", cube},
                                             {"sphere", sphere},
                                             {"cylinder", cylinder},
                                             {"cone", cone},
                                             {"plane", plane}},
                                            cube);
    const auto known = static_cast<size_t>(
        std::ranges::find(world.assets, shape, &Asset::primitive) - world.assets.begin());
    const float height = shape == plane ? 0 : 1;
    draw_with_material(json,
                       known < world.assets.size() ? static_cast<Index>(known)
                                                   : add_to(world.assets, {.primitive = shape}),
                       Box{{-1, -height, -1}, {1, height, 1}});
  }

  void terrain(const Json& json) {
    if (draw(json, no_index, {})) {
      read_terrain(reader, json.strict(), index);
      drawn = thing().terrain != no_index;
    }
  }

  void collision(const Json& json) {
    Body& body = thing().body;
    collides = true;
    body.type = static_cast<int>(json["entityType"].strict().whole(0, last_type));
    body.radius = json["radius"].positive(1);
    body.box = in_frame(read_bounds(json["box"]));
    if (json["pickMode"] && json["pickMode"].view() != "none") {
      pick = read_method(json["pickMode"].strict());
    }
  }

  void physics_body(const Json& json) {
    using enum Body::Kind;
    Body& body = thing().body;
    body.kind = json["motion"].choice(
        {{"static", immovable}, {"kinematic", kinematic}, {"dynamic", dynamic}}, dynamic);
    body.shape = json["shape"].choice({{"box", Body::Shape::box},
                                       {"sphere", Body::Shape::sphere},
                                       {"hull", Body::Shape::hull},
                                       {"polygon", Body::Shape::mesh}},
                                      Body::Shape::hull);
    body.mass = json["mass"].positive(10);
    body.material = json["material"].string("wood");
    if (reader.assets.use(json["asset"], Kind::physics) != nullptr) {
      pending.rigs.emplace_back(index, json);
    }
  }

  void light(const Json& json) {
    world.lamps.push_back(read_lamp(json, index, read_colour(json["color"], {1, 1, 1}),
                                    read_strength(json["intensity"], pi)));
  }

  void camera(const Json& json) {
    world.viewpoints.push_back({index, json["fov"].number(70, 1, 179),
                                reader.assets.resource(json["postfx"], Kind::postfx),
                                json["zoneLooks"].boolean(true)});
  }

  void sound_emitter(const Json& json) {
    world.emitters.push_back({index, use_sound(reader, json.required("sound")),
                              json["volume"].number(1, 0, 1), json["loop"].boolean(true)});
    if (world.emitters.back().sound == no_index) {
      world.emitters.pop_back();
    }
  }

  void particles(const Json& json) {
    if (const Entry* entry = reader.assets.use(json.required("asset"), Kind::particles)) {
      world.particles.emplace_back(read_particles(entry->definition)).thing = index;
    }
  }

  void animator(const Json& json) {
    Index& graph = thing().animation_graph;
    const std::string clip = json["clip"].string();
    graph = reader.assets.resource(json["animset"], Kind::animset);
    if (!json["animset"]) {
      graph = add_to(world.animation_graphs, {.states = {{.name = clip, .clip = clip}}});
    }
    if (graph != no_index && !clip.empty()) {
      const auto& states = world.animation_graphs[graph].states;
      const auto found = std::ranges::find(states, clip, &AnimationGraph::State::name);
      const bool known = json["clip"].expect(found != states.end(), "names no clip of the animset");
      thing().first_state = known ? static_cast<Index>(found - states.begin()) : 0;
    }
  }

  void marker(const Json& /*json*/) { pending.markers.push_back(index); }
  void zone(const Json& json) { pending.zones.emplace_back(index, json.strict()); }
  void prefab(const Json& json) {
    if (std::exchange(has_prefab, true)) {
      json.fail("is a second prefab, which needs an entity of its own");
    } else {
      pending.prefabs.emplace_back(index, json.required("asset"));
    }
  }

  /// The rules say whether it stops the player, and as what shape.
  void apply_rules() const {
    Body& body = thing().body;
    const bool is_terrain = thing().terrain != no_index;
    const bool has_physics = body.kind != Body::Kind::none;
    std::optional<Body::Shape> method;
    bool player_has_rules = false;
    body.response = std::nullopt;
    for (size_t number = 0; number < world.collision_rules.size(); ++number) {
      const CollisionRule& rule = world.collision_rules[number];
      player_has_rules |= rule.source == player_type;
      if (collides && rule.destination == body.type &&
          (!body.response || rule.source == player_type)) {
        method = reader.methods[number];
        body.response = rule.source == player_type ? std::optional(rule.response) : std::nullopt;
      }
    }
    // With no rule at all for the player, a world is still meant to be walked on.
    if (!body.response && (has_physics || (!player_has_rules && (collides || is_terrain)))) {
      body.response = CollisionRule::Response::slide;
    }
    if (!has_physics && (method || pick || body.response)) {
      body.kind = Body::Kind::immovable;
      body.shape = method.value_or(pick.value_or(Body::Shape::mesh));
    }
    body.pickable = collides ? pick.has_value() : body.kind != Body::Kind::none;
    body.pick_shape = pick != body.shape && !has_physics ? pick : std::nullopt;
  }

  Reader& reader;
  Description& world;
  Pending& pending;
  Index index;
  bool drawn = false;
  bool collides = false;
  bool has_prefab = false;
  std::optional<Body::Shape> pick;
};

constexpr auto types =
    std::to_array<std::pair<std::string_view, void (Components::*)(const Json&)>>(
        {{"model", &Components::model},
         {"primitive", &Components::primitive},
         {"terrain", &Components::terrain},
         {"collision", &Components::collision},
         {"physics-body", &Components::physics_body},
         {"light", &Components::light},
         {"camera", &Components::camera},
         {"marker", &Components::marker},
         {"sound-emitter", &Components::sound_emitter},
         {"particles", &Components::particles},
         {"animator", &Components::animator},
         {"zone", &Components::zone},
         {"prefab", &Components::prefab}});

}  // namespace

void read_components(Reader& reader, const Json& list, Index thing, Pending& pending) {
  Components components{reader, reader.description, pending, thing};
  Thing& record = reader.description.things[thing];
  const std::vector<Json> all = list.items();
  if (all.empty()) {
    pending.bare.push_back(thing);
  }
  for (const Json& json : all) {
    const Json type = json.required("type");
    const auto* known =
        std::ranges::find(types, type.view(), [](const auto& entry) { return entry.first; });
    if (known != types.end()) {
      // Only a few of their members are described, and those are read strictly.
      (components.*known->second)(json.optional());
      record.kind =
          record.kind == "entity" || record.kind == "collision" ? known->first : record.kind;
    } else if (type.is_string()) {
      type.warn(text("\"{}\" is not a type of component that Diorama has, so it does nothing",
                     type.view()));
    }
  }
  components.apply_rules();
  if (record.terrain != no_index && scene::moves(record.body)) {
    list.strict().fail(
        "has a terrain and a physics-body that is not static, and a terrain cannot move");
  }
  if (record.body.shape == Body::Shape::sphere && record.extent && !components.collides) {
    const vec3 half = to_glm(*record.extent).size() / 2.0F;
    record.body.radius = std::max({half.x, half.y, half.z, 0.001F});
  }
  if (!components.drawn) {
    const Body& body = record.body;
    const float half = body.kind == Body::Kind::none ? 0 : body.radius;
    record.extent = body.box.value_or(Box{{-half, -half, -half}, {half, half, half}});
  }
  scene::measure(record);
}

}  // namespace diorama::formats::blitz
