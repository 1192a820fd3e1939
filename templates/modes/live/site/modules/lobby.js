// The lists of who is on now, and of the live games in play.
import { find, make } from "../../../../site/modules/dom.js";
import { call } from "../../../../site/modules/call.js";
import { shared } from "../../../../site/modules/shared.js";

/** @typedef {{player_name: string, opponent: string, rating: number, is_playing: boolean}} Caller */
/** @typedef {{game_id: string, white_name: string, black_name: string, clock: string}} Game */

/** @param {string} opponent */
async function challenge(opponent) {
  const terms = Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (find("#terms"))));
  const { error, facts } = await call("challenge", { opponent, ...terms });
  shared.notices.answer(error);
  if (!error) {
    location.hash = facts.game_id;
  }
}

/** @param {Caller} caller */
function callerRow({ player_name, opponent, rating, is_playing }) {
  const button = Object.assign(make("button", "primary", "Challenge"), {
    ariaLabel: `Challenge ${player_name}`,
    onclick: () => challenge(opponent),
  });
  const row = make("li");
  row.append(
    make("bdi", "", player_name),
    make("small", "quiet", `${rating}`),
    is_playing ? make("span", "quiet", "Playing") : button,
  );
  return row;
}

/** @param {Game} game */
function gameRow({ game_id, white_name, black_name, clock }) {
  const link = Object.assign(make("a", "", `${white_name} – ${black_name}`), {
    href: `#${game_id}`,
  });
  const row = make("li");
  row.append(link, make("span", "quiet", clock));
  return row;
}

let shown = "";

/** Lists that are right already are left alone, with the focus. @param {{callers: Caller[], games: Game[]}} lobby */
export function showLobby({ callers, games }) {
  const lists = JSON.stringify([callers, games]);
  if (lists !== shown) {
    shown = lists;
    find("#callers").replaceChildren(...callers.map(callerRow));
    find("#games").replaceChildren(...games.map(gameRow));
    find("#nobody").hidden = callers.length > 0;
    find("#no-games").hidden = games.length > 0;
  }
}
