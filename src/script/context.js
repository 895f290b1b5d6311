// @ts-check
// What a script gets as `ctx`, built on the requests of `sim`. It runs once in each script's own
// realm, and its value is what the runtime calls. `types/diorama.d.ts` declares the same.
(() => {
  /** @typedef {import("../../types/diorama").Context} Context */
  /** @typedef {import("../../types/diorama").GameEvent} GameEvent */
  /** @typedef {import("../../types/diorama").Behaviour} Behaviour */

  const stepSeconds = 1 / 60;
  /** @type {(request: string) => string} */
  let host = () => {
    throw new Error("the engine can be reached once install(ctx) has been called");
  };
  /** @type {Record<string, Record<string, string>>} The type of each member of each request. */
  let table = {};
  const requests = /** @type {Context["requests"]} */ ({});
  /** @type {Set<{kind: string, listen: (value: any) => unknown}>} */
  const listeners = new Set();
  /** @type {Map<string, (thing: any, params: any) => Behaviour | void>} */
  const makers = new Map();
  /** @type {Map<string, {thing: string, behaviour: Behaviour}>} */
  const instances = new Map();
  /** @type {Map<string, (args: any) => unknown>} */
  const commands = new Map();
  /** @type {GameEvent[]} */
  const recent = [];
  /** @type {{dispose?: () => unknown} | undefined} */
  let installed;
  let steps = 0;
  let seed = 1234567891;
  /** @type {Record<string, any>} */
  const state = {};
  /** @typedef {{due: number, every: number, then: string | (() => unknown)}} Timer In steps. */
  /** @type {Set<Timer>} */
  const timers = new Set();

  // gameable's games read `joints` as a list, and `sim` gives each value by its id. It is both.
  /** @type {(thing: any) => void} */
  const listJoints = ({ joints, jointList }) => {
    for (const [key, value] of [...jointList.entries(), ["length", jointList.length]]) {
      if (!Object.hasOwn(joints, key)) Object.defineProperty(joints, key, { value });
    }
    Object.setPrototypeOf(joints, Array.prototype);
  };
  // The members of a class's object, or of a typed array, may not be ones that JSON takes.
  /** @type {(point: any) => unknown} */
  const listOf = (point) => {
    if (typeof point !== "object" || point === null || Array.isArray(point)) return point;
    return "x" in point ? [point.x, point.y ?? 0, point.z] : Array.from(point);
  };
  /** @type {(name: string, members?: object) => object | undefined} */
  const objectFor = (name, members) => {
    if (members === undefined || typeof members === "object") return members;
    throw new TypeError(`${name} takes an object of named members, and not ${String(members)}`);
  };
  // Half of a character, as `slice` can leave of an emoji, has no UTF-8.
  /** @type {(json: string) => string} */
  const wellFormed = (json) =>
    json.includes("\\ud")
      ? json.replace(/\\(\\|ud[89a-f]..)/g, (all) => (all.length > 2 ? "\ufffd" : all))
      : json;
  /** @type {(name: string, members?: object) => any} */
  const request = (name, members) => {
    /** @type {Record<string, any>} */
    const sent = { ...objectFor(name, members), do: name };
    for (const [key, type] of Object.entries(table[name] ?? {})) {
      if (type === "Vector") sent[key] = listOf(sent[key]);
      if (type === "ThingId") sent[key] = sent[key]?.id ?? sent[key];
    }
    const answer = JSON.parse(host(wellFormed(JSON.stringify(sent))));
    if (!answer.ok) throw new Error(`${name}: ${answer.error}`);
    if (answer.thing) listJoints(answer.thing);
    answer.things?.forEach(listJoints);
    return answer;
  };
  /** @type {(kind: string, listen: (value: any) => unknown) => () => void} */
  const on = (kind, listen) => {
    if (typeof listen !== "function") throw new TypeError(`"${kind}" needs a function to call`);
    const entry = { kind, listen };
    listeners.add(entry);
    return () => void listeners.delete(entry);
  };
  /** @type {(kind: string, value: unknown) => void} */
  const tell = (kind, value) => {
    for (const entry of [...listeners]) if (entry.kind === kind) entry.listen(value);
  };

  /** @type {Context["things"]} */
  const things = {
    get world() {
      return requests.world().world;
    },
    all: () => requests.things().things,
    get: (thing) => requests.thing({ thing }).thing,
    find: (words) => requests.find({ words }).thing,
    tagged: (tag) => requests.tagged({ tag }).things,
    near: (point, radius) => requests.near({ point, radius }).things,
    standFor: (thing, from) => requests.standFor({ thing, from }),
    /** @type {(x: number, z: number, velocity: any) => any} */
    limit(x, z, velocity) {
      const allowed = requests.limit({ point: [x, 0, z], velocity }).velocity;
      return "x" in velocity ? Object.assign(velocity, { x: allowed[0], z: allowed[2] }) : allowed;
    },
    spot: (thing, spot) => requests.spot({ thing, spot }),
    joint: (thing, joint, value) => requests.joint({ thing, joint, value }).value,
    push: (thing, impulse, at) => void requests.push({ thing, impulse, at }),
    spawn: (members) => requests.spawn(members).thing,
    move: (thing, point, options) =>
      void requests.move({ ...objectFor("move", options), thing, point }),
    reset: (thing) => void requests.reset({ thing }),
    use: (thing) => void requests.use({ thing }),
    drive: (thing, throttle, right, brake) =>
      void requests.drive({ thing, throttle, right, brake }),
    getOn: (thing, character) => void requests.getOn({ thing, character }),
    getOff: (thing) => void requests.getOff({ thing }),
    breakApart: (thing, kick, parts) => requests.breakApart({ thing, kick, parts }).pieces,
  };

  const makeBehaviours = () => {
    for (const thing of makers.size > 0 ? things.all() : []) {
      thing.behaviours.forEach(({ name, params }, place) => {
        const make = makers.get(name);
        const key = `${place} ${thing.id}`;
        if (make && !instances.has(key)) {
          instances.set(key, { thing: thing.id, behaviour: make(thing, params) ?? {} });
        }
      });
    }
  };
  const dropBehaviours = () => {
    for (const { behaviour } of instances.values()) behaviour.dispose?.();
    instances.clear();
  };

  /** @type {Context["ferret"]} */
  const ferret = {
    request,
    things,
    player: () => requests.player(),
    goTo: (goal) =>
      requests.goTo(typeof goal === "string" || "id" in goal ? { thing: goal } : { point: goal }),
    path: (from, to) => requests.path({ from, to }),
    travel: (level, spawn) => void requests.travel({ level, spawn }),
    give: (item) => void requests.give({ item }),
    take: (item) => void requests.take({ item }),
    say: (text) => void requests.say({ text: String(text) }),
    emit: (name, data) => void requests.emit({ name, data }),
    text: (url) => requests.pkgText({ url }).text,
    onStep: (listen) => on("step", listen),
    addBehaviour(name, make) {
      requests.claim({ name });
      makers.set(name, make);
      makeBehaviours();
    },
    addCommand: (name, run) => void commands.set(name, run),
  };

  /** @type {Context["input"]} */
  const input = {
    bind: (action, controls) => requests.bind({ ...objectFor("bind", controls), action }),
    value: (action) => requests.actions().actions[action] ?? 0,
    down: (action) => input.value(action) > 0.5,
    axis: (less, more) => input.value(more) - input.value(less),
    aim: () => requests.aim(),
    replace: (actions) =>
      requests.controls(actions === "all" ? { builtIn: false } : { builtIn: true, replace: actions }),
  };

  /** @type {Context["hud"]} */
  const hud = {
    set(id, given) {
      const element = typeof given === "object" ? given : { text: given };
      const thing = typeof element.thing === "object" ? element.thing.id : element.thing;
      requests.hudSet({ id, element: { ...element, thing } });
    },
    remove: (id) => requests.hudRemove({ id: String(id) }),
    clear: () => requests.hudRemove(),
  };

  /** @type {(name: string) => void} */
  const cancel = (name) => timers.forEach((timer) => timer.then === name && timers.delete(timer));
  /** @type {(repeats: boolean) => Context["after"]} */
  const timing = (repeats) => (seconds, then) => {
    if (!(seconds >= 0 && seconds < Infinity) || !["function", "string"].includes(typeof then)) {
      throw new TypeError("a timer needs a number of seconds, and then a function or a name");
    }
    const length = Math.max(1, Math.round(seconds / stepSeconds));
    const timer = { due: steps + length, every: repeats ? length : 0, then };
    if (typeof then === "string") cancel(then);
    timers.add(timer);
    return () => void timers.delete(timer);
  };
  const ringTimers = () => {
    for (const timer of timers) {
      if (timer.due > steps) continue;
      timer.due += timer.every;
      if (timer.every === 0) timers.delete(timer);
      if (typeof timer.then === "function") timer.then();
      else tell("timer", { kind: "timer", name: timer.then });
    }
  };

  // JSON has no words for some plain data, so a save wraps those in an object with this member.
  const tag = "$diorama";
  /** @type {(this: any, key: string, value: any) => unknown} */
  const wrap = function (key, value) {
    if (this[key] instanceof Date) return { [tag]: "Date", value };
    if (typeof value === "function") throw new TypeError(`"${key}" is a function`);
    if (value instanceof Set) return { [tag]: "Set", value: [...value] };
    if (value instanceof Map) return { [tag]: "Map", value: [...value] };
    const isOdd = typeof value === "number" && !Number.isFinite(value);
    return isOdd ? { [tag]: "Number", value: String(value) } : value;
  };
  /** @type {(key: string, given: any) => unknown} */
  const unwrap = (_, given) => {
    if (given?.[tag] === "Date") return new Date(given.value);
    if (given?.[tag] === "Set") return new Set(given.value);
    if (given?.[tag] === "Map") return new Map(given.value);
    return given?.[tag] === "Number" ? Number(given.value) : given;
  };
  /** @type {(value: unknown) => any} */
  const wrapped = (value) => JSON.parse(JSON.stringify(value, wrap) ?? "null");
  /** @type {(value: unknown) => any} */
  const unwrapped = (value) => JSON.parse(JSON.stringify(value ?? null), unwrap);
  /** @type {Record<string, unknown>} What `install` has put into the state, wrapped. */
  const defaults = {};
  /** @type {(json: string) => void} */
  const restore = (json) => {
    const saved = JSON.parse(json, unwrap);
    if (saved === null) return;
    // It stays the same object, since a script may have kept it in a variable.
    for (const key of Object.keys(state)) delete state[key];
    // A game that has been updated since may have members that the save never knew.
    for (const [key, value] of Object.entries(defaults)) {
      if (!saved.known?.includes(key)) state[key] = unwrapped(value);
    }
    Object.assign(state, saved.state);
    for (const timer of timers) {
      if (typeof timer.then === "string") timers.delete(timer);
      timer.due += saved.steps - steps;
    }
    for (const timer of saved.timers) timers.add(timer);
    ({ steps, seed } = saved);
  };

  // The same game gives the same numbers.
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  /** @type {(...values: unknown[]) => void} */
  const log = (...values) => {
    request("log", { text: values.map(wordsFor).join(" ") });
  };
  /** @type {(value: unknown) => string} */
  const wordsFor = (value) => {
    if (typeof value !== "object" || value instanceof Error) return String(value);
    /** @type {unknown[]} The objects that the one being written lies in. */
    const within = [];
    return JSON.stringify(value, function (_, member) {
      if (typeof member !== "object" || member === null) return member;
      within.length = within.lastIndexOf(this) + 1;
      if (within.includes(member)) return "(circular)";
      const shown = member instanceof Set || member instanceof Map ? [...member] : member;
      within.push(member, shown);
      return shown;
    });
  };
  Object.defineProperties(globalThis, {
    console: { value: { log, info: log, warn: log, error: log, debug: log } },
    Ferret: { value: ferret },
    BABYLON: {
      get() {
        throw new ReferenceError("there is no BABYLON here: reach the engine through ctx.ferret");
      },
    },
  });

  return {
    /** @type {(json: string) => void} It is called before any of the script runs. */
    declare(json) {
      table = JSON.parse(json);
      for (const name of Object.keys(table)) {
        const method = name.replace(/\.(.)/g, (_, letter) => letter.toUpperCase());
        Object.assign(requests, { [method]: request.bind(null, name) });
      }
    },

    /** @type {(module: any, answer: typeof host, about: string, others: any, saved: string) => void} */
    install(module, answer, packageJson, others, saved) {
      if (typeof module.install !== "function") {
        throw new TypeError("the module needs to export a function install(ctx)");
      }
      host = answer;
      restore(saved);
      const pkg = JSON.parse(packageJson);
      /** @type {Context} */
      const ctx = {
        ferret,
        things,
        requests,
        pkg,
        input,
        hud,
        after: timing(false),
        every: timing(true),
        cancel,
        sound: (asset, options) => requests.sound({ ...objectFor("sound", options), asset }).sound,
        stopSound: (sound, fade) => requests.stopSound({ sound, fade }),
        camera: (mode, options) => requests.camera({ ...objectFor("camera", options), mode }),
        storage: {
          get: (key) => unwrapped(requests.stored({ key }).value) ?? undefined,
          set: (key, value) => requests.store({ key, value: wrapped(value) }),
        },
        get state() {
          return state;
        },
        set state(given) {
          const members = { ...given };
          for (const key of Object.keys(state)) delete state[key];
          Object.assign(state, members);
        },
        events: Object.assign(recent, { on }),
        get world() {
          return things.world;
        },
        get time() {
          return steps * stepSeconds;
        },
        url: (path) => `ferret:${pkg?.id ?? ""}/${path}`,
        require(id) {
          if (!Object.hasOwn(others, id)) throw new Error(`"${id}" is no dependency that has code`);
          return others[id];
        },
      };
      Promise.resolve(module.install(ctx)).then((result) => (installed = result));
      try {
        Object.assign(defaults, wrapped(state));
      } catch {
        // `save` reports a state that is not plain data.
      }
    },

    /** @type {(json: string) => void} */
    tick(json) {
      /** @type {{stepped: boolean, events: GameEvent[]}} */
      const { stepped, events } = JSON.parse(json);
      for (const event of events) {
        recent.push(event);
        if (event.kind === "loaded") makeBehaviours();
        for (const { thing, behaviour } of instances.values()) {
          if (event.thing === thing) behaviour.on?.(event);
          if (event.thing === thing && event.kind === "used") behaviour.use?.();
        }
        tell(event.kind, event);
        tell("*", event);
        if (event.kind === "unloaded") dropBehaviours();
      }
      if (stepped) {
        steps += 1;
        ringTimers();
        for (const { behaviour } of instances.values()) behaviour.step?.(stepSeconds);
        tell("step", stepSeconds);
        recent.length = 0;
      }
    },

    /** @type {(json: string) => string} */
    command(json) {
      const { name, args } = JSON.parse(json);
      const run = commands.get(name);
      return run ? wellFormed(JSON.stringify({ result: run(args) ?? null })) : "null";
    },

    save() {
      const named = [...timers].filter(({ then }) => typeof then === "string");
      try {
        const known = Object.keys(defaults);
        return wellFormed(JSON.stringify({ state, steps, seed, timers: named, known }, wrap));
      } catch (error) {
        return JSON.stringify({ error: String(error) });
      }
    },

    restore,

    dispose() {
      dropBehaviours();
      installed?.dispose?.();
    },
  };
})();
