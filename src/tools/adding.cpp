#include <diorama/making.h>
#include <diorama/tools.h>

#include <filesystem>
#include <map>
#include <ranges>

#include "assets/gltf/gltf.h"
#include "engine/live_world.h"
#include "io/file_set.h"
#include "io/files.h"
#include "make/thing.h"
#include "tools/inputs.h"

namespace diorama {
namespace {

using engine::Input;
using engine::stem_of;
using engine::workers_of;

Result<AddOptions> settled(AddOptions options, const std::string& model, const World& world,
                           const std::string& folder) {
  DIORAMA_TRY(engine::checked(options.at, "the point"));
  DIORAMA_TRY(engine::checked(options.yaw, "the yaw"));
  DIORAMA_TRY(engine::checked(options.height.value_or(1), "the height", 0.001F, 1000));
  DIORAMA_TRY(engine::checked(options.mass.value_or(1), "the mass", 0.001F));
  const std::string name = options.node.empty() ? stem_of(model) : options.node;
  options.label = options.label.empty() ? name : options.label;
  const auto is_taken = [&](const std::string& id) {
    std::error_code ignored;
    return world.thing(id) || std::filesystem::exists(folder + id, ignored);
  };
  if (!options.id.empty() && (slug_of(options.id) != options.id || is_taken(options.id))) {
    return fail("the id \"{}\" {}", options.id,
                slug_of(options.id) == options.id
                    ? "is taken"
                    : "needs to be lower-case letters and digits, with dashes between words");
  }
  options.id = options.id.empty() ? unused_slug_of(options.label, is_taken) : options.id;
  return options;
}

/// Takes the meshes from all but one node and what hangs from it.
Result<> keep_node(assets::Model& model, const std::string& name) {
  const std::vector<bool> chosen = model.select(name, {});
  std::string names;
  std::vector<std::vector<assets::Primitive>> meshes;
  for (size_t index = 0; index < model.nodes.size(); ++index) {
    assets::Node& node = model.nodes[index];
    if (node.mesh >= 0 && !node.name.empty() && names.size() < 400) {
      names += text("{}\"{}\"", names.empty() ? "" : ", ", node.name);
    }
    if (node.mesh >= 0 && chosen[index]) {
      meshes.push_back(model.meshes[node.mesh]);
    }
    node.mesh = node.mesh >= 0 && chosen[index] ? static_cast<int>(meshes.size()) - 1 : -1;
  }
  if (meshes.empty()) {
    return fail("has no node \"{}\" with a mesh{}{}", name, names.empty() ? "" : ": it has ",
                names);
  }
  std::vector<assets::Material> materials;
  std::map<uint32_t, uint32_t> renumbered;
  for (assets::Primitive& primitive : meshes | std::views::join) {
    const auto [entry, is_new] = renumbered.try_emplace(primitive.material, materials.size());
    materials.insert(materials.end(), size_t{is_new}, model.materials[primitive.material]);
    primitive.material = entry->second;
  }
  model.meshes = std::move(meshes);
  model.materials = std::move(materials);
  model.measure();
  return {};
}

Result<make::MadeThing> thing_in(Engine& engine, const std::string& file, const AddOptions& options,
                                 world::World& world) {
  Input input = DIORAMA_TRY(Input::open(engine, file));
  Problems warnings;
  if (!input.is_model()) {
    const make::scan::Habit habit = input.habit();
    assets::SplatSet set = DIORAMA_TRY(std::move(input).splats(workers_of(engine), warnings));
    for (const Problem& warning : options.on_warning ? warnings.list() : std::vector<Problem>()) {
      options.on_warning(warning.text());
    }
    return make::thing_from(std::move(set), habit, options, world);
  }
  if (options.up) {
    return fail("is a model, which stands as its file has it: up is for splat files");
  }
  // The world tells of the warnings when it loads the model.
  assets::Model model = DIORAMA_TRY(input.model(workers_of(engine), warnings));
  DIORAMA_TRY(options.node.empty() ? Result<>() : keep_node(model, options.node));
  return make::thing_from(
      model, DIORAMA_TRY(options.node.empty() ? input.glb(model) : assets::encode_glb(model)),
      options, world);
}

}  // namespace

Result<Thing> add_thing(Engine& engine, const std::string& world, const std::string& model,
                        const AddOptions& options) {
  return guarded([&]() -> Result<Thing> {
    const Description before = DIORAMA_TRY(read_description(engine, world));
    const std::string& record = before.record;
    std::error_code ignored;
    if (before.format != "world-package" || !std::filesystem::is_regular_file(record, ignored)) {
      return fail_in(world,
                     "is not a world package in a folder, which is all that things are added to");
    }
    const auto lock = DIORAMA_TRY(io::FolderLock::round(record));
    const World opened = DIORAMA_TRY(engine::open_whole(engine, world, {}));
    const std::string things =
        (std::filesystem::path(record).parent_path() / "things" / "").string();
    const AddOptions chosen = DIORAMA_TRY(settled(options, model, opened, things));
    const make::MadeThing made = DIORAMA_TRY(
        in_file(model, thing_in(engine, model, chosen, *engine::LiveWorld::of(opened).world)));
    const std::string json = DIORAMA_TRY(made.record.put_into(
        std::string(text_of(DIORAMA_TRY(io::read_file(record)))), "things", "-"));
    // The record goes last: until then, nothing names the new files.
    DIORAMA_TRY(io::write_folder(things + chosen.id, made.files));
    if (const Result<> written = io::write_file(record, bytes_of(json)); !written) {
      std::filesystem::remove_all(things + chosen.id, ignored);
      return std::unexpected(written.error());
    }
    const Description now = DIORAMA_TRY(read_description(engine, record));
    const auto added = std::ranges::find(now.things, chosen.id, &Thing::id);
    return added != now.things.end() ? Result<Thing>(*added)
                                     : fail_in(record, "was changed meanwhile");
  });
}

}  // namespace diorama
