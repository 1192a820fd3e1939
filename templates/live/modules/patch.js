// Brings the page up to date by changing only what the server has changed. All else stays as the
// visitor and the scripts have it: typed text, the focus, an open dialog, the side of the board.
import { shared } from "../../site/modules/shared.js";

const { served } = shared;

const { shownAs } = served;

/** Two nodes with one key are one thing at two moments. @param {Node} node */
function keyOf(node) {
  if (!(node instanceof Element)) {
    return node.nodeName;
  }
  // A script has put a time's text into other words.
  const name = node.matches("time")
    ? node.outerHTML
    : node.id ||
      (node.getAttribute("data-game") ?? node.getAttribute("value") ?? node.getAttribute("class"));
  return `${node.nodeName} ${name}`;
}

/** The earlier self of each new node, if it has one. An unchanged node finds its own first.
 * @param {Node[]} before @param {Node[]} after
 */
function pairUp(before, after) {
  /** @type {Map<string, Node[]>} */
  const unpaired = new Map();
  for (const node of before) {
    unpaired.set(keyOf(node), [...(unpaired.get(keyOf(node)) ?? []), node]);
  }
  /** @param {Node} node @param {(old: Node) => boolean} fits */
  const take = (node, fits) => {
    const rivals = unpaired.get(keyOf(node)) ?? [];
    const index = rivals.findIndex(fits);
    return index < 0 ? undefined : rivals.splice(index, 1)[0];
  };
  return after
    .map((node) => take(node, (old) => old.isEqualNode(node)))
    .map((old, index) => old ?? take(after[index], () => true));
}

/** @param {Node} node @returns {Node} */
function show(node) {
  const shown = document.importNode(node);
  shownAs.set(node, shown);
  node.childNodes.forEach((child) => shown.appendChild(show(child)));
  return shown;
}

/** @param {Element} shown @param {Element} before @param {Element} after */
function patchAttributes(shown, before, after) {
  for (const name of new Set([...before.getAttributeNames(), ...after.getAttributeNames()])) {
    const value = after.getAttribute(name);
    if (value === before.getAttribute(name)) {
      continue;
    }
    if (name === "class") {
      shown.classList.remove(...before.classList);
      shown.classList.add(...after.classList);
    } else if (value === null) {
      shown.removeAttribute(name);
    } else {
      shown.setAttribute(name, value);
    }
  }
}

/** @param {Element} shown @param {Element} before @param {Element} after */
function patchChildren(shown, before, after) {
  /** @type {Node[][]} */
  const [olds, news] = [[...before.childNodes], [...after.childNodes]];
  const pairs = pairUp(olds, news);
  olds.filter((old) => !pairs.includes(old)).forEach((old) => shownAs.get(old).remove());
  /** @type {Node | undefined} */
  let last;
  let furthest = -1;
  pairs.forEach((old, index) => {
    const node = old ? patch(old, news[index]) : show(news[index]);
    // A script has taken it away.
    if (old && node.parentNode !== shown) {
      return;
    }
    const place = old ? olds.indexOf(old) : -1;
    // White space has many equals, so its place says nothing of the order.
    if (!old || (node instanceof Element ? place < furthest : last?.nextSibling !== node)) {
      shown.insertBefore(node, last ? last.nextSibling : shown.firstChild);
    } else if (node instanceof Element) {
      furthest = place;
    }
    last = node;
  });
}

/** @param {Node} before @param {Node} after @returns {Node} the one on the page */
function patch(before, after) {
  const shown = shownAs.get(before);
  shownAs.set(after, shown);
  if (before instanceof Element && after instanceof Element) {
    // Only a document that runs scripts reads this element's content as text.
    if (!before.matches("noscript")) {
      patchAttributes(shown, before, after);
      patchChildren(shown, before, after);
    }
  } else if (before.nodeValue !== after.nodeValue) {
    shown.nodeValue = after.nodeValue;
  }
  return shown;
}

/** @param {Element} main as the server has it now */
export function patchPage(main) {
  const focused = document.activeElement;
  patch(served.main, main);
  served.main = main;
  // An element that changes its place loses the focus.
  if (focused instanceof HTMLElement && focused !== document.activeElement) {
    focused.focus({ preventScroll: true });
  }
}
