// Turns the board to its player's side of a duel, and shows them their conditional moves.
import { find, make } from "../../../../site/modules/dom.js";

let hasTurned = false;

document.addEventListener("notes", (event) => {
  const { color, conditions } = /** @type {CustomEvent} */ (event).detail.duel?.own ?? {};
  if (!color) {
    return;
  }
  if (!hasTurned) {
    find(".pgnviewer").classList.toggle("flip", color === "black");
  }
  hasTurned = true;
  document
    .querySelector(`.seat.${color} .lines`)
    ?.replaceChildren(
      ...conditions.map((/** @type {{line: string}} */ { line }) => make("li", "", line)),
    );
});
