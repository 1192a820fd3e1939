// Keeps the keyboard's place on a page.
import { find } from "./dom.js";

/** The last thing outside a dialog to have the focus, and then all around it. @type {HTMLElement[]} */
let path = [];

/** @param {HTMLElement} element */
const isUsable = (element) => element.getClientRects().length > 0 && !element.matches(":disabled");

/** When the control that has the focus goes, the section around it takes over. */
function rescue() {
  const [last, ...around] = path;
  const isLost = [last, document.body].some((each) => each === document.activeElement);
  if (last && isLost && !isUsable(last)) {
    path = [];
    const section = around.find((each) => each.matches("section, .side") && isUsable(each));
    Object.assign(section ?? find("main"), { tabIndex: -1 }).focus({ preventScroll: true });
  }
}

export function keepFocus() {
  document.addEventListener("focusin", (event) => {
    const elements = event.composedPath().filter((each) => each instanceof HTMLElement);
    path = elements[0].closest("dialog") ? path : elements;
  });
  new MutationObserver(rescue).observe(document.body, {
    subtree: true,
    childList: true,
    attributes: true,
  });

  // Some pages keep their state in the address, so a link that skips must leave that alone.
  document.addEventListener("click", (event) => {
    const { target } = event;
    if (target instanceof HTMLAnchorElement && target.matches(".skip")) {
      event.preventDefault();
      find(target.hash).focus();
    }
  });
}
