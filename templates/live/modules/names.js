// Lets a user of the WebDoor show that a name which already plays here is theirs.
import { find, make } from "../../site/modules/dom.js";
import { callApi } from "./api.js";
import { shared } from "../../site/modules/shared.js";

const words = make("p");
const secret = Object.assign(document.createElement("input"), {
  type: "password",
  autocomplete: "off",
  required: true,
});
const label = make("label", "", "Code or password ");
const mailer = Object.assign(make("button", "", "Mail a code"), { type: "button" });
const row = make("p", "tools");
const form = make("form", "panel unproved");
label.append(secret);
row.append(label, make("button", "primary", "That is me"), mailer);
form.append(words, row);

mailer.addEventListener("click", async () => {
  const { notice, error } = await callApi("prove-name", {});
  shared.notices.answer(notice ?? error, false);
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { success, error } = await callApi("prove-name", { secret: secret.value });
  success ? location.reload() : shared.notices.answer(error, false);
});

/** @param {string} [names] in words, if there are any */
export function offerProof(names) {
  words.textContent =
    `Somebody already plays here as ${names}. If that is you, give their password, ` +
    "or the code at the foot of any mail that ChessHive has sent them.";
  if (!names) {
    form.remove();
  } else if (!form.isConnected) {
    find(".masthead").append(form);
  }
}
