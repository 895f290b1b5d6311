#include "python/binding.h"

namespace diorama::python {
namespace {

std::string make(const std::string& scan, const std::string& folder, MakeOptions options,
                 std::optional<Triple> up, std::optional<Triple> spawn_at) {
  options.up = up.transform(to_point);
  options.spawn_at = spawn_at.transform(to_point);
  Engine engine = own_engine();
  return to_json(must(make_world(engine, scan, folder, options)));
}

auto add(const std::string& world, const std::string& model, AddOptions options, Triple at,
         std::optional<Triple> up) {
  std::vector<std::string> warnings;
  options.at = to_point(at);
  options.up = up.transform(to_point);
  options.on_warning = [&](std::string_view warning) { warnings.emplace_back(warning); };
  Engine engine = own_engine();
  std::string id = must(add_thing(engine, world, model, options)).id;
  return std::tuple(std::move(id), std::move(warnings));
}

std::string check(const std::string& world, const std::string& map) {
  Engine engine = own_engine();
  return to_json(must(check_world(engine, world, {}, map)));
}

std::string sample(uint8_t which, const std::string& folder) {
  Engine engine = own_engine();
  return must(write_sample(engine, static_cast<Sample>(which), folder));
}

}  // namespace

void bind_making(nb::module_& module) {
  nb::class_<MakeOptions>(module, "MakeOptions")
      .def(nb::init<>())
      .def_rw("scale", &MakeOptions::scale)
      .def_rw("meta", &MakeOptions::meta)
      .def_rw("collider", &MakeOptions::collider)
      .def_rw("name", &MakeOptions::name)
      .def_rw("overwrite", &MakeOptions::overwrite)
      .def_rw("facing", &MakeOptions::facing)
      .def_rw("kind", &MakeOptions::kind);
  nb::class_<AddOptions>(module, "AddOptions")
      .def(nb::init<>())
      .def_rw("yaw", &AddOptions::yaw)
      .def_rw("height", &AddOptions::height)
      .def_rw("id", &AddOptions::id)
      .def_rw("label", &AddOptions::label)
      .def_rw("material", &AddOptions::material)
      .def_rw("mass", &AddOptions::mass)
      .def_rw("hulls", &AddOptions::hulls)
      .def_rw("points", &AddOptions::points)
      .def_rw("node", &AddOptions::node);
  module.def("make", make, "scan"_a, "folder"_a, "options"_a, "up"_a.none(), "spawn_at"_a.none(),
             WithoutGil());
  module.def("add", add, "world"_a, "model"_a, "options"_a, "at"_a, "up"_a.none(), WithoutGil());
  module.def("check", check, WithoutGil());
  module.def("sample", sample, WithoutGil());
}

}  // namespace diorama::python
