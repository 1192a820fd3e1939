// Draws the visitor's actions in a duel's panel once a live page has signed them in, and turns
// the board to their side.
import { find, make } from "../../../../site/modules/dom.js";

/** @import { Action } from "../../../../live/modules/orders.js" */

/** What sets an action's button apart. @type {Record<string, Record<string, string>>} */
const ATTRIBUTES = {
  accept: { class: "primary" },
  rematch: { "data-opens": "" },
};

const WITHDRAWAL = {
  name: "withdraw",
  endpoint: "withdraw",
  label: "Take back your offer of a draw",
};

/** @param {Action} action */
function formOf({ name, label, question, endpoint, fields, inputs }) {
  const form = make("form", "acts");
  for (const [name, value] of Object.entries(fields)) {
    form.append(Object.assign(make("input"), { type: "hidden", name, value }));
  }
  for (const name of inputs) {
    const box = Object.assign(make("input"), {
      name,
      required: true,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: false,
      placeholder: "Nf3 Nc6, or none",
    });
    form.appendChild(make("label", "", label)).append(box);
  }
  const button = form.appendChild(make("button", "", inputs.length > 0 ? "Leave it" : label));
  for (const [attribute, value] of Object.entries({
    "data-post": endpoint,
    "data-confirm": question,
    ...ATTRIBUTES[name],
  })) {
    button.setAttribute(attribute, value);
  }
  return form;
}

const offers = make("div", "posting offers");
const acceptance = offers.appendChild(
  make("p", "", "Your acceptance is on its way. The duel begins once your opponent’s node has it."),
);
const lines = offers.appendChild(make("ul", "lines"));
/** One that is still offered stays, with what is typed in it. @type {Map<string, HTMLElement>} */
let forms = new Map();

/** @param {Action[]} actions @param {Element} place */
function offerActions(actions, place) {
  const before = forms;
  forms = new Map(actions.map((each) => [each.name, before.get(each.name) ?? formOf(each)]));
  before.forEach((form, name) => forms.has(name) || form.remove());
  [...forms.values()].reduceRight((next, form) => {
    return form.parentNode ? form : offers.insertBefore(form, next);
  }, lines);
  if (offers.parentNode !== place) {
    place.append(offers);
  }
}

let hasTurned = false;

document.addEventListener("notes", (event) => {
  const { duel, actions } = /** @type {CustomEvent} */ (event).detail;
  if (!duel) {
    return;
  }
  const { color, conditions = [], has_accepted } = duel.own ?? {};
  if (color && !hasTurned) {
    hasTurned = true;
    find(".pgnviewer").classList.toggle("flip", color === "black");
  }
  acceptance.hidden = !has_accepted;
  lines.replaceChildren(
    ...conditions.map((/** @type {{line: string}} */ { line }) => make("li", "", line)),
  );
  // An offer that waits for the visitor's move is known to them alone.
  const instead = duel.own?.offers_a_draw_with_the_move && WITHDRAWAL;
  offerActions(
    /** @type {Action[]} */ (actions)
      .filter(({ mode }) => mode === "duels")
      .map((action) => ({ ...action, ...(action.name === "offer" && instead) })),
    document.querySelector(`.duel .seat.${color}`) ?? find(".duel"),
  );
});
