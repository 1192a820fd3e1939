// The front page, once a live page has signed its visitor in: their inbox, and at first a tour.
import { fill, find, make } from "../modules/dom.js";
import { tabPreferences } from "../modules/preferences.js";
import { shared } from "../modules/shared.js";
import "../modules/names.js";
import "../modules/tour.js";

/** @import { Inbox, Item, News, Row } from "../../live/modules/inbox.js" */

const panel = Object.assign(make("section", "panel inbox"), { ariaLabel: "Your inbox" });

/** News that has been seen stays until the tab is closed, or its visitor signs out. */
const MOST_KEPT = 20;

/** @param {News[]} fresh @param {string} visitor @returns {News[]} */
function withEarlier(fresh, visitor) {
  /** @type {News[]} */
  const kept = JSON.parse(tabPreferences.get("news") || "{}")[`@${visitor}`] ?? [];
  const earlier = kept.filter(({ id }) => !fresh.some((each) => each.id === id));
  const all = [...fresh, ...earlier.slice(0, MOST_KEPT)];
  tabPreferences.set("news", JSON.stringify({ [`@${visitor}`]: all }));
  return all;
}

/** @param {string | null} page @param {...(Node | string)} content */
function linkTo(page, ...content) {
  const link = page ? Object.assign(make("a"), { href: shared.siteUrl?.(page) }) : make("span");
  link.append(...content);
  return link;
}

/** @param {Item} item */
const linkOf = ({ page, text }) => linkTo(page, text);

/** @param {Row} row */
function linkOfRow({ page, title, text, time_left, due, is_own }) {
  const cells = [
    make("bdi", "", title),
    make(is_own ? "b" : "span", "", text),
    make("span", "", time_left),
    make("small", "", due),
  ];
  return linkTo(page, ...cells.flatMap((cell) => [cell, " "]));
}

/** @param {string} className @param {string} heading @param {Element[]} links */
function listOf(className, heading, links) {
  const list = make("ul", className);
  links.forEach((link) => list.appendChild(make("li")).append(link));
  return links.length === 0 ? [] : heading ? [make("h3", "", heading), list] : [list];
}

/** The focus stays with its link. @param {Node[]} content */
function fillPanel(content) {
  const focused = /** @type {HTMLAnchorElement | null} */ (panel.querySelector("a:focus"));
  fill(panel, content);
  if (focused && !focused.isConnected) {
    [...panel.querySelectorAll("a")].find(({ href }) => href === focused.href)?.focus();
  }
}

/** @type {string | undefined} */
let reported;

/**
 * A tab that nobody is looking at has shown nothing. A visit is reported even with no news, since
 * the news of the shared games is counted from it.
 * @param {News[]} news
 */
async function reportSeen(news) {
  const ids = news.map(({ id }) => id).join(" ");
  if (!document.hidden && ids !== reported && (ids || reported === undefined)) {
    reported = (await shared.callApi?.("seen", { news: ids }))?.success ? ids : reported;
  }
}

document.addEventListener("signedin", (event) => {
  /** @type {{inbox: Inbox, username: string, notices: string[]}} */
  const { inbox, username, notices } = /** @type {CustomEvent} */ (event).detail;
  // A notice is on every page already, until it is dismissed.
  const news = inbox.news.filter(({ text }) => !notices.includes(text));
  fillPanel([
    make("h2", "", inbox.summary),
    ...listOf("waiting", "", inbox.waiting.map(linkOfRow)),
    ...listOf("news", "News", withEarlier(news, username).map(linkOf)),
    ...listOf("pending", "On its way", inbox.pending.map(linkOf)),
  ]);
  if (!panel.isConnected) {
    find("main").prepend(panel);
  }
  reportSeen(news);
});

document.addEventListener("signedout", () => {
  withEarlier([], "");
  panel.remove();
});
