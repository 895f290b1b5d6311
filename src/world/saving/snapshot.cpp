#include "world/saving/state_extras.h"
#include "world/saving/state_parts.h"
#include "world/things/commands.h"

namespace diorama::world {
namespace {

constexpr std::string_view signature = "diorama.snapshot";
constexpr uint32_t snapshot_version = 1;

/// Writes values as they are in memory, and lists after their lengths.
struct Packer {
  template <class Value>
  void operator()(std::string_view key, const Value& value) {
    if constexpr (std::ranges::range<Value>) {
      (*this)(key, static_cast<uint32_t>(value.size()));
      append(bytes, bytes_of(value));
    } else {
      append(bytes, bytes_of_value(value));
    }
  }
  void later(std::string_view key, const auto& value, const auto& /*usual*/) {
    (*this)(key, value);
  }

  Bytes bytes;
};

struct Unpacker {
  ByteView take(size_t count) {
    is_whole &= count <= rest.size();
    return is_whole ? std::exchange(rest, rest.subspan(count)).first(count) : ByteView();
  }
  template <class Value>
  void operator()(std::string_view /*key*/, Value& value) {
    if constexpr (std::ranges::range<Value>) {
      const ByteView items = take(next<uint32_t>() * sizeof value[0]);
      value.resize(items.size() / sizeof value[0]);
      std::ranges::copy(items, reinterpret_cast<uint8_t*>(value.data()));
    } else {
      std::ranges::copy(take(sizeof value), reinterpret_cast<uint8_t*>(&value));
    }
  }
  void later(std::string_view key, auto& value, const auto& /*usual*/) { (*this)(key, value); }
  template <class Value>
  Value next() {
    Value value{};
    (*this)("", value);
    return value;
  }

  ByteView rest;
  bool is_whole = true;
};

Result<StateParts> unpack_parts(World& world, Unpacker& from) {
  StateParts parts;
  members(parts.saved, from);
  const size_t count = from.next<uint32_t>();
  world.spawner.pad_to(count);
  if (count != world.things.size()) {
    return fail("has {} things, and this world has {}", count, world.things.size());
  }
  for (Index thing = 0; std::cmp_less(thing, count); ++thing) {
    SavedThing& saved = parts.things.emplace_back();
    members(saved, from);
    DIORAMA_TRY(check_thing(world.things, thing, from.next<std::string>(), saved.state));
    DIORAMA_TRY(check_scale(world.things, thing, saved.state.scale));
  }
  parts.are_sealed = [&world, seal = from.next<uint64_t>()](std::span<const Bytes> /*blocks*/) {
    return seal == hash_bodies(world, 0);
  };
  while (from.is_whole && !from.rest.empty()) {
    parts.blocks.push_back(from.next<Bytes>());
  }
  return from.is_whole ? Result<StateParts>(std::move(parts)) : fail("ends too early");
}

}  // namespace

Bytes snapshot(World& world) {
  make_all_solid(world);
  Packer to{{signature.begin(), signature.end()}};
  to("version", snapshot_version);
  io::JsonText head = head_of(world.scene.description.id);
  write_extras(world, head);
  to("head", head.text());
  Saved saved = saved_of(world);
  members(saved, to);
  to("things", static_cast<uint32_t>(world.things.size()));
  for (Index thing = 0; std::cmp_less(thing, world.things.size()); ++thing) {
    SavedThing one = saved_of(world, thing);
    members(one, to);
    to("id", world.things.record(thing).id);
  }
  to("seal", hash_bodies(world, 0));
  for (const Bytes& block : exact_blocks(world)) {
    to("block", block);
  }
  to("checksum", hash_bytes(to.bytes));
  return std::move(to.bytes);
}

// NOLINTNEXTLINE(misc-no-recursion): see restore_parts.
Result<> restore_snapshot(World& world, ByteView bytes) {
  const std::string name = "the snapshot";
  const ByteView content = bytes.first(std::max(bytes.size(), sizeof(uint64_t)) - sizeof(uint64_t));
  Unpacker from{content};
  if (text_of(from.take(signature.size())) != signature) {
    return fail("the bytes are not a snapshot of Diorama's");
  }
  if (const auto version = from.next<uint32_t>(); version > snapshot_version) {
    return fail(
        "the snapshot has version {}: it was made by a newer Diorama, and this one reads up to {}",
        version, snapshot_version);
  }
  if (read_as<uint64_t>(&bytes[content.size()]) != hash_bytes(content)) {
    return fail("the snapshot is damaged or cut short");
  }
  const auto head = from.next<Bytes>();
  return restore_parts(world, head, name, [&](const io::Json& /*root*/) {
    return in_file(name, unpack_parts(world, from));
  });
}

}  // namespace diorama::world
