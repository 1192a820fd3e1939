// What only its player sees of a duel on a live page: their list, side and conditional moves.
import { find, make } from "../../../../site/modules/dom.js";
import { siteUrl, callApi } from "../../../../live/modules/api.js";

/**
 * @typedef {object} ListedDuel
 * @property {string} game_id
 * @property {string} status
 * @property {{player_name: string} | null} white
 * @property {{player_name: string} | null} black
 * @property {{own: {is_to_move: boolean, may_accept: boolean}}} duel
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

/** @param {Element} list */
async function showOwnDuels(list) {
  const { duels, rating, vacation_days_left, back_at } = await callApi("duels");
  if (duels) {
    const away = back_at ? ` You are away until ${new Date(back_at).toLocaleString()}.` : "";
    const standing = `Your rating is ${rating}. Vacation days left: ${vacation_days_left}.${away}`;
    list.replaceChildren(...duels.map(rowOf), make("li", "quiet", standing));
  }
}

let hasTurned = false;

document.addEventListener("notes", (event) => {
  const own = /** @type {CustomEvent} */ (event).detail.duel?.own;
  if (!own?.color) {
    return;
  }
  if (!hasTurned) {
    find(".pgnviewer").classList.toggle("flip", own.color === "black");
  }
  hasTurned = true;
  document
    .querySelector(`.seat.${own.color} .lines`)
    ?.replaceChildren(
      ...own.conditions.map((/** @type {{line: string}} */ { line }) => make("li", "", line)),
    );
});

document.addEventListener("signedin", () =>
  document.querySelectorAll(".own-duels ul").forEach(showOwnDuels),
);
