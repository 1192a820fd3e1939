// The form of a game's page that offers its actions, and words the chosen one as a command.
import { find, onClickOf } from "./dom.js";

/** @import { Replay } from "./replay.js" */

/** The fields that an option needs filled. @param {HTMLOptionElement | undefined} option */
export const inputsOf = (option) =>
  option?.dataset.inputs?.match(/\S+/g) ?? /** @type {string[]} */ ([]);

/**
 * The options that belong in the menu. A panel that draws a mode's actions itself says so. Those
 * that need typing come first, so that a stray Send does nothing.
 * @param {HTMLOptionElement[]} options
 */
export const arranged = (options) =>
  options
    .filter(({ dataset }) => !document.querySelector(`[data-actions-of="${dataset.mode}"]`))
    .sort((a, b) => inputsOf(b).length - inputsOf(a).length);

/** What to type for it, if anything. @param {HTMLOptionElement} option */
function hintOf(option) {
  const inputs = inputsOf(option);
  const usual = inputs.includes("move_notation") ? "Nf3, and why" : "Your words";
  return option.dataset.hint ?? (inputs.length > 0 ? usual : "");
}

/** @param {HTMLFormElement} form @param {Replay} replay */
export function offerOrders(form, replay) {
  const menu = /** @type {HTMLSelectElement} */ (find("#verb", form));
  const words = /** @type {HTMLInputElement} */ (find("#words", form));
  let chosen = "";
  const compose = () => {
    const [option] = menu.selectedOptions;
    const hint = option ? hintOf(option) : words.placeholder;
    const isEarlier = replay.shown > 0 && replay.shown < replay.plies.length;
    const label =
      isEarlier && inputsOf(option).includes("ply") && replay.numberOf(replay.shown).trim();
    const required = Boolean(hint) && option?.dataset.optional === undefined;
    Object.assign(words, { hidden: !hint, required, placeholder: hint });
    find("#order", form).textContent = [menu.value, label, hint && (words.value || "<your words>")]
      .filter(Boolean)
      .join(" ");
  };
  menu.required = true;
  form.addEventListener("input", () => {
    chosen = menu.value;
    compose();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  replay.viewer.addEventListener("show", compose);
  onClickOf(replay.viewer, "data-order", (order) => {
    menu.value = order;
    form.dispatchEvent(new Event("input"));
    menu.focus();
    form.requestSubmit();
  });
  // Words that were typed for a choice which is gone must not go out under another.
  document.addEventListener("refreshed", () => {
    const kept = arranged([...menu.options]);
    [...menu.options].forEach((each) => kept.includes(each) || each.remove());
    if (menu.value !== chosen) {
      menu.selectedIndex = words.value ? -1 : 0;
      form.dispatchEvent(new Event("input"));
    }
  });
  menu.replaceChildren(...arranged([...menu.options]));
  menu.selectedIndex = 0;
  form.dispatchEvent(new Event("input"));
}
