// What game code gets from Diorama. Metres, y up, right-handed; angles are degrees.

export type Vector = [x: number, y: number, z: number];
export type Rotation = [x: number, y: number, z: number, w: number];
/** Wherever a vector is taken, it may be a list or an object. Answers hold lists. */
export type Point = Vector | { x: number; y: number; z: number };

/** A joint between two parts. Its values are degrees for a hinge and metres for a slide. */
export interface Joint {
  id: string;
  kind: "hinge" | "slide" | "break";
  /** Both are null for a joint that has no limits. */
  min: number | null;
  max: number | null;
  free: boolean;
  rest: number;
  value: number;
  /** A point on its axis, and that axis, in the thing's own frame at rest. */
  at: Vector;
  axis: Vector;
}

/** Where a rider meets a thing, in the thing's own frame at rest. */
export interface RiderSpot {
  name: string;
  part: string | null;
  position: Vector;
  up: Vector;
  forward: Vector | null;
  along: Vector | null;
  /** The places in the thing's list of the joints that move it. */
  joints: number[];
}

export interface Route {
  id: string;
  name: string;
  surface: string;
  points: [x: number, y: number, z: number, width: number][];
}

export interface MoveOptions {
  yaw?: number;
  rotation?: Rotation | { x: number; y: number; z: number; w: number };
  /** As multiples of the size that the thing's record gives it. */
  scale?: number | Point;
}

/** A thing as it stood when it was asked for. */
export interface Thing {
  id: string;
  label: string;
  kind: string;
  about: string;
  state: "loose" | "fixed";
  /** The middle of its base. */
  position: Vector;
  origin: Vector;
  rotation: Rotation;
  yaw: number;
  size: Vector;
  box: { min: Vector; max: Vector };
  velocity: Vector;
  speed: number;
  /** Each joint's value by its id. It can also be read as the list of the joints. */
  joints: Record<string, number> & readonly Joint[];
  jointList: Joint[];
  rider: RiderSpot[];
  /** The ids of the pieces that it breaks into. */
  pieces: string[];
  /** For a piece, the id of the thing that it comes off. */
  whole: string | null;
  /** The record's stand, while the thing is where the record put it. `standFor` always has one. */
  stand: Stand | null;
  rests: string;
  scale: Vector;
  visible: boolean;
  enabled: boolean;
  removed: boolean;
  asleep: boolean;
  broken: boolean;
  held: boolean;
  drives: boolean;
  /** Whether it walks. The request `player` tells more of a character. */
  character: boolean;
  /** Whether a door is open or opening. Null for other things. */
  open: boolean | null;
  parent: string | null;
  tags: string[];
  metadata: Record<string, string>;
  /** Those that are not built in. */
  behaviours: { name: string; params: any }[];
}

/** A thing, or its id. */
export type ThingRef = string | { id: string };

/** A pinhole camera, in pixels. */
export interface Intrinsics {
  fx: number;
  fy: number;
  cx: number;
  cy: number;
}

export interface CameraPose {
  position: Vector;
  rotation: [number, number, number, number];
}

export interface Stand {
  position: Vector;
  facing: number;
}

export interface World {
  id: string;
  name: string;
  format: string;
  kind: string;
  about: string;
  /** Where the player starts. */
  spawn: Stand | null;
  eyeHeight: number;
  routes: Route[];
  /** The record's `place.collision.lines` as they were written, or null. */
  lines: any;
}

export interface Player extends Stand {
  velocity: Vector;
  onGround: boolean;
  riding: string | null;
  inventory: string[];
  /** Whether they are walking along a path. */
  going: boolean;
  /** Whether something held them back in the last step. */
  blocked: boolean;
  blockedBy: string | null;
  holding: string | null;
  pitch: number;
}

/** The names of a model's animations. One that is left out is looked for by its usual names. */
export interface Clips {
  idle?: string;
  walk?: string;
  run?: string;
  jump?: string;
  fall?: string;
}

export interface Path {
  points: Vector[];
  complete: boolean;
  /** The metres from its end to the goal. */
  shortBy: number;
}

export interface RayHit {
  point: Vector;
  normal: Vector;
  distance: number;
  /** Null for the ground. */
  thing: string | null;
}

export interface Sun {
  direction: Vector;
  strength: number;
}

/** The backdrop, or one of a world's several places. Times count from the start of the load. */
export interface Layer {
  id: string;
  name: string;
  state: "waiting" | "loading" | "in";
  points: number;
  bytes: number;
  askedMs: number | null;
  inMs: number | null;
}

export interface Loading {
  /** The milliseconds at which each stage of the load last reported. */
  timings: Record<string, number>;
  backdrop: Layer | null;
  places: Layer[];
  placesBudget: number;
  pointsIn: number;
  /** Null unless collision loads by piece. */
  collision: { pieces: number; in: number; waiting: number; longestBuildMs: number } | null;
  /** Null unless the world streams. */
  streaming: {
    loaded: number;
    parked: number;
    unloaded: number;
    waiting: number;
    bytes: number;
    budget: number;
    detail: number;
    wait: number;
    fade: number;
  } | null;
  impactsPlayed: number;
}

export interface Package {
  id: string;
  name: string;
  version: string;
  kind: string;
  levels: string[];
  /** The file of its module. */
  code: string | null;
  /** The range of versions that it needs of each package, by id. */
  dependencies: Record<string, string>;
  provides: Record<string, string[]>;
  files: number;
  encrypted: boolean;
  signature: "none" | "unchecked" | "trusted";
  signer: string | null;
  /** What its signature shows, as a sentence. */
  meaning: string;
}

/** `Events` gives the members of each kind. */
export interface GameEvent {
  kind: string;
  thing?: string;
  [member: string]: any;
}

export type EventOf<Kind> = GameEvent & (Kind extends keyof Events ? Events[Kind] : {});

export interface Behaviour {
  use?(): void;
  step?(seconds: number): void;
  /** For the events that are about its thing. */
  on?(event: GameEvent): void;
  /** Before its level goes. */
  dispose?(): void;
}

/** A call that the engine refuses throws an Error with the reason. */
export interface Things {
  readonly world: World;
  all(): Thing[];
  get(thing: ThingRef): Thing;
  find(words: string): Thing | null;
  tagged(tag: string): Thing[];
  /** The nearest first. */
  near(point: Point, radius: number): Thing[];
  standFor(thing: ThingRef, from?: Point): Stand;
  /** Gives a new list for a list, and changes an object in place. */
  limit<Velocity extends Vector | { x: number; z: number }>(
    x: number,
    z: number,
    velocity: Velocity,
  ): Velocity;
  spot(thing: ThingRef, spot: string): { position: Vector; rotation: Rotation };
  joint(thing: ThingRef, joint: string | number, value?: number): number;
  /** An impulse that is not `at` the centre of mass also spins the thing. */
  push(thing: ThingRef, impulse: Point, at?: Point): void;
  spawn(members: Parameters<Requests["spawn"]>[0]): Thing;
  move(thing: ThingRef, point: Point, options?: MoveOptions): void;
  reset(thing?: ThingRef): void;
  use(thing: ThingRef): void;
  drive(thing: ThingRef, throttle: number, right?: number, brake?: number): void;
  /** `character` is a rider's model, by `ctx.url`. */
  getOn(thing: ThingRef, character?: string): void;
  getOff(thing: ThingRef): void;
  breakApart(thing: ThingRef, kick?: Point, parts?: string[]): string[];
}

export interface Ferret {
  /** Any request of `sim`, but for those that pass time or name a file outside the packages. */
  request(name: string, members?: object): any;
  things: Things;
  player(): Player;
  goTo(goal: Point | ThingRef): Path;
  path(from: Point, to: Point): Path;
  /** It happens once this call into the script has returned. */
  travel(level: string, spawn?: string): void;
  give(item: string): void;
  take(item: string): void;
  /** Shows a line in the window. */
  say(text: string): void;
  /** An event of the kind `custom`, for the host and for other scripts. */
  emit(name: string, data?: unknown): void;
  /** A file of a mounted package, by `ctx.url`. */
  text(url: string): string;
  /** Returns a function that ends the listening. */
  onStep(listen: (seconds: number) => unknown): () => void;
  addBehaviour(name: string, make: (thing: Thing, params: any) => Behaviour | void): void;
  /** For the request `command`. */
  addCommand(name: string, run: (args: any) => unknown): void;
}

/** A part of the HUD. Lengths are in units, of which the window is 720 high. */
export interface HudItem {
  /** The name under which its button's press is told. The default is the button's label. */
  id?: string;
  /** A picture of the package, by `ctx.url`. */
  image?: string;
  text?: string | number;
  /** How full a bar is, from 0 to 1. */
  bar?: number;
  /** The label of a button. While one shows, the pointer is free and the player stands still. */
  button?: string;
  items?: HudItem[];
  /** Puts its parts side by side. */
  row?: boolean;
  /** The height of its text. The default is 24. */
  size?: number;
  width?: number;
  height?: number;
  /** As in "#fc3" or "#ffcc3380". */
  colour?: string;
  color?: string;
  /** A colour, or "none". */
  background?: string;
}

export interface HudElement extends HudItem {
  anchor?:
    | "top-left"
    | "top"
    | "top-right"
    | "left"
    | "centre"
    | "center"
    | "right"
    | "bottom-left"
    | "bottom"
    | "bottom-right";
  /** Moves it right and down. It may then cover another element. */
  offset?: [x: number, y: number];
  /** Makes it a label over this thing. */
  thing?: ThingRef;
  /** Removes it after this time. */
  seconds?: number;
}

export type HudElements = Record<string, HudElement>;
export type ActionValues = Record<string, number>;

export interface Hud {
  /** Shows an element, in place of the one that has this id. */
  set(id: string, element: HudElement | string | number): void;
  remove(id: string): void;
  clear(): void;
}

export interface Input {
  /** Makes an action, or gives a built-in one other controls. */
  bind(action: string, controls?: { keys?: string[]; buttons?: string[]; mouse?: string[] }): void;
  /** From 0 to 1. A stick or a trigger gives the values between. */
  value(action: string): number;
  down(action: string): boolean;
  /** From -1 to 1, as in `axis("left", "right")`. */
  axis(less: string, more: string): number;
  /** What is under the crosshair or the pointer. */
  aim(): ReturnType<Requests["aim"]>;
  /** Has these built-in actions only raise their events. An empty list gives them all back. */
  replace(actions: string[] | "all"): void;
}

/**
 * Calls a function, or raises `{kind: "timer", name}` for this script. A timer that has a name is
 * saved with the game, and replaces one of the same name. The result cancels it.
 */
export type StartTimer = (seconds: number, then: string | (() => unknown)) => () => void;

export interface Context {
  /** Plain data, which is saved, restored and kept through travel. */
  state: Record<string, any>;
  /** Values that outlast a game, such as a best time. */
  storage: { get(key: string): any; set(key: string, value: unknown): void };
  input: Input;
  hud: Hud;
  after: StartTimer;
  every: StartTimer;
  /** Cancels the timer that has this name. */
  cancel(name: string): void;
  /** Plays a sound, and returns its number. */
  sound(asset: string, options?: Omit<Parameters<Requests["sound"]>[0], "asset">): number;
  stopSound(sound: number, fade?: number): void;
  camera(
    mode: "first" | "third" | "fixed",
    options?: Omit<Parameters<Requests["camera"]>[0], "mode">,
  ): void;
  ferret: Ferret;
  things: Things;
  requests: Requests;
  readonly world: World;
  /** The seconds that have been played. A pause does not count, and a save holds it. */
  readonly time: number;
  /** Those since the last step. `on("*", ...)` hears every kind. */
  events: GameEvent[] & {
    on<Kind extends string>(kind: Kind, listen: (event: EventOf<Kind>) => unknown): () => void;
  };
  /** Null for a script that is in no package. */
  pkg: { id: string; name: string; version: string; kind: string } | null;
  url(path: string): string;
  /** The exports of a dependency. */
  require(id: string): any;
}

declare global {
  /** Its lines become `log` events. */
  const console: Record<"log" | "info" | "warn" | "error" | "debug", (...values: unknown[]) => void>;
}

type Installed = void | { dispose?(): void };

/** What a module exports as `install`. */
export type Install = (ctx: Context) => Installed | Promise<Installed>;

// scripts/generate.py writes all that is below this line, from the table of requests.

/** Each request that a script may make. One that is refused throws an Error. */
export interface Requests {
  /** Describes the world. */
  world(): {
    /** Its names, spawn, routes and lines. */
    world: World;
  };
  /** Gives a hash of all that is simulated. */
  hash(): {
    /** The hash, as 16 hexadecimal digits. */
    hash: string;
  };
  /** Reads or sets the top speed of all vehicles. */
  rideSpeed(members?: {
    /** The new speed, from 0 to 200 m/s. */
    value?: number;
  }): {
    /** The value that it now has. */
    value: number;
  };
  /** Reads or sets the factor by which the light on meshes is multiplied. */
  lightGain(members?: {
    /** The new factor, from 0 to 1000. */
    value?: number;
  }): {
    /** The value that it now has. */
    value: number;
  };
  /** Chooses the form in which things are drawn. */
  drawThingsAs(members: {
    /** With `record`, each thing's record chooses. */
    form: "record" | "mesh" | "splat";
  }): void;
  /** Reports what has loaded and what is on its way. */
  loading(): {
    /** The timings, places, collision and streaming. */
    loading: Loading;
  };
  /** Starts streaming in what a camera would see. */
  preload(members: {
    /** Where the camera is. */
    eye: Point;
    /** The point that it looks at. */
    look: Point;
    /** Its vertical field of view, in degrees. */
    fov?: number;
  }): void;
  /** Keeps a thing's model in memory, however far. */
  keepLoaded(members: {
    /** The thing's id. */
    thing: ThingRef;
    /** With false, it streams as usual. The default is true. */
    on?: boolean;
  }): void;
  /** Changes the settings of a world that streams. */
  streaming(members?: {
    /** The factor on the distance at which things load. */
    detail?: number;
    /** The seconds for which an unneeded asset is kept. */
    wait?: number;
    /** The seconds over which a thing fades in. */
    fade?: number;
    /** The bytes that streamed assets may take. */
    budget?: number;
  }): void;
  /** Starts loading an asset, if it has not loaded. */
  asset(members: {
    /** The asset's id. */
    id: string;
  }): {
    /** Whether it has loaded. In `sim`, asking again waits for it. */
    in: boolean;
  };
  /** Says where the viewers are. A vehicle that is far from them all keeps less ground. */
  eyes(members: {
    /** The viewers' positions. */
    points: Point[];
    /** The metres beyond which a vehicle is far. The default is 60. */
    within?: number;
  }): void;
  /** Lists all the things. */
  things(): {
    /** The world's own, then their pieces, then the spawned ones. */
    things: Thing[];
  };
  /** Describes one thing. */
  thing(members: {
    /** The thing's id. */
    thing: ThingRef;
  }): {
    /** The thing as it is now. */
    thing: Thing;
  };
  /** Finds a thing by everyday words, such as "the trunk". */
  find(members: {
    /** Words to match against labels, ids and kinds. */
    words: string;
  }): {
    /** The best match, if there is one. */
    thing: Thing | null;
  };
  /** Lists the visible things around a point. */
  near(members: {
    /** The centre of the search. */
    point: Point;
    /** How far away a thing's box may be, in metres. */
    radius: number;
  }): {
    /** Those things, the nearest first. */
    things: Thing[];
  };
  /** Lists the things that have a tag. */
  tagged(members: {
    /** The tag. */
    tag: string;
  }): {
    /** Those that have not been removed. */
    things: Thing[];
  };
  /** Says where to stand to use a thing. */
  standFor(members: {
    /** The thing's id. */
    thing: ThingRef;
    /** The point that the user comes from. */
    from?: Point;
  }): {
    /** Where to put the feet. */
    position: Vector;
    /** The heading to face, in degrees. */
    facing: number;
  };
  /** Gives the pose of one of a thing's spots for a rider. */
  spot(members: {
    /** The thing's id. */
    thing: ThingRef;
    /** The spot's name, such as `seat`. */
    spot: string;
  }): {
    /** Where it is in the world. */
    position: Vector;
    /** Its rotation, in which +z is forward and +y is up. */
    rotation: Rotation;
  };
  /** Casts a ray, which passes through the player. */
  ray(members: {
    /** Where it starts. */
    from: Point;
    /** Its direction, of any length but zero. */
    direction: Point;
    /** How far it goes, in metres. */
    length: number;
  }): {
    /** The first solid surface that it meets. */
    hit: RayHit | null;
  };
  /** Applies an impulse to a thing. */
  push(members: {
    /** The thing's id. */
    thing: ThingRef;
    /** The impulse, in newton-seconds. */
    impulse: Point;
    /** The point that is pushed, or else the centre of mass. */
    at?: Point;
  }): void;
  /**
   * Places, turns or scales a loose thing, and stops it. It needs at least one of the optional
   * members.
   */
  move(members: {
    /** The thing's id. */
    thing: ThingRef;
    /** Where the middle of its base goes. */
    point?: Point;
    /** Its new heading, in degrees. */
    yaw?: number;
    /** Its whole new rotation, instead of `yaw`. */
    rotation?: Rotation | { x: number; y: number; z: number; w: number };
    /** One multiple of the size in its record, or three. */
    scale?: number | Point;
  }): void;
  /** Moves a thing as far as its collision rules allow. */
  slide(members: {
    /** The thing's id. */
    thing: ThingRef;
    /** The offset, in metres. */
    way: Point;
  }): void;
  /** Sets a dynamic or kinematic body going. */
  setVelocity(members: {
    /** The thing's id. */
    thing: ThingRef;
    /** Its velocity, in m/s. */
    velocity: Point;
    /** Its angular velocity, in degrees a second. */
    spin?: Point;
  }): void;
  /** Puts things back as their records have them. */
  reset(members?: {
    /** The one to reset. Without it, all are reset. */
    thing?: ThingRef;
  }): void;
  /** Reads or sets one of a thing's joints. */
  joint(members: {
    /** The thing's id. */
    thing: ThingRef;
    /** The joint's id or index. */
    joint: string | number;
    /** Degrees for a hinge, or metres for a slide. */
    value?: number;
  }): {
    /** Its value now, which is within its limits. */
    value: number;
  };
  /** Breaks pieces off a thing. */
  breakApart(members: {
    /** The thing's id. */
    thing: ThingRef;
    /** A velocity to add to each piece, in m/s. */
    kick?: Point;
    /** The parts to break off, or else all. */
    parts?: string[];
  }): {
    /** The pieces that came off. */
    pieces: string[];
  };
  /** Starts or stops a thing's animation. */
  animate(members: {
    /** The thing's id. */
    thing: ThingRef;
    /** The graph state or clip. With none, it stops. */
    animation?: string;
  }): void;
  /** Sends a signal to a thing's animation graph. */
  signal(members: {
    /** The thing's id. */
    thing: ThingRef;
    /** The signal's name. */
    signal: string;
  }): {
    /** Whether a transition was waiting for it. */
    taken: boolean;
  };
  /** Sets a vehicle's controls until the next `drive`. */
  drive(members: {
    /** The thing's id. */
    thing: ThingRef;
    /** The throttle, from -1 to 1. The default is 0. */
    throttle?: number;
    /** The steering, from -1 (left) to 1 (right). The default is 0. */
    right?: number;
    /** The brake, from 0 to 1. The default is 0. */
    brake?: number;
  }): void;
  /** Sets whether a vehicle holds itself upright. */
  balance(members: {
    /** The thing's id. */
    thing: ThingRef;
    /** With false, it can fall over. */
    on: boolean;
  }): void;
  /** Shows a hidden thing and its children again. */
  show(members: {
    /** The thing's id. */
    thing: ThingRef;
  }): void;
  /** Hides a loose thing and its children, which are then not solid either. */
  hide(members: {
    /** The thing's id. */
    thing: ThingRef;
  }): void;
  /** Enables a disabled thing and its children again. */
  enable(members: {
    /** The thing's id. */
    thing: ThingRef;
  }): void;
  /** Disables a loose thing and its children, which are then only drawn. */
  disable(members: {
    /** The thing's id. */
    thing: ThingRef;
  }): void;
  /** Takes a loose thing and its children out of the world until a `reset`. */
  remove(members: {
    /** The thing's id. */
    thing: ThingRef;
  }): void;
  /** Adds a character, which is then listed among the things. */
  addCharacter(members: {
    /** Its id. */
    id: string;
    /** Where its feet go. */
    position: Point;
    /** Its heading, in degrees. The default is 0. */
    facing?: number;
    /** Its radius, in metres. */
    radius?: number;
    /** Its height, in metres. */
    height?: number;
    /** The height of its eyes. Until it is set, it follows `height`. */
    eyeHeight?: number;
    /** The highest step that it climbs. */
    stepHeight?: number;
    /** The steepest slope that it climbs, in degrees. */
    maxSlope?: number;
    /** Its speed on the walks that it takes by itself, in m/s. */
    walkSpeed?: number;
    /** Its speed when it runs to catch up, in m/s. */
    runSpeed?: number;
    /** A glTF file, the id of a model asset, `figure` or `none`. */
    model?: string;
    /** The names of its model's `idle`, `walk`, `run`, `jump` and `fall`. */
    clips?: Clips;
  }): {
    /** The new character. */
    thing: Thing;
  };
  /** Reads or changes a character's size and look. */
  body(members?: {
    /** The character's id. The default is `player`. */
    who?: ThingRef;
    /** Its radius, in metres. */
    radius?: number;
    /** Its height, in metres. */
    height?: number;
    /** The height of its eyes. Until it is set, it follows `height`. */
    eyeHeight?: number;
    /** The highest step that it climbs. */
    stepHeight?: number;
    /** The steepest slope that it climbs, in degrees. */
    maxSlope?: number;
    /** Its speed on the walks that it takes by itself, in m/s. */
    walkSpeed?: number;
    /** Its speed when it runs to catch up, in m/s. */
    runSpeed?: number;
    /** A glTF file, the id of a model asset, `figure` or `none`. */
    model?: string;
    /** The names of its model's `idle`, `walk`, `run`, `jump` and `fall`. */
    clips?: Clips;
  }): {
    /** Its radius, in metres. */
    radius: number;
    /** Its height, in metres. */
    height: number;
    /** The height of its eyes. Until it is set, it follows `height`. */
    eyeHeight: number;
    /** The highest step that it climbs. */
    stepHeight: number;
    /** The steepest slope that it climbs, in degrees. */
    maxSlope: number;
    /** Its speed on the walks that it takes by itself, in m/s. */
    walkSpeed: number;
    /** Its speed when it runs to catch up, in m/s. */
    runSpeed: number;
    /** A glTF file, the id of a model asset, `figure` or `none`. */
    model: string | null;
  };
  /** Describes the player, or another character. */
  player(members?: {
    /** The character's id. The default is `player`. */
    who?: ThingRef;
  }): {
    /** Where its feet are. */
    position: Vector;
    /** Its heading, in degrees. */
    facing: number;
    /** The velocity at which it really moves, in m/s. */
    velocity: Vector;
    /** Whether it is standing on something. */
    onGround: boolean;
    /** The thing that it rides. */
    riding: string | null;
    /** The items that it has. */
    inventory: string[];
    /** Whether it is walking along a path. */
    going: boolean;
    /** Whether something held it back in the last step. */
    blocked: boolean;
    /** That thing, or `player`. It is null for the place. */
    blockedBy: string | null;
    /** The thing that it carries. */
    holding: string | null;
    /** The angle of its view above level, in degrees. */
    pitch: number;
  };
  /** Makes a character walk until the next `walk`. */
  walk(members: {
    /** The velocity, in m/s. Its y is ignored. */
    velocity: Point;
    /** The character's id. The default is `player`. */
    who?: ThingRef;
  }): void;
  /** Makes a character jump, if it is on the ground. */
  jump(members?: {
    /** The character's id. The default is `player`. */
    who?: ThingRef;
  }): void;
  /** Turns a character's view. */
  look(members: {
    /** The heading, in degrees. */
    facing: number;
    /** The angle above level, in degrees. The default is 0. */
    pitch?: number;
    /** The character's id. The default is `player`. */
    who?: ThingRef;
  }): void;
  /** Says where a character's camera is. */
  camera(members: {
    /** At its eyes, behind its shoulder, or at `eye`. */
    mode: "first" | "third" | "fixed";
    /** How far behind it is in `third`, in metres. */
    distance?: number;
    /** Where a `fixed` camera is. The default is where it is now. */
    eye?: Point;
    /** What a `fixed` camera looks at, in place of the character. */
    look?: Point;
    /** The vertical field of view, in degrees. */
    fov?: number;
    /** The character's id. The default is `player`. */
    who?: ThingRef;
    /** How long it takes to glide there. The default is 0. */
    seconds?: number;
  }): void;
  /** Puts a character at a point, or at the nearest free spot. */
  teleport(members: {
    /** Where its feet go. */
    point: Point;
    /** The character's id. The default is `player`. */
    who?: ThingRef;
  }): void;
  /** Applies the world's walk limit to a walker's velocity. */
  limit(members: {
    /** Where the walker is. */
    point: Point;
    /** The velocity that they want, in m/s. */
    velocity: Point;
  }): {
    /** The velocity that the limit allows. */
    velocity: Vector;
  };
  /** Uses a thing, as the E key does. */
  use(members: {
    /** The thing's id. */
    thing: ThingRef;
    /** The character's id. The default is `player`. */
    who?: ThingRef;
  }): void;
  /** Seats a character on a thing that has a seat. */
  getOn(members: {
    /** The thing's id. */
    thing: ThingRef;
    /** A skinned glTF to draw as the rider. */
    character?: string;
    /** The character's id. The default is `player`. */
    who?: ThingRef;
  }): void;
  /** Takes a character off what it rides. */
  getOff(members: {
    /** The thing's id. */
    thing: ThingRef;
    /** The character's id. The default is `player`. */
    who?: ThingRef;
  }): void;
  /** Takes a thing of up to 40 kg, within 2 m, into a character's hands. */
  pickUp(members: {
    /** The thing's id. */
    thing: ThingRef;
    /** The character's id. The default is `player`. */
    who?: ThingRef;
  }): void;
  /** Sets down what a character carries. */
  putDown(members?: {
    /** Where the middle of its base goes, within 2 m. */
    point?: Point;
    /** Its heading there, in degrees. */
    yaw?: number;
    /** The character's id. The default is `player`. */
    who?: ThingRef;
  }): void;
  /** Throws what a character carries. */
  throw(members: {
    /** The velocity at which it leaves, in m/s. */
    velocity: Point;
    /** The character's id. The default is `player`. */
    who?: ThingRef;
  }): void;
  /** Adds an item to a character's inventory. */
  give(members: {
    /** The item's name. */
    item: string;
    /** The character's id. The default is `player`. */
    who?: ThingRef;
  }): void;
  /** Takes an item out of a character's inventory. */
  take(members: {
    /** The item's name. */
    item: string;
    /** The character's id. The default is `player`. */
    who?: ThingRef;
  }): void;
  /** Finds the shortest walk for a character's body. */
  path(members: {
    /** Its start. */
    from: Point;
    /** Its goal. */
    to: Point;
    /** The character's id. The default is `player`. */
    who?: ThingRef;
  }): {
    /** The corners of the path, in order. */
    points: Vector[];
    /** If false, the path ends as near to the goal as it can. */
    complete: boolean;
    /** The metres from its end to the goal. */
    shortBy: number;
  };
  /** Measures the shortest walk, which is the same both ways. */
  distance(members: {
    /** Its start. */
    from: Point;
    /** Its goal. */
    to: Point;
    /** The character's id. The default is `player`. */
    who?: ThingRef;
  }): {
    /** Its length in metres, if there is one. */
    distance: number | null;
  };
  /** Finds the nearest floor that a character can reach. */
  snap(members: {
    /** The point to look round. */
    point: Point;
    /** The character's id. The default is `player`. */
    who?: ThingRef;
  }): {
    /** The point on the floor, if there is one within 3 m. */
    point: Vector | null;
  };
  /** Picks a point that a character can reach, evenly by area. */
  randomPoint(members: {
    /** The same seed gives the same point. */
    seed: number;
    /** The character's id. The default is `player`. */
    who?: ThingRef;
  }): {
    /** The point on the floor, if the character is on one. */
    point: Vector | null;
  };
  /** Starts a character walking to a goal, over the next steps. */
  goTo(members?: {
    /** A thing to stand beside. */
    thing?: ThingRef;
    /** The goal, if no `thing` is given. */
    point?: Point;
    /** The character's id. The default is `player`. */
    who?: ThingRef;
  }): {
    /** The corners of the path, in order. */
    points: Vector[];
    /** If false, the path ends as near to the goal as it can. */
    complete: boolean;
    /** The metres from its end to the goal. */
    shortBy: number;
  };
  /** Has a character keep near a thing. */
  follow(members?: {
    /** The thing to follow. The default is `player`. */
    thing?: ThingRef;
    /** How near it goes, in metres. The default is 1.5. */
    distance?: number;
    /** The character's id. The default is `player`. */
    who?: ThingRef;
  }): void;
  /** Has a character stroll about. */
  wander(members?: {
    /** How far from here it goes, in metres. The default is 5. */
    radius?: number;
    /** The character's id. The default is `player`. */
    who?: ThingRef;
  }): void;
  /** Has a character stand still, whatever it was doing. */
  stop(members?: {
    /** The character's id. The default is `player`. */
    who?: ThingRef;
  }): void;
  /** Reads or sets the time of day. */
  time(members?: {
    /** The new time, from 0 to 24. */
    hours?: number;
    /** A multiple of the day cycle's speed. 0 stops it. */
    speed?: number;
  }): {
    /** The time of day now. */
    hours: number;
    /** The sun, if the world has an environment. */
    sun?: Sun;
  };
  /** Switches a world that has no day cycle to one of its environments. */
  environment(members: {
    /** The environment's id. */
    id: string;
  }): void;
  /** Sets whether zones change a camera's look. */
  zoneLooks(members?: {
    /** The camera. Without it, the player's is meant. */
    thing?: ThingRef;
    /** With false, it keeps the world's own look. The default is true. */
    on?: boolean;
  }): void;
  /** Says how strongly a thing's zone applies at a point. */
  zoneWeight(members: {
    /** The thing's id. */
    thing: ThingRef;
    /** The point, or else the player's feet. */
    point?: Point;
  }): {
    /** It is 1 inside the zone, and fades to 0 outside. */
    weight: number;
  };
  /** Gives a terrain's height and region at a point. */
  ground(members: {
    /** The terrain's id. */
    thing: ThingRef;
    /** The point. Its y is ignored. */
    point: Point;
  }): {
    /** The y of the ground, within its edges. */
    height: number | null;
    /** The id of the region there. */
    region: string | null;
  };
  /** Reads one pixel of a terrain's height map. */
  sample(members: {
    /** The terrain's id. */
    thing: ThingRef;
    /** The column of the height map, from 0. */
    column: number;
    /** The row of the height map, from 0. */
    row: number;
  }): {
    /** Its value, from 0 to 1. */
    sample: number;
  };
  /** Overwrites a rectangle of a height map, from a first pixel. */
  deform(members: {
    /** The terrain's id. */
    thing: ThingRef;
    /** The column of the height map, from 0. */
    column: number;
    /** The row of the height map, from 0. */
    row: number;
    /** Rows of values from 0 to 1. */
    samples: number[][];
  }): void;
  /** Adds a circle of a terrain's ground to a region. */
  paint(members: {
    /** The terrain's id. */
    thing: ThingRef;
    /** The region's id. */
    region: string;
    /** The circle's centre. */
    point: Point;
    /** Its radius, in metres. */
    radius: number;
    /** With false, it is taken out of the region. The default is true. */
    on?: boolean;
  }): void;
  /** Adds a thing, which is made from an `asset`, a `model` or a `prefab`. */
  spawn(members?: {
    /** An authoring file. A script names it by `ctx.url`. */
    asset?: string;
    /** A model's asset id, or its file as `ctx.url` gives it. */
    model?: string;
    /** The id of a prefab, or of a loose thing to copy. */
    prefab?: string;
    /** How it moves, or else `dynamic`. */
    motion?: "static" | "kinematic" | "dynamic";
    /** Where its origin goes. */
    position?: Point;
    /** Its rotation. */
    rotation?: Rotation | { x: number; y: number; z: number; w: number };
    /** Its kilograms. By default it is as dense as water. */
    mass?: number;
    /** Its physics material, or else `wood`. */
    material?: string;
    /** Its id. By default one is generated. */
    id?: string;
    /** The id of a texture or material for a model. */
    surface?: string;
  }): {
    /** The new thing. */
    thing: Thing;
  };
  /** Says where a rig's helper is, and has it do its job. */
  helper(members: {
    /** The thing's id. */
    thing: ThingRef;
    /** The helper's key. */
    key: string;
    /** Its list, or else `sockets`. */
    list?:
      | "sockets"
      | "sensors"
      | "raycasts"
      | "force_points"
      | "explosion_points"
      | "points"
      | "controls"
      | "surfaces"
      | "penetration_points";
    /** Whether a sensor is to be on. The default is true. */
    on?: boolean;
    /** A factor on a force or an explosion. The default is 1. */
    scale?: number;
  }): {
    /** Where it is in the world. */
    position: Vector;
    /** Its rotation. */
    rotation: Rotation;
    /** What a ray meets. */
    hit?: RayHit | null;
    /** How deep a penetration point is, in metres. */
    depth?: number;
    /** The thing that it is in. */
    inside?: string | null;
    /** The JSON of a control or a surface. */
    data?: any;
  };
  /** Holds an action down or lets it go, as its key would. */
  input(members: {
    /** The action's name. */
    action: string;
    /** With false, it is let go. */
    down: boolean;
    /** How far it is down, from 0 to 1, as a stick is. */
    value?: number;
  }): void;
  /** Makes an action, or gives one other controls. */
  bind(members: {
    /** The action's name. */
    action: string;
    /** Keys, by their places on a US keyboard. */
    keys?: string[];
    /** Buttons of the mouse: `left`, `middle` or `right`. */
    mouse?: string[];
    /** Buttons of a gamepad, and directions of its sticks. */
    buttons?: string[];
  }): void;
  /** Says what the player is holding down. */
  actions(): {
    /** The value of each action that is above 0. */
    actions: ActionValues;
    /** The degrees right and up that the mouse has moved in this step. */
    turned: number[];
  };
  /** Hands the built-in controls over to game code. */
  controls(members?: {
    /** With false, all actions but `menu` only raise events. */
    builtIn?: boolean;
    /** The actions that only raise events. `look` is the mouse. */
    replace?: string[];
    /** Shows a pointer, with which things are clicked. */
    freePointer?: boolean;
  }): void;
  /** Moves a free pointer, as the mouse would. */
  point(members: {
    /** From 0 at the left of the picture to 1 at its right. */
    x: number;
    /** From 0 at its top to 1 at its bottom. */
    y: number;
  }): void;
  /** Says what is under the crosshair, or under a free pointer. */
  aim(): {
    /** The first solid surface there, however far. */
    hit: RayHit | null;
    /** The thing within reach that `use` would act on. */
    thing: string | null;
    /** Where the pointer is, as `point` takes it. */
    pointer: number[];
  };
  /** Lists what the HUD shows. */
  hud(): {
    /** Each element by its id, as it was set. */
    hud: HudElements;
    /** The ids of the buttons that can be pressed now. */
    buttons: string[];
    /** The one that the action `accept` would press. */
    focus: string | null;
    /** Whether the menu is open. The buttons are then its own. */
    menu: boolean;
  };
  /** Shows an element of the HUD, or replaces one. */
  hudSet(members: {
    /** The element's id. */
    id: string;
    /** What it shows, and where. */
    element: HudElement;
  }): void;
  /** Takes an element off the HUD. */
  hudRemove(members?: {
    /** The element's id. Without it, all are removed. */
    id?: string;
  }): void;
  /** Presses a button of the HUD or the menu, as a click would. */
  hudPress(members: {
    /** The button's id. */
    id: string;
  }): void;
  /** Plays a sound. With no thing or position it is flat, as music is. */
  sound(members: {
    /** A file of the package, as `ctx.url` gives it, or an asset's id. */
    asset: string;
    /** The thing that it comes from and moves with. */
    thing?: ThingRef;
    /** The point that it comes from. */
    position?: Point;
    /** From 0 to 1. The default is 1. */
    volume?: number;
    /** Whether it repeats until it is stopped. The default is false. */
    loop?: boolean;
    /** A factor on its speed, from 0.1 to 10. The default is 1. */
    pitch?: number;
    /** The seconds over which it fades in. The default is 0. */
    fade?: number;
  }): {
    /** Its number, for `stopSound`. */
    sound: number;
  };
  /** Stops a sound that `sound` has started. */
  stopSound(members?: {
    /** Its number. Without it, all are stopped. */
    sound?: number;
    /** The seconds over which it fades out. The default is 0. */
    fade?: number;
  }): void;
  /** Stops the world and its timers. Code still hears of input. */
  pause(members?: {
    /** With false, the game goes on. The default is true. */
    on?: boolean;
  }): void;
  /** Closes the window, and raises a `quit` event. */
  quit(): void;
  /** Saves the game in the user's data folder. For a script, that happens after its call. */
  saveGame(members: {
    /** The name to save it under. */
    slot: string;
  }): void;
  /** Opens a saved game. For a script, that happens after its call. */
  loadGame(members?: {
    /** Its name. The default is the newest. */
    slot?: string;
  }): void;
  /** Lists the saved games. */
  savedGames(): {
    /** Their names, the newest first. */
    slots: string[];
  };
  /** Keeps a value in the user's data folder, apart from any save. */
  store(members: {
    /** The value's name. */
    key: string;
    /** The value. Without it, the old one is removed. */
    value?: any;
  }): void;
  /** Reads a value that `store` has kept. */
  stored(members: {
    /** The value's name. */
    key: string;
  }): {
    /** The value, or null. */
    value: any;
  };
  /** Has each level stay as the player has left it. */
  keepLevels(members?: {
    /** With false, levels start afresh. The default is true. */
    on?: boolean;
  }): void;
  /** Lists the game's levels. */
  levels(): {
    /** The id of the current level. */
    level: string;
    /** The ids of them all. */
    levels: string[];
  };
  /** Takes the player to a level. For a script, that happens after its call has returned. */
  travel(members: {
    /** The level's id. */
    level: string;
    /** The name of the spawn to start at. */
    spawn?: string;
  }): void;
  /** Runs a package's code, after its dependencies'. */
  pkgRequire(members: {
    /** The package's id. */
    id: string;
  }): void;
  /** Lists the mounted packages. */
  pkgList(): {
    /** Those packages. */
    packages: Package[];
  };
  /** Lists the packages and scripts whose code runs. */
  pkgLoaded(): {
    /** Their ids, in the order of their starting. */
    loaded: string[];
  };
  /** Reads a file of a mounted package. */
  pkgText(members: {
    /** Its `ferret:` address, as `ctx.url` gives it. */
    url: string;
  }): {
    /** What the file holds. */
    text: string;
  };
  /** Runs a command that a script has added with `addCommand`. */
  command(members: {
    /** The command's name. */
    name: string;
    /** The value to pass to it. */
    args?: any;
  }): {
    /** What it returned. */
    result: any;
  };
  /** Raises a `custom` event, for the host and for scripts. */
  emit(members: {
    /** A name for the event. */
    name: string;
    /** A value to send with it. */
    data?: any;
  }): void;
  /** Shows a line in the window, and raises a `say` event. */
  say(members: {
    /** The text. */
    text: string;
  }): void;
  /** Raises a `log` event. */
  log(members: {
    /** The text. */
    text: string;
  }): void;
  /** Says that a script provides a behaviour, as `addBehaviour` does. */
  claim(members: {
    /** The behaviour's name. */
    name: string;
  }): void;
}

/** The members of each kind of event. */
export interface Events {
  /** The world is playable. This is always its first event. */
  loaded: {};
  /** The world has ended, as in a travel. This is always its last event. */
  unloaded: {};
  /** A thing's velocity has changed suddenly, as in an impact. */
  hit: {
    /** The thing's id. */
    thing: string;
    /** How hard it was hit, from 0 to 1. */
    strength: number;
  };
  /**
   * A thing has moved. This is raised four times a second (ten for a vehicle), and when it comes to
   * rest.
   */
  moved: {
    /** The thing's id. */
    thing: string;
    /** The middle of its base. */
    position: Vector;
    /** Its rotation. */
    rotation: Rotation;
  };
  /** A joint that has limits has moved to a new value. */
  joint: {
    /** The thing's id. */
    thing: string;
    /** The joint's id. */
    joint: string;
    /** Degrees for a hinge, or metres for a slide. */
    value: number;
  };
  /** Pieces have come off a thing. */
  broken: {
    /** The thing's id. */
    thing: string;
    /** The pieces that came off just now. */
    pieces: string[];
    /** Whether no piece is left attached. */
    gone: boolean;
  };
  /** A broken thing has been reset. */
  mended: {
    /** The thing's id. */
    thing: string;
    /** The pieces that are back. */
    pieces: string[];
  };
  /** A thing is frozen until the ground under it has loaded. */
  held: {
    /** The thing's id. */
    thing: string;
  };
  /** A thing that was held can move again. */
  freed: {
    /** The thing's id. */
    thing: string;
  };
  /** Something has entered a zone or a sensor. */
  entered: {
    /** The thing that has the zone or sensor. */
    thing: string;
    /** The id of the thing that crossed its edge, or `player`. */
    other: string;
    /** Whether it was the player. */
    player: boolean;
    /** The sensor's key. A zone has none. */
    sensor?: string;
  };
  /** Something has left a zone or a sensor. */
  left: {
    /** The thing that has the zone or sensor. */
    thing: string;
    /** The id of the thing that crossed its edge, or `player`. */
    other: string;
    /** Whether it was the player. */
    player: boolean;
    /** The sensor's key. A zone has none. */
    sensor?: string;
  };
  /** A `slide` has moved a thing into contact with another. */
  collided: {
    /** The thing's id. */
    thing: string;
    /** The thing that it met. */
    other: string;
    /** Where they touch. */
    point: Vector;
    /** The normal of the surface there. */
    normal: Vector;
  };
  /** The player has used a thing. */
  used: {
    /** The thing's id. */
    thing: string;
  };
  /** A door has finished opening. */
  opened: {
    /** The thing's id. */
    thing: string;
  };
  /** A door has finished closing. */
  closed: {
    /** The thing's id. */
    thing: string;
  };
  /** The player has taken a pickup. */
  pickedUp: {
    /** The thing's id. */
    thing: string;
    /** The item that is now in the inventory. */
    item: string;
  };
  /** The player has ended a walk that `goTo` started. */
  arrived: {
    /** Whether the player got all the way. */
    reached: boolean;
  };
  /** Another character has ended a walk that `goTo` started. */
  characterArrived: {
    /** The character's id. */
    who: string;
    /** Whether it got all the way. */
    reached: boolean;
  };
  /** Another character has used a thing. */
  characterUsed: {
    /** The character's id. */
    who: string;
    /** The thing's id. */
    thing: string;
  };
  /** Another character has taken a pickup. */
  characterPickedUp: {
    /** The character's id. */
    who: string;
    /** The thing's id. */
    thing: string;
    /** The item that is now in its inventory. */
    item: string;
  };
  /** A character has lost hold of what it was carrying. */
  dropped: {
    /** The character's id, or `player`. */
    who: string;
    /** The thing's id. */
    thing: string;
  };
  /** A travel has started to load a level. */
  "level:loading": {
    /** The level's id. */
    level: string;
  };
  /** A travel has left a level. */
  "level:unloaded": {
    /** The level's id. */
    level: string;
  };
  /** A travel has entered a level. */
  "level:loaded": {
    /** The level's id. */
    level: string;
    /** Whether it is as the player left it. */
    kept: boolean;
  };
  /** A travel has failed. The old level goes on. */
  "level:failed": {
    /** The level's id. */
    level: string;
    /** What went wrong. */
    error: string;
  };
  /** A script has started. */
  "code:loaded": {
    /** The package's id, or the script's file. */
    id: string;
  };
  /** A script has been stopped, or could not start. */
  "code:failed": {
    /** The package's id, or the script's file. */
    id: string;
    /** What went wrong. */
    error: string;
  };
  /** `--watch` has started the scripts again. */
  reloaded: {};
  /** An action has gone down or come up. */
  action: {
    /** Its name. */
    action: string;
    /** Whether it is down. */
    down: boolean;
  };
  /** The action `push` has gone down, as by a click. */
  clicked: {
    /** The thing under the crosshair or pointer. */
    thing: string | null;
    /** The point of the solid surface there. */
    point: Vector | null;
  };
  /** A button of the HUD has been pressed. */
  button: {
    /** Its id. */
    id: string;
  };
  /** The menu or the request `pause` has stopped the game. */
  paused: {};
  /** The game goes on after a pause. */
  resumed: {};
  /** The game has been saved. */
  saved: {
    /** The slot's name. */
    slot: string;
  };
  /** A saved game has been opened, with each script's `ctx.state`. */
  restored: {};
  /** A save or a load that was not a host's request has failed. */
  "save:failed": {
    /** What went wrong. */
    error: string;
  };
  /** The player or the game's code has asked to quit. */
  quit: {};
  /** The request `say` has been made. */
  say: {
    /** The text. */
    text: string;
  };
  /** The request `log` has been made, as by `console.log`. */
  log: {
    /** The text. */
    text: string;
  };
  /** The request `emit` has been made. */
  custom: {
    /** The name that was given. */
    name: string;
    /** The data that was given, or null. */
    data: any;
  };
}
