// The engine is large, so it is a script of its own, which a page may leave until it is needed.
import { make } from "./dom.js";
import { shared } from "./shared.js";

/** @import { Engine } from "./engine.js" */

const ownAddress = /** @type {HTMLScriptElement} */ (document.currentScript).src;
/** @type {Promise<Engine> | undefined} */
let starting;

/** A failure is tried again. */
export function loadEngine() {
  starting ??= new Promise((onload, onerror) => {
    const src = ownAddress.replace(/(.*assets\/).*/, "$1engine.js");
    shared.Engine
      ? onload(undefined)
      : document.head.append(Object.assign(make("script"), { src, onload, onerror }));
  })
    .then(() => /** @type {typeof Engine} */ (shared.Engine).start())
    .catch((error) => {
      starting = undefined;
      throw error;
    });
  return starting;
}
