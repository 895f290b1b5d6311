#include "load/scene.h"

#include "scene/rules.h"

namespace diorama::load {

const Copy& copy_of(const Form& form, bool lite) {
  return lite && form.lite.asset != no_index ? form.lite : form.full;
}

Scene::Scene(std::shared_ptr<Fetcher> files, LoadOptions given)
    : fetcher(std::move(files)),
      cache(std::make_shared<SceneCache>(fetcher)),
      description(*fetcher->description),
      options(std::move(given)),
      assets(description.assets.size()) {
  solids.reserve(description.things.size());
  for (const Thing& thing : description.things) {
    solids.push_back({scene::extent_of(thing).value_or(to_glm(Box()))});
  }
}

Index Scene::place_asset() const {
  const Forms& forms = description.place.forms;
  const Form& asked = options.place_form == FormKind::mesh ? forms.mesh : forms.splat;
  const FormKind kind = options.place_form != FormKind::none && asked.full.asset != no_index
                            ? options.place_form
                            : forms.use;
  return copy_of(kind == FormKind::mesh ? forms.mesh : forms.splat, options.lite).asset;
}

bool Scene::lite_things() const {
  return options.lite_things.value_or(options.lite || description.kind != "object");
}

bool Scene::has_late_body(const Thing& thing) const {
  const bool can_wait =
      scene::is_fitted(thing) ||
      (thing.extent && thing.body.kind == Body::Kind::immovable && !thing.body.pick_shape);
  return streams() && can_wait && !options.settle && thing.loose &&
         thing.body.kind != Body::Kind::none && thing.parts.empty() && thing.whole == no_index &&
         !thing.vehicle;
}

}  // namespace diorama::load
