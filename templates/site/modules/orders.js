// The form of a game's page that offers its actions, and words the chosen one as a command.
import { field, find, make, onClickOf } from "./dom.js";

/** @import { Replay } from "./replay.js" */

/** The fields that an option needs filled. @param {HTMLOptionElement | undefined} option */
const inputsOf = (option) => option?.dataset.inputs?.match(/\S+/g) ?? /** @type {string[]} */ ([]);

/**
 * Gives the menu these options, those that need typing first. If the one that was chosen is gone,
 * neither its words nor a second Send may go out under another.
 * @param {HTMLSelectElement} menu
 * @param {HTMLOptionElement[]} options
 * @param {string} chosen
 */
function fillMenu(menu, options, chosen) {
  menu.replaceChildren(...options.sort((a, b) => inputsOf(b).length - inputsOf(a).length));
  menu.value = chosen;
  const isSafe = inputsOf(options[0]).length > 0 && !field("#words").value;
  if (menu.selectedIndex < 0 && isSafe) {
    menu.selectedIndex = 0;
  }
  menu.form?.toggleAttribute("hidden", options.length === 0);
  menu.form?.dispatchEvent(new Event("input"));
}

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
  const about = form.appendChild(make("small", "about"));
  let chosen = "";
  let { shown } = replay;
  let { length } = replay.plies;
  let ply = shown;
  const compose = () => {
    // Words stay with the move that they were begun at, unless their writer goes to another.
    if (!words.value || (length === replay.plies.length && shown !== replay.shown)) {
      ply = replay.shown;
    }
    [shown, length] = [replay.shown, replay.plies.length];
    form.dataset.about = `${ply}`;
    const [option] = menu.selectedOptions;
    const hint = option ? hintOf(option) : words.placeholder;
    const move = inputsOf(option).includes("ply") && replay.notation(ply)?.textContent;
    const label = move && ply < length && replay.numberOf(ply).trim();
    about.textContent = move && words.value ? `This goes under ${move}.` : "";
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
  // A live page has the visitor's own.
  form.addEventListener("options", (event) =>
    fillMenu(menu, /** @type {CustomEvent} */ (event).detail, menu.value),
  );
  form.addEventListener("submit", (event) => event.preventDefault());
  replay.viewer.addEventListener("show", compose);
  onClickOf(replay.viewer, "data-order", (order) => {
    menu.value = order;
    form.dispatchEvent(new Event("input"));
    menu.focus();
    form.requestSubmit();
  });
  document.addEventListener("refreshed", () => {
    if (menu.value !== chosen) {
      fillMenu(menu, [...menu.options], chosen);
    }
  });
  fillMenu(menu, [...menu.options], "");
  menu.selectedIndex = 0;
  form.dispatchEvent(new Event("input"));
}
