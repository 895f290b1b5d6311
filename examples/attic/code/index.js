// @ts-check
// Moving Day: the game that `diorama sample attic` writes. Until Play is pressed, it leaves the world
// as it is.

import * as screens from "./screens.js";

/** @typedef {import("../../../types/diorama").Vector} Vector */

const timeLimit = 120; // seconds
/** @type {Vector} */
const door = [0, 0, 1.1];
const doorReach = 1; // metres
const cargo = ["ball", "globe", "suitcase"];
/** Each star is in or under the thing that it is listed by. */
const hidingPlaces = {
  chest: "Try opening the chest.",
  vase: "Something rattles in that vase.",
  stool: "What is under the stool?",
};

/** @type {import("../../../types/diorama").Install} */
export function install(ctx) {
  const { things, requests, events, hud, state } = ctx;
  const starPicture = ctx.url("media/star.png");
  /** @type {(name: string, options?: Parameters<typeof ctx.sound>[1]) => number} */
  const sound = (name, options) => ctx.sound(ctx.url(`media/${name}.wav`), options);
  /** @type {(from: Vector, to: Vector) => number} */
  const apart = (from, to) => Math.hypot(from[0] - to[0], from[2] - to[2]);
  const elapsed = () => ctx.time - state.startedAt;

  function showList() {
    const listed = cargo.map((id) => ({
      label: things.get(id).label,
      packed: state.packed.includes(id),
    }));
    hud.set("list", screens.list(starPicture, state.found.length, listed));
  }

  function showClock() {
    const left = Math.ceil(timeLimit - elapsed());
    hud.set("clock", screens.clock(left, left / timeLimit));
  }

  function start() {
    for (const { id } of state.stars ?? []) requests.remove({ thing: id });
    for (const { id } of things.all()) if (!id.startsWith("star-")) things.reset(id);
    Object.assign(state, { phase: "playing", startedAt: ctx.time, stars: [], found: [], packed: [] });
    requests.teleport({ point: [0, 0, -0.6] });
    requests.look({ facing: 180, pitch: -14 });
    requests.body({ who: "companion", height: 0.9, radius: 0.16 });
    requests.follow({ who: "companion", distance: 1.1 });
    ctx.input.replace(["reset"]);
    ctx.camera("third", { distance: 1.9, seconds: 1.2 });
    state.music = sound("music", { loop: true, volume: 0.6, fade: 1 });
    hud.clear();
    hud.set("keys", screens.keys);
    hud.set("pip", { text: "Pip", thing: "companion", size: 18, background: "none" });
    showList();
    showClock();
    ctx.every(1, "tick");
  }

  /** @type {(won: boolean) => void} */
  function end(won) {
    const seconds = elapsed();
    const best = ctx.storage.get("best") ?? Infinity;
    if (won && seconds < best) ctx.storage.set("best", seconds);
    state.phase = won ? "won" : "lost";
    ctx.cancel("tick");
    ctx.stopSound(state.music, 0.6);
    sound(state.phase);
    ctx.camera("fixed", { eye: [0.9, 1.7, -1.7], look: won ? [0, 1.3, 1.2] : undefined, seconds: 1.5 });
    const record = seconds < best ? "That is your best!" : `Your best is ${screens.clockText(best)}.`;
    const line = won ? `It took ${screens.clockText(seconds)}.\n${record}` : "The van has gone.";
    hud.clear();
    hud.set("ending", screens.ending(won ? "All packed!" : "Too late!", line));
    ctx.ferret.emit(state.phase, { seconds });
  }

  /** @type {(place: string) => void} */
  function reveal(place) {
    const id = `star-${place}`;
    if (state.found.includes(place) || state.stars.some((/** @type {any} */ star) => star.id === id)) {
      return;
    }
    const { position, size } = things.get(place);
    /** @type {Vector} */
    const point = [position[0], position[1] + (place === "chest" ? size[1] : 0.1), position[2]];
    things.spawn({ id, position: point, model: ctx.url("media/star.glb"), motion: "kinematic" });
    requests.disable({ thing: id });
    state.stars.push({ id, place, point, shownAt: ctx.time });
    sound("call", { thing: id, pitch: 1.5 });
  }

  /** A star rises and spins, and then goes to a player who is near. */
  function moveStars() {
    const feet = ctx.ferret.player().position;
    for (const star of [...state.stars]) {
      const age = ctx.time - star.shownAt;
      const [x, y, z] = star.point;
      things.move(star.id, [x, y + 0.45 * Math.min(1, age), z], { yaw: 200 * age });
      if (age < 1.2 || apart(feet, star.point) > 1.5) continue;
      requests.remove({ thing: star.id });
      state.stars.splice(state.stars.indexOf(star), 1);
      state.found.push(star.place);
      sound("found", { position: star.point });
      showList();
    }
  }

  function checkCargo() {
    const { holding } = ctx.ferret.player();
    const atDoor = cargo.filter((id) => id !== holding && apart(things.get(id).position, door) < doorReach);
    for (const id of atDoor.filter((each) => !state.packed.includes(each))) {
      state.packed.push(id);
      sound("packed", { thing: id });
      hud.set("packed", { text: "Packed!", thing: id, seconds: 1.5, colour: "#9be28a" });
      showList();
    }
  }

  /** Pip walks to the next thing that is to be done, and says what it is. */
  function askPip() {
    const hidden = Object.entries(hidingPlaces).find(([place]) => !state.found.includes(place));
    const left = cargo.find((id) => !state.packed.includes(id));
    if (ctx.ferret.player().holding) {
      requests.goTo({ who: "companion", point: door });
      hud.set("pip", { text: "Put it down by the door.", thing: "companion", size: 20 });
    } else if (hidden || left) {
      requests.goTo({ who: "companion", thing: hidden?.[0] ?? left });
      const text = hidden?.[1] ?? "This goes to the door.";
      hud.set("pip", { text, thing: "companion", size: 20 });
    }
    sound("call", { thing: "companion" });
    ctx.after(7, "pip");
  }

  ctx.input.bind("ask", { keys: ["G"], buttons: ["north"] });

  events.on("button", ({ id }) => {
    if (id === "play" || id === "again") start();
    if (id === "continue") requests.loadGame();
    if (id === "quit") requests.quit();
  });
  events.on("action", ({ action, down }) => {
    if (action === "ask" && down && state.phase === "playing") askPip();
  });
  events.on("timer", ({ name }) => {
    if (state.phase !== "playing") return;
    if (name === "tick") showClock();
    if (name === "pip") {
      requests.follow({ who: "companion", distance: 1.1 });
      hud.set("pip", { text: "Pip", thing: "companion", size: 18, background: "none" });
    }
  });
  events.on("used", ({ thing }) => {
    if (state.phase !== "playing") return;
    if (thing === "chest") reveal(thing);
    if (thing === "stool") {
      // A push at its top tips it over.
      const { position, size } = things.get(thing);
      things.push(thing, [-1.5, 0, 3], [position[0], position[1] + size[1], position[2]]);
      reveal(thing);
    }
  });
  events.on("broken", ({ thing }) => {
    if (state.phase === "playing" && thing === "vase") reveal(thing);
  });
  events.on("moved", ({ thing }) => {
    if (state.phase === "playing" && thing === "stool" && elapsed() > 1) reveal(thing);
  });

  ctx.ferret.onStep(() => {
    if (state.phase !== "playing") return;
    moveStars();
    checkCargo();
    const won = state.found.length === 3 && state.packed.length === cargo.length;
    if (won || elapsed() >= timeLimit) end(won);
  });

  if (state.phase === undefined) {
    const canContinue = requests.savedGames().slots.length > 0;
    hud.set("title", screens.title(starPicture, ctx.storage.get("best"), canContinue));
  }
}
