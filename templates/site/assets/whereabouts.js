// What a game's page says of the ply that is shown: whether it is the latest, its FEN, and the way
// from it to the analysis board.
"use strict";

/** @import { Replay } from "./replay.js" */
/** @import { LegalMove } from "./mover.js" */

chesshive.define("whereabouts.js", (require, exports) => {
  const { find } = require("./page.js");
  const { uciOf } = require("./position.js");

  /** @type {Record<string, string>} */
  const GLYPHS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

  /** The game, with each of the engine's better lines as a variation. @param {Replay} replay */
  function pgnOf({ viewer, plies }) {
    const moves = plies.map((ply, index) => {
      const better = find(`[data-instead="${index + 1}"]`, viewer)?.dataset;
      return better ? `${uciOf(ply)}${GLYPHS[better.mark ?? ""]} (${better.line})` : uciOf(ply);
    });
    return [viewer.dataset.tags, ...moves, viewer.dataset.result].join(" ");
  }

  /** @param {Replay} replay */
  function linkToAnalysis(replay) {
    const links = replay.viewer.querySelectorAll("a.analyse, a[data-instead]");
    const pgn = links.length > 0 ? pgnOf(replay) : "";
    for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (links)) {
      const { instead } = link.dataset;
      const via = instead && { via: `${instead}.1` };
      link.hash = `${new URLSearchParams({ pgn, ply: instead ?? `${replay.shown}`, ...via })}`;
    }
  }

  /** @param {Replay} replay @param {LegalMove | undefined} chosen */
  function showWhereabouts(replay, chosen) {
    const { viewer, shown, plies } = replay;
    const moment = find(".moment", viewer);
    const earlier = shown === 0 ? "the start" : replay.notation(shown)?.textContent;
    moment.hidden = !chosen && shown === plies.length;
    find("span", moment).textContent = chosen
      ? `${chosen.san} is not played yet`
      : `Earlier: ${earlier}`;
    find("button", moment).hidden = Boolean(chosen);
    find("button", moment).onclick = () => replay.go(Infinity);
    find("#fen", viewer).textContent = replay.fen;
    linkToAnalysis(replay);
  }

  exports.showWhereabouts = showWhereabouts;
});
