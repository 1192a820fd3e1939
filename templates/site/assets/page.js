// What every page does: relative times, copy buttons, the theme menu and spoken announcements.
"use strict";

chesshive.define("page.js", (require, exports) => {
  const { preferences, showTheme } = chesshive;

  /**
   * An element that the template always has.
   * @param {string} selector @param {ParentNode} within
   */
  function find(selector, within = document) {
    return /** @type {HTMLElement} */ (within.querySelector(selector));
  }

  /** The same for a control. @param {string} selector @param {ParentNode} within */
  const field = (selector, within = document) =>
    /** @type {HTMLInputElement} */ (find(selector, within));

  /** @param {string} tag @param {string} className @param {string} text */
  function make(tag, className = "", text = "") {
    return Object.assign(document.createElement(tag), { className, textContent: text });
  }

  /** @param {string} name @param {string} text */
  function download(name, text) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(make("a"), { href, download: name }).click();
  }

  /** Tells a screen reader. @param {string} text */
  function announce(text) {
    find("#announcer").textContent = text;
  }

  /** @param {KeyboardEvent} event */
  function isForTheBoard({ defaultPrevented, altKey, ctrlKey, metaKey, target }) {
    const field = /** @type {Element} */ (target).closest("input, select, textarea, dialog, pre");
    return !(defaultPrevented || altKey || ctrlKey || metaKey || field);
  }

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
      return then.toLocaleDateString("en-GB", { dateStyle: "medium" });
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
      time.title = then.toLocaleString();
      time.textContent = ago(then);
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

  /**
   * The page's content as it was served, and the node on the page for each node of that. A live page
   * takes over only what the server has changed since.
   */
  function rememberServed() {
    const main = find("main");
    const served = { main: /** @type {Node} */ (main.cloneNode(true)), shownAs: new WeakMap() };
    const [copies, nodes] = [served.main, main].map((root) => document.createNodeIterator(root));
    for (let copy = copies.nextNode(); copy; copy = copies.nextNode()) {
      served.shownAs.set(copy, nodes.nextNode());
    }
    return served;
  }

  exports.served = rememberServed();

  document.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.copies) {
      copyFor(target);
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

  const themeMenu = find("#theme");
  if (themeMenu instanceof HTMLSelectElement) {
    themeMenu.value = preferences.get("theme");
    themeMenu.addEventListener("change", () => {
      preferences.set("theme", themeMenu.value);
      showTheme(themeMenu.value);
    });
  }

  showTimes();
  setInterval(showTimes, 30000);

  exports.find = find;
  exports.field = field;
  exports.download = download;
  exports.make = make;
  exports.announce = announce;
  exports.isForTheBoard = isForTheBoard;
  exports.showTimes = showTimes;
});
