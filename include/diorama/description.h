#pragma once

#include <diorama/ambience.h>
#include <diorama/character.h>
#include <diorama/components.h>
#include <diorama/level.h>
#include <diorama/rig.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// A description is the plain data of a world, whichever format it came from, with every default
// filled in. An `Index` of a file points into `Description::assets`.

namespace diorama {

/// Says what a file is decoded into.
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

/// Says when an asset loads.
enum class Loading : std::uint8_t {
  manual,     ///< Loads when the world draws it or game code asks for it.
  required,   ///< Loads before the world is playable.
  streaming,  ///< Starts loading with the world, which does not wait for it.
};

/// The built-in shapes that can be used as models.
enum class PrimitiveShape : std::uint8_t { cube, sphere, cylinder, cone, plane };

/// One file of a world. It is listed once, however many things use it.
struct Asset {
  AssetKind kind = AssetKind::model;
  std::string file;      ///< The path inside the world's folder.
  std::string named_at;  ///< The JSON path that first names it.
  Loading loading = Loading::manual;
  /// If true, a streaming world may load and unload it even if it is required.
  bool streams = false;
  std::optional<PrimitiveShape> primitive;  ///< Set for a built-in model, which has no file.
  Index material = no_index;  ///< For a material, its index in `Description::materials`.
};

/// Gives an asset the id that game code uses for it, such as `attic.trunk.mesh`.
struct AssetName {
  std::string id;
  Index asset = no_index;
};

/// One file of a form, with the sizes that the record states for it. A size of 0 is unknown.
struct Copy {
  Index asset = no_index;
  std::size_t points = 0;
  std::size_t triangles = 0;
  std::size_t texture_side = 0;
  std::size_t bytes = 0;
};

/// A mesh or a splat cloud, as a full copy and an optional lite copy with less detail.
struct Form {
  Copy full;
  Copy lite;
};

/// Chooses between the mesh form and the splat form.
enum class FormKind : std::uint8_t { none, mesh, splat };

/// Holds the forms in which a place or a thing can be drawn.
struct Forms {
  Form mesh;
  Form splat;
  FormKind use = FormKind::none;  ///< The form that is drawn by default.
  std::string splat_light;        ///< `place` if the place's light is baked into the splats.
};

/// A transform that scales, then rotates, then translates.
struct Placement {
  Vec3 position;
  Quat rotation;
  float scale = 1;
};

/// A point on the ground, as seen from above.
struct GroundPoint {
  float x = 0;
  float z = 0;

  friend bool operator==(const GroundPoint&, const GroundPoint&) = default;
};
/// A closed polygon on the ground.
using Ring = std::vector<GroundPoint>;

/// Selects nodes of a model by name. Each name includes that node's descendants.
struct NodeChoice {
  std::string only;                  ///< The node to take, or empty for the whole model.
  std::vector<std::string> without;  ///< The nodes to leave out.
};

/// Scenery that never moves: the place, the backdrop, or one of several places.
struct Layer {
  std::string id;
  std::string name;
  Forms forms;
  NodeChoice nodes;
  Placement placement;  ///< Takes its files to the world's frame.
  std::optional<Box> bounds;
  std::vector<Ring> good;  ///< The area of ground from which this place is the one to show.
  float priority = 0;      ///< Among places equally far away, the lowest loads first.
};

/// A point on a route's centre line, with the route's width there in metres.
struct RoutePoint {
  Vec3 position;
  float width = 0;
};

/// A road or track through the world. Places load ahead of a player who follows it.
struct Route {
  std::string id;
  std::string name;
  std::string surface;
  std::vector<RoutePoint> points;
};

/// One collision file, in the world's frame, and the rectangle of ground that it covers.
struct CollisionTile {
  Index asset = no_index;
  GroundPoint min;
  GroundPoint max;
};

/// Lays out a height map. Sample (column, row) is at `origin + (column * cell, height, row *
/// cell)`.
struct HeightGrid {
  std::size_t columns = 0;
  std::size_t rows = 0;
  float cell = 1;
  Vec3 origin;
};

/// Says how a physics material slides and bounces.
struct Surface {
  float friction = 0;
  float restitution = 0;
};

/// An interval from `min` to `max`.
struct Range {
  float min = 0;
  float max = 0;
};

/// Describes the solid ground and walls of the place.
struct Collision {
  enum class Kind : std::uint8_t { none, mesh, heights, plane, things };

  Kind kind = Kind::none;
  Index asset = no_index;  ///< The mesh or the height map.
  Placement placement;     ///< Takes a mesh to the world's frame.
  NodeChoice nodes;
  HeightGrid grid;   ///< The layout of a height map.
  float height = 0;  ///< The y of a plane.
  /// If true, a mesh loads piece by piece as things come near. The pieces are the `tiles` or, if
  /// there are none, are cut from the mesh as it loads.
  bool by_piece = false;
  std::vector<CollisionTile> tiles;
  /// If it is set, the `tiles` are solid in addition to the mesh. Each loads when the player is
  /// within `min` metres of it, and unloads beyond `max`.
  std::optional<Range> tile_radii;
  /// Nodes of other models that are solid along with the mesh.
  std::vector<std::pair<Index, NodeChoice>> extras;
  std::string material = "ground";
  Surface surface{0.6F, 0};
  std::string lines;  ///< JSON that is passed on unread for a game's own drivers, or empty.
};

/// A light probe: radiance as spherical harmonics, in the order 1, y, z, x, xy, yz, 3z²-1, xz,
/// x²-y².
using Probe = std::array<Vec3, 9>;

/// The direct and ambient light of a place.
struct Light {
  std::optional<Sun> sun;
  std::optional<Probe> probe;
};

/// Describes the floor and fog of a world that has no place. Distances are metres from the eye.
struct PlainWorld {
  float height = 0;      ///< The y of the floor.
  float floor_from = 8;  ///< Where the floor starts to fade out.
  float floor_to = 60;   ///< Where it has faded out completely.
  float fog_near = 12;
  float fog_far = 72;
};

/// Describes the light and background of a world.
struct Look {
  Light light;  ///< With no sun and no probe, the panorama lights things, or else a studio light.
  Index panorama = no_index;  ///< The image of the sky.
  Index picture = no_index;   ///< The image that the world was made from, for a loading screen.
  Vec3 background;            ///< The linear colour that is seen if there is no panorama.
  std::optional<PlainWorld> plain;
  float shadow_reach = 20;  ///< Shadows are drawn this many metres round the eye. 0 turns them off.
};

/// A circle that the player cannot walk out of. They slow down as they near its edge.
struct WalkLimit {
  Vec3 centre;
  float radius = 0;
  float fade_from = 0;   ///< The distance from the centre at which the slowing starts.
  std::string named_at;  ///< The JSON path of its radius.
};

/// Describes the physics body of a thing.
struct Body {
  enum class Kind : std::uint8_t { none, dynamic, immovable, kinematic };
  enum class Shape : std::uint8_t { box, hull, mesh, sphere, rig };

  Kind kind = Kind::none;
  Shape shape = Shape::box;
  Index hull = no_index;   ///< A file of one convex shape. The default is the model's own hull.
  Index hulls = no_index;  ///< A file with one convex shape for each mesh. It overrides `hull`.
  float mass = 1;          ///< Kilograms.
  std::string material = "wood";   ///< See `material_of`.
  std::optional<Surface> surface;  ///< Overrides the material's friction and restitution.

  // The remaining members apply to a thing that has a `frame`.
  float radius = 1;        ///< The radius of its sphere, which is centred on its origin.
  std::optional<Box> box;  ///< Its collision box. The default is `Thing::extent`.
  Index rig = no_index;    ///< An index in `Description::rigs`.
  Index bone = no_index;   ///< Its index in the rig's ragdoll. Bone 0 is the parent of the others.
  Index next_bones = no_index;  ///< Where the bones after the first start in the list of things.
  int type = 0;                 ///< Its type in the collision rules.
  /// What happens when the player walks into it. If this is unset, the player passes through.
  std::optional<CollisionRule::Response> response = CollisionRule::Response::slide;
  bool pickable = true;             ///< Whether rays hit it.
  std::optional<Shape> pick_shape;  ///< The shape that rays hit, if that is not `shape`.
};

/// A part of a thing that can move on a joint or break off. In parts, joints, rider's spots and
/// wheels, positions and directions are in the thing's own frame at rest, with its front along +z.
struct Part {
  std::string id;
  std::string label;
  std::string about;
  std::string node;         ///< The name of its node in the thing's model.
  Index parent = no_index;  ///< An index in `Thing::parts`.
  Index joint = no_index;   ///< The joint that moves it, in `Thing::joints`.
  std::optional<Box> box;
  Index hull = no_index;
  Index hulls = no_index;
  float mass = 1;
  bool fixed = false;  ///< If true, this piece stays where it is when the thing breaks.
  std::vector<Index> impact_sounds;
};

/// Connects two parts of a thing. Its values are degrees for a hinge and metres for a slide.
struct Joint {
  enum class Kind : std::uint8_t { hinge, slide, breaking };

  std::string id;
  Kind kind = Kind::hinge;
  Index parent = no_index;  ///< An index in `Thing::parts`, as is `child`.
  Index child = no_index;
  Vec3 at;  ///< The pivot.
  Vec3 axis{0, 1, 0};
  std::optional<Range> limits;  ///< Unset for a joint that turns freely.
  float rest = 0;               ///< The joint's value in the model as it is stored.
};

/// A spot where a rider touches a thing.
struct RiderSpot {
  std::string name;  ///< `seat`, `gripLeft`, `gripRight`, `footLeft`, `footRight` or any other.
  Index part = no_index;  ///< The part that it moves with.
  Vec3 position;
  Vec3 up{0, 1, 0};
  std::optional<Vec3> forward;
  std::optional<Vec3> along;  ///< For a grip, the direction in which the bar runs outward.
};

/// One wheel of a vehicle. Lengths are in metres, and joints are indices in `Thing::joints`.
struct Wheel {
  Index part = no_index;
  Vec3 axle;  ///< The wheel's centre.
  float radius = 0.35F;
  float width = 0.15F;
  Index spin = no_index;          ///< The joint that it rolls on.
  Index travel = no_index;        ///< The joint of its suspension.
  Index steer = no_index;         ///< The joint that steers it.
  std::vector<Index> steer_also;  ///< Other joints that turn with the steering.
  bool driven = false;            ///< Whether the engine turns it.
  float up = 0;                   ///< How far the axle can rise.
  float down = 0;                 ///< How far the axle can sink.
};

/// Makes a joint, such as a lever's, follow the rider's input. Each number is what that input adds
/// to the joint's rest value when it is fully applied.
struct Control {
  Index joint = no_index;
  float steer = 0;
  float throttle = 0;
  float brake = 0;
};

/// Describes how a thing drives.
struct Vehicle {
  enum class Kind : std::uint8_t { motorbike, monowheel };

  Kind kind = Kind::motorbike;
  float mass = 350;           ///< In kilograms.
  float wheelbase = 0;        ///< Metres between the axles.
  float steering_limit = 0;   ///< Degrees each way.
  float lean = 0;             ///< The greatest lean in degrees, or 0 for the kind's default.
  float tread = 1;            ///< The share of a tyre's width that is flat, from 0.2 to 1.
  std::vector<Wheel> wheels;  ///< The front wheel comes first.
  std::vector<Control> controls;
};

/// The record of a named object in a world. `World::status` gives its current state.
struct Thing {
  std::string id;     ///< Unique in its world.
  std::string label;  ///< The name that people see.
  std::string kind;
  std::string about;  ///< A description in words.
  std::string rests;  ///< What holds it up: `floor`, `wall`, `ceiling` or `on:ID`.
  /// A loose thing is an object of its own. A fixed thing only names a part of the place and of the
  /// place's collision.
  bool loose = false;
  Placement placement;         ///< Where the middle of its base starts.
  Vec3 size;                   ///< Width, height and depth, in metres.
  Box box;                     ///< Its bounding box in the world, as it is placed.
  std::optional<Stand> stand;  ///< Where to stand to use it.
  Forms forms;
  bool keep_loaded = false;  ///< If true, streaming never unloads it, however far away it is.

  Index parent = no_index;  ///< The thing that it moves with, and is hidden and removed with.
  bool visible = true;
  bool enabled = true;
  std::vector<std::string> tags;
  std::vector<std::pair<std::string, std::string>> metadata;
  /// Transforms its model from the file's frame to the thing's own. If this is set, `placement`
  /// places the origin of that frame. If it is unset, the model is scaled to fit `size`.
  std::optional<Matrix> frame;
  std::optional<Box> extent;  ///< Its box in its own frame. The default is measured from the model.
  NodeChoice nodes;
  Index material = no_index;         ///< An asset that replaces its model's materials.
  Index terrain = no_index;          ///< An index in `Description::terrains`.
  Index animation_graph = no_index;  ///< An index in `Description::animation_graphs`.
  Index first_state = 0;             ///< The state in which that graph starts.
  bool casts_shadow = true;
  bool shows_shapes = false;  ///< If true, its rig's shapes are drawn.

  Body body;
  std::vector<Index> impact_sounds;
  std::vector<Part> parts;  ///< Each part comes after its parent.
  std::vector<Joint> joints;
  std::vector<RiderSpot> rider;
  std::optional<Vehicle> vehicle;

  /// For a breakable thing, the index in the list of things at which its pieces start. It has one
  /// piece for each part.
  Index first_piece = no_index;
  /// For a piece, the thing that it breaks off from.
  Index whole = no_index;
  /// If this is set, the thing walks. It has to be loose, with no parent, parts or body of its own.
  std::optional<CharacterRecord> character;
};

/// Sets how a world streams. Models, textures and sounds load as they come near or grow on screen,
/// and unload when the memory budget is exceeded.
struct StreamingOptions {
  bool enabled = false;
  float detail = 1;    ///< Scales the distance at which things load.
  float wait = 0.5F;   ///< The most seconds that a frame waits after the camera jumps.
  float fade = 0.25F;  ///< Seconds over which a model fades in.
  std::size_t budget = std::size_t{1} << 30;  ///< Bytes, in memory and on the GPU together.
  /// For testing: turns streaming on, and unloads all that it can after each frame.
  bool stress = false;
};

/// A named definition from the world's files, kept as the JSON that was written.
struct Resource {
  std::string id;
  std::string kind;
  std::string json;
};

struct Prefab;

/// Everything that a world's record says. A program can also build one and give it to
/// `Engine::load_async`.
struct Description {
  std::string format;  ///< `world-package`, `blitz3d.world`, `ferret-level` or a kind of file.
  std::string record;  ///< The file that it was read from, as messages name it.
  std::string id;
  std::string name;
  std::string about;
  std::string kind;  ///< `room`, `open` or `object`, or `file` for a bare file.

  std::vector<Asset> assets;
  std::vector<AssetName> asset_names;

  Layer place;                    ///< The scenery of a world that has one place.
  std::optional<Layer> backdrop;  ///< Scenery that stays loaded behind `places`.
  std::vector<Layer> places;      ///< These load and unload within a budget of splats.
  std::vector<Route> routes;
  Collision collision;
  Look look;

  /// Where the player starts. A bare file has no spawn, and the camera frames all of it instead.
  std::optional<Stand> spawn;
  std::string spawn_named_at;  ///< The JSON path of its position.
  float eye_height = 1.6F;     ///< Metres above the player's feet.
  std::optional<WalkLimit> walk_limit;

  std::vector<Thing> things;       ///< The world's own things, then the pieces of breakable ones.
  std::vector<Index> room_sounds;  ///< The place's background loops.

  float fov = 70;              ///< The vertical field of view of the player's camera, in degrees.
  Vec3 gravity{0, -9.81F, 0};  ///< In m/s².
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
  /// What `World::spawn_prefab` can add, by id. Only the readers make these.
  std::map<std::string, std::shared_ptr<const Prefab>, std::less<>> prefabs;

  // The key of each of these maps is an index in `things`.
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

  std::optional<StreamingOptions> streaming;  ///< The world's own streaming settings.
  std::string extensions;                     ///< The record's extensions, as unchanged JSON.
};

}  // namespace diorama
