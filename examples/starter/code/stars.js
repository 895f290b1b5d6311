// @ts-check
// A hunt for stars. Run `diorama play . --watch`, change this file and save it.

const starCount = 5;
const reach = 0.6; // metres

/** @type {import("../../../types/diorama").Install} */
export function install(ctx) {
  const { things, requests, events, hud, state } = ctx;

  // All that a saved game has to remember is in `state`.
  state.found ??= [];
  state.startedAt ??= ctx.time;

  // Of some points of the floor, the stars get those that are farthest from the start.
  const start = ctx.world.spawn?.position ?? [0, 0, 0];
  /** @type {(from: number[], to: number[]) => number} */
  const apart = (from, to) => Math.hypot(from[0] - to[0], from[1] - to[1], from[2] - to[2]);
  const spots = Array.from({ length: 3 * starCount }, (_, seed) => requests.randomPoint({ seed }))
    .map(({ point }) => point ?? start)
    .sort((one, other) => apart(other, start) - apart(one, start))
    .slice(0, starCount);
  /** @type {(spot: number[]) => import("../../../types/diorama").Vector} */
  const above = ([x, y, z]) => [x, y + 0.9, z];

  function placeStars() {
    spots.map(above).forEach((position, star) => {
      if (state.found.includes(star)) return;
      const id = `star-${star}`;
      things.spawn({ id, position, model: ctx.url("media/star.glb"), motion: "kinematic" });
      requests.disable({ thing: id }); // It is drawn, and is not solid.
    });
  }

  function showScore() {
    hud.set("score", {
      image: ctx.url("media/star.png"),
      text: `${state.found.length} of ${starCount}`,
      anchor: "top-left",
    });
  }

  function win() {
    const seconds = Math.round(ctx.time - state.startedAt);
    const best = Math.min(seconds, ctx.storage.get("best") ?? Infinity);
    ctx.storage.set("best", best);
    ctx.sound(ctx.url("media/won.wav"));
    hud.set("won", {
      items: [
        { text: "You found them all!", size: 44 },
        { text: `It took ${seconds} seconds. Your best is ${best}.` },
        { button: "Play again", id: "again" },
      ],
    });
  }

  // What has been spawned stays behind when the player travels to another level.
  let isHere = true;
  events.on("level:loaded", ({ level, kept }) => {
    isHere = level === "main";
    if (isHere && !kept) placeStars();
  });

  ctx.ferret.onStep(() => {
    if (!isHere) return;
    const { position, velocity } = ctx.ferret.player();
    const walks = Math.hypot(velocity[0], velocity[2]) > 0.2;
    spots.forEach((spot, star) => {
      if (state.found.includes(star)) return;
      const thing = `star-${star}`;
      requests.move({ thing, point: above(spot), yaw: 120 * ctx.time });
      if (!walks || apart(position, spot) > reach) return;
      requests.remove({ thing });
      state.found.push(star);
      ctx.sound(ctx.url("media/found.wav"), { position: above(spot) });
      showScore();
      if (state.found.length === starCount) win();
    });
  });

  events.on("button", ({ id }) => {
    if (id !== "again") return;
    hud.remove("won");
    Object.assign(state, { found: [], startedAt: ctx.time });
    requests.teleport({ point: start });
    placeStars();
    showScore();
  });

  ctx.input.bind("hint", { keys: ["G"], buttons: ["north"] });
  events.on("action", ({ action, down }) => {
    const star = spots.findIndex((_, each) => !state.found.includes(each));
    if (action !== "hint" || !down || star < 0 || !isHere) return;
    hud.set("hint", { text: "Here!", thing: `star-${star}`, seconds: 4 });
  });

  placeStars();
  showScore();
  hud.set("goal", { text: "Find the stars. Press G for a hint.", anchor: "top", seconds: 6 });
}
