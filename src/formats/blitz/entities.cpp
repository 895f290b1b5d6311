#include <algorithm>
#include <ranges>

#include "formats/blitz/reader.h"
#include "scene/prefab.h"
#include "scene/rigs.h"
#include "scene/rules.h"

namespace diorama::formats::blitz {
namespace {

void read_metadata(const Json& json, Thing& thing) {
  for (const auto& [key, value] : json.members()) {
    thing.metadata.emplace_back(key, value.string());
  }
  for (const auto word : std::views::split(json["tags"].view(), ' ')) {
    if (const std::string_view tag(word); is_tag(tag)) {
      thing.tags.emplace_back(tag);
    } else if (!tag.empty()) {
      json["tags"].fail(
          text("has \"{}\", and a tag is letters, digits, _ and -, with spaces between tags", tag));
    }
  }
}

/// Lays out the world's entities, and those of each copy of a prefab.
class Placer {
 public:
  explicit Placer(Reader& reader) : reader_(reader), things_(reader.description.things) {}

  Scope place(const Json& list) {
    Scope scope = add_scope(list, no_index, {});
    for (; !copies_.empty() && !is_full_; copies_.pop_front()) {
      const Copy& copy = copies_.front();
      add_scope(copy.prefabs.back()->definition.required("entities"), copy.thing, copy.prefabs);
    }
    for (const auto& [thing, json] : pending_.rigs) {
      if (const Index rig = reader_.assets.resource(json["asset"], Kind::physics);
          rig != no_index && reader_.problems.status() &&
          fits_entities(
              json, things_.size() +
                        std::max<size_t>(reader_.description.rigs[rig].ragdoll.size(), 1) - 1)) {
        scene::attach_rig(reader_.description, thing, rig,
                          json["mass"] ? std::optional(things_[thing].body.mass) : std::nullopt);
      }
    }
    scope.markers = std::move(pending_.markers);
    scope.markers.append_range(pending_.bare);
    return scope;
  }

 private:
  struct Copy {
    Index thing;
    std::vector<const Entry*> prefabs;  ///< Those that it lies within, and last its own.
  };

  void transform(const Json& json, Index index) {
    Thing& thing = things_[index];
    const Pose own{from_blitz(json["position"].vector()), from_blitz(json["rotation"].turn())};
    mat4 matrix = own.matrix(json["scale"].vector(vec3(1)));
    quat turn = own.rotation;
    if (thing.parent != no_index) {
      const Thing& parent = things_[thing.parent];
      matrix = scene::pose_of(parent.placement).matrix() * scene::frame_of(parent) * matrix;
      turn = glm::normalize(to_glm(parent.placement.rotation) * turn);
    }
    const bool usable = std::ranges::all_of(
        std::array{0, 1, 2, 3}, [&](int column) { return within_reach(vec3(matrix[column])); });
    if (!usable) {
      json.fail("comes to a position or a scale above a million, with those of its parents");
      return;
    }
    thing.placement = {to_public(vec3(matrix[3])), to_public(turn)};
    mat3 stretch = glm::mat3_cast(glm::conjugate(turn)) * mat3(matrix);
    for (int column = 0; column < 3; ++column) {
      // What rounding leaves must not pass for shear.
      stretch[column] *= glm::step(1e-5F * glm::length(stretch[column]), glm::abs(stretch[column]));
    }
    thing.frame = scene::to_matrix(mat4(stretch));
  }

  /// Each after its parent, wherever that is in the list.
  void transform_all(std::span<const Json> entities, Index first) {
    enum class Mark : uint8_t { waiting, open, done };
    std::vector marks(entities.size(), Mark::waiting);
    std::vector<Index> line;
    for (Index start = 0; std::cmp_less(start, entities.size()); ++start) {
      Index at = start;
      for (; at >= 0 && marks[at] == Mark::waiting; at = things_[first + at].parent - first) {
        marks[at] = Mark::open;
        line.push_back(at);
      }
      if (at >= 0 && marks[at] == Mark::open) {
        entities[line.back()]["parent"].fail(
            "makes a ring of entities that are each other's parents");
        things_[first + line.back()].parent = no_index;
      }
      for (; !line.empty(); line.pop_back()) {
        transform(entities[line.back()]["transform"], first + line.back());
        marks[line.back()] = Mark::done;
      }
    }
  }

  void queue_prefabs(const std::vector<const Entry*>& within) {
    for (const auto& [thing, id] : std::exchange(pending_.prefabs, {})) {
      const Entry* prefab = reader_.assets.use(id, Kind::prefab);
      if (std::ranges::contains(within, prefab)) {
        id.strict().fail("makes a prefab a part of itself");
      } else if (prefab != nullptr) {
        copies_.emplace_back(thing, within).prefabs.push_back(prefab);
      }
    }
  }

  Scope add_scope(const Json& list, Index root, const std::vector<const Entry*>& within) {
    const std::vector<Json> entities = list.items();
    Scope scope;
    if (!fits_entities(list, things_.size() + entities.size())) {
      is_full_ = true;
      return scope;
    }
    const auto first = static_cast<Index>(things_.size());
    const std::string prefix = root == no_index ? "" : things_[root].id + "/";
    things_.reserve(root == no_index ? entities.size() : 0);
    scope.things.reserve(entities.size());
    for (const Json& json : entities) {
      const Json given = json.required("id");
      const std::string id = given.name();
      given.expect(scope.things.emplace(given.view(), things_.size()).second || id.empty(),
                   "\"{}\" is already the id of an earlier entity", id);
      Thing& thing = things_.emplace_back(Thing{.id = prefix + id,
                                                .label = json["name"].string(id),
                                                .kind = "entity",
                                                .loose = true,
                                                .keep_loaded = json["keepLoaded"].boolean(),
                                                .parent = root,
                                                .visible = json["visible"].boolean(true),
                                                .enabled = json["enabled"].boolean(true),
                                                .frame = scene::to_matrix(mat4(1))});
      read_metadata(json["metadata"], thing);
    }
    for (size_t index = 0; index < entities.size(); ++index) {
      if (const Index parent = scope.find(entities[index]["parent"]); parent != no_index) {
        things_[first + index].parent = parent;
      }
    }
    transform_all(entities, first);
    for (size_t index = 0; index < entities.size(); ++index) {
      read_components(reader_, entities[index]["components"], first + static_cast<Index>(index),
                      pending_);
    }
    for (const auto& [thing, json] : std::exchange(pending_.zones, {})) {
      read_zone(reader_, json, thing, scope);
    }
    queue_prefabs(within);
    return scope;
  }

  Reader& reader_;
  std::vector<Thing>& things_;
  Pending pending_;
  std::deque<Copy> copies_;
  bool is_full_ = false;
};

/// Lays a prefab out under a root of its own, after the things that are there.
Prefab read_prefab(Reader& reader, const Entry& entry) {
  std::vector<Thing>& things = reader.description.things;
  const auto first = static_cast<Index>(things.size());
  Placer(reader).place(entry.definition.required("entities"));
  std::vector members{add_to(
      things,
      {.label = entry.id, .kind = "entity", .loose = true, .frame = scene::to_matrix(mat4(1))})};
  for (Index thing = first; thing < members[0]; ++thing) {
    things[thing].parent = things[thing].parent == no_index ? members[0] : things[thing].parent;
    members.push_back(thing);
  }
  return scene::prefab_of(reader.description, members);
}

/// Reads each template once, placed or not, for its faults and for what it needs. Of all that this
/// adds to the description, only the prefabs stay, with what their things refer to.
void try_templates(Reader& reader) {
  Description& world = reader.description;
  const auto extensions = reader.needed_extensions;
  for (const Kind kind : {Kind::terrain_definition, Kind::prefab}) {
    Description kept = world;
    const auto files = reader.assets.files;
    for (Entry& entry : reader.assets.entries) {
      reader.assets.consumer = &entry;
      if (entry.kind == kind && kind == Kind::prefab) {
        kept.prefabs[entry.id] = std::make_shared<Prefab>(read_prefab(reader, entry));
      } else if (entry.kind == kind && entry.definition) {
        read_terrain(reader, entry.definition, add_to(world.things, {}));
      }
      if (entry.kind == kind && entry.definition.unreadable()) {
        entry.definition = {};
        entry.dropped = true;
        kept.prefabs.erase(entry.id);
      }
    }
    if (kind == Kind::prefab) {
      kept.assets = std::move(world.assets);
      kept.animation_graphs = std::move(world.animation_graphs);
      kept.rigs = std::move(world.rigs);
      kept.ambience.sounds = std::move(world.ambience.sounds);
    } else {
      reader.assets.files = files;
    }
    world = std::move(kept);
  }
  reader.assets.consumer = nullptr;
  reader.needed_extensions = extensions;
  reader.incomplete.clear();
}

}  // namespace

Index Scope::find(const Json& id) const {
  const auto found = things.find(id.view());
  const bool known =
      id.expect(found != things.end(), "\"{}\" is not the id of an entity", id.view());
  return known ? found->second : no_index;
}

Scope read_entities(Reader& reader, const Json& list) {
  try_templates(reader);
  return Placer(reader).place(list);
}

}  // namespace diorama::formats::blitz
