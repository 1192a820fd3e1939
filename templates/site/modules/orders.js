// The form of a game's page that words a command.
import { find, onClickOf } from "./dom.js";

/** @import { Replay } from "./replay.js" */

/** @param {HTMLFormElement} form @param {Replay} replay */
export function offerOrders(form, replay) {
  const verb = /** @type {HTMLSelectElement} */ (find("#verb", form));
  const words = /** @type {HTMLInputElement} */ (find("#words", form));
  let composedFor = "";
  verb.required = true;
  const compose = () => {
    composedFor = verb.value;
    const { hint, optional } = verb.selectedOptions[0]?.dataset ?? { hint: words.placeholder };
    const isEarlier = verb.value.startsWith("SAY") && replay.shown < replay.plies.length;
    const label = isEarlier && replay.shown > 0 && replay.numberOf(replay.shown).trim();
    const required = Boolean(hint) && optional === undefined;
    Object.assign(words, { hidden: !hint, required, placeholder: hint ?? "" });
    find("#order", form).textContent = [verb.value, label, hint && (words.value || "<your words>")]
      .filter(Boolean)
      .join(" ");
  };
  form.addEventListener("input", compose);
  form.addEventListener("submit", (event) => event.preventDefault());
  replay.viewer.addEventListener("show", compose);
  onClickOf(replay.viewer, "data-order", (order) => {
    verb.value = order;
    form.dispatchEvent(new Event("input"));
    verb.focus();
    form.requestSubmit();
  });
  // Words that were typed for a choice which is gone must not go out under another.
  document.addEventListener("refreshed", () => {
    if (verb.value !== composedFor) {
      verb.selectedIndex = words.value ? -1 : 0;
      form.dispatchEvent(new Event("input"));
    }
  });
  compose();
}
