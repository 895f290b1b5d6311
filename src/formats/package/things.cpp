#include <algorithm>

#include "formats/package/reader.h"
#include "scene/rules.h"

namespace diorama::formats::package {
namespace {

/// For a thing whose mass is not given: about that of furniture over its whole box, kg/m³.
constexpr float assumed_density = 100;
constexpr float heaviest = 1e6F;

void read_extent(const Json& json, Thing& thing) {
  const Json placement = json["placement"];
  const std::optional<Box> box = read_box(json["box"]);
  if (!placement["position"] && !box) {
    (thing.loose ? placement["position"] : json["box"])
        .fail("is missing, so the thing has nowhere to be: give placement.position or box");
  }
  const Bounds given = to_glm(box.value_or(Box{}));
  thing.placement = {to_public(placement["position"].vector(given.base())), read_turn(placement),
                     placement["scale"].positive(1)};
  const vec3 size = json["size"].vector(given.size());
  if (glm::any(glm::lessThan(size, vec3(0)))) {
    json["size"].fail("cannot be negative");
  } else if (thing.loose && !json["size"] && !box) {
    json["size"].fail("is missing: a loose thing needs its width, height and depth");
  }
  thing.size = to_public(size);
  thing.box = box.value_or(to_public(scene::box_at(scene::pose_of(thing.placement), size)));
}

Body read_body(const Json& json, Files& files, const Owner& owner, const Thing& thing) {
  using enum Body::Kind;
  using enum Body::Shape;
  const float guess = assumed_density * thing.size.x * thing.size.y * thing.size.z;
  Body body{.kind = json["kind"].choice(
                {{"dynamic", dynamic}, {"static", immovable}, {"none", none}}, dynamic),
            .shape = json["shape"].choice({{"box", box}, {"hull", hull}, {"mesh", mesh}},
                                          json["hull"] || json["hulls"] ? hull : box),
            .hull = files.add(json["hull"], AssetKind::shape, owner, "hull"),
            .hulls = files.add(json["hulls"].optional(), AssetKind::shape, owner, "hulls"),
            .mass = std::clamp(guess, 0.1F, heaviest),
            .material = json["material"].string("wood")};
  // Only what moves needs a weight, and makers write 0 for what does not.
  if (body.kind == dynamic || json["mass"].number(0, 0, heaviest) > 0) {
    body.mass = json["mass"].positive(body.mass, heaviest);
  }
  if (body.shape == hull && body.hull == no_index && body.hulls == no_index) {
    body.hull = files.add_usual_hull(json["shape"], owner, thing);
  }
  return body;
}

Thing read_thing(const Json& json, Files& files, std::set<std::string>& ids, size_t index) {
  Thing thing{.id = read_id(json, ids), .about = json["about"].string()};
  thing.label = json["label"].string(thing.id);
  thing.kind = json["kind"].string("thing");
  thing.rests = json["rests"].string("floor");
  const bool has_files =
      json["forms"]["mesh"] || json["forms"]["splat"] || json["diorama"].optional()["character"];
  thing.loose = json["state"].choice<bool>({{"loose", true}, {"fixed", false}}, has_files);
  read_extent(json, thing);
  if (const Json stand = json["stand"]) {
    stand.required("position");
    const vec3 towards = to_glm(thing.box).centre() - stand["position"].vector();
    thing.stand = read_stand(stand, heading_of(towards));
  }
  if (!thing.loose) {
    return thing;
  }
  const Owner owner{thing.id, index};
  thing.forms = files.add_forms(json, owner, FormKind::mesh);
  thing.keep_loaded = json["keepLoaded"].optional().boolean();
  thing.body = read_body(json["body"], files, owner, thing);
  thing.impact_sounds =
      files.add_sounds(json["sounds"]["impact"], AssetKind::effect, owner, "impact");
  read_parts(json, files, owner, thing);
  return thing;
}

}  // namespace

void read_things(const Json& list, Files& files, Description& description) {
  std::set<std::string> ids;
  const std::vector<Json> entries = entities_in(list);
  for (const Json& json : entries) {
    if (json.is_object()) {
      const size_t index = description.things.size();
      Thing& thing = description.things.emplace_back(read_thing(json, files, ids, index));
      // It can change the body, which a vehicle depends on.
      read_extension(json["diorama"], files, static_cast<Index>(index), description);
      thing.vehicle =
          thing.loose && !thing.character ? read_vehicle(json["vehicle"], thing) : std::nullopt;
    } else {
      json.fail("needs an object, in { }");
      description.things.emplace_back();
    }
  }
  for (size_t index = 0; index < entries.size(); ++index) {
    const std::string& rests = description.things[index].rests;
    if (rests.starts_with("on:") && !ids.contains(rests.substr(3))) {
      entries[index]["rests"].warn(text("names no thing of this world: \"{}\"", rests.substr(3)));
    }
    if (std::optional<CharacterRecord>& character = description.things[index].character;
        character && !character->follows.empty() && character->follows != "player" &&
        (!ids.contains(character->follows) || character->follows == description.things[index].id)) {
      entries[index]["diorama"]["character"]["follow"].warn(text(
          "names no other thing of this world: \"{}\"", std::exchange(character->follows, "")));
    }
  }
  add_pieces(description);
  for (size_t index = entries.size(); index < description.things.size(); ++index) {
    const Thing& piece = description.things[index];
    entries[piece.whole]["parts"].expect(ids.insert(piece.id).second,
                                         "has a piece whose id is taken: \"{}\"", piece.id);
  }
}

}  // namespace diorama::formats::package
