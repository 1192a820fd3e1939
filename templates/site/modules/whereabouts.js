// What a game's page says of the ply that is shown: whether it is the latest, its FEN, and the way
// from it to the analysis board.
import { find } from "./dom.js";
import { uciOf } from "./position.js";

/** @import { Replay } from "./replay.js" */
/** @import { LegalMove } from "./mover.js" */

/** Each gives the PGN that follows a ply, on the analysis board. @type {((ply: number) => string)[]} */
export const annotators = [];

/**
 * @param {NodeListOf<HTMLAnchorElement>} links to the analysis board @param {Replay} replay
 * @param {(link: HTMLAnchorElement) => Record<string, string>} placeOf the ply, and any way to it
 */
export function linkToAnalysis(links, { viewer, plies }, placeOf) {
  if (links.length > 0) {
    const moves = plies.map(
      (ply, index) => uciOf(ply) + annotators.map((annotate) => annotate(index + 1)).join(""),
    );
    const pgn = [viewer.dataset.tags, ...moves, viewer.dataset.result].join(" ");
    links.forEach((link) => (link.hash = `${new URLSearchParams({ pgn, ...placeOf(link) })}`));
  }
}

/** @param {Replay} replay @param {LegalMove | undefined} chosen */
export function showWhereabouts(replay, chosen) {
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
  linkToAnalysis(viewer.querySelectorAll("a.analyse"), replay, () => ({ ply: `${shown}` }));
}
