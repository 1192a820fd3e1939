// What every page does: relative times, copy buttons and the theme menu.
import { find, announce } from "../modules/dom.js";
import { shared } from "../modules/shared.js";
import { showTimes } from "../modules/times.js";
import { preferences, showTheme } from "../modules/preferences.js";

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

shared.served = rememberServed();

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
