#pragma once

#include <diorama/asset.h>
#include <diorama/events.h>
#include <diorama/load_options.h>
#include <diorama/status.h>

#include <chrono>
#include <span>
#include <string_view>

namespace diorama {

namespace engine {
struct LiveWorld;
}

class Scene;

/// A length of time. Any `std::chrono` duration converts to it.
using Seconds = std::chrono::duration<double>;

/// Says how `World::move` also turns and scales a thing.
struct MoveOptions {
  /// The new heading in degrees. An entity keeps its tilt.
  std::optional<float> yaw;
  /// The whole new rotation. It is an error to give both this and `yaw`.
  std::optional<Quat> rotation;
  /// The new size along the thing's own axes, from 0.01 to 100 times the size in its record. The
  /// mass does not change.
  std::optional<Vec3> scale;
};

/// One playing copy of a world, with its things, its player and its physics. Use it on the thread
/// that uses its engine, unless `Scene::world` made it. It keeps that engine alive, and destroying
/// it frees it in the background.
///
/// A call that is refused has changed nothing. A call that meets an unreadable file or runs out of
/// memory returns an error and keeps what it has already done.
class World {
 public:
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// Returns what was read from the world's files, followed by what has been spawned. A thing's
  /// record is `description().things[id.index]`. Use `status` for where a thing is now.
  [[nodiscard]] const Description& description() const;
  /// Returns the world's warnings and repairs, and the errors of files that failed to load after it
  /// became playable.
  [[nodiscard]] std::vector<Problem> problems() const;
  /// Returns the scene that this world plays, from which more worlds can be made. It first blocks
  /// until everything has loaded. Nothing that has happened in this world is part of the scene.
  Result<Scene> scene();
  /// Ends the world without destroying this object, and frees its memory in the background.
  /// `Unloaded` becomes its last event, and later calls fail or return nothing.
  void unload();

  // Time

  /// Simulates `time`, from 0 to 24 hours, in whole steps of 1/60 s. Any remainder is kept for the
  /// next call.
  Result<> advance(Seconds time);
  /// Does the same for a game's frame loop. It takes five steps at most and drops the rest, and
  /// later pictures are interpolated between the last two steps so that motion looks smooth.
  Result<> advance_frame(Seconds time);
  /// Returns the events of the last advance and of the commands that came before it. The span is
  /// valid until the next advance.
  [[nodiscard]] std::span<const Event> events() const;

  // Queries

  /// Lists the world's own things in order, then the pieces of those that can break, then the
  /// spawned ones.
  [[nodiscard]] std::vector<ThingId> things() const;
  /// Returns the thing with exactly this id. If there is none, the error suggests a similar id.
  [[nodiscard]] Result<ThingId> thing(std::string_view id) const;
  /// Finds a thing by everyday words, such as "the trunk" or "Chairs", which are matched against
  /// labels, ids and kinds. Returns nothing if no thing matches.
  [[nodiscard]] std::optional<ThingId> find(std::string_view words) const;
  /// Returns a thing's current pose, velocity and state.
  [[nodiscard]] Result<ThingStatus> status(ThingId thing) const;
  /// Lists the visible things whose bounding boxes are within `radius` metres, the nearest first.
  [[nodiscard]] Result<std::vector<ThingId>> near(Vec3 point, float radius) const;
  /// Returns where to stand, and which way to face, to use a thing. While the thing is where its
  /// record put it, that is the record's stand. Otherwise it is a spot on the free side that is
  /// nearest to `from`, or to the thing's front if `from` is not given.
  [[nodiscard]] Result<Stand> stand_for(ThingId thing, std::optional<Vec3> from = {}) const;
  /// Applies the world's walk limit to the `velocity` of a walker at `position`, and returns the
  /// result. In a world with no walk limit, the velocity is unchanged.
  [[nodiscard]] Result<Vec3> limit(Vec3 position, Vec3 velocity) const;
  /// Returns the current world pose of a rider's spot, such as `seat`. In that pose +z is forward,
  /// +y is up and +x is left.
  [[nodiscard]] Result<Placement> spot(ThingId thing, std::string_view name) const;
  /// Returns the value of the joint whose id is `name`: degrees for a hinge, metres for a slide.
  [[nodiscard]] Result<float> joint(ThingId thing, std::string_view name) const;
  /// Casts a ray for `length` metres, and returns the first solid thing or ground that it hits, if
  /// any. The ray passes through the player. `direction` may have any length but zero.
  [[nodiscard]] Result<std::optional<RayHit>> ray(Vec3 from, Vec3 direction, float length) const;

  // Commands. Those that move, break or drive a thing do nothing while it is still loading.

  /// Applies an impulse, in newton-seconds, at the thing's centre of mass. If it is applied `at`
  /// another point of the world, it also spins the thing. Fails unless the thing has a dynamic
  /// body.
  Result<> push(ThingId thing, Vec3 impulse, std::optional<Vec3> at = {});
  /// Places a loose thing with the middle of its base at `point`, and stops it. Unless the options
  /// turn it, an entity or a spawned thing keeps its rotation, and a world package's thing is set
  /// upright.
  Result<> move(ThingId thing, Vec3 point, const MoveOptions& options = {});
  /// Puts a thing back where its record has it, unbroken and with its joints at rest. A removed
  /// thing comes back. With no argument, it resets every thing.
  Result<> reset(std::optional<ThingId> thing = {});
  /// Sets a joint, in degrees for a hinge or metres for a slide. The value is clamped to the
  /// joint's limits, and the result is returned.
  Result<float> set_joint(ThingId thing, std::string_view name, float value);
  /// Breaks pieces off a thing and returns them. The list is empty if the thing cannot break.
  /// `kick` is a velocity in m/s that is added to each piece. `parts` names the parts to break off
  /// by id, and an empty list means all. If `thing` is itself a piece, that piece comes off. If
  /// only one piece would remain, it comes off too.
  Result<std::vector<ThingId>> break_apart(ThingId thing, Vec3 kick = {},
                                           std::span<const std::string> parts = {});
  /// Starts the state `name` of the thing's animation graph, or else loops its model's animation of
  /// that name. An empty name stops the animation.
  Result<> play_animation(ThingId thing, std::string_view name);
  /// Sets a vehicle's throttle, steering and brake until the next call. Values are clamped to their
  /// ranges. Fails if the thing is not a vehicle.
  Result<> drive(ThingId thing, Drive wish);
  /// Sets whether a vehicle holds itself upright. With false, it can fall over.
  Result<> balance(ThingId thing, bool upright);
  /// Sets the top speed of all vehicles, from 0 to 200 m/s. The default is 10.
  Result<> set_ride_speed(float speed);
  /// Returns the top speed of vehicles in m/s.
  [[nodiscard]] float ride_speed() const;

  // Entities

  /// Lists the things that have this tag and have not been removed.
  [[nodiscard]] std::vector<ThingId> tagged(std::string_view tag) const;
  /// Shows or hides a loose thing and its children. Hidden things are not drawn and not solid, and
  /// their zones are off.
  Result<> set_visible(ThingId thing, bool visible);
  /// Enables or disables a loose thing and its children. Disabled things are still drawn, but do
  /// nothing else.
  Result<> set_enabled(ThingId thing, bool enabled);
  /// Takes a loose thing and its children out of the world until `reset` brings them back. A
  /// spawned thing can be brought back only until a later spawn needs its slot or its id.
  Result<> remove(ThingId thing);
  /// Moves a thing by the offset `way`, in metres. It is swept as a sphere, and stops or slides as
  /// the collision rules for its type say. Each contact raises a `Collided` event.
  Result<> slide(ThingId thing, Vec3 way);
  /// Sets the velocity, in m/s, of a dynamic or kinematic body. `spin` is its angular velocity in
  /// degrees a second about the world's axes.
  Result<> set_velocity(ThingId thing, Vec3 velocity, Vec3 spin = {});
  /// Sends a signal to the thing's animation graph. Returns true if a transition was waiting for
  /// that name and has been taken.
  Result<bool> signal(ThingId thing, std::string_view name);

  // The time of day, and zones

  /// Returns the time of day in hours, from 0 up to 24.
  [[nodiscard]] float time_of_day() const;
  /// Sets the time of day in hours. Values outside 0 to 24 wrap round.
  Result<> set_time_of_day(float hours);
  /// Sets how fast the clock runs, as a multiple of the day cycle's own speed. 0 stops it.
  Result<> set_time_speed(float speed);
  /// Returns the light, sky and fog as seen from `eye` now, with the time of day and the zones
  /// blended in. Returns nothing if the world has no environment.
  [[nodiscard]] std::optional<Environment> environment(Vec3 eye) const;
  /// Switches the world to one of its named environments. Fails if the world has a day cycle,
  /// because the cycle then chooses the environment.
  Result<> set_environment(const std::string& id);
  /// Sets whether zones change what a camera sees. With `on` false, the camera keeps the world's
  /// own look inside zones. An empty `camera` means the player's.
  Result<> set_zone_looks(std::optional<ThingId> camera, bool on);
  /// Returns how strongly a thing's zone applies at a point: 1 inside the zone, falling to 0 over
  /// its fade distance outside. Fails if the thing has no zone.
  [[nodiscard]] Result<float> zone_weight(ThingId zone, Vec3 point) const;

  // Terrain. These fail if the thing is not a terrain, or is still loading.

  /// Returns the y of the terrain's ground at a point's x and z, or nothing beyond its edges.
  [[nodiscard]] Result<std::optional<float>> terrain_height(ThingId terrain, Vec3 point) const;
  /// Returns one pixel of the terrain's height map, from 0 to 1.
  [[nodiscard]] Result<float> terrain_sample(ThingId terrain, int column, int row) const;
  /// Overwrites a rectangle of the height map that starts at (`column`, `row`). `samples` holds
  /// whole rows of `width` values, each from 0 to 1. The collision follows the new shape. Other
  /// terrains that use the same image do not change.
  Result<> deform_terrain(ThingId terrain, int column, int row, int width,
                          std::span<const float> samples);
  /// Returns the id of the terrain's region at a point, or an empty string if there is none.
  [[nodiscard]] Result<std::string> region_at(ThingId terrain, Vec3 point) const;
  /// Adds the ground within `radius` metres of a point to a region. With `on` false, it takes that
  /// ground out of the region.
  Result<> paint_region(ThingId terrain, std::string_view region, Vec3 point, float radius,
                        bool on = true);

  // Spawning and rigs. A rig's helpers do nothing until one of these calls uses them.

  /// Adds a body made from a rig, and returns the new thing. For a ragdoll it returns the first
  /// bone, whose children are the other bones. Fails if `LoadOptions::room_to_spawn` is used up.
  Result<ThingId> spawn(const Rig& rig, const SpawnOptions& options = {});
  /// Adds a thing made from one of this world's models, named by its asset id, and returns it.
  Result<ThingId> spawn_model(std::string_view asset, const SpawnOptions& options = {});
  /// Adds a copy of a prefab, or of a loose thing that the world started with, and returns it. Of
  /// the options, it takes the position, rotation, mass and id. A copy has the original's children,
  /// pieces, lights, particles and looping sounds. Any other part is left out, with a warning.
  Result<ThingId> spawn_prefab(std::string_view id, const SpawnOptions& options = {});
  /// Returns the current world pose of a helper. A socket that has no key is named by its UUID.
  [[nodiscard]] Result<Placement> helper(ThingId thing, RigHelper::Kind kind,
                                         std::string_view key) const;
  /// Turns a sensor on or off. While it is on, it raises `Entered` and `Left` events.
  Result<> set_sensor(ThingId thing, std::string_view key, bool on);
  /// Casts a raycast helper's ray and returns the first hit, if any. It ignores its own body.
  [[nodiscard]] Result<std::optional<RayHit>> cast_helper(ThingId thing,
                                                          std::string_view key) const;
  /// Applies one impulse of `scale` times the helper's strength. A force point pushes its own body.
  /// An explosion point pushes every other dynamic body within its radius, less with distance.
  /// Other kinds of helper are an error.
  Result<> fire_helper(ThingId thing, RigHelper::Kind kind, std::string_view key, float scale = 1);
  /// Returns how deep a penetration point is inside another body, or nothing if it is in none.
  [[nodiscard]] Result<std::optional<Penetration>> penetration(ThingId thing,
                                                               std::string_view key) const;

  // Characters. `who` is the player unless it is given. A call fails for a thing that is no
  // character.

  /// Adds a character, which is a thing like any other, and returns it. It takes up room to spawn.
  Result<ThingId> add_character(const std::string& id, const Stand& stand,
                                const CharacterBody& body = {});
  /// Returns a character's body, with every member set.
  [[nodiscard]] Result<CharacterBody> body(Who who = {}) const;
  /// Changes those members of a character's body that are set. It reads a new model before it
  /// returns.
  Result<> set_body(const CharacterBody& changes, Who who = {});
  /// Returns the player's current position, velocity and state.
  [[nodiscard]] PlayerStatus player() const;
  /// Returns the same of any character.
  [[nodiscard]] Result<PlayerStatus> character(Who who) const;
  /// Returns where the player starts: the record's spawn, after any repair. A bare file has none.
  [[nodiscard]] std::optional<Stand> start() const;
  /// Makes a character walk at `velocity`, up to 100 m/s, until the next call. Its y is ignored.
  /// This cancels any `go_to`, `follow` or `wander`.
  Result<> walk(Vec3 velocity, Who who = {});
  /// Makes a character jump in the next step, if it is standing on something then.
  Result<> jump(Who who = {});
  /// Turns a character's view. `facing` is a heading in degrees, and `pitch` is degrees above
  /// level, clamped to ±89. While riding, `facing` swings the camera round from straight behind.
  Result<> look(float facing, float pitch = 0, Who who = {});
  /// Puts a character's feet at a point, or at the nearest free spot if that is inside something
  /// solid. This takes it off what it rides and cancels any walk along a path.
  Result<> teleport(Vec3 feet, Who who = {});
  /// Seats a character on a thing that has a `seat` spot. `character` is the file of a skinned glTF
  /// humanoid to draw as the rider. If it is empty, the character's own model or the built-in
  /// figure is drawn.
  Result<> get_on(ThingId thing, const std::string& character = "", Who who = {});
  /// Takes a character off a thing and stands it beside that. Fails unless it is riding the thing.
  Result<> get_off(ThingId thing, Who who = {});
  /// Uses a thing, as the E key does. If the thing has behaviours, they run. Otherwise the
  /// character gets on or off a thing with a seat, a breakable thing breaks, and any other thing
  /// opens or shuts its joints. Fails if none of these applies, or if the character lacks a door's
  /// item.
  Result<> use(ThingId thing, Who who = {});
  /// Lists the items that a character has. The list is empty for a thing that is no character.
  [[nodiscard]] std::vector<std::string> inventory(Who who = {}) const;
  /// Replaces the items that a character has.
  Result<> set_inventory(std::vector<std::string> items, Who who = {});
  /// Takes a thing into a character's hands. The thing needs a dynamic body of at most 40 kg, and
  /// has to be within 2 m with no wall between.
  Result<> pick_up(ThingId thing, Who who = {});
  /// Sets the carried thing down on what is below it, or with the middle of its base at `point`.
  /// Fails if that point is out of reach, or has no room for it.
  Result<> put_down(std::optional<Vec3> point = {}, std::optional<float> yaw = {}, Who who = {});
  /// Lets go of the carried thing at this velocity, in m/s.
  Result<> throw_thing(Vec3 velocity, Who who = {});
  /// Returns the settings of a character's camera.
  [[nodiscard]] Result<CharacterCamera> camera_of(Who who = {}) const;
  /// Replaces the settings of a character's camera.
  Result<> set_camera(const CharacterCamera& camera, Who who = {});

  // Navigation, for the body of `who`. These calls block until the navmesh tiles that they need
  // have been built.

  /// Finds the shortest walking path. If `to` cannot be reached, the path ends as near to it as
  /// possible. It takes no account of characters, or of things of under 15 kg.
  [[nodiscard]] Result<Path> path(Vec3 from, Vec3 to, Who who = {}) const;
  /// Returns the length of that path, which is the same both ways, or nothing if there is none.
  [[nodiscard]] Result<std::optional<float>> distance(Vec3 from, Vec3 to, Who who = {}) const;
  /// Returns the nearest point of the floor that a character can reach, or nothing if none is
  /// within 3 m.
  [[nodiscard]] Result<std::optional<Vec3>> snap(Vec3 point, Who who = {}) const;
  /// Returns a point of the floor that a character can reach, clear of loose things. All parts of
  /// that floor are as likely, and the same seed gives the same point.
  [[nodiscard]] Result<std::optional<Vec3>> random_point(std::uint64_t seed, Who who = {}) const;
  /// Draws the floor that a character can reach. `cell` is the side of a pixel, in metres.
  [[nodiscard]] Result<FloorMap> map(float cell = 0.05F, Who who = {}) const;
  /// Starts a character walking to a point, and returns the path. It walks during later steps,
  /// round loose things and other characters, until an `Arrived` or `CharacterArrived` event or
  /// another command to move. Fails if it is riding, or is more than 2 m from the navmesh.
  Result<Path> go_to(Vec3 point, Who who = {});
  /// Does the same, to the spot where one stands to use a thing.
  Result<Path> go_to(ThingId thing, Who who = {});
  /// Has a character keep within `distance` metres of a thing, or of the player if `target` is
  /// empty.
  Result<> follow(Who who, std::optional<ThingId> target = {}, float distance = 1.5F);
  /// Has a character stroll about within `radius` metres of where it is now.
  Result<> wander(Who who, float radius = 5);
  /// Has a character stand still, whatever it was doing.
  Result<> stop(Who who = {});
  /// Builds the navmesh of everything that is solid now, and writes it as a Detour tile set.
  Result<> bake_navmesh(const std::string& file) const;

  // Pictures

  /// Returns the camera that `render` would use with these options.
  [[nodiscard]] Camera camera(const RenderOptions& options = {}) const;
  /// Returns the bounding box of the place, as it is drawn, and of the things.
  [[nodiscard]] Box bounds() const;
  /// Draws a frame, waits for it and returns its statistics. The pixels are not read back.
  Result<FrameStats> draw(const RenderOptions& options = {});
  /// Draws a frame and returns its pixels. It needs no window.
  Result<Picture> render(const RenderOptions& options = {});
  /// Draws a frame and returns its colour, its depth and the thing at each pixel, or those of them
  /// that `RenderOptions::sensors` chooses.
  Result<Images> render_images(const RenderOptions& options = {});
  /// Chooses whether things are drawn as meshes or as splats. Each thing keeps its old form until
  /// the new one has loaded. The choice also becomes the default for this engine's later loads.
  Result<> draw_things_as(ThingsForm form);
  /// Returns the form in which things are drawn.
  [[nodiscard]] ThingsForm things_as() const;
  /// Sets the factor, from 0 to 1000, by which the light on meshes is multiplied. The default is 1.
  Result<> set_light_gain(float gain);
  /// Returns the factor by which the light on meshes is multiplied.
  [[nodiscard]] float light_gain() const;

  // Loading and streaming

  /// Reports what has loaded and what is still on its way.
  [[nodiscard]] LoadStatus loading() const;
  /// Blocks until everything that is on its way has loaded: later things, the places that fit the
  /// budget, changed forms and sounds.
  Result<> finish_loading();
  /// Tells the world where its viewers are, for collision that loads by piece. A vehicle that is
  /// more than `within` metres from every eye keeps only a narrow band of ground loaded.
  Result<> set_eyes(std::span<const Vec3> eyes, float within = 60);
  /// Starts streaming in what this camera would see. That is done when `loading().busy` is false.
  Result<> preload_view(const Camera& camera);
  /// Sets whether a thing's model stays in memory however far away it is.
  Result<> keep_loaded(ThingId thing, bool keep);
  /// Changes the streaming `detail`, `wait`, `fade` and `budget`. The other members are ignored,
  /// because whether a world streams is decided when it loads.
  Result<> set_streaming(const StreamingOptions& options);
  /// Starts loading the asset with an id such as `attic.chest.mesh`, and returns whether it has
  /// loaded. A `patient` world waits for an asset that is already on its way, so the second call
  /// returns true.
  Result<bool> request_asset(std::string_view id);
  /// Returns the asset with this id. If it has not loaded yet, the call loads it and blocks.
  Result<AssetHandle> asset(std::string_view id);
  /// Adds an asset of another world, such as a manifest that holds only assets, to this world under
  /// a new id. No file is read again. To restore a saved state that uses the asset, adopt it first.
  Result<> adopt_asset(const std::string& id, const AssetHandle& asset);

  // State

  /// Returns a hash of all that is simulated. The same world and commands give the same hash on any
  /// number of threads.
  [[nodiscard]] Result<std::uint64_t> hash() const;
  /// Writes all that is simulated to a JSON file.
  Result<> save(const std::string& file) const;
  /// Restores a state that `save` wrote. Fails if the state is of another world.
  Result<> restore(const std::string& file);
  /// Returns all that is simulated as bytes, which are much quicker to make and restore than a
  /// file.
  [[nodiscard]] Result<std::vector<std::uint8_t>> snapshot() const;
  /// Restores a `snapshot` of this world or of another copy of it, which then carries on exactly as
  /// that one did. Fails if the bytes are damaged or are of another world.
  Result<> restore_snapshot(std::span<const std::uint8_t> bytes);

 private:
  friend class Engine;
  friend class Load;
  friend class Scene;
  friend struct engine::LiveWorld;
  explicit World(std::unique_ptr<engine::LiveWorld> live);

  std::unique_ptr<engine::LiveWorld> live_;
};

}  // namespace diorama
