#include <diorama/rules.h>

#include <algorithm>

#include "formats/package/reader.h"
#include "scene/check.h"

namespace diorama::formats::package {
namespace {

Layer read_layer(const Json& json, Files& files, const Owner& owner) {
  const Json transform = json["fileTransform"];
  return {.id = owner.name,
          .name = json["name"].string(owner.name),
          .forms = files.add_forms(json, owner, FormKind::splat),
          .placement = placement_of(
              {.scale = transform["scale"].positive(1),
               .flip_y = transform["flipY"].boolean(),
               .floor_offset = transform["floorOffset"].number(0, -world_reach, world_reach),
               .position = read_point(transform["position"].optional()),
               .rotation = read_turn(transform.optional())}),
          .bounds = read_box(json["bounds"]),
          .priority = json["priority"].number()};
}

void add_ring(const Json& corners, std::vector<Ring>& rings) {
  Ring ring;
  for (const Json& corner : corners.items()) {
    std::array<float, 2> point{};
    corner.numbers(point);
    ring.push_back({std::clamp(point[0], -world_reach, world_reach),
                    std::clamp(point[1], -world_reach, world_reach)});
  }
  if (ring.size() >= 3) {
    rings.push_back(std::move(ring));
  } else if (!ring.empty()) {
    corners.fail("needs at least three corners");
  }
}

Layer read_backdrop(const Json& json, Files& files) {
  json.required("forms").required("splat");
  return read_layer(json, files, {"backdrop"});
}

Layer read_one_place(const Json& json, Files& files, size_t index) {
  const std::string id = json.required("id").name();
  json.required("forms").required("splat");
  Layer place = read_layer(json, files, {"places." + id, index});
  place.id = id;
  place.name = json["name"].string(id);
  const Json good = json["good"].optional();
  add_ring(good["points"], place.good);
  for (const Json& ring : good["more"].items()) {
    add_ring(ring.is_object() ? ring["points"] : ring, place.good);
  }
  place.good.resize(good.unreadable() ? 0 : place.good.size());
  return place;
}

void read_places(const Json& root, Files& files, Description& description) {
  if (const Json backdrop = root["backdrop"]; backdrop && files.can_read(backdrop, read_backdrop)) {
    description.backdrop = read_backdrop(backdrop, files);
  }
  std::set<std::string> ids;
  for (const Json& json : root["places"].optional().items()) {
    if (json && files.can_read(json, std::bind_back(read_one_place, 0))) {
      read_id(json.strict(), ids);
      description.places.push_back(read_one_place(json, files, description.places.size()));
    }
  }
}

Route read_route(const Json& json, std::set<std::string>& ids) {
  Route route{.id = read_id(json, ids), .surface = json["surface"].string()};
  route.name = json["name"].string(route.id);
  for (const Json& entry : json.required("points").items()) {
    std::array<float, 4> point{};
    entry.numbers(point);
    entry.expect(within_reach({point[0], point[1], point[2]}),
                 "needs numbers no larger than a million");
    route.points.push_back({{point[0], point[1], point[2]}, point[3]});
  }
  return route;
}

std::vector<CollisionTile> read_tiles(const Json& json, Files& files) {
  const float size = json.required("size").positive(1);
  std::vector<CollisionTile> tiles;
  for (const Json& entry : json.required("files").items()) {
    const float column = entry.required("column").number(0, -world_reach, world_reach);
    const float row = entry.required("row").number(0, -world_reach, world_reach);
    tiles.push_back({files.add(entry.required("file"), AssetKind::shape, {}, ""),
                     {column * size, row * size},
                     {(column + 1) * size, (row + 1) * size}});
  }
  return tiles;
}

size_t read_samples(const Json& json) {
  const size_t samples = json.whole(2, scene::most_height_samples_a_side);
  json.expect(samples >= 2, "needs to be 2 or more");
  return samples;
}

Collision read_collision(const Json& json, Files& files, const Description& description) {
  using enum Collision::Kind;
  const Collision::Kind unsaid = description.kind == "object" ? plane : none;
  Collision collision{
      .kind = json["shape"].choice(
          {{"mesh", mesh}, {"heightfield", heights}, {"plane", plane}, {"none", none}},
          json["file"] ? mesh : unsaid),
      .lines = json["lines"].raw()};
  if (collision.kind == mesh) {
    if (files.can_read(json["tiles"], read_tiles)) {
      collision.tiles = read_tiles(json["tiles"], files);
    } else if (!json["file"]) {
      collision.kind = none;
      return collision;
    }
    const Json file = collision.tiles.empty() ? json.required("file") : json["file"];
    collision.asset = files.add(file, AssetKind::shape, {"place"}, "collision");
    collision.placement = description.place.placement;
    collision.by_piece = !collision.tiles.empty() || !description.places.empty();
  } else if (collision.kind == heights) {
    collision.asset = files.add(json.required("file"), AssetKind::heights, {}, "");
    collision.grid = {read_samples(json.required("columns")), read_samples(json.required("rows")),
                      json.required("cell").positive(1, 1000), read_point(json["origin"])};
    if (collision.grid.columns >= 2 && collision.grid.rows >= 2 &&
        !scene::is_usable(collision.grid)) {
      json["cell"].fail("takes the far edge past the limit of 1,000 km");
    }
  } else if (collision.kind == plane) {
    collision.height = json["height"].number(0, -world_reach, world_reach);
  }
  return collision;
}

std::optional<Probe> read_probe(const Json& json) {
  const std::vector<Json> items = json.items();
  const size_t width = items.empty() || !items.front().is_list() ? 1 : 27 / items.size();
  if (items.empty()) {
    return std::nullopt;
  }
  if (items.size() * width != 27 || width == 27) {
    json.fail("needs 3 lists of 9 numbers, 9 lists of 3, or 27 numbers");
    return std::nullopt;
  }
  std::array<float, 27> numbers{};
  for (size_t index = 0; index < items.size(); ++index) {
    if (width == 1) {
      numbers[index] = items[index].number();
    } else {
      items[index].numbers(std::span(numbers).subspan(index * width, width));
    }
  }
  Probe probe;
  for (size_t term = 0; term < probe.size(); ++term) {
    const auto at = [&](size_t colour) {
      return std::clamp(numbers[width == 3 ? term * 3 + colour : colour * 9 + term], -brightest,
                        brightest);
    };
    probe[term] = {at(0), at(1), at(2)};
  }
  return probe;
}

Light read_light(const Json& json) {
  const Json ambient = json["ambient"].optional();
  const std::optional<Probe> probe = read_probe(ambient);
  Light light{.probe = ambient.unreadable() ? std::nullopt : probe};
  if (const Json sun = json["sun"]) {
    light.sun = Sun{to_public(sun.required("direction").direction(-y_axis)),
                    read_light_colour(sun["colour"]), sun["strength"].number(1, 0, brightest)};
  }
  return light;
}

std::optional<WalkLimit> read_walk(const Json& json) {
  if (!json["shape"].choice<bool>({{"inside-collision", false}, {"radius", true}},
                                  static_cast<bool>(json["radius"]))) {
    return std::nullopt;
  }
  const float radius = json.required("radius").positive(1);
  const float fade_from = json["fadeFrom"].number(0.8F * radius, 0, world_reach);
  return WalkLimit{read_point(json["centre"]), radius, std::min(fade_from, radius),
                   json["radius"].path()};
}

void make_plain(const Json& place, Description& description) {
  description.look.background =
      to_public(glm::clamp(place["background"].vector(vec3(1)), 0.0F, 1.0F));
  PlainWorld plain{.height = description.collision.height};
  const float fog_depth = plain.fog_far - plain.fog_near;
  plain.fog_near = std::max(plain.fog_near, description.walk_limit.value_or(WalkLimit{}).radius);
  plain.fog_far = plain.fog_near + fog_depth;
  description.look.plain = plain;
}

}  // namespace

void read_place(const Json& root, Files& files, Description& description) {
  description.kind = root["kind"].choice<std::string_view>(
      {{"room", "room"}, {"open", "open"}, {"object", "object"}}, "room");
  if (description.kind == "room") {
    // The doors of a scan have rough edges, which larger cells would close.
    description.navigation.cell = 0.05F;
  }
  const Json place = root.required("place");
  description.place = read_layer(place, files, {"place"});
  read_places(root, files, description);
  std::set<std::string> route_ids;
  for (const Json& entry : root["routes"].optional().items()) {
    const Json json = entry.optional();
    if (Route route = read_route(json, route_ids); json && !json.unreadable()) {
      description.routes.push_back(std::move(route));
    }
  }
  description.collision = read_collision(place["collision"], files, description);
  description.look = {.light = read_light(place["light"]),
                      .panorama = files.add(place["panorama"], AssetKind::image, {}, ""),
                      .picture = files.add(place["picture"].optional(), AssetKind::image, {}, "")};
  // A picture is taken from the origin, looking along -z.
  description.spawn = read_stand(place["spawn"], 180);
  description.spawn_named_at = place.path() + ".spawn.position";
  description.eye_height = place["eyeHeight"].positive(description.eye_height, 100);
  description.walk_limit = read_walk(place["walk"]);

  const bool drawn = description.place.forms.use != FormKind::none || !description.places.empty();
  if (description.kind == "object" && !drawn) {
    make_plain(place, description);
  } else if (!drawn && place.is_object()) {
    place["forms"].fail("needs a splat or a mesh, unless the world's kind is \"object\"");
  }
}

}  // namespace diorama::formats::package
