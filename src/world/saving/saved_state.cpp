#include "world/saving/saved_state.h"

#include <algorithm>
#include <charconv>
#include <glm/gtc/type_ptr.hpp>

#include "io/base64.h"
#include "world/saving/state_extras.h"
#include "world/saving/state_parts.h"
#include "world/things/commands.h"

namespace diorama::world {
namespace {

using io::Json;
using io::JsonText;

struct Writer {
  void operator()(std::string_view key, const auto& value) { object.add(key, value); }
  void operator()(std::string_view key, const std::vector<float>& values) {
    object.add(key, JsonText::list_of(values));
  }
  /// As text, since JSON's numbers hold only 53 bits.
  void operator()(std::string_view key, uint64_t value) { object.add(key, std::to_string(value)); }
  void later(std::string_view key, const auto& value, const auto& usual) {
    if (value != usual) {
      (*this)(key, value);
    }
  }

  JsonText object = JsonText::object();
};

struct Reader {
  void operator()(std::string_view key, bool& value) const {
    value = object.required(key).boolean();
  }
  void operator()(std::string_view key, float& value) const {
    value = object.required(key).number(0, -1e9F, 1e9F);
  }
  void operator()(std::string_view key, uint8_t& value) const {
    value = object.required(key).whole(0, 255);
  }
  void operator()(std::string_view key, Index& value) const {
    value = static_cast<Index>(object.required(key).number(no_index, no_index, 1e6F));
  }
  void operator()(std::string_view key, std::string& value) const {
    value = object.required(key).string();
  }
  void operator()(std::string_view key, vec3& value) const {
    // What has fallen off the world may be far past its reach.
    if (object.required(key).numbers({glm::value_ptr(value), 3}) && !within_reach(value / 1e3F)) {
      object[key].fail("is impossibly large");
    }
  }
  void operator()(std::string_view key, quat& value) const {
    // Not normalised, which would change its last bits.
    std::array<float, 4> parts{0, 0, 0, 1};
    object.required(key).numbers(parts);
    value = {parts[3], parts[0], parts[1], parts[2]};
    if (!(std::abs(glm::length(value) - 1) < 1e-3F)) {
      object[key].fail("needs a quaternion of length 1");
    }
  }
  void operator()(std::string_view key, uint64_t& value) const {
    const std::string_view digits = object.required(key).view();
    if (std::from_chars(digits.begin(), digits.end(), value).ec != std::errc()) {
      object[key].fail("needs a whole number, in quotes");
    }
  }
  void operator()(std::string_view key, std::vector<float>& values) const {
    for (const Json& item : object.required(key).items()) {
      values.push_back(item.number(0, -world_reach, world_reach));
    }
  }
  void later(std::string_view key, auto& value, const auto& usual) const {
    value = usual;
    if (object[key]) {
      (*this)(key, value);
    }
  }

  Json object;
};

/// `id` is what the state calls the world.
JsonText plain_state(const World& world, std::string_view id) {
  Saved saved = saved_of(world);
  Writer writer{head_of(id)};
  members(saved, writer);
  writer.object.add("riding", riding_of(world));
  JsonText list = JsonText::list();
  for (Index thing = 0; std::cmp_less(thing, world.things.size()); ++thing) {
    SavedThing one = saved_of(world, thing);
    Writer entry{JsonText::object({{"id", world.things.record(thing).id}})};
    members(one, entry);
    list.add(entry.object);
  }
  write_extras(world, writer.object);
  return writer.object.add("things", list);
}

/// Ties the blocks to the plain state, the world's bodies and the build that they came from.
std::string seal_of(const World& world, std::string_view id, std::span<const Bytes> blocks) {
  uint64_t hash = hash_bodies(world, hash_bytes(bytes_of(plain_state(world, id).text())));
  for (const Bytes& block : blocks) {
    hash = hash_bytes(block, hash);
  }
  return text("{:016x}", hash);
}

std::vector<SavedThing> read_things(const Json& list, const Things& things) {
  const std::vector<Json> entries = list.items();
  if (entries.size() != things.size()) {
    list.fail(text("has {} things, and this world has {}", entries.size(), things.size()));
    return {};
  }
  std::vector<SavedThing> saved(entries.size());
  for (size_t index = 0; index < entries.size(); ++index) {
    const auto thing = static_cast<Index>(index);
    const ThingState& state = saved[index].state;
    const Reader reader{entries[index]};
    members(saved[index], reader);
    if (const Result<> suits =
            check_thing(things, thing, entries[index].required("id").view(), state);
        !suits) {
      entries[index].fail(suits.error().message);
    }
    if (const Result<> scalable = check_scale(things, thing, state.scale); !scalable) {
      entries[index]["scale"].fail(scalable.error().message);
    }
  }
  return saved;
}

}  // namespace

uint64_t state_hash(const World& world) {
  return hash_bytes(bytes_of(plain_state(world, world.scene.description.id).text()));
}

std::string save_state(World& world) {
  make_all_solid(world);
  const std::vector<Bytes> blocks = exact_blocks(world);
  const Description& description = world.scene.description;
  const JsonText exact = JsonText::object({{"seal", seal_of(world, description.id, blocks)},
                                           {"blocks", JsonText::list_of(blocks, io::to_base64)}});
  return plain_state(world, description.id)
             .add("name", description.name)
             .add("exact", exact)
             .text() +
         "\n";
}

Result<> restore_state(World& world, ByteView saved, const std::string& file,
                       const RiderOf& rider_of) {
  return restore_parts(world, saved, file, rider_of, [&](const Json& root) {
    StateParts parts{.are_sealed = [&world, root](std::span<const Bytes> blocks) {
      return root["exact"]["seal"].view() == seal_of(world, root["world"].view(), blocks);
    }};
    const Reader reader{root};
    members(parts.saved, reader);
    parts.things = read_things(root.required("things"), world.things);
    for (const Json& block : root["exact"]["blocks"].items()) {
      parts.blocks.push_back(io::from_base64(block.view()).value_or(Bytes()));
    }
    return parts;
  });
}

}  // namespace diorama::world
