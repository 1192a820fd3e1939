// The club's questions, and what its buttons do.
import { find } from "../../../../site/modules/dom.js";

/** @param {string} selector */
export const dialog = (selector) => /** @type {HTMLDialogElement} */ (find(selector));

/**
 * @param {string} question @param {string} detail @param {string} yes the button that agrees
 * @returns {Promise<boolean>}
 */
export function confirmThat(question, detail, yes) {
  const box = dialog("#question");
  find("h2", box).textContent = question;
  find("p", box).textContent = detail;
  find(".primary", box).textContent = yes;
  box.returnValue = "";
  box.showModal();
  return new Promise((resolve) =>
    box.addEventListener("close", () => resolve(box.returnValue === "yes"), { once: true }),
  );
}

/** @param {Record<string, () => unknown>} actions by the buttons' `data-does` */
export function onButtons(actions) {
  for (const [name, act] of Object.entries(actions)) {
    document
      .querySelectorAll(`[data-does="${name}"]`)
      .forEach((button) => button.addEventListener("click", act));
  }
}

/** @param {string} selector @returns {Record<string, string>} */
export const valuesOf = (selector) =>
  /** @type {any} */ (
    Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (find(selector))))
  );

/** It is busy meanwhile, and is not sent twice. @param {string} selector @param {() => Promise<unknown>} send */
export function onSubmit(selector, send) {
  const form = find(selector);
  form.addEventListener("submit", async (event) => {
    if (event.submitter?.getAttribute("formmethod") === "dialog") {
      return;
    }
    event.preventDefault();
    if (!form.ariaBusy) {
      form.ariaBusy = "true";
      await send().finally(() => (form.ariaBusy = null));
    }
  });
}
