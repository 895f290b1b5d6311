#include "python/binding.h"

namespace diorama::python {
namespace {

using Edit = std::function<Result<EditReport>(WorldEditor&)>;

std::string edited(const std::string& world, const Edit& edit) {
  return to_json(must(edit_world(own_engine(), world, edit)));
}

std::string cut(const std::string& world, CutOptions options, uint8_t kind, Triple min, Triple max,
                float yaw) {
  options.box = {{to_point(min), to_point(max)}, yaw};
  options.as = static_cast<CutOptions::As>(kind);
  return edited(world, [&](WorldEditor& editor) { return editor.cut(options); });
}

std::string place(const std::string& world, const std::string& thing, std::optional<Triple> at,
                  std::optional<float> yaw, std::optional<float> height) {
  return edited(world, [&](WorldEditor& editor) {
    return editor.place(thing, {at.transform(to_point), yaw, height});
  });
}

std::string change(const std::string& world, const std::string& thing,
                   const std::optional<std::string>& label, std::optional<float> mass,
                   const std::optional<std::string>& material) {
  return edited(world,
                [&](WorldEditor& editor) { return editor.change(thing, {label, mass, material}); });
}

std::string set_spawn(const std::string& world, Triple at, float facing) {
  return edited(world,
                [&](WorldEditor& editor) { return editor.set_spawn({to_point(at), facing}); });
}

std::string objects(const std::string& world) {
  Engine engine = own_engine();
  return to_json(must(find_objects(engine, world)));
}

/// Binds an edit that takes one argument as it comes.
template <class Argument>
auto edit_by(Result<EditReport> (WorldEditor::*method)(Argument)) {
  return [method](const std::string& world, Argument argument) {
    return edited(world, [&](WorldEditor& editor) { return (editor.*method)(argument); });
  };
}

}  // namespace

void bind_editing(nb::module_& module) {
  nb::class_<CutOptions>(module, "CutOptions")
      .def(nb::init<>())
      .def_rw("outside", &CutOptions::outside)
      .def_rw("everything", &CutOptions::everything)
      .def_rw("id", &CutOptions::id)
      .def_rw("label", &CutOptions::label)
      .def_rw("material", &CutOptions::material)
      .def_rw("mass", &CutOptions::mass);
  module.def("cut", cut, WithoutGil());
  module.def("place", place, "world"_a, "thing"_a, "at"_a.none(), "yaw"_a.none(), "height"_a.none(),
             WithoutGil());
  module.def("change", change, "world"_a, "thing"_a, "label"_a.none(), "mass"_a.none(),
             "material"_a.none(), WithoutGil());
  module.def("set_spawn", set_spawn, WithoutGil());
  module.def("objects", objects, WithoutGil());
  module.def("remove", edit_by(&WorldEditor::remove), WithoutGil());
  module.def("duplicate", edit_by(&WorldEditor::duplicate), WithoutGil());
  module.def("rescale", edit_by(&WorldEditor::rescale), WithoutGil());
  module.def(
      "clean", [](const std::string& world) { return edited(world, &WorldEditor::clean); },
      WithoutGil());
  module.def(
      "undo", [](const std::string& world) { return must(undo_edit(own_engine(), world)); },
      WithoutGil());
}

}  // namespace diorama::python
