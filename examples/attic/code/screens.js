// @ts-check
// The elements of the game's HUD.

/** @typedef {import("../../../types/diorama").HudElement} HudElement */

const gold = "#ffc533";
const panel = "#17120fdd";

/** @type {(seconds: number) => string} */
export const clockText = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** @type {(star: string, best: number | undefined, canContinue: boolean) => HudElement} */
export const title = (star, best, canContinue) => ({
  background: panel,
  items: [
    { image: star, height: 64 },
    { text: "Moving Day", size: 64, colour: gold },
    { text: "The van leaves in two minutes.\nFind three stars, and carry three things to the door." },
    { button: "Play", id: "play", size: 28 },
    ...(canContinue ? [{ button: "Continue", id: "continue", size: 28 }] : []),
    { text: best === undefined ? "Esc opens the menu" : `Best time ${clockText(best)}`, size: 20 },
  ],
});

/** @type {HudElement} */
export const keys = {
  text: "W A S D: walk     E: open     Q: carry     G: ask Pip     H: all keys",
  anchor: "bottom",
  size: 20,
  width: 760,
  seconds: 10,
};

/** @type {(left: number, share: number) => HudElement} */
export const clock = (left, share) => ({
  text: clockText(left),
  bar: share,
  size: 30,
  anchor: "top-right",
  ...(left <= 20 ? { colour: "#ff7a5c" } : {}),
});

/** @type {(star: string, found: number, cargo: {label: string, packed: boolean}[]) => HudElement} */
export const list = (star, found, cargo) => ({
  anchor: "top-left",
  items: [
    { image: star, text: `${found} of 3`, size: 30 },
    ...cargo.map(({ label, packed }) => ({
      text: packed ? `${label}: packed` : label,
      size: 21,
      colour: packed ? "#9be28a" : "#fff7eb",
    })),
  ],
});

/** @type {(heading: string, line: string) => HudElement} */
export const ending = (heading, line) => ({
  anchor: "top",
  background: panel,
  items: [
    { text: heading, size: 48, colour: gold },
    { text: line },
    { button: "Play again", id: "again", size: 26 },
    { button: "Quit", id: "quit", size: 26 },
  ],
});
