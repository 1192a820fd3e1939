// Posts what the form of a game's page would otherwise word as netmail.
import { find, field, make } from "../../site/modules/dom.js";
import { callApi } from "./api.js";
import { tell } from "./messages.js";
import { refresh } from "./updates.js";
import { shared } from "../../site/modules/shared.js";

/** @import { Replay } from "../../site/modules/replay.js" */

/**
 * By the verb of an option such as "JOIN T1 WHITE": its endpoint, and its third word's field.
 * @type {Record<string, [string, string?] | undefined>}
 */
const ENDPOINTS = {
  SAY: ["say"],
  SUGGEST: ["suggest"],
  PREDICT: ["predict", "result"],
  DRAW: ["draw"],
  RESIGN: ["resign", "side"],
  WITHDRAW: ["withdraw"],
  JOIN: ["join-team", "side"],
  TEAM: ["tell-team"],
};

/** @param {string} endpoint @param {object} fields */
async function send(endpoint, fields) {
  const { success, notice, error } = await callApi(endpoint, fields);
  if (success) {
    document.querySelectorAll(".order input").forEach((each) => Object.assign(each, { value: "" }));
  }
  await refresh();
  return notice ?? error;
}

/**
 * What the visitor has typed, and the move that a comment is on.
 * @param {string} verb @param {Element} form
 */
function wordsFor(verb, form) {
  const { shown, plies } = /** @type {{replay: Replay}} */ (shared.game).replay;
  const { value: text, hidden } = field("#words", form);
  if (verb === "SUGGEST") {
    return { move_notation: field("#suggested", form).value, text, ply: plies.length + 1 };
  }
  return hidden ? {} : { text, ply: verb === "SAY" ? shown : undefined };
}

/** An option that a sysop has added goes as the robot's command. @param {Element} form */
function sendOrder(form) {
  const [verb, game_id, choice] = field("#verb", form).value.split(" ");
  const [endpoint, name] = ENDPOINTS[verb] ?? [];
  if (!endpoint) {
    return send("command", { line: find("#order", form).textContent });
  }
  const chosen = name && { [name]: choice?.toLowerCase() };
  return send(endpoint, { game_id, ...chosen, ...wordsFor(verb, form) });
}

/** Gives a suggestion's move a box apart from its reason. @param {Element} form */
function offerMoveBox(form) {
  const option = form.querySelector('option[value^="SUGGEST "]');
  option?.setAttribute("data-hint", "Why, if you like");
  option?.setAttribute("data-optional", "");
  const words = field("#words", form);
  const move = Object.assign(make("input"), {
    id: "suggested",
    ariaLabel: "Move to suggest",
    placeholder: "A move, such as Nf3",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });
  words.before(move);
  form.addEventListener("input", () => {
    const isAsked = field("#verb", form).value.startsWith("SUGGEST ");
    Object.assign(move, { hidden: !isAsked, required: isAsked });
  });
  form.dispatchEvent(new Event("input"));
}

/** Puts a button that posts the form in the place of the netmail. @param {Element} form */
function offerSending(form) {
  offerMoveBox(form);
  form.append(make("button", "primary posting", "Send"));
  form.addEventListener("submit", async () => {
    if (form.ariaBusy || !document.body.matches(".signed-in")) {
      return;
    }
    form.ariaBusy = "true";
    tell(await sendOrder(form));
    form.ariaBusy = null;
  });
}

document.addEventListener("signedin", () =>
  document.querySelectorAll(".order:not(:has(.posting))").forEach(offerSending),
);
