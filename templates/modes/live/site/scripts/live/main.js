// The page of live games. It shows the game that the address names, or else who is on now.
import { find } from "../../../../../site/modules/dom.js";
import { loadEngine } from "../../../../../site/modules/load-engine.js";
import { shared } from "../../../../../site/modules/shared.js";
import { Table } from "../../../../club/site/modules/table.js";
import { LiveGame } from "../../modules/live-game.js";
import { showLobby } from "../../modules/lobby.js";

const TICK = 100;
// Where the node cannot tell the page of a move, as behind the WebDoor, or does not answer.
const ASK_AGAIN = 1000;
// A stream may fall silent without closing, while the node charges the clock.
const ASK_DESPITE_A_STREAM = 2000;

/** @type {LiveGame | undefined} */
let shown;

/** @param {Table} table */
function route(table) {
  const id = /^#(Z\d+)$/i.exec(location.hash)?.[1].toUpperCase();
  shown = id ? new LiveGame(table, id) : undefined;
  find("#lobby").hidden = false;
  find(".pgnviewer").hidden = true;
  shown?.catchUp();
}

async function start() {
  const table = new Table(await loadEngine());
  window.addEventListener("hashchange", () => {
    route(table);
    shared.notices.answer();
  });
  route(table);
  setInterval(() => shown?.drawClocks(), TICK);
  setInterval(() => {
    const patience = document.body.matches(".streaming") ? ASK_DESPITE_A_STREAM : 0;
    if (shown && !document.hidden && performance.now() - shown.heardAt >= patience) {
      shown.catchUp();
    }
  }, ASK_AGAIN);
}

document.addEventListener("lobby", (event) => showLobby(/** @type {CustomEvent} */ (event).detail));
for (const type of ["news", "doubt"]) {
  document.addEventListener(type, () => shown?.catchUp());
}
document.addEventListener("changed", (event) => {
  if (/** @type {CustomEvent} */ (event).detail.includes(shown?.id)) {
    shown?.catchUp();
  }
});
find("#talk form").addEventListener("submit", (event) => {
  event.preventDefault();
  shown?.say();
});
document.addEventListener("DOMContentLoaded", start);
