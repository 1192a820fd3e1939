// A game with its variations. It knows no rules: each move comes from the engine.

/** @import { GameText, Line } from "./engine.js" */
/** @import { LegalMove } from "./mover.js" */

/**
 * A position, and the move that led to it. The first of its `sequels` is the main line.
 * @typedef {object} Twig
 * @property {LegalMove} move
 * @property {Twig} parent the root's is itself
 * @property {number} ply
 * @property {Twig[]} sequels
 * @property {string[]} glyphs
 * @property {string} preface the comment before the move
 * @property {string} comment
 */
/** @typedef {(Twig | Parts)[]} Parts a line as it is written: each move, then its variations */

/** @param {Twig} parent @param {LegalMove} move @returns {Twig} */
export function sprout(parent, move) {
  const ply = parent.ply + 1;
  const twig = { move, parent, ply, sequels: [], glyphs: [], preface: "", comment: "" };
  parent.sequels.push(twig);
  return twig;
}

/** @param {Twig} parent @param {Line} line */
function graft(parent, line) {
  line.moves.forEach(({ move, glyphs, comment, variations }, index) => {
    const preface = index === 0 ? line.comment : "";
    const twig = Object.assign(sprout(parent, move), { glyphs, comment, preface });
    variations.forEach((variation) => graft(parent, variation));
    parent = twig;
  });
}

/** @param {Twig | undefined} first @returns {Parts} */
function partsFrom(first) {
  /** @type {Parts} */
  const parts = [];
  for (let twig = first; twig; twig = twig.sequels[0]) {
    const [main, ...others] = twig.parent.sequels;
    parts.push(twig, ...(twig === main ? others.map(partsFrom) : []));
  }
  return parts;
}

/** @param {string} comment */
const inBraces = (comment) => comment && `{${comment}}`;

/** @param {Parts} parts @returns {string} */
function spell(parts) {
  return parts
    .flatMap((part) =>
      Array.isArray(part)
        ? `(${spell(part)})`
        : [inBraces(part.preface), part.move.san, ...part.glyphs, inBraces(part.comment)],
    )
    .filter(Boolean)
    .join(" ");
}

/** The moves that lead to a twig, its own the last. @param {Twig} twig */
export function pathTo(twig) {
  const path = [];
  for (; twig.ply > 0; twig = twig.parent) {
    path.push(twig);
  }
  return path.reverse();
}

/** Those, and the main line from there. @param {Twig} twig */
export function lineThrough(twig) {
  while (twig.sequels.length > 0) {
    twig = twig.sequels[0];
  }
  return pathTo(twig);
}

/** 0 on its parent's main line. @param {Twig} twig */
export const rankOf = (twig) => twig.parent.sequels.indexOf(twig);

export class Tree {
  /** @param {GameText} game */
  constructor({ head, fen, result, line }) {
    this.head = head;
    this.fen = fen;
    this.result = result;
    this.root = /** @type {Twig} */ ({ ply: 0, comment: line.comment });
    Object.assign(this.root, { parent: this.root, sequels: [] });
    graft(this.root, { ...line, comment: "" });
  }

  get parts() {
    return partsFrom(this.root.sequels[0]);
  }

  /** PGN, without move numbers or line breaks. */
  get text() {
    const result = this.result !== "*" && this.result;
    return [this.head, inBraces(this.root.comment), spell(this.parts), result]
      .filter(Boolean)
      .join(" ");
  }

  /** Makes the way to it the main line. @param {Twig} twig */
  promote(twig) {
    for (const each of pathTo(twig)) {
      each.parent.sequels.unshift(...each.parent.sequels.splice(rankOf(each), 1));
    }
    return twig;
  }

  /** Takes it away with all that follows, and gives what is left. @param {Twig} twig */
  prune(twig) {
    twig.parent.sequels.splice(rankOf(twig), 1);
    return twig.parent;
  }

  /** "13.1-16.2": each ply at which the way to a twig leaves the main line. @param {Twig} twig */
  turnsTo(twig) {
    return pathTo(twig)
      .filter((each) => rankOf(each) > 0)
      .map((each) => `${each.ply}.${rankOf(each)}`)
      .join("-");
  }

  /** As far towards that ply as there are moves. @param {number} ply @param {string} turns */
  find(ply, turns) {
    const ranks = Object.fromEntries(turns.split("-").map((turn) => turn.split(".")));
    let twig = this.root;
    while (twig.ply < ply && twig.sequels.length > 0) {
      twig = twig.sequels[Number(ranks[twig.ply + 1])] ?? twig.sequels[0];
    }
    return twig;
  }
}
