#pragma once

#include <diorama/ambience.h>
#include <diorama/components.h>
#include <diorama/level.h>
#include <diorama/rig.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

// What a world holds, whichever format it came from, with every default filled in.

namespace diorama {

enum class AssetKind : std::uint8_t {
  splats,
  model,
  shape,  ///< A model read for its triangles alone.
  image,
  sound,
  effect,    ///< A sound mixed down to one channel, to be heard from a position.
  heights,   ///< Little-endian floats.
  texture,   ///< An image for a material.
  relief,    ///< An image for a terrain's heights.
  material,  ///< One of the description's materials, with its textures.
  bytes,     ///< A file that is kept as it is.
  navmesh,   ///< A Detour tile set.
};

enum class Loading : std::uint8_t {
  manual,     ///< Loads when the world draws it or game code asks for it.
  required,   ///< Is in before the world is playable.
  streaming,  ///< Starts with the load, which does not wait for it.
};

enum class PrimitiveShape : std::uint8_t { cube, sphere, cylinder, cone, plane };

/// One file, however many things use it.
struct Asset {
  AssetKind kind = AssetKind::model;
  std::string file;      ///< Inside the world's folder.
  std::string named_at;  ///< The JSON path that first names it.
  Loading loading = Loading::manual;
  bool streams = false;  ///< In a world that streams, it comes and goes even if it is required.
  std::optional<PrimitiveShape> primitive;  ///< A model that has no file.
  Index material = no_index;
};

/// What game code calls an asset, such as `attic.trunk.mesh`.
struct AssetName {
  std::string id;
  Index asset = no_index;
};

/// A file, and what the record says that it holds. A count of 0 is not known.
struct Copy {
  Index asset = no_index;
  std::size_t points = 0;
  std::size_t triangles = 0;
  std::size_t texture_side = 0;
  std::size_t bytes = 0;
};

struct Form {
  Copy full;
  Copy lite;
};

enum class FormKind : std::uint8_t { none, mesh, splat };

struct Forms {
  Form mesh;
  Form splat;
  FormKind use = FormKind::none;
  std::string splat_light;  ///< `place` for points that already carry the place's light.
};

/// Scale, then turn, then move.
struct Placement {
  Vec3 position;
  Quat rotation;
  float scale = 1;
};

struct GroundPoint {
  float x = 0;
  float z = 0;

  friend bool operator==(const GroundPoint&, const GroundPoint&) = default;
};
using Ring = std::vector<GroundPoint>;

/// Which nodes of a model count, by their names. Each stands for all that hangs from it too.
struct NodeChoice {
  std::string only;  ///< Empty for the whole model.
  std::vector<std::string> without;
};

/// Scenery that never moves: the place, the backdrop, or one of several places.
struct Layer {
  std::string id;
  std::string name;
  Forms forms;
  NodeChoice nodes;
  Placement placement;  ///< Brings its files to the world's frame.
  std::optional<Box> bounds;
  std::vector<Ring> good;  ///< The ground on which this place is the one to show.
  float priority = 0;      ///< Lower loads earlier among places equally far.
};

struct RoutePoint {
  Vec3 position;
  float width = 0;
};

struct Route {
  std::string id;
  std::string name;
  std::string surface;
  std::vector<RoutePoint> points;
};

/// One file of collision, in the world's frame, and the ground that it covers.
struct CollisionTile {
  Index asset = no_index;
  GroundPoint min;
  GroundPoint max;
};

/// Sample (column, row) stands at `origin + (column * cell, height, row * cell)`.
struct HeightGrid {
  std::size_t columns = 0;
  std::size_t rows = 0;
  float cell = 1;
  Vec3 origin;
};

struct Surface {
  float friction = 0;
  float restitution = 0;
};

struct Range {
  float min = 0;
  float max = 0;
};

/// What stops a body in the place.
struct Collision {
  enum class Kind : std::uint8_t { none, mesh, heights, plane, things };

  Kind kind = Kind::none;
  Index asset = no_index;
  Placement placement;  ///< Of a mesh.
  NodeChoice nodes;
  HeightGrid grid;
  float height = 0;  ///< Of a plane.
  /// Whether a mesh comes in piece by piece as things near it: from `tiles`, or else cut on load.
  bool by_piece = false;
  std::vector<CollisionTile> tiles;
  /// If set, `tiles` add to the mesh: each comes when the player is within `min` of it, and goes
  /// beyond `max`.
  std::optional<Range> tile_radii;
  /// Nodes of other models that are solid along with the mesh.
  std::vector<std::pair<Index, NodeChoice>> extras;
  std::string material = "ground";
  Surface surface{0.6F, 0};
  std::string lines;  ///< JSON for a game's own drivers, untouched; empty if there is none.
};

/// Radiance as spherical harmonics: 1, y, z, x, xy, yz, 3z²-1, xz, x²-y².
using Probe = std::array<Vec3, 9>;

struct Light {
  std::optional<Sun> sun;
  std::optional<Probe> probe;
};

/// The floor and fog of a world with no place. Distances are metres from the eye.
struct PlainWorld {
  float height = 0;
  float floor_from = 8;  ///< The floor is whole up to here,
  float floor_to = 60;   ///< and gone here.
  float fog_near = 12;
  float fog_far = 72;
};

struct Look {
  Light light;  ///< With neither sun nor probe, the panorama lights things, or else a studio.
  Index panorama = no_index;
  Index picture = no_index;  ///< What the world was made from; a loading screen shows it.
  Vec3 background;           ///< Linear; seen where there is no panorama.
  std::optional<PlainWorld> plain;
  float shadow_reach = 20;  ///< Metres round the eye; 0 for no shadows.
};

/// A soft round edge to where the player may walk.
struct WalkLimit {
  Vec3 centre;
  float radius = 0;
  float fade_from = 0;
  std::string named_at;  ///< The JSON path of its radius.
};

struct Body {
  enum class Kind : std::uint8_t { none, dynamic, immovable, kinematic };
  enum class Shape : std::uint8_t { box, hull, mesh, sphere, rig };

  Kind kind = Kind::none;
  Shape shape = Shape::box;
  Index hull = no_index;   ///< One closed shape; without a file, the model's own hull.
  Index hulls = no_index;  ///< One closed shape for each mesh of a file. Wins over `hull`.
  float mass = 1;          ///< Kilograms.
  std::string material = "wood";
  std::optional<Surface> surface;  ///< In place of the material's.

  // For a thing that has a `frame`.
  float radius = 1;        ///< Of its sphere, round its origin.
  std::optional<Box> box;  ///< In place of its extent.
  Index rig = no_index;
  Index bone = no_index;  ///< Of the rig's ragdoll. The first bone is the parent of the others,
  Index next_bones = no_index;  ///< which follow each other in the list of things from here.
  int type = 0;                 ///< For the collision rules.
  /// What it does to the player, who without one passes through it.
  std::optional<CollisionRule::Response> response = CollisionRule::Response::slide;
  bool pickable = true;             ///< Rays meet it,
  std::optional<Shape> pick_shape;  ///< as this shape if not as its own.
};

/// Positions and directions from here on are in the thing's own frame at rest, front along +z.
struct Part {
  std::string id;
  std::string label;
  std::string about;
  std::string node;  ///< In the thing's model.
  Index parent = no_index;
  Index joint = no_index;
  std::optional<Box> box;
  Index hull = no_index;
  Index hulls = no_index;
  float mass = 1;
  bool fixed = false;  ///< A piece that stays where it is as the others come off.
  std::vector<Index> impact_sounds;
};

/// Its values are degrees for a hinge and metres for a slide.
struct Joint {
  enum class Kind : std::uint8_t { hinge, slide, breaking };

  std::string id;
  Kind kind = Kind::hinge;
  Index parent = no_index;  ///< Parts.
  Index child = no_index;
  Vec3 at;
  Vec3 axis{0, 1, 0};
  std::optional<Range> limits;  ///< None for a joint that turns freely.
  float rest = 0;               ///< The value at which the model is drawn.
};

/// Where a rider meets a thing: `seat`, `gripLeft`, `gripRight`, `footLeft`, `footRight` or other.
struct RiderSpot {
  std::string name;
  Index part = no_index;
  Vec3 position;
  Vec3 up{0, 1, 0};
  std::optional<Vec3> forward;
  std::optional<Vec3> along;  ///< The way a grip's bar runs outward.
};

struct Wheel {
  Index part = no_index;
  Vec3 axle;
  float radius = 0.35F;
  float width = 0.15F;
  Index spin = no_index;  ///< Joints.
  Index travel = no_index;
  Index steer = no_index;
  std::vector<Index> steer_also;
  bool driven = false;
  float up = 0;  ///< How far the axle can rise and sink.
  float down = 0;
};

/// A joint that follows what the rider asks: what each wish, in full, adds to its rest value.
struct Control {
  Index joint = no_index;
  float steer = 0;
  float throttle = 0;
  float brake = 0;
};

struct Vehicle {
  enum class Kind : std::uint8_t { motorbike, monowheel };

  Kind kind = Kind::motorbike;
  float mass = 350;
  float wheelbase = 0;
  float steering_limit = 0;   ///< Degrees each way.
  float lean = 0;             ///< Degrees at most; 0 leaves it to the kind.
  float tread = 1;            ///< The share of a tyre's width that stands flat, 0.2 to 1.
  std::vector<Wheel> wheels;  ///< The front one first.
  std::vector<Control> controls;
};

struct Thing {
  std::string id;
  std::string label;
  std::string kind;
  std::string about;
  std::string rests;
  bool loose = false;   ///< Its own object; a fixed thing is part of the place and its collision.
  Placement placement;  ///< Of the middle of its base.
  Vec3 size;            ///< Width, height, depth.
  Box box;              ///< Along the world's axes, as placed.
  std::optional<Stand> stand;
  Forms forms;
  bool keep_loaded = false;  ///< Stays in memory however far away it is, when the world streams.

  Index parent = no_index;  ///< It moves, hides and goes with that thing.
  bool visible = true;
  bool enabled = true;
  std::vector<std::string> tags;
  std::vector<std::pair<std::string, std::string>> metadata;
  /// Takes its model, as stored, to its own frame. `placement` is then of that frame's origin.
  /// Without one, the model is fitted to `size`.
  std::optional<Matrix> frame;
  std::optional<Box> extent;  ///< In that frame. Without one, the model is measured as it loads.
  NodeChoice nodes;
  Index material = no_index;  ///< An asset, in place of its model's materials.
  Index terrain = no_index;
  Index animation_graph = no_index;
  Index first_state = 0;
  bool casts_shadow = true;
  bool shows_shapes = false;  ///< Its rig's shapes are drawn.

  Body body;
  std::vector<Index> impact_sounds;
  std::vector<Part> parts;  ///< Each after its parent.
  std::vector<Joint> joints;
  std::vector<RiderSpot> rider;
  std::optional<Vehicle> vehicle;

  /// For a thing in pieces: where its pieces, one for each part, start in the list of things.
  Index first_piece = no_index;
  /// For a piece: the thing that it comes off.
  Index whole = no_index;
};

/// Models, textures and sounds load by their size on screen and unload when memory runs short.
struct StreamingOptions {
  bool enabled = false;
  float detail = 1;                           ///< Scales how far away things load.
  float wait = 0.5F;                          ///< Seconds that a camera waits after a jump.
  float fade = 0.25F;                         ///< Seconds over which a model fades in.
  std::size_t budget = std::size_t{1} << 30;  ///< Bytes, in memory and on the GPU together.
  bool stress = false;                        ///< Streams, and unloads all it can after each frame.
};

/// A definition that a world names, as it was written.
struct Resource {
  std::string id;
  std::string kind;
  std::string json;
};

struct Description {
  std::string format;  ///< `world-package`, `blitz3d.world`, `ferret-level` or a kind of file.
  std::string record;  ///< The file that it was read from, as messages name it.
  std::string id;
  std::string name;
  std::string about;
  std::string kind;  ///< `room`, `open` or `object`; `file` for a bare file.

  std::vector<Asset> assets;
  std::vector<AssetName> asset_names;

  Layer place;
  std::optional<Layer> backdrop;
  std::vector<Layer> places;  ///< Come and go within a budget of points.
  std::vector<Route> routes;
  Collision collision;
  Look look;

  /// None for a bare file, which is framed whole instead.
  std::optional<Stand> spawn;
  std::string spawn_named_at;  ///< The JSON path of its position.
  float eye_height = 1.6F;
  std::optional<WalkLimit> walk_limit;

  std::vector<Thing> things;  ///< The world's own, then the pieces of those that break.
  std::vector<Index> room_sounds;

  float fov = 70;  ///< Of the player's camera.
  Vec3 gravity{0, -9.81F, 0};
  Ambience ambience;
  std::vector<Material> materials;
  std::vector<Terrain> terrains;
  std::vector<Lamp> lamps;
  std::vector<Emitter> emitters;
  std::vector<Particles> particles;
  std::vector<Viewpoint> viewpoints;
  std::vector<CollisionRule> collision_rules;
  std::vector<AnimationGraph> animation_graphs;
  std::vector<Rig> rigs;
  std::vector<Resource> resources;

  // By thing.
  std::map<Index, Door> doors;
  std::map<Index, Pickup> pickups;
  std::map<Index, LevelDoor> level_doors;
  std::map<Index, std::vector<Component>> components;

  std::vector<NamedSpawn> spawns;
  Movement movement;
  NavigationRules navigation;
  std::vector<MaterialPair> material_pairs;
  float drag = 0.05F;  ///< The share of its speed that a thing loses in a second.
  QualityTiers tiers;
  std::vector<Want> wants;

  std::optional<StreamingOptions> streaming;  ///< What the world itself asks for.
  std::string extensions;                     ///< JSON, untouched.
};

}  // namespace diorama
