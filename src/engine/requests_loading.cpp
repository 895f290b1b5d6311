// The requests that steer loading and streaming.

#include "engine/request.h"

namespace diorama::engine {
namespace {

Result<> preload(Request& request) {
  const Camera camera{request.vector("eye"), request.vector("look"),
                      request.json["fov"].number(Camera().fov, 0.1F, 179)};
  DIORAMA_TRY(request.valid());
  return request.world.preload_view(camera);
}

Result<> keep_loaded(Request& request) {
  const bool on = request.json["on"].boolean(true);
  return request.world.keep_loaded(DIORAMA_TRY(request.thing()), on);
}

Result<> asset(Request& request) {
  const std::string id = request.string("id");
  DIORAMA_TRY(request.valid());
  request.answer.add("in", DIORAMA_TRY(request.world.request_asset(id)));
  return {};
}

Result<> eyes(Request& request) {
  std::vector<Vec3> points;
  for (const io::Json& point : request.json.required("points").items()) {
    points.push_back(to_public(point.vector()));
  }
  const float within = request.json["within"].positive(60);
  DIORAMA_TRY(request.valid());
  return request.world.set_eyes(points, within);
}

}  // namespace

std::vector<NamedHandler> loading_handlers() {
  return {{"preload", preload}, {"keepLoaded", keep_loaded}, {"asset", asset}, {"eyes", eyes}};
}

}  // namespace diorama::engine
