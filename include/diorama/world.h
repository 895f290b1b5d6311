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

/// A world that is playing. Use it on the thread that uses its engine, which it keeps alive.
/// A call that returns an error has changed nothing. Destroying it frees it in the background.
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
  /// Where to stand to use a thing: as the record says, or else on the free side nearest `from`.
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
  /// Upright and at rest, with the middle of its base at `point`.
  Result<> move(ThingId thing, Vec3 point);
  /// Back where the record has it, whole, with its joints at rest. With no thing, all of them.
  Result<> reset(std::optional<ThingId> thing = {});
  /// Returns the value within the joint's limits.
  Result<float> set_joint(ThingId thing, std::string_view name, float value);
  /// Returns the pieces that came off. `kick` is m/s; `parts` are ids, and none means all. Given a
  /// piece, that one comes off. A last piece comes off with the one before it.
  Result<std::vector<ThingId>> break_apart(ThingId thing, Vec3 kick = {},
                                           std::span<const std::string> parts = {});
  /// Loops an animation of the thing's model; an empty name stops it.
  Result<> play_animation(ThingId thing, std::string_view name);
  /// Held until the next call. Values past their range are brought into it.
  Result<> drive(ThingId thing, Drive wish);
  /// False lets a vehicle fall over.
  Result<> balance(ThingId thing, bool upright);
  /// The fastest that vehicles go, m/s. It starts at 10.
  Result<> set_ride_speed(float speed);
  [[nodiscard]] float ride_speed() const;

  // The player

  [[nodiscard]] PlayerStatus player() const;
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
  /// Gets on or off what has a seat, breaks what is in pieces, and opens or shuts the rest.
  Result<> use(ThingId thing);

  // Pictures

  /// The camera that these options come to.
  [[nodiscard]] Camera camera(const RenderOptions& options = {}) const;
  /// Of the place as it is drawn, and the things.
  [[nodiscard]] Box bounds() const;
  /// Draws a frame and waits for it, without fetching its pixels.
  Result<FrameStats> draw(const RenderOptions& options = {});
  Result<Picture> render(const RenderOptions& options = {});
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
  Result<bool> request_asset(std::string_view id);
  /// Loads it on the spot if it is not in.
  Result<AssetHandle> asset(std::string_view id);

  // State

  /// Of all that is simulated: the same for the same world and commands, on any number of threads.
  [[nodiscard]] Result<std::uint64_t> hash() const;
  Result<> save(const std::string& file) const;
  Result<> restore(const std::string& file);

 private:
  friend class Engine;
  friend class Load;
  explicit World(std::unique_ptr<engine::LiveWorld> live);

  std::unique_ptr<engine::LiveWorld> live_;
};

}  // namespace diorama
