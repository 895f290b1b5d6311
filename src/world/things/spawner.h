#pragma once

#include "scene/prefab.h"
#include "world/things/rigs.h"

namespace diorama::world {

/// A prefab, or a thing of the scene, with the id by which it was asked for.
struct Original {
  std::string id;
  std::shared_ptr<const Prefab> prefab;
};

/// A thing that game code added.
struct Spawned {
  /// A string is the id of a model.
  std::variant<Rig, std::string, CharacterBody, Original> what;
  SpawnOptions options;
  Index first = no_index;  ///< Its place in the list of things.
  size_t number = 0;       ///< It was this one of the world's spawns, from 1.

  /// A ragdoll is a thing for each bone.
  [[nodiscard]] size_t things() const {
    if (const auto* original = std::get_if<Original>(&what)) {
      return original->prefab->things.size();
    }
    const Rig* rig = std::get_if<Rig>(&what);
    return std::max<size_t>(1, rig != nullptr ? rig->ragdoll.size() : 0);
  }
};

/// Adds things to a running world, and takes them out again.
class Spawner {
 public:
  Spawner(Records& records, load::Store& store, Bodies& bodies, SensorState& sensors)
      : records_(records),
        store_(store),
        bodies_(bodies),
        things_(bodies.things),
        scene_(things_.scene),
        sensors_(sensors) {}

  /// A failure leaves nothing behind. Spawns that were removed give up their room, the oldest
  /// first, when there is no other, and so does one whose id is wanted.
  Result<Index> spawn(Spawned spawned);
  /// Brings one back from a saved state, after the last in the list. It keeps its handle.
  Result<> respawn(Spawned spawned);
  /// Makes the list of things this long, with vacant places, if there is room for that.
  void pad_to(size_t count);
  /// Takes out all that were spawned.
  void clear();
  /// In the order of the list of things.
  [[nodiscard]] const std::vector<Spawned>& spawned() const { return spawned_; }
  [[nodiscard]] Result<Original> original(std::string_view id) const;
  /// Lists one kind of part, such as lamps, of all the prefabs that have been spawned.
  template <class Part>
  [[nodiscard]] std::vector<Part> parts(std::vector<Part> Prefab::* list) const {
    std::vector<Part> all;
    for (const Spawned& each : spawned_) {
      if (const auto* copied = std::get_if<Original>(&each.what)) {
        for (const Part& part : (*copied->prefab).*list) {
          all.emplace_back(part).thing += each.first;
        }
      }
    }
    return all;
  }

  /// Reads a model by its `ferret:` address. A game sets it.
  std::function<Result<load::AssetRef>(const std::string&)> read_model;

 private:
  /// The things of a spawn, and the rig if it has one, as if there were no others.
  Result<Description> describe(const Spawned& spawned) const;
  Result<Description> describe_copy(const Original& original, const SpawnOptions& options) const;
  Result<Index> model_named(const std::string& id) const;
  [[nodiscard]] Result<Index> room_for(const Spawned& spawned) const;
  Result<> put(Spawned spawned, bool again);
  void give_up(const Spawned& spawned);

  Records& records_;
  load::Store& store_;
  Bodies& bodies_;
  Things& things_;
  const load::Scene& scene_;
  SensorState& sensors_;
  std::vector<Spawned> spawned_;
};

}  // namespace diorama::world
