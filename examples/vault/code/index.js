// @ts-check
// Find the key, go down to the cellar, and bring the crown back up.

/** @type {import("../../../types/diorama").Install} */
export function install(ctx) {
  const { ferret, things, events } = ctx;

  ferret.addBehaviour("Lever", (_lever, params) => ({
    use() {
      // The door needs an item that the player holds only for this moment.
      ferret.give("lever");
      things.use(params.opens);
      ferret.take("lever");
    },
  }));

  events.on("pickedUp", ({ item }) => ferret.say(`You have the ${item}.`));
  events.on("entered", () => ferret.say("The treasury!"));
  events.on("level:loaded", ({ level }) => {
    if (level === "courtyard" && ferret.player().inventory.includes("crown")) {
      ferret.say(`You got out with the crown in ${Math.round(ctx.time)} seconds.`);
      ferret.emit("won");
    }
  });
  ferret.say("Find the key to the gate.");
}
