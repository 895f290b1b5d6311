#include <algorithm>
#include <charconv>

#include "formats/ferret/reader.h"
#include "scene/rules.h"

namespace diorama::formats::ferret {

// A level's environment, physics and animation graphs.

namespace {

constexpr std::array<std::string_view, 3> tier_names{"low", "medium", "high"};
constexpr std::array<std::string_view, 4> capability_names{"gravity", "friction", "restitution",
                                                           "drag"};

/// `"#rrggbb"`, or three linear numbers.
Vec3 read_colour(const Json& json, Vec3 fallback) {
  if (!json.is_string()) {
    return to_public(glm::max(json.vector(to_glm(fallback)), 0.0F));
  }
  const std::string_view digits = json.view();
  unsigned value = 0;
  if (digits.size() != 7 || digits[0] != '#' ||
      std::from_chars(digits.begin() + 1, digits.end(), value, 16).ptr != digits.end()) {
    json.fail(R"(needs a colour such as "#88aaff", or three numbers)");
    return fallback;
  }
  return to_public(linear_colour(value));
}

Fog read_fog(const Json& json, Vec3 horizon) {
  Fog fog{read_colour(json["color"], horizon), json["start"].number(0, 0, world_reach), 0,
          json["density"].strict().number(0, 0, 1000)};
  if (json["end"]) {
    fog.rate =
        1 / std::max(json["end"].number(world_reach, fog.start, world_reach) - fog.start, 1e-3F);
  }
  return fog;
}

Index state_named(const AnimationGraph& graph, const Json& json) {
  const auto found = std::ranges::find(graph.states, json.view(), &AnimationGraph::State::name);
  json.expect(found != graph.states.end(), "\"{}\" is not a state of this graph", json.view());
  return found != graph.states.end() ? static_cast<Index>(found - graph.states.begin()) : 0;
}

AnimationGraph read_graph(const Reader& reader, const Json& json) {
  AnimationGraph graph;
  for (const auto& [name, state] : named_entries(json.required("states"))) {
    const std::string clip = state["clip"].string(name);
    if (reader.scene &&
        !std::ranges::contains(reader.scene->animations, clip, &assets::Animation::name)) {
      (state["clip"] ? state["clip"] : state).fail(text("the scene has no animation \"{}\"", clip));
    }
    graph.states.push_back({.name = name,
                            .clip = clip,
                            .speed = state["speed"].number(1, 0, 1000),
                            .loop = state["loop"].boolean(true)});
  }
  if (graph.states.empty()) {
    json["states"].fail("needs a state");
    return graph;
  }
  std::swap(graph.states.front(), graph.states[state_named(graph, json["initial"])]);
  for (const Json& step : json["transitions"].items()) {
    const bool from_any = !step["from"] || step["from"].view() == "*";
    graph.transitions.push_back({from_any ? no_index : state_named(graph, step["from"]),
                                 state_named(graph, step.required("to")), step["on"].string(),
                                 step["blend"].number(0, 0, 100)});
  }
  return graph;
}

}  // namespace

Surface Reader::surface(const std::string& material) const {
  const auto own = materials.find(material);
  const Surface values = own != materials.end() ? own->second : material_of(material);
  return {friction ? values.friction : 0, restitution ? values.restitution : 0};
}

void read_environment(Reader& reader, const Json& json) {
  Environment look;
  const Json sun = json["sun"];
  const Json sky = json["sky"];
  look.sun = {to_public(sun["direction"].direction(to_glm(look.sun.direction))),
              read_colour(sun["color"], look.sun.colour),
              sun["intensity"].strict().number(look.sun.strength, 0, 1000)};
  look.ambient = to_public(to_glm(read_colour(json["ambient"]["color"], look.ambient)) *
                           json["ambient"]["intensity"].number(1, 0, 1000));
  look.zenith = read_colour(sky["zenith"], read_colour(sky["color"], look.zenith));
  look.horizon = read_colour(sky["horizon"], read_colour(sky["color"], look.horizon));
  look.stars = sky["stars"].number(0, 0, 1);
  const Json texture = sky["texture"];
  if (io::has_extension(texture.view(), {".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga"})) {
    look.panorama = reader.add_file(texture, AssetKind::image);
  } else if (texture.is_string()) {
    texture.fail("is not a PNG, JPEG, WebP, BMP or TGA panorama");
  }
  Description& world = reader.world;
  if (look.panorama != no_index) {
    world.assets[look.panorama].loading = Loading::required;
  }
  look.fog = read_fog(json["fog"], look.horizon);
  const Json effects = json["effects"];
  world.ambience = {.environments = {look},
                    .effects = {read_effects(effects, read_colour(effects["tint"], {1, 1, 1}))},
                    .environment = 0,
                    .camera_effects = 0};
  world.look.shadow_reach = sun["shadows"].boolean(true) ? 40 : 0;
  const Json tiers = json["quality"];
  world.tiers = {tiers["shadows"].choice(tier_names, world.tiers.shadows),
                 tiers["fog"].choice(tier_names, world.tiers.fog),
                 tiers["effects"].choice(tier_names, world.tiers.effects)};
}

void read_physics(Reader& reader, const Json& json) {
  Description& world = reader.world;
  std::vector<std::string> listed;
  for (const Json& name : json["capabilities"].items()) {
    if (!std::ranges::contains(capability_names, listed.emplace_back(name.name()))) {
      world.wants.push_back({"capabilities", listed.back(), name.path()});
    }
  }
  const auto has = [&](const char* name) {
    return !json["capabilities"] || std::ranges::contains(listed, name);
  };
  world.gravity = to_public(json["gravity"]["vector"].vector(to_glm(world.gravity)));
  if (!has("gravity")) {
    world.movement.gravity = gravity;
    world.gravity = {};
  }
  reader.friction = has("friction");
  reader.restitution = has("restitution");
  world.drag = has("drag") ? json["drag"].optional()["linear"].number(world.drag, 0, 100) : 0;
  for (const auto& [name, material] : named_entries(json["materials"].optional())) {
    const Surface usual = material_of(name);
    reader.materials[name] = {material["friction"].number(usual.friction, 0, 100),
                              material["restitution"].number(usual.restitution, 0, 1)};
  }
  for (const Json& entry : json["pairs"].optional().items()) {
    const Json pair = entry.optional();
    const auto value = [&](const char* key, bool on, float most) {
      return pair[key] && on ? std::optional(pair[key].number(0, 0, most)) : std::nullopt;
    };
    world.material_pairs.push_back({pair.required("a").name(), pair.required("b").name(),
                                    value("friction", reader.friction, 100),
                                    value("restitution", reader.restitution, 1)});
    if (!pair || pair.unreadable()) {
      world.material_pairs.pop_back();
    }
  }
  reader.materials.try_emplace(world.collision.material, world.collision.surface);
  world.collision.material = json["ground"].optional().string(world.collision.material);
  world.collision.surface = reader.surface(world.collision.material);
}

void read_graphs(Reader& reader, const Json& json) {
  for (const auto& [name, entry] : named_entries(json)) {
    const Json given = entry.optional();
    if (AnimationGraph graph = read_graph(reader, given); !given.unreadable()) {
      reader.graphs[name] = add_to(reader.world.animation_graphs, std::move(graph));
    }
  }
}

}  // namespace diorama::formats::ferret
