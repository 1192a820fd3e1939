// The visitor's own duels, and their answers to challenges, once a live page has signed them in.
import { dayOf, fill, find, field, make } from "../../../../site/modules/dom.js";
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
  const unanswered = own.has_accepted ? "Your acceptance is on its way" : "Waiting for an answer";
  const waiting = own.may_accept ? "You are challenged" : unanswered;
  const playing = own.is_to_move ? "Your move" : "Their move";
  const row = make("li");
  row.append(
    Object.assign(make("a", "", names), { href }),
    " ",
    make(
      own.is_to_move ? "b" : "span",
      "",
      { waiting, active: playing }[status] ?? "Over, and not yet rated",
    ),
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
  const { duels, unrated, challenges, rating, vacation_days_left, back_at } =
    (await shared.callApi?.("duels")) ?? {};
  if (duels) {
    const away = back_at
      ? ` You are away until ${new Date(back_at).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" })}.`
      : "";
    const standing = `Your rating is ${rating}. Vacation days left: ${vacation_days_left}.${away}`;
    const accepted = challenges.filter(
      (/** @type {ListedDuel} */ { duel }) => duel.own.has_accepted,
    );
    fill(list, [...[...duels, ...accepted, ...unrated].map(rowOf), make("li", "quiet", standing)]);
    find(".own-duels").hidden = false;
    find(".own-duels .away").hidden = Boolean(back_at);
    find(".own-duels .back").hidden = !back_at;
    offerAnswers([...duels, ...challenges]);
  }
}

/** @typedef {{player_name: string, player_node: string, bbs_name: string | null, rating: number, last_seen: string}} Player */

/** @param {Player} player */
function optionOf({ player_name, player_node, bbs_name, rating, last_seen }) {
  const about = [
    ...(bbs_name || player_node !== "local" ? [bbs_name ?? player_node] : []),
    rating,
    `last seen ${dayOf(new Date(last_seen))}`,
  ];
  return new Option(`${player_name} (${about.join(", ")})`, `${player_name}@${player_node}`);
}

let hasListed = false;

/** Choosing a player fills in the box for a name. @param {{player_name: string, player_node: string}} own */
async function listPlayers(own) {
  hasListed = true;
  const players = await shared.callApi?.("players");
  hasListed = Array.isArray(players);
  /** @param {Player} each */
  const isAnother = (each) =>
    each.player_name !== own.player_name || each.player_node !== own.player_node;
  const menu = field("#players");
  menu.append(...(hasListed ? players.filter(isAnother).map(optionOf) : []));
  menu.onchange = () => (field("[name=opponent]").value = menu.value);
}

document.addEventListener("signedin", (event) => {
  if (!hasListed && document.querySelector("#players")) {
    listPlayers(/** @type {CustomEvent} */ (event).detail.player);
  }
});

document.addEventListener("signedin", () =>
  document.querySelectorAll(".own-duels ul").forEach(showOwnDuels),
);
