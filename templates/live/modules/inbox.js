// Shows a visitor their inbox: all of it on the front page, and its next row on a game's page.
import { find, make } from "../../site/modules/dom.js";
import { shared } from "../../site/modules/shared.js";
import { callApi, siteUrl } from "./api.js";
import { showCount } from "./count.js";

/** @typedef {{game_id: string | number | null, text: string, page: string | null}} Item */
/** @typedef {Item & {title: string, time_left: string, due: string, is_own: boolean}} Row */
/** @typedef {Item & {id: string}} News */
/** @typedef {{count: number, summary: string, waiting: Row[], news: News[], pending: Item[]}} Inbox */


const panel = Object.assign(make("section", "panel inbox"), { ariaLabel: "Your inbox" });
const nextRow = make("p", "next-row");

/** What has been seen stays on the page until it is left. @type {Map<string, News>} */
const news = new Map();
/** What the node has been told was seen. @type {Set<string>} */
const reported = new Set();
/** @type {Inbox | undefined} */
let latest;

const viewer = () => /** @type {HTMLElement | null} */ (document.querySelector(".pgnviewer[data-game]"));

/** @param {string | null} page @param {...(Node | string)} content */
function linkTo(page, ...content) {
  const link = page ? Object.assign(make("a"), { href: siteUrl(page) }) : make("span");
  link.append(...content);
  return link;
}

/** @param {Row} row */
const linkOfRow = ({ page, title, text, time_left, due }) =>
  linkTo(page, make("bdi", "", title), " ", make("b", "", text), " ", make("span", "", time_left), " ", make("small", "", due));

/** @param {string} className @param {string} heading @param {Element[]} links */
function listOf(className, heading, links) {
  const list = make("ul", className);
  links.forEach((link) => list.appendChild(make("li")).append(link));
  return links.length === 0 ? [] : heading ? [make("h3", "", heading), list] : [list];
}

/** One that is right already is left alone, since it may have the focus. @param {Element} part @param {(Node | string)[]} content */
function fill(part, content) {
  const fresh = /** @type {Element} */ (part.cloneNode());
  fresh.append(...content);
  if (!fresh.isEqualNode(part)) {
    part.replaceChildren(...fresh.childNodes);
  }
}

/** @param {Inbox} inbox */
function showPanel(inbox) {
  const earlier = [...news.values()].filter(({ id }) => !inbox.news.some((each) => each.id === id));
  news.clear();
  [...inbox.news, ...earlier].forEach((each) => news.set(each.id, each));
  /** @param {Item} item */
  const linkOf = ({ page, text }) => linkTo(page, text);
  fill(panel, [
    make("h2", "", inbox.summary),
    ...listOf("waiting", "", inbox.waiting.map(linkOfRow)),
    ...listOf("news", "News", [...news.values()].map(linkOf)),
    ...listOf("pending", "On its way", inbox.pending.map(linkOf)),
  ]);
  if (!panel.isConnected) {
    find("main").prepend(panel);
  }
}

/** Once this game is dealt with, the next may be one that is open to everyone. @param {Inbox} inbox @param {string} game */
function showNextRow({ waiting }, game) {
  const isWaiting = waiting.some(({ game_id }) => `${game_id}` === game);
  const next = waiting.find(({ game_id, is_own }) => `${game_id}` !== game && (is_own || !isWaiting));
  if (!next) {
    nextRow.remove();
    return;
  }
  fill(nextRow, ["Next: ", linkOfRow(next)]);
  if (!nextRow.isConnected) {
    find(".masthead").append(nextRow);
  }
}

/** A tab that nobody is looking at has shown nothing. */
async function reportSeen() {
  const game = viewer()?.dataset.game;
  if (!latest || document.hidden || !(game || panel.isConnected)) {
    return;
  }
  const shown = latest.news.filter(({ game_id }) => !game || `${game_id}` === game);
  const ids = shown.map(({ id }) => id).join(" ");
  // A first visit is reported even with no news, since the news of shared games begins with it.
  if (!reported.has(ids) && (ids || !game)) {
    const { success } = await callApi("seen", game ? { game_id: game, ply: shared.game?.replay.plies.length } : { news: ids });
    if (success) {
      reported.add(ids);
    }
  }
}

/** @param {Inbox | undefined} inbox none for a visitor who is not signed in */
export function showInbox(inbox) {
  latest = inbox;
  showCount(inbox?.count);
  if (!inbox) {
    [panel, nextRow].forEach((each) => each.remove());
    return;
  }
  
  const game = viewer()?.dataset.game;
  if (game) {
    showNextRow(inbox, game);
  } else if (document.querySelector(".front > .boards")) {
    showPanel(inbox);
  }
  reportSeen();
}

document.addEventListener("visibilitychange", reportSeen);
