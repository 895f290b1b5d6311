#include <diorama/making.h>

#include <map>
#include <ranges>

#include "assets/gltf/gltf.h"
#include "engine/live_world.h"
#include "make/thing.h"
#include "tools/editing/workspace.h"
#include "tools/inputs.h"

namespace diorama {
namespace {

using engine::Input;
using engine::stem_of;
using engine::workers_of;

Result<AddOptions> settled(AddOptions options, const std::string& model,
                           const editing::Workspace& space) {
  DIORAMA_TRY(engine::checked(options.at, "the point"));
  DIORAMA_TRY(engine::checked(options.yaw, "the yaw"));
  DIORAMA_TRY(engine::checked(options.height.value_or(1), "the height", 0.001F, 1000));
  DIORAMA_TRY(engine::checked(options.mass.value_or(1), "the mass", 0.001F));
  const std::string name = options.node.empty() ? stem_of(model) : options.node;
  options.label = options.label.empty() ? name : options.label;
  options.id = DIORAMA_TRY(space.new_id(options.id, options.label));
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

Result<io::JsonText> thing_in(Engine& engine, const std::string& file, const AddOptions& options,
                              const make::Destination& world) {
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

Result<> editing::add(Workspace& space, const std::string& model, const AddOptions& options,
                      EditReport& report) {
  AddOptions chosen = DIORAMA_TRY(settled(options, model, space));
  chosen.on_warning = [&](std::string_view warning) {
    report.warnings.emplace_back(warning);
    options.on_warning ? options.on_warning(warning) : void();
  };
  const World opened = DIORAMA_TRY(options.points ? space.load({}) : space.load_solids());
  const auto keep = [&](const std::string& name, Bytes bytes) {
    return space.keep(text("things/{}/{}", chosen.id, name), std::move(bytes));
  };
  const io::JsonText made = DIORAMA_TRY(in_file(
      model, thing_in(space.engine, model, chosen, {*engine::LiveWorld::of(opened).world, keep})));
  report.thing = chosen.id;
  report.summary = text("added \"{}\"", chosen.id);
  return space.put({"things", "-"}, made);
}

Result<Thing> add_thing(Engine& engine, const std::string& world, const std::string& model,
                        const AddOptions& options) {
  Thing added;
  const auto add = [&](WorldEditor& editor) -> Result<EditReport> {
    EditReport report = DIORAMA_TRY(editor.add(model, options));
    const Description now = DIORAMA_TRY(editing::Workspace::of(editor).describe());
    added = now.things[DIORAMA_TRY(editing::entry_of(now, report.thing))];
    return report;
  };
  return edit_world(engine, world, add).transform([&](const EditReport&) { return added; });
}

}  // namespace diorama
