// The requests that steer loading and streaming.

#include "protocol/request.h"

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

Result<> streaming(Request& request) {
  const StreamingStatus now = request.world.loading().streaming.value_or(StreamingStatus());
  const StreamingOptions options{.detail = request.json["detail"].number(now.detail),
                                 .wait = request.json["wait"].number(now.wait),
                                 .fade = request.json["fade"].number(now.fade),
                                 .budget = request.json["budget"].whole(now.budget)};
  DIORAMA_TRY(request.valid());
  return request.world.set_streaming(options);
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
  return {{"preload", preload},
          {"keepLoaded", keep_loaded},
          {"streaming", streaming},
          {"asset", asset},
          {"eyes", eyes}};
}

}  // namespace diorama::engine
