// Lets a user of the WebDoor show that a name which already plays here is theirs.
import { find, make } from "./dom.js";
import { call } from "./call.js";
import { shared } from "./shared.js";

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
  const { notice, error } = await call("prove-name", {});
  shared.notices.answer(notice ?? error, false);
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { success, error } = await call("prove-name", { secret: secret.value });
  success ? location.reload() : shared.notices.answer(error, false);
});

document.addEventListener("session", (event) => {
  const names = /** @type {CustomEvent} */ (event).detail.unproved_names;
  words.textContent =
    `Somebody already plays here as ${names}. If that is you, give their password, ` +
    "or the code at the foot of any mail that ChessHive has sent them.";
  if (!names) {
    form.remove();
  } else if (!form.isConnected) {
    find(".intro").append(form);
  }
});
