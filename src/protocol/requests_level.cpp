#include <algorithm>

#include "protocol/descriptions.h"
#include "protocol/request.h"

namespace diorama::engine {

// The requests about paths and the inventory.

namespace {

using io::JsonText;

void add_path(Request& request, const Path& path) {
  request.answer.add("points", JsonText::list_of(path.points)).add("complete", path.complete);
}

Result<> path(Request& request) {
  const Vec3 from = request.vector("from");
  const Vec3 to = request.vector("to");
  DIORAMA_TRY(request.valid());
  add_path(request, DIORAMA_TRY(request.world.path(from, to)));
  return {};
}

Result<> go_to(Request& request) {
  if (request.json["thing"]) {
    add_path(request, DIORAMA_TRY(request.world.go_to(DIORAMA_TRY(request.thing()))));
    return {};
  }
  const Vec3 point = request.vector("point");
  DIORAMA_TRY(request.valid());
  add_path(request, DIORAMA_TRY(request.world.go_to(point)));
  return {};
}

template <bool Gives>
Result<> carry(Request& request) {
  const std::string item = request.json.required("item").name();
  DIORAMA_TRY(request.valid());
  std::vector<std::string> items = request.world.inventory();
  if (Gives) {
    items.push_back(item);
  } else if (const auto held = std::ranges::find(items, item); held != items.end()) {
    items.erase(held);
  } else {
    return fail("the player has no \"{}\"", item);
  }
  return request.world.set_inventory(std::move(items));
}

Result<> about_world(Request& request) {
  request.answer.add("world", world_json(request.world));
  return {};
}

}  // namespace

std::vector<NamedHandler> level_handlers() {
  return {{"path", path},
          {"goTo", go_to},
          {"give", carry<true>},
          {"take", carry<false>},
          {"world", about_world}};
}

}  // namespace diorama::engine
