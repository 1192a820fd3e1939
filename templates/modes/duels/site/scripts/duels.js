// The visitor's own duels, and their answers to challenges, once a live page has signed them in.
import { field, make } from "../../../../site/modules/dom.js";
import { shared } from "../../../../site/modules/shared.js";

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
  const href = shared.siteUrl?.(`games/${game_id}.html`);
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
  const { duels, challenges, rating, vacation_days_left, back_at } =
    (await shared.callApi?.("duels")) ?? {};
  if (duels) {
    const away = back_at ? ` You are away until ${new Date(back_at).toLocaleString()}.` : "";
    const standing = `Your rating is ${rating}. Vacation days left: ${vacation_days_left}.${away}`;
    list.replaceChildren(...duels.map(rowOf), make("li", "quiet", standing));
    offerAnswers([...duels, ...challenges]);
  }
}

document.addEventListener("signedin", () =>
  document.querySelectorAll(".own-duels ul").forEach(showOwnDuels),
);
