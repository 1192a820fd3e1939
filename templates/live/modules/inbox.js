// What every live page shows of the inbox: its count, and on a game's page its next row.
import { find, make } from "../../site/modules/dom.js";
import { shared } from "../../site/modules/shared.js";
import { callApi } from "./api.js";
import { showCount } from "./count.js";
import { siteUrl } from "./request.js";

/** @typedef {{game_id: string | number | null, text: string, page: string | null}} Item */
/** @typedef {Item & {title: string, time_left: string, due: string, is_own: boolean}} Row */
/** @typedef {Item & {id: string}} News */
/** @typedef {{count: number, summary: string, waiting: Row[], news: News[], pending: Item[]}} Inbox */

const nextRow = make("a", "next-row");
let reported = "";

/** @param {Inbox | undefined} inbox none for a visitor who is not signed in */
export function showInbox(inbox) {
  showCount(inbox?.count);
  const replay = shared.game?.replay;
  const game = replay?.viewer.dataset.game;
  const { waiting = [], news = [] } = (game && inbox) || {};
  /** @param {Item} item */
  const isThis = ({ game_id }) => `${game_id}` === game;

  // Once this game is dealt with, the next may be one that is open to everyone.
  const next =
    waiting.find((row) => row.is_own && !isThis(row)) ??
    (waiting.some(isThis) ? undefined : waiting[0]);
  if (next) {
    nextRow.textContent = `Next: ${next.title}. ${next.text}${next.time_left && ", "}${next.time_left}`;
    nextRow.setAttribute("href", `${siteUrl(`${next.page}`)}`);
    nextRow.isConnected || find(".side").prepend(nextRow);
  } else {
    nextRow.remove();
  }

  // A tab that nobody is looking at has shown nothing. It refreshes when it is looked at again.
  const ids = `${news.filter(isThis).map(({ id }) => id)}`;
  if (ids && ids !== reported && !document.hidden) {
    reported = ids;
    callApi("seen", { game_id: game, ply: replay?.plies.length });
  }
}
