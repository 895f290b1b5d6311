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
  /** Whether a `goTo` is under way. */
  going: boolean;
}

export interface Path {
  points: Vector[];
  complete: boolean;
}

/** The members of each kind are in docs/sim.md. */
export interface GameEvent {
  kind: string;
  thing?: string;
  [member: string]: any;
}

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
  push(thing: ThingRef, impulse: Point): void;
  move(thing: ThingRef, point: Point, options?: MoveOptions): void;
  reset(thing?: ThingRef): void;
  use(thing: ThingRef): void;
  drive(thing: ThingRef, throttle: number, right?: number, brake?: number): void;
  getOn(thing: ThingRef): void;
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

export interface Context {
  ferret: Ferret;
  things: Things;
  readonly world: World;
  /** Seconds of steps since the script was installed. */
  readonly time: number;
  /** Those since the last step. `on("*", ...)` hears every kind. */
  events: GameEvent[] & { on(kind: string, listen: (event: GameEvent) => unknown): () => void };
  /** Null for a script that is in no package. */
  pkg: { id: string; name: string; version: string; kind: string } | null;
  url(path: string): string;
  /** The exports of a dependency. */
  require(id: string): any;
}

type Installed = void | { dispose?(): void };

/** What a module exports as `install`. */
export type Install = (ctx: Context) => Installed | Promise<Installed>;
