// The requests about a world as a whole: its steps, state, pictures and loading.

#include <diorama/outputs.h>

#include "game/session.h"
#include "io/output.h"
#include "protocol/request.h"

namespace diorama::protocol {
namespace {

using io::Json;

/// In the order of `ThingsForm`.
constexpr std::array<std::string_view, 3> form_names{"record", "mesh", "splat"};
constexpr std::array<std::string_view, 2> back_end_names{"gpu", "cpu"};

Result<> step(Request& request, const Json& seconds) {
  request.time = Seconds(seconds.exact_number());
  return request.valid();
}

Result<> describe_world(Request& request) {
  return request.reply({world_json(request.world)});
}

Result<> hash(Request& request) {
  return request.reply({text("{:016x}", DIORAMA_TRY(request.world.hash()))});
}

Result<> save_state(Request& request, const std::string& file) {
  if (request.game == nullptr) {
    return request.world.save(file);
  }
  DIORAMA_TRY(io::check_output(file, FileKind::state));
  return io::write_output(file, FileKind::state, bytes_of(DIORAMA_TRY(request.game->save())));
}

Result<> restore_state(Request& request, const std::string& file) {
  return request.game != nullptr ? request.game->restore({DIORAMA_TRY(io::read_file(file)), file})
                                 : request.world.restore(file);
}

template <auto Set, auto Get>
Result<> setting(Request& request, std::optional<float> given) {
  const float value = given.value_or((request.world.*Get)());
  DIORAMA_TRY((request.world.*Set)(value));
  return request.reply({value});
}

Result<> draw_things_as(Request& request, const Json& name) {
  const ThingsForm form = name.choice(form_names, ThingsForm::record);
  DIORAMA_TRY(request.valid());
  return request.world.draw_things_as(form);
}

/// `"640x360"`, as the flag has it, or `[640, 360]`.
void read_size(const Json& size, RenderOptions& options) {
  if (size.is_string()) {
    if (const Result<> read = read_picture_size(size.view(), options); !read) {
      size.fail(read.error().message);
    }
  } else if (const std::vector<Json> sides = size.items(); sides.size() == 2) {
    options.width = sides[0].whole(0, UINT32_MAX);
    options.height = sides[1].whole(0, UINT32_MAX);
  } else if (size) {
    size.fail("needs a width and a height");
  }
}

Result<> take_picture(Request& request, const std::string& file, const std::string& depth,
                      const std::string& ids, Vec3 eye, Vec3 look) {
  using enum SplatBackEnd;
  const Json& json = request.json;
  RenderOptions options{.through = json["camera"].string(),
                        .fov = request.read<std::optional<float>>(json["fov"]),
                        .splats = json["splats"].choice({{"gpu", gpu}, {"cpu", cpu}}, automatic),
                        .place_only = json["placeOnly"].boolean(json["place-only"].boolean()),
                        .exact = json["exact"].boolean(),
                        .boxes = json["boxes"].boolean(),
                        .collision = json["collision"].boolean(),
                        .navmesh = json["navmesh"].boolean(),
                        .splat_budget = json["budget"].whole(),
                        .hfov = request.read<std::optional<float>>(json["hfov"]),
                        .near = json["near"].number(RenderOptions().near),
                        .who = json["who"].string()};
  read_size(json["size"], options);
  const Vec3 up = to_public(json["up"].direction(y_axis));
  if (json["eye"] || json["look"]) {
    json.required(json["eye"] ? "look" : "eye");
    options.camera = {eye, look};
    options.camera->up = up;
  }
  const bool has_hud = json["hud"].boolean() && request.game != nullptr && !file.empty();
  DIORAMA_TRY(request.valid());
  DIORAMA_TRY(render_to_files(request.world, options, {file, depth, ids}, [&](Picture& colour) {
    has_hud ? request.game->draw_hud(options, colour) : void();
  }));
  const Camera camera = request.world.camera(options);
  const auto [fx, fy, cx, cy] = intrinsics_of(camera, options.width, options.height);
  return request.reply(
      {JsonText::object({{"fx", fx}, {"fy", fy}, {"cx", cx}, {"cy", cy}}),
       JsonText::object({{"position", camera.eye}, {"rotation", rotation_of(camera)}})});
}

Result<> preload(Request& request, Vec3 eye, Vec3 look, const Json& fov) {
  const Camera camera{eye, look, fov.number(Camera().fov, 0.1F, 179)};
  DIORAMA_TRY(request.valid());
  return request.world.preload_view(camera);
}

Result<> set_streaming(Request& request, const Json& detail, const Json& wait, const Json& fade,
                       const Json& budget) {
  const StreamingStatus now = request.world.loading().streaming.value_or(StreamingStatus());
  const StreamingOptions options{.detail = detail.number(now.detail),
                                 .wait = wait.number(now.wait),
                                 .fade = fade.number(now.fade),
                                 .budget = budget.whole(now.budget)};
  DIORAMA_TRY(request.valid());
  return request.world.set_streaming(options);
}

Result<> set_eyes(Request& request, const std::vector<Vec3>& points, float within) {
  request.json["within"].positive(within);
  DIORAMA_TRY(request.valid());
  return request.world.set_eyes(points, within);
}

}  // namespace

Section world_requests() {
  const Member value{"value", type::number, "The value that it now has."};
  const Member output{"file", type::file, "The file to write."};
  constexpr Type size{R"({"type": ["string", "array"]})", "", &type::whole};
  std::vector rows{
      Row("step", calls<step>, "Lets time pass, in whole steps of 1/60 s.",
          {{"seconds", type::number, "How long. A remainder is kept for the next `step`."}}, {},
          Callers::host),
      Row("world", describe_world, "Describes the world.", {},
          {{"world", type::object("World"), "Its names, spawn, routes and lines."}}),
      Row("hash", hash, "Gives a hash of all that is simulated.", {},
          {{"hash", type::string, "The hash, as 16 hexadecimal digits."}}),
      Row("save", calls<save_state>,
          "Saves all that is simulated, and in a game its scripts' state.", {output}, {},
          Callers::host),
      Row("restore", calls<restore_state>,
          "Restores a saved state. A game first travels to its level.",
          {{"file", type::file, "A file that `save` wrote."}}, {}, Callers::host),
      Row("bakeNavmesh", calls<&World::bake_navmesh>,
          "Writes the navmesh of everything that is solid now.", {output}, {}, Callers::host),
      Row("rideSpeed", calls<setting<&World::set_ride_speed, &World::ride_speed>>,
          "Reads or sets the top speed of all vehicles.",
          {{"value", type::number, "The new speed, from 0 to 200 m/s.", optional}}, {value}),
      Row("lightGain", calls<setting<&World::set_light_gain, &World::light_gain>>,
          "Reads or sets the factor by which the light on meshes is multiplied.",
          {{"value", type::number, "The new factor, from 0 to 1000.", optional}}, {value}),
      Row("drawThingsAs", calls<draw_things_as>, "Chooses the form in which things are drawn.",
          {{"form", type::choice(form_names), "With `record`, each thing's record chooses."}}),
      Row("render", calls<take_picture>, "Draws a picture, by default of what the player sees.",
          {{"file", type::file, "The PNG to write the colour to.", optional},
           {"depth", type::file, "A PNG or PFM to write the depth to.", optional},
           {"ids", type::file, "A PNG to write the thing at each pixel to.", optional},
           {"eye", type::vector, "Where the camera is. It needs `look`.", optional},
           {"look", type::vector, "The point that the camera looks at. It needs `eye`.", optional},
           {"up", type::vector, "The direction that is up for that camera.", optional},
           {"camera", type::string, "The id of a camera thing to look through.", optional},
           {"who", type::thing_id, "The character whose camera it is, by default the player.",
            optional},
           {"size", size, "The size in pixels, as `\"640x360\"` or `[640, 360]`.", optional},
           {"fov", type::number, "The vertical field of view, in degrees.", optional},
           {"hfov", type::number, "The horizontal field of view, in place of `fov`.", optional},
           {"near", type::number, "The near plane of splats, in metres. It is 0.1 by default.",
            optional},
           {"splats", type::choice(back_end_names), "The back end that draws.", optional},
           {"placeOnly", type::boolean, "Draws the place on black, with no things.", optional},
           {"place-only", type::boolean, "Means the same as `placeOnly`.", optional},
           {"exact", type::boolean, "Turns level of detail off.", optional},
           {"budget", type::whole, "The most splats that level of detail may pick.", optional},
           {"boxes", type::boolean, "Outlines each thing's bounding box.", optional},
           {"collision", type::boolean, "Outlines the collision shapes.", optional},
           {"navmesh", type::boolean, "Outlines the navmesh.", optional},
           {"hud", type::boolean, "Draws a game's HUD, or its menu, over the colour.", optional}},
          {{"intrinsics", type::object("Intrinsics"),
            "The pinhole camera's `fx`, `fy`, `cx` and `cy`, in pixels."},
           {"pose", type::object("CameraPose"),
            "The camera's `position` and `rotation`. It looks along its own -z."}},
          Callers::host),
      Row("loading", calls<&World::loading>, "Reports what has loaded and what is on its way.", {},
          {{"loading", type::object("Loading"), "The timings, places, collision and streaming."}}),
      Row("preload", calls<preload>, "Starts streaming in what a camera would see.",
          {{"eye", type::vector, "Where the camera is."},
           {"look", type::vector, "The point that it looks at."},
           {"fov", type::number, "Its vertical field of view, in degrees.", optional}}),
      Row("keepLoaded", calls<&World::keep_loaded>, "Keeps a thing's model in memory, however far.",
          {the_thing, {"on", type::boolean, "With false, it streams as usual.", optional, true}}),
      Row("streaming", calls<set_streaming>, "Changes the settings of a world that streams.",
          {{"detail", type::number, "The factor on the distance at which things load.", optional},
           {"wait", type::number, "The seconds for which an unneeded asset is kept.", optional},
           {"fade", type::number, "The seconds over which a thing fades in.", optional},
           {"budget", type::whole, "The bytes that streamed assets may take.", optional}}),
      Row("asset", calls<&World::request_asset>, "Starts loading an asset, if it has not loaded.",
          {{"id", type::string, "The asset's id."}},
          {{"in", type::boolean, "Whether it has loaded. In `sim`, asking again waits for it."}}),
      Row("eyes", calls<set_eyes>,
          "Says where the viewers are. A vehicle that is far from them all keeps less ground.",
          {{"points", type::list(type::vector), "The viewers' positions."},
           {"within", type::number, "The metres beyond which a vehicle is far.", optional, 60}})};
  return {"The world", std::move(rows)};
}

}  // namespace diorama::protocol
