/** @type {import("../../../types/diorama").Install} */
export function install(ctx) {
  ctx.state.score ??= 0;
  ctx.ferret.addCommand("score", () => {
    ctx.storage.set("best", ++ctx.state.score);
    ctx.hud.set("score", "Счёт");
    ctx.after(2, "bell");
  });
  ctx.ferret.addCommand("tell", () => [ctx.state.score, ctx.storage.get("best")]);
  ctx.events.on("timer", ({ name }) => ctx.ferret.say(name));
}
