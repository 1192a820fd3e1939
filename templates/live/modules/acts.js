// Posts the small forms of a page: a button names its endpoint, and the fields are those of the API.
import { siteUrl } from "./request.js";
import { perform } from "./updates.js";

/** @param {HTMLFormElement} form @param {HTMLElement} button */
async function post(form, button) {
  const { post: endpoint = "", opens } = button.dataset;
  const fields = Object.fromEntries(new FormData(form, button));
  // The answer may come late, when something else has been typed.
  const typed = () => `${[...new FormData(form)]}`;
  const sent = typed();
  await perform(endpoint, fields, ({ facts }) =>
    opens === undefined
      ? typed() === sent && form.reset()
      : location.assign(siteUrl(`games/${facts.game_id}.html`)),
  );
}

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = event.submitter;
  if (!button?.dataset.post) {
    return;
  }
  event.preventDefault();
  if (!form.ariaBusy && (!button.dataset.confirm || confirm(button.dataset.confirm))) {
    form.ariaBusy = "true";
    await post(form, button);
    form.ariaBusy = null;
  }
});

/** One person may spell their name in any case and spacing. @param {string} name */
const keyOf = (name) => name.toLowerCase().replace(/\s/g, "");

// A page is the same for everyone, so it has the forms of each person whom it concerns.
document.addEventListener("signedin", (event) => {
  const { username } = /** @type {CustomEvent} */ (event).detail;
  for (const form of document.querySelectorAll("[data-only], [data-not]")) {
    const name = form.getAttribute("data-only") ?? form.getAttribute("data-not") ?? "";
    form.classList.toggle("is-own", keyOf(name) === keyOf(username));
  }
});
