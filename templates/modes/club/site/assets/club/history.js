// A member's finished games, and the replay of one.
"use strict";

/** @import { Match } from "./match.js" */
/** @import { Row } from "./member.js" */
/** @import { Table } from "./table.js" */

chesshive.define("history.js", (require, exports) => {
  const { find, field, make } = require("../page.js");
  const { member, signed } = require("./member.js");
  const { CAUSES, capital } = require("./match.js");
  const { showSeats } = require("./game-screen.js");

  /** @param {Row} game */
  function rowOf({
    game_id,
    level,
    color,
    outcome,
    status,
    plies,
    ended_at,
    rated,
    rating,
    change,
  }) {
    const day = new Date(ended_at).toLocaleDateString("en-US", { dateStyle: "medium" });
    const date = Object.assign(make("th"), { scope: "row" });
    date.append(
      Object.assign(make("a", "", day), { href: `#history/${game_id}`, title: "Replay" }),
    );
    const row = make("tr");
    row.append(
      date,
      make("td", "", `Bot L${level}`),
      make("td", outcome, `${capital(outcome)} ${CAUSES[status]}`),
      make("td", "wide", capital(color)),
      make("td", "number wide", `${Math.ceil(plies / 2)}`),
      make("td", "number", rated ? `${rating} (${signed(change)})` : "Casual"),
    );
    return row;
  }

  function showHistory() {
    const all = member.record?.history ?? [];
    /** @param {string} wanted */
    const among = (wanted) => all.filter(({ outcome }) => !wanted || outcome === wanted);
    for (const label of document.querySelectorAll("#outcomes label")) {
      find("b", label).textContent = `${among(field("input", label).value).length}`;
    }
    const shown = among(field("#outcomes :checked").value);
    find("#games tbody").replaceChildren(...shown.map(rowOf));
    find("#games").hidden = shown.length === 0;
    find("#no-games").textContent =
      shown.length > 0
        ? ""
        : all.length > 0
          ? "No game ended that way."
          : "No games yet. Finish one against a bot, and it is listed here.";
  }

  /** @param {Table} table @param {Match} match */
  function showReplay(table, match) {
    table.open(match.heading, match.actor === "black");
    table.lay(match.state.fen, match.state.moves, false);
    table.say(match.status);
    table.replay.step(0);
    showSeats(match);
    find("#analyse").hidden = false;
  }

  find("#outcomes").addEventListener("change", showHistory);

  exports.showHistory = showHistory;
  exports.showReplay = showReplay;
});
