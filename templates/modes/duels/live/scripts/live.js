// What only its player sees of a duel on a live page: their list, side, actions and conditional moves.
import { find, field, make } from "../../../../site/modules/dom.js";
import { siteUrl, callApi } from "../../../../live/modules/api.js";

/** @import { Action } from "../../../../live/modules/orders.js" */

/**
 * @typedef {object} ListedDuel
 * @property {string} game_id
 * @property {string} status
 * @property {{player_name: string} | null} white
 * @property {{player_name: string} | null} black
 * @property {{own: Record<string, boolean>}} duel
 */

/** @param {ListedDuel} listed */
function rowOf({ game_id, status, white, black, duel: { own } }) {
  const names = [white, black].map((each) => each?.player_name ?? "anyone").join(" – ");
  const href = siteUrl(`games/${game_id}.html`);
  const waiting = own.may_accept ? "You are challenged" : "Waiting for an answer";
  const playing = own.is_to_move ? "Your move" : "Their move";
  const row = make("li");
  row.append(
    Object.assign(make("a", "", names), { href }),
    " ",
    make(own.is_to_move ? "b" : "span", "", status === "waiting" ? waiting : playing),
  );
  return row;
}

/** Shows the answers that the visitor may give to each challenge. @param {ListedDuel[]} listed */
function offerAnswers(listed) {
  for (const form of document.querySelectorAll(".challenges .answers")) {
    const { value } = field("[name=game_id]", form);
    const own = listed.find(({ game_id }) => game_id === value)?.duel.own;
    for (const button of form.querySelectorAll("button")) {
      button.hidden = !own?.[`may_${button.dataset.post}`];
    }
    form.toggleAttribute("hidden", !form.querySelector("button:not([hidden])"));
  }
}

/** @param {Element} list */
async function showOwnDuels(list) {
  const { duels, challenges, rating, vacation_days_left, back_at } = await callApi("duels");
  if (duels) {
    const away = back_at ? ` You are away until ${new Date(back_at).toLocaleString()}.` : "";
    const standing = `Your rating is ${rating}. Vacation days left: ${vacation_days_left}.${away}`;
    list.replaceChildren(...duels.map(rowOf), make("li", "quiet", standing));
    offerAnswers([...duels, ...challenges]);
  }
}

/** What sets an action's button apart. @type {Record<string, Record<string, string>>} */
const ATTRIBUTES = {
  accept: { class: "primary" },
  give_up: { "data-confirm": "Resign this duel?" },
  rematch: { "data-opens": "" },
};

/** @param {Action} action */
function formOf({ name, label, endpoint, fields, inputs }) {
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
  for (const [attribute, value] of Object.entries({ "data-post": endpoint, ...ATTRIBUTES[name] })) {
    button.setAttribute(attribute, value);
  }
  return form;
}

const offers = make("div", "posting offers");
const lines = offers.appendChild(make("ul", "lines"));
/** One that is still offered stays, with what is typed in it. @type {Map<string, HTMLElement>} */
let forms = new Map();
let hasTurned = false;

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

document.addEventListener("notes", (event) => {
  const { duel, actions } = /** @type {CustomEvent} */ (event).detail;
  if (!duel?.own) {
    return;
  }
  const { color, conditions } = duel.own;
  if (color && !hasTurned) {
    find(".pgnviewer").classList.toggle("flip", color === "black");
    hasTurned = true;
  }
  const panel = document.querySelector("[data-actions-of=duels]");
  if (panel) {
    const own = actions.filter((/** @type {Action} */ { mode }) => mode === "duels");
    offerActions(own, panel.querySelector(`.seat.${color}`) ?? panel);
  }
  document
    .querySelector(`.seat.${color} .lines`)
    ?.replaceChildren(
      ...conditions.map((/** @type {{line: string}} */ { line }) => make("li", "", line)),
    );
});

document.addEventListener("signedin", () =>
  document.querySelectorAll(".own-duels ul").forEach(showOwnDuels),
);
