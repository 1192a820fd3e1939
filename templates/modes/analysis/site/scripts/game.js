// The graph follows the board and steps through it, and each better line leads to the analysis board.
import { find } from "../../../../site/modules/dom.js";
import { game } from "../../../../site/modules/game.js";
import { annotators, linkToAnalysis } from "../../../../site/modules/whereabouts.js";

/** @type {Record<string, string>} */
const GLYPHS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

const { replay } = game;
const { viewer } = replay;

annotators.push((ply) => {
  const better = find(`[data-instead="${ply}"]`, viewer)?.dataset;
  return better ? `${GLYPHS[better.mark ?? ""]} (${better.line})` : "";
});

viewer.addEventListener("click", ({ target, clientX }) => {
  const box = /** @type {Element} */ (target).closest("svg.graph")?.getBoundingClientRect();
  if (box) {
    replay.go(Math.round(((clientX - box.left) / box.width) * replay.plies.length));
  }
});

game.onChange(() => {
  const graph = viewer.querySelector("svg.graph");
  if (graph instanceof SVGSVGElement) {
    const x = (graph.viewBox.baseVal.width * replay.shown) / replay.plies.length;
    find(".cursor", graph).setAttribute("d", `M${x} 0V100`);
  }
  linkToAnalysis(viewer.querySelectorAll("a[data-instead]"), replay, ({ dataset }) => ({
    ply: `${dataset.instead}`,
    via: `${dataset.instead}.1`,
  }));
});
