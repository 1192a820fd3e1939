// The engine is large, so it is a script of its own, which a page may leave until it is needed.
import { assetUrl, make } from "./dom.js";
import { shared } from "./shared.js";

/** @import { Engine } from "./engine.js" */

const src = assetUrl("engine", "js", document.currentScript);
/** @type {Promise<Engine> | undefined} */
let starting;

/** A failure is tried again. */
export function loadEngine() {
  starting ??= new Promise((onload, onerror) => {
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
