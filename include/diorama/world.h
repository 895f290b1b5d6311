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

using Seconds = std::chrono::duration<double>;

/// How `World::move` also turns and scales a thing.
struct MoveOptions {
  std::optional<float> yaw;      ///< Its new heading in degrees. An entity keeps its tilt.
  std::optional<Quat> rotation;  ///< Its whole new turn. It cannot be given together with `yaw`.
  /// Its size along its own axes, as multiples of the size that its record gives it. Its mass
  /// stays.
  std::optional<Vec3> scale;
};

/// A world that is playing. Use it on the thread that uses its engine, which it keeps alive.
/// A call that is refused has changed nothing; one that meets an unreadable file or runs out of
/// memory keeps what it has done. Destroying it frees it in the background.
class World {
 public:
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// As it was read. A thing's record is `description().things[id.index]`.
  [[nodiscard]] const Description& description() const;
  /// Warnings and repairs, and the errors of files that were still coming when it became playable.
  [[nodiscard]] std::vector<Problem> problems() const;
  /// Frees everything now, and makes `Unloaded` the last event. Later calls fail or find nothing.
  void unload();

  // Time

  /// Takes every step of 1/60 s that fits; the remainder is kept for the next call.
  Result<> advance(Seconds time);
  /// For a game's loop: takes five steps at most, and has pictures drawn between the last two.
  Result<> advance_frame(Seconds time);
  /// What happened in the last advance, and in the commands before it. Valid until the next.
  [[nodiscard]] std::span<const Event> events() const;

  // Questions

  /// The world's own things in order, then the pieces of those that break.
  [[nodiscard]] std::vector<ThingId> things() const;
  /// By its id in the record.
  [[nodiscard]] Result<ThingId> thing(std::string_view id) const;
  /// By words as people say them: "the trunk", "Chairs".
  [[nodiscard]] std::optional<ThingId> find(std::string_view words) const;
  [[nodiscard]] Result<ThingStatus> status(ThingId thing) const;
  /// The things whose boxes are within `radius` metres, the nearest first.
  [[nodiscard]] Result<std::vector<ThingId>> near(Vec3 point, float radius) const;
  /// Where to stand to use a thing. That is the record's stand while the thing is where the record
  /// put it, and otherwise a spot on its free side nearest to `from`.
  [[nodiscard]] Result<Stand> stand_for(ThingId thing, std::optional<Vec3> from = {}) const;
  /// `velocity` as the walk limit lets a walker at `position` have it.
  [[nodiscard]] Result<Vec3> limit(Vec3 position, Vec3 velocity) const;
  /// Where a rider's spot is now: +z is forward there, +y up and +x left.
  [[nodiscard]] Result<Placement> spot(ThingId thing, std::string_view name) const;
  /// Degrees for a hinge, metres for a slide.
  [[nodiscard]] Result<float> joint(ThingId thing, std::string_view name) const;
  /// The first solid thing or ground on a ray. It ignores the player.
  [[nodiscard]] Result<std::optional<RayHit>> ray(Vec3 from, Vec3 direction, float length) const;

  // Commands. They do nothing to a thing that is not in yet.

  /// Newton-seconds, at its middle.
  Result<> push(ThingId thing, Vec3 impulse);
  /// Puts a thing at rest, with the middle of its base at `point`. Unless the options turn it, an
  /// entity or a spawned thing keeps its rotation, and a world package's thing is set upright.
  Result<> move(ThingId thing, Vec3 point, const MoveOptions& options = {});
  /// Back where the record has it, whole, with its joints at rest. With no thing, all of them.
  Result<> reset(std::optional<ThingId> thing = {});
  /// Returns the value within the joint's limits.
  Result<float> set_joint(ThingId thing, std::string_view name, float value);
  /// Returns the pieces that came off. `kick` is m/s; `parts` are ids, and none means all. Given a
  /// piece, that one comes off. A last piece comes off with the one before it.
  Result<std::vector<ThingId>> break_apart(ThingId thing, Vec3 kick = {},
                                           std::span<const std::string> parts = {});
  /// Starts a state of the thing's graph, or loops an animation of its model. Empty stops it.
  Result<> play_animation(ThingId thing, std::string_view name);
  /// Held until the next call. Values past their range are brought into it.
  Result<> drive(ThingId thing, Drive wish);
  /// False lets a vehicle fall over.
  Result<> balance(ThingId thing, bool upright);
  /// The fastest that vehicles go, m/s. It starts at 10.
  Result<> set_ride_speed(float speed);
  [[nodiscard]] float ride_speed() const;

  // Entities

  /// Those that have a tag and have not been removed.
  [[nodiscard]] std::vector<ThingId> tagged(std::string_view tag) const;
  /// Hidden, a thing and its children are not drawn and not solid, and their zones are off.
  Result<> set_visible(ThingId thing, bool visible);
  /// Disabled, they are still drawn, and do nothing else.
  Result<> set_enabled(ThingId thing, bool enabled);
  /// Takes a thing and its children out of the world, until `reset` brings them back. A spawned
  /// thing can be brought back until a later spawn needs its room or its id.
  Result<> remove(ThingId thing);
  /// Moves it by `way` as a sphere, as far as the collision rules for its type let it go.
  Result<> slide(ThingId thing, Vec3 way);
  /// Of a dynamic or kinematic body. `spin` is degrees a second about the world's axes.
  Result<> set_velocity(ThingId thing, Vec3 velocity, Vec3 spin = {});
  /// Takes the transition of its animation graph that waits for this name, if there is one.
  Result<bool> signal(ThingId thing, std::string_view name);

  // The time of day, and zones

  /// Hours, from 0 up to 24.
  [[nodiscard]] float time_of_day() const;
  Result<> set_time_of_day(float hours);
  /// Times the speed that the world's cycle has; 0 stops the clock.
  Result<> set_time_speed(float speed);
  /// The look from a point now, with the time of day and the zones mixed in.
  [[nodiscard]] std::optional<Environment> environment(Vec3 eye) const;
  /// Makes one of its environments the world's own. With a day cycle, the cycle gives the look.
  Result<> set_environment(const std::string& id);
  /// False keeps a camera, or with none the player's, on the world's own look inside zones.
  Result<> set_zone_looks(std::optional<ThingId> camera, bool on);
  /// How far a point is inside the zone of a thing, from 0 to 1.
  [[nodiscard]] Result<float> zone_weight(ThingId zone, Vec3 point) const;

  // Terrain

  /// The y of its ground at a point's x and z. Nothing beyond its edges.
  [[nodiscard]] Result<std::optional<float>> terrain_height(ThingId terrain, Vec3 point) const;
  /// From 0 to 1, at a pixel of its height map.
  [[nodiscard]] Result<float> terrain_sample(ThingId terrain, int column, int row) const;
  /// Sets rows of `width` samples from that pixel on, for this terrain alone. It stays solid.
  Result<> deform_terrain(ThingId terrain, int column, int row, int width,
                          std::span<const float> samples);
  /// Empty for none.
  [[nodiscard]] Result<std::string> region_at(ThingId terrain, Vec3 point) const;
  /// Gives the ground within `radius` of a point to a region, or takes it from it.
  Result<> paint_region(ThingId terrain, std::string_view region, Vec3 point, float radius,
                        bool on = true);

  // Rigs. Their helpers do nothing until they are asked.

  /// Adds a body. For a ragdoll it is the first bone, and the others are its children.
  Result<ThingId> spawn(const Rig& rig, const SpawnOptions& options = {});
  /// Adds a model of this world, by its asset's id.
  Result<ThingId> spawn_model(std::string_view asset, const SpawnOptions& options = {});
  /// Where a helper is now.
  [[nodiscard]] Result<Placement> helper(ThingId thing, RigHelper::Kind kind,
                                         std::string_view key) const;
  /// While it is on, a sensor tells of what enters and leaves it.
  Result<> set_sensor(ThingId thing, std::string_view key, bool on);
  /// A raycast helper's ray. It passes through its own body.
  [[nodiscard]] Result<std::optional<RayHit>> cast_helper(ThingId thing,
                                                          std::string_view key) const;
  /// One push, of `scale` times its strength. A force point pushes its own body, and an explosion
  /// point all others within its radius.
  Result<> fire_helper(ThingId thing, RigHelper::Kind kind, std::string_view key, float scale = 1);
  /// How deep a penetration point is inside another body.
  [[nodiscard]] Result<std::optional<Penetration>> penetration(ThingId thing,
                                                               std::string_view key) const;

  // The player

  [[nodiscard]] PlayerStatus player() const;
  /// Where the player starts: the record's spawn, after any repair. A bare file has none.
  [[nodiscard]] std::optional<Stand> start() const;
  /// Held until the next call. Its y is ignored.
  Result<> walk(Vec3 velocity);
  /// In the next step, if the player then stands on something.
  Result<> jump();
  /// Degrees. While riding, `facing` swings the camera round from straight behind.
  Result<> look(float facing, float pitch = 0);
  /// Also takes the player off what they ride.
  Result<> teleport(Vec3 feet);
  /// `character` is a skinned glTF humanoid; empty is the built-in figure.
  Result<> get_on(ThingId thing, const std::string& character = "");
  Result<> get_off(ThingId thing);
  /// Does what the thing's behaviours say. Without any, it gets on or off what has a seat, breaks
  /// what is in pieces, and opens or shuts the rest.
  Result<> use(ThingId thing);
  [[nodiscard]] std::vector<std::string> inventory() const;
  Result<> set_inventory(std::vector<std::string> items);

  // Navigation. These wait for the tiles of navmesh that they need.

  [[nodiscard]] Result<Path> path(Vec3 from, Vec3 to) const;
  /// The player walks there over the next steps, until `Arrived`, a `walk` or a `teleport`.
  Result<Path> go_to(Vec3 point);
  /// To where one stands to use it.
  Result<Path> go_to(ThingId thing);
  /// Of all that is solid now, as a Detour tile set.
  Result<> bake_navmesh(const std::string& file) const;

  // Pictures

  /// The camera that these options come to.
  [[nodiscard]] Camera camera(const RenderOptions& options = {}) const;
  /// Of the place as it is drawn, and the things.
  [[nodiscard]] Box bounds() const;
  /// Draws a frame and waits for it, without fetching its pixels.
  Result<FrameStats> draw(const RenderOptions& options = {});
  Result<Picture> render(const RenderOptions& options = {});
  Result<Images> render_images(const RenderOptions& options = {});
  /// Each thing keeps its old form until the new one is in. Later loads start in this form.
  Result<> draw_things_as(ThingsForm form);
  [[nodiscard]] ThingsForm things_as() const;
  /// Multiplies the light on meshes. It starts at 1.
  Result<> set_light_gain(float gain);
  [[nodiscard]] float light_gain() const;

  // Loading and streaming

  [[nodiscard]] LoadStatus loading() const;
  /// Waits for all that is on its way: later things, places in budget, forms and sounds.
  Result<> finish_loading();
  /// Vehicles farther than `within` from every eye keep only a narrow band of ground.
  Result<> set_eyes(std::span<const Vec3> eyes, float within = 60);
  /// Streams in what a camera there would see. It is in when `loading().busy` is false.
  Result<> preload_view(const Camera& camera);
  /// Keeps a thing's model in memory wherever it is.
  Result<> keep_loaded(ThingId thing, bool keep);
  /// Changes the detail, wait, fade and budget. Whether the world streams is settled at its load.
  Result<> set_streaming(const StreamingOptions& options);
  /// Starts loading an asset, by an id such as `attic.chest.mesh`, and says whether it is in.
  /// A patient world waits for one that is on its way already, so it is in at the second asking.
  Result<bool> request_asset(std::string_view id);
  /// Loads it on the spot if it is not in.
  Result<AssetHandle> asset(std::string_view id);
  /// Makes an asset of another world, such as a manifest of assets alone, this one's under a new
  /// id. Nothing is read again. A state that uses it restores once it has been adopted.
  Result<> adopt_asset(const std::string& id, const AssetHandle& asset);

  // State

  /// Of all that is simulated: the same for the same world and commands, on any number of threads.
  [[nodiscard]] Result<std::uint64_t> hash() const;
  Result<> save(const std::string& file) const;
  Result<> restore(const std::string& file);

 private:
  friend class Engine;
  friend class Load;
  friend struct engine::LiveWorld;
  explicit World(std::unique_ptr<engine::LiveWorld> live);

  std::unique_ptr<engine::LiveWorld> live_;
};

}  // namespace diorama
