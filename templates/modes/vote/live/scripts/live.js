// Makes a vote of the visitor's move, and shows them which they have cast.
import { moveWords } from "../../../../live/modules/play.js";
import { make } from "../../../../site/modules/dom.js";

if (document.querySelector(".tally")) {
  moveWords.send = "Vote for";
  moveWords.played = (_, move) => `That ballot has closed, and chose ${move}`;
}

document.addEventListener("notes", (event) => {
  const { ballot } = /** @type {CustomEvent} */ (event).detail;
  const closing = document.querySelector(".closing");
  closing?.querySelector(".own")?.remove();
  if (ballot?.own_vote) {
    closing?.append(make("b", "own", ` Your vote: ${ballot.own_vote}.`));
  }
});
