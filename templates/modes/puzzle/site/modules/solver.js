// Follows a solver through a puzzle's tree of right moves, and plays the defence.

/** @import { LegalMove } from "../../../../site/modules/mover.js" */

/** @typedef {{defence?: LegalMove, turn?: Turn}} Sequel none at the end */
/** @typedef {{legal: LegalMove[], right: Record<string, Sequel>}} Turn */
/**
 * @typedef {object} Screen
 * @property {(line: LegalMove[], turn?: Turn) => void} show with the turn if a move is wanted
 * @property {(move: LegalMove) => void} onWrong
 * @property {(move: LegalMove) => void} onDefence
 * @property {(line: LegalMove[]) => void} onSolved
 * @property {boolean} [startsOver] after a wrong move, which is otherwise only taken back
 */

// Long enough to see one's own move.
const PAUSE = 500;

export class Solver {
  /** @param {Screen} screen */
  constructor(screen) {
    this.screen = screen;
    /** @type {LegalMove[]} */
    this.line = [];
    /** @type {Turn | undefined} */
    this.first = undefined;
    /** @type {Turn | undefined} */
    this.turn = undefined;
    this.timer = 0;
  }

  /** @param {Turn | undefined} first */
  start(first) {
    this.first = first;
    this.reach([], first);
  }

  stop() {
    clearTimeout(this.timer);
  }

  /** @param {LegalMove[]} line @param {Turn} [turn] */
  reach(line, turn) {
    this.stop();
    Object.assign(this, { line, turn });
    this.screen.show(line, turn);
  }

  /** @param {LegalMove} move */
  judge(move) {
    const { screen, line, turn } = this;
    const sequel = turn?.right[move.uci];
    if (!sequel) {
      this.stop();
      screen.onWrong(move);
      const again = () => (screen.startsOver ? this.start(this.first) : this.reach(line, turn));
      this.timer = setTimeout(again, PAUSE);
      return;
    }
    const { defence } = sequel;
    this.reach([...line, move]);
    if (!defence) {
      screen.onSolved(this.line);
      return;
    }
    this.timer = setTimeout(() => {
      this.reach([...this.line, defence], sequel.turn);
      screen.onDefence(defence);
    }, PAUSE);
  }
}
