// A member's finished games, and the replay of one.
import { fill, find, field, make } from "../../../../site/modules/dom.js";
import { shared } from "../../../../site/modules/shared.js";
import { member, signed } from "./member.js";
import { capital } from "./match.js";
import { showSeats } from "./game-screen.js";

/** @import { Engine } from "../../../../site/modules/engine.js" */
/** @import { Match } from "./match.js" */
/** @import { Row } from "./member.js" */
/** @import { Table } from "./table.js" */

/** @param {Row} game @param {Engine} engine */
function rowOf(game, engine) {
  const { game_id, level, color, outcome, status, plies, ended_at, rated, rating, change } = game;
  const { opponent } = game;
  const href = opponent ? `${shared.siteUrl?.("live.html")}#${game_id}` : `#history/${game_id}`;
  const day = new Date(ended_at).toLocaleDateString("en-US", { dateStyle: "medium" });
  const date = Object.assign(make("th"), { scope: "row" });
  date.append(Object.assign(make("a", "", day), { href, title: "Replay" }));
  const row = make("tr");
  row.append(
    date,
    make("td", "", opponent ?? `Bot L${level}`),
    make("td", outcome, `${capital(outcome)} ${engine.phrase(`club.by.${status}`)}`),
    make("td", "wide", capital(color)),
    make("td", "number wide", `${Math.ceil(plies / 2)}`),
    make("td", "number", rated ? `${rating} (${signed(change)})` : "Casual"),
  );
  return row;
}

/** @param {Engine} engine */
export function showHistory(engine) {
  const all = member.record?.history ?? [];
  /** @param {string} wanted */
  const among = (wanted) => all.filter(({ outcome }) => !wanted || outcome === wanted);
  for (const label of document.querySelectorAll("#outcomes label")) {
    find("b", label).textContent = `${among(field("input", label).value).length}`;
  }
  const shown = among(field("#outcomes :checked").value);
  fill(
    find("#games tbody"),
    shown.map((game) => rowOf(game, engine)),
  );
  find("#games").hidden = shown.length === 0;
  find("#no-games").textContent =
    shown.length > 0 || !member.record
      ? ""
      : all.length > 0
        ? "No game ended that way."
        : "No games yet. Finish one against a bot, and it is listed here.";
}

/** @param {Table} table @param {Match} match */
export function showReplay(table, match) {
  table.open(match.heading, match.actor === "black");
  table.lay(match.state.fen, match.state.moves, false);
  table.say(match.status);
  table.replay.step(0);
  showSeats(match);
  find("#analyse").hidden = false;
}
