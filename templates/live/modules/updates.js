// Keeps the page as new as the node: it fetches itself again whenever anyone moves.
import { find, announce } from "../../site/modules/dom.js";
import { isBehindDoor, siteUrl, callApi } from "./api.js";
import { showInbox } from "./inbox.js";
import { tell } from "./messages.js";
import { patchPage } from "./patch.js";
import { askForNotes, moveWords, showSession } from "./play.js";
import { follow } from "./stream.js";
import { shared } from "../../site/modules/shared.js";
import { uciOf } from "../../site/modules/position.js";
import { preferences } from "../../site/modules/preferences.js";

let refreshing = Promise.resolve();
let timer = 0;

/** @param {NonNullable<typeof shared.game>} game @param {Element} main */
function updateGame(game, main) {
  const { replay, mover } = game;
  const { chosen } = mover ?? {};
  const ply = replay.plies.length + 1;
  const { isFlipped } = replay.board;
  patchPage(main);
  replay.viewer.classList.toggle("flip", isFlipped);
  game.redraw();
  const played = replay.notation(ply)?.textContent;
  if (chosen && played && !document.querySelector(".send[aria-busy]")) {
    const what = moveWords.played(replay.playerOf(ply), played);
    const rest = game.mover?.chosen
      ? `. ${chosen.san} is still legal, and still chosen`
      : `, so ${chosen.san} was not played`;
    tell(`${what}${uciOf(replay.plies[ply - 1]) === chosen.uci ? "" : rest}.`);
  }
}

/** @param {Response} response */
const mainOf = async (response) =>
  find("main", new DOMParser().parseFromString(await response.text(), "text/html"));

/** A listener to "refreshing" may keep the page as it is. @param {Element} main */
function takeOver(main) {
  if (!document.dispatchEvent(new CustomEvent("refreshing", { detail: main, cancelable: true }))) {
    return;
  }
  if (shared.game && main.querySelector(".pgnviewer[data-game]")) {
    updateGame(shared.game, main);
  } else {
    patchPage(main);
  }
}

async function update() {
  const [response, session] = await Promise.all([fetch(location.href), callApi("session")]);
  const notes = await askForNotes(session);
  if (response.ok) {
    takeOver(await mainOf(response));
    document.dispatchEvent(new Event("refreshed"));
  }
  // A node that does not answer has not ended the session.
  if (!session.error || isBehindDoor) {
    showSession(session, notes);
    showInbox(session.inbox);
  }
  // No event marks the daily reset, or the time that is left for a move.
  clearTimeout(timer);
  if (session.player) {
    timer = setTimeout(refresh, 60000);
  }
}

/** One at a time, so that an older page never replaces a newer. */
export function refresh() {
  refreshing = refreshing.then(update).catch(() => announce("The node does not answer."));
  return refreshing;
}

/** Where nobody has won, the game's page says why. @param {number} number */
async function endingOf(number) {
  const { status, winner } = await callApi(`game&id=${number}`);
  if (winner === "white" || winner === "black") {
    return `: ${winner} wins by ${status}`;
  }
  const main = await fetch(siteUrl(`games/${number}.html`)).then(mainOf, () => undefined);
  const words = main?.querySelector(".title .completed")?.textContent;
  return words ? `. ${words}` : "";
}

/**
 * Tells of the games that have ended or begun since this browser last looked.
 * @param {{game_id: number}[]} games
 */
async function tellOfGames(games) {
  const now = games.map((each) => each.game_id);
  /** @type {number[]} */
  const before = JSON.parse(preferences.get("games") || JSON.stringify(now));
  preferences.set("games", JSON.stringify(now));
  for (const number of before.filter((each) => !now.includes(each)).slice(0, 3)) {
    tell(`Game ${number} has ended${await endingOf(number)}.`);
  }
  now
    .filter((each) => !before.includes(each))
    .slice(0, 3)
    .forEach((number) => tell(`Game ${number} has begun.`));
}

export async function keepUpToDate() {
  document.addEventListener("news", (event) =>
    refresh().then(() => tellOfGames(/** @type {CustomEvent} */ (event).detail.games)),
  );
  document.addEventListener("unheard", () =>
    refresh()
      .then(() => callApi("games&limit=100"))
      .then((games) => games.error || tellOfGames(games)),
  );
  await refresh();
  follow();
}
