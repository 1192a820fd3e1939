// Keeps the page as new as the node: it fetches itself again whenever anyone moves.
import { find } from "../../site/modules/dom.js";
import { inTurn } from "../../site/modules/in-turn.js";
import { preferences } from "../../site/modules/preferences.js";
import { shared } from "../../site/modules/shared.js";
import { callApi } from "./api.js";
import { showInbox } from "./inbox.js";
import { patchPage } from "./patch.js";
import { askForNotes, moveWords, showSession } from "./play.js";
import { request, siteUrl } from "./request.js";
import { askSession } from "./session.js";
import { follow } from "./stream.js";

// An answer waits this long for the page to catch up with it.
const PATIENCE = 1500;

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
    shared.notices.answer(`${what}${played === replay.numberOf(ply) + chosen.san ? "" : rest}.`);
  }
}

/** @param {URL | string} address */
async function fetchMain(address) {
  const { status, text } = await request(address);
  return status === 200 && find("main", new DOMParser().parseFromString(text, "text/html"));
}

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

export const refresh = inTurn(async () => {
  const [main, session] = await Promise.all([fetchMain(location.href), askSession()]);
  const notes = await askForNotes(session);
  if (main) {
    takeOver(main);
    document.dispatchEvent(new Event("refreshed"));
  }
  showSession(session, notes);
  if (!session.isSilent) {
    showInbox(session.inbox);
  }
});

/**
 * Posts an action, brings the page up to date, and gives the node's answer.
 * @param {string} endpoint @param {object} fields
 * @param {(answer: any) => void} [onDone] once the node has said so, however late
 */
export async function perform(endpoint, fields, onDone, showsBoard = true) {
  const answer = await callApi(endpoint, fields);
  Promise.resolve(answer.later ?? answer).then((last) => last.success && onDone?.(last));
  await Promise.race([refresh(), new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  shared.notices.answer(answer.notice ?? answer.error, showsBoard);
  return answer;
}

/** Where nobody has won, the game's page says why. @param {number} number */
async function endingOf(number) {
  const { status, winner } = await callApi(`game&id=${number}`);
  if (winner === "white" || winner === "black") {
    return `: ${winner} wins by ${status}`;
  }
  const main = await fetchMain(siteUrl(`games/${number}.html`));
  const words = main && main.querySelector(".title .completed")?.textContent;
  return words ? `. ${words}` : "";
}

/**
 * Tells of the games that have ended or begun since this browser last looked. The page of a game
 * shows its own end, and its successor.
 * @param {{game_id: number}[]} games
 */
async function tellOfGames(games) {
  const now = games.map((each) => each.game_id);
  /** @type {number[]} */
  const before = JSON.parse(preferences.get("games") || JSON.stringify(now));
  preferences.set("games", JSON.stringify(now));
  const ended = before.filter((each) => !now.includes(each)).slice(0, 2);
  const begun = now.filter((each) => !before.includes(each)).slice(0, 2);
  const lines = await Promise.all([
    ...ended.map(async (number) => `Game ${number} has ended${await endingOf(number)}.`),
    ...begun.map((number) => `Game ${number} has begun.`),
  ]);
  const inbox = document.querySelector(".inbox")?.textContent ?? "";
  const text = lines.filter((line) => !inbox.includes(line)).join(" ");
  if (text && !ended.includes(Number(shared.game?.replay.viewer.dataset.game))) {
    shared.notices.news({ text });
  }
}

export async function keepUpToDate() {
  document.addEventListener("doubt", refresh);
  document.addEventListener("news", (event) =>
    refresh().then(() => tellOfGames(/** @type {CustomEvent} */ (event).detail.games)),
  );
  document.addEventListener("unheard", () =>
    refresh()
      .then(() => callApi("games&limit=100"))
      .then((games) => games.error || tellOfGames(games)),
  );
  await refresh();
  if (scrollY === 0) {
    shared.notices.showBoard();
  }
  follow();
}
