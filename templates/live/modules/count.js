// Puts the number of games that wait for the visitor in the menu, and in the tab's title.
import { find, make } from "../../site/modules/dom.js";

const plainTitle = document.title;
const badge = make("b", "count");
const link = make("a", "inbox-link", "Inbox ");
link.setAttribute("href", find(".brand").getAttribute("href") ?? "");
link.append(badge);

/** @param {number | undefined} count none for a visitor who is not signed in */
export function showCount(count) {
  document.title = count ? `(${count}) ${plainTitle}` : plainTitle;
  Object.assign(badge, { textContent: `${count ?? 0}`, hidden: !count });
  if (count === undefined) {
    link.remove();
  } else if (!link.isConnected) {
    find(".masthead :is(nav, .who)").prepend(link);
  }
}
