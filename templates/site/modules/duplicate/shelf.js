// The visitor's own game, and those that it has replaced. A link or an example is neither.
import { preferences } from "../preferences.js";

const MOST_KEPT = 10;
// A game that loses no more than this is a variation of the next, which is not the first to come back.
const SLIP = 4;

/** @param {string} moves */
const split = (moves) => moves.match(/\S+/g) ?? /** @type {string[]} */ ([]);

export const shelf = {
  get own() {
    return preferences.get("duplicate-own");
  },

  /** In the order in which they are brought back. */
  get earlier() {
    return preferences.get("duplicate-earlier").split("\n").filter(Boolean);
  },

  /** @param {string} moves */
  keep(moves) {
    const { own, earlier } = this;
    const [before, after] = [split(own), split(moves)];
    const fork = before.findIndex((move, index) => move !== after[index]);
    const isTakenBack = fork === after.length && fork === before.length - 1;
    const isBroughtBack = moves === earlier[0];
    const others = earlier.filter((each) => each !== own && each !== moves);
    if (fork >= 0 && (isBroughtBack || !isTakenBack)) {
      const isSlip = after.length > 0 && before.length - fork <= SLIP;
      others.splice(isBroughtBack ? others.length : Number(isSlip), 0, own);
    }
    preferences.set("duplicate-earlier", others.slice(0, MOST_KEPT).join("\n"));
    preferences.set("duplicate-own", moves);
  },
};
