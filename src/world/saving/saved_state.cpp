#include "world/saving/saved_state.h"

#include "io/base64.h"
#include "world/saving/state_extras.h"
#include "world/saving/state_fields.h"
#include "world/saving/state_parts.h"
#include "world/things/commands.h"

namespace diorama::world {
namespace {

using io::Json;
using io::JsonText;

/// `id` is what the state calls the world.
JsonText plain_state(const World& world, std::string_view id) {
  Saved saved = saved_of(world);
  Writer writer{head_of(id)};
  members(saved, writer);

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

Result<> restore_state(World& world, ByteView saved, const std::string& file) {
  return restore_parts(world, saved, file, [&](const Json& root) {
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
