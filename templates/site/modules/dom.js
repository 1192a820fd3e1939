// Finding, making and announcing things on a page.

/**
 * An element that the template always has.
 * @param {string} selector @param {ParentNode} within
 */
export function find(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/** The same for a control. @param {string} selector @param {ParentNode} within */
export const field = (selector, within = document) =>
  /** @type {HTMLInputElement} */ (find(selector, within));

/** @param {string} tag @param {string} className @param {string} text */
export function make(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/**
 * Content that is right already is left alone, with the focus. Listeners are not compared.
 * @param {Element} element @param {Node[]} content
 */
export function fill(element, content) {
  const fresh = /** @type {Element} */ (element.cloneNode());
  fresh.append(...content);
  if (!fresh.isEqualNode(element)) {
    element.replaceChildren(...fresh.childNodes);
  }
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(make("a"), { href, download: name }).click();
}

/** In the reader's own time zone. @param {Date} time */
export const dayOf = (time) => time.toLocaleDateString("en-GB", { dateStyle: "medium" });

/** Tells a screen reader. @param {string} text */
export function announce(text) {
  find("#announcer").textContent = text;
}

/**
 * The address of a script or a style, in the version of the script that asks.
 * @param {string} name @param {"js" | "css"} type @param {HTMLOrSVGScriptElement | null} script
 */
export const assetUrl = (name, type, script) =>
  /** @type {HTMLScriptElement} */ (script).src.replace(
    /(.*assets\/)[^.]*(.*\.)js$/,
    `$1${name}$2${type}`,
  );

/** @param {KeyboardEvent} event */
export function isForTheBoard({ defaultPrevented, altKey, ctrlKey, metaKey, target }) {
  const field = /** @type {Element} */ (target).closest("input, select, textarea, dialog, pre");
  return !(defaultPrevented || altKey || ctrlKey || metaKey || field);
}

/**
 * For the buttons with this attribute, those that come later too.
 * @param {Element} within @param {string} attribute @param {(value: string) => void} act
 */
export function onClickOf(within, attribute, act) {
  within.addEventListener("click", ({ target }) => {
    const value = /** @type {Element} */ (target)
      .closest(`[${attribute}]`)
      ?.getAttribute(attribute);
    if (value) {
      act(value);
    }
  });
}
