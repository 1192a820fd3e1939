// What every page does: its theme, relative times, copy buttons, notices and the focus. It runs
// before the first paint, so that a chosen theme never flashes.
import { find, announce, dayOf } from "../modules/dom.js";
import { keepFocus } from "../modules/focus.js";
import { notices } from "../modules/notices.js";
import { shared } from "../modules/shared.js";
import { preferences, showTheme } from "../modules/preferences.js";

/** @param {Date} then */
function ago(then) {
  const minutes = Math.floor((Date.now() - then.getTime()) / 60000);
  if (minutes < -5 && minutes > -48 * 60) {
    return minutes > -90 ? `in ${-minutes} min` : `in ${Math.round(-minutes / 60)} h`;
  }
  if (minutes < -5 && minutes > -15 * 24 * 60) {
    return `in ${Math.round(-minutes / 60 / 24)} days`;
  }
  if (minutes < -5 || minutes >= 14 * 24 * 60) {
    return dayOf(then);
  }
  if (minutes < 60) {
    return minutes < 1 ? "just now" : `${minutes} min ago`;
  }
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? `${hours} h ago` : `${Math.floor(hours / 24)} days ago`;
}

function showTimes() {
  for (const time of document.querySelectorAll("time")) {
    time.dateTime ||= (time.textContent ?? "").replace(" ", "T");
    const then = new Date(time.dateTime);
    time.closest(".free")?.classList.toggle("is-free", then <= new Date());
    time.title = then.toLocaleString();
    time.textContent = time.matches(".day") ? dayOf(then) : ago(then);
  }
}

/**
 * Pages on plain HTTP have no clipboard, so there the text is selected.
 * @param {HTMLElement} button
 */
async function copyFor(button) {
  const source = find(`#${button.dataset.copies}`);
  const label = (button.dataset.label ??= button.textContent ?? "");
  try {
    await navigator.clipboard.writeText(source.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(source);
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  announce(button.textContent);
  setTimeout(() => (button.textContent = label), 1500);
}

/** A live page takes over only what the server has changed since. */
function rememberServed() {
  const main = find("main");
  const served = { main: /** @type {Node} */ (main.cloneNode(true)), shownAs: new WeakMap() };
  const [copies, nodes] = [served.main, main].map((root) => document.createNodeIterator(root));
  for (let copy = copies.nextNode(); copy; copy = copies.nextNode()) {
    served.shownAs.set(copy, nodes.nextNode());
  }
  return served;
}

document.addEventListener("click", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  if (target.dataset?.copies) {
    copyFor(target);
  }
  // A double click sends a form once, even if the node has answered between the two.
  if (event.detail > 1 && target.matches("form button")) {
    event.preventDefault();
  }
});

// A tooltip that is in the way can be put away, until it is asked for again.
document.addEventListener("keydown", ({ key }) => {
  for (const tip of key === "Escape" ? document.querySelectorAll(".idea") : []) {
    tip.classList.add("dismissed");
    for (const type of ["pointerenter", "focus", "click"]) {
      tip.addEventListener(type, () => tip.classList.remove("dismissed"), { once: true });
    }
  }
});

function start() {
  shared.served = rememberServed();
  const themeMenu = document.querySelector("#theme");
  if (themeMenu instanceof HTMLSelectElement) {
    themeMenu.value = preferences.get("theme");
    themeMenu.addEventListener("change", () => {
      preferences.set("theme", themeMenu.value);
      showTheme(themeMenu.value);
    });
  }
  // A screen reader must know of the place for notices before the first one comes.
  notices.answer();
  keepFocus();
  showTimes();
  setInterval(showTimes, 30000);
  document.addEventListener("refreshed", showTimes);
}

shared.notices = notices;
document.documentElement.classList.add("script");
showTheme(preferences.get("theme"));
// This is when the page has been read, and its other scripts have yet to run.
document.readyState === "loading"
  ? document.addEventListener("readystatechange", start, { once: true })
  : start();
