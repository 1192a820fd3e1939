// Offers the visitor the actions that the node lists for them, and posts the one that they choose.
import { find, field, make } from "../../site/modules/dom.js";
import { shared } from "../../site/modules/shared.js";
import { perform } from "./updates.js";

/** @import { Replay } from "../../site/modules/replay.js" */

/**
 * @typedef {object} Action
 * @property {string} name
 * @property {string} label
 * @property {string} question to ask first, unless it is empty
 * @property {string} mode that lists it
 * @property {boolean} has_panel of its mode's, which draws it
 * @property {string} command by netmail, up to the inputs
 * @property {string} endpoint
 * @property {Record<string, string>} fields to post as they are
 * @property {string[]} inputs the fields that the visitor must fill
 */

/** @type {Action[]} */
let offered = [];

/** @param {Element} form */
const menuOf = (form) => /** @type {HTMLSelectElement} */ (find("#verb", form));

/**
 * An option that a sysop has added goes as the robot's command, as does one with inputs that the
 * form has no box for.
 * @param {Element} form
 */
function post(form) {
  const { plies } = /** @type {{replay: Replay}} */ (shared.game).replay;
  /** @type {Record<string, object>} */
  const answers = {
    text: { text: field("#words", form).value },
    ply: { ply: Number(form.getAttribute("data-about")) },
    move_notation: { move_notation: field("#suggested", form).value, ply: plies.length + 1 },
  };
  // Only what has been sent is cleared, and not what has been typed since or for something else.
  const used = [...form.querySelectorAll("input")].filter((box) => !box.hidden);
  const sent = used.map((box) => box.value);
  const clear = () => {
    used.forEach((box, index) => box.value === sent[index] && (box.value = ""));
    form.dispatchEvent(new Event("input"));
  };
  const action = offered.find(({ command }) => command === menuOf(form).value);
  if (!action?.inputs.every((name) => name in answers)) {
    return perform("command", { line: find("#order", form).textContent }, clear, false);
  }
  const fields = Object.assign({}, action.fields, ...action.inputs.map((name) => answers[name]));
  return perform(action.endpoint, fields, clear, used.length === 0);
}

/** Gives a move a box apart from its reason. @param {Element} form */
function offerMoveBox(form) {
  const move = Object.assign(make("input"), {
    id: "suggested",
    ariaLabel: "Move to suggest",
    placeholder: "A move, such as Nf3",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });
  field("#words", form).before(move);
  form.addEventListener("input", () => {
    const isAsked = Boolean(form.querySelector(":checked[data-inputs~=move_notation]"));
    Object.assign(move, { hidden: !isAsked, required: isAsked });
  });
}

/** Puts a button that posts the form in the place of the netmail. @param {Element} form */
function offerSending(form) {
  offerMoveBox(form);
  form.append(make("button", "primary posting", "Send"));
  form.addEventListener("submit", async () => {
    const question = offered.find(({ command }) => command === menuOf(form).value)?.question;
    if (form.ariaBusy || !document.body.matches(".signed-in") || (question && !confirm(question))) {
      return;
    }
    form.ariaBusy = "true";
    await post(form);
    form.ariaBusy = null;
  });
}

/** The one that the menu has already, or else a new one. @param {Action} action @param {HTMLOptionElement[]} present */
function optionFor({ label, command, mode, inputs }, present) {
  const option = present.find(({ value }) => value === command) ?? new Option(label, command);
  option.text === label || (option.text = label);
  const reason = inputs.includes("move_notation") && { hint: "Why, if you like", optional: "" };
  Object.assign(option.dataset, { mode, inputs: inputs.join(" "), ...reason });
  return option;
}

/** A menu that is right already is left alone, since it may be open. @param {Element} form */
function drawMenu(form) {
  const menu = menuOf(form);
  const present = [...menu.options];
  const wanted = [
    ...offered.filter((each) => !each.has_panel).map((each) => optionFor(each, present)),
    ...present.filter(({ dataset }) => !dataset.mode),
  ];
  if (wanted.length !== present.length || wanted.some((each) => !present.includes(each))) {
    form.dispatchEvent(new CustomEvent("options", { detail: wanted }));
  }
  form.dispatchEvent(new Event("input"));
}

document.addEventListener("notes", (event) => {
  offered = /** @type {CustomEvent} */ (event).detail.actions;
  document.querySelectorAll(".order:not(:has(.posting))").forEach(offerSending);
  document.querySelectorAll(".order").forEach(drawMenu);
  for (const each of document.querySelectorAll("[data-action]")) {
    const name = each.getAttribute("data-action");
    each.toggleAttribute("hidden", !offered.some((action) => action.name === name));
  }
});
