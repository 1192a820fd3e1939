// What every game of the club has, wherever it is played. It sends "change" to itself.

/** @import { Engine } from "../../../../site/modules/engine.js" */

/**
 * @typedef {object} MatchState
 * @property {string} fen of the start
 * @property {string[]} moves in UCI
 * @property {Record<string, number>} levels by side: a bot's, or 0 for a person
 * @property {{base: number, increment: number} | null} clock in seconds
 * @property {Record<string, number>} left by side, in milliseconds, when the turn began
 * @property {number} since when that was
 * @property {string[]} undone the person's moves that were taken back, the earliest first
 * @property {{status: string, winner?: string} | null} end
 * @property {string} [offer] the side that offers a draw
 * @property {boolean} [isImported]
 * @property {Record<string, string>} [tags] of the PGN that it was imported from
 * @property {boolean} [isPaused]
 * @property {string} [id] of a game that the node keeps
 * @property {boolean} [rated]
 * @property {number} [rating] after it
 * @property {number} [change]
 * @property {string} [date] when it ended
 */

export const SIDES = ["white", "black"];

/** @param {string} word */
export const capital = (word) => word[0].toUpperCase() + word.slice(1);
/** @param {string} side */
export const otherThan = (side) => SIDES[1 - SIDES.indexOf(side)];

export class Match extends EventTarget {
  /** @param {Engine} engine @param {MatchState} state */
  constructor(engine, state) {
    super();
    this.engine = engine;
    this.state = state;
    this.look = engine.look(state.fen, state.moves);
    /** Ends whatever it is waiting for. */
    this.waiting = new AbortController();
  }

  /** Takes these changes, and stops waiting for what they make moot. @param {Partial<MatchState>} changes */
  update(changes) {
    this.close();
    this.waiting = new AbortController();
    this.state = { ...this.state, ...changes };
    this.look = this.engine.look(this.state.fen, this.state.moves);
    this.dispatchEvent(new Event("change"));
  }

  close() {
    this.waiting.abort();
  }

  /** @param {number} delay @param {() => void} act */
  after(delay, act) {
    const timer = setTimeout(act, delay);
    this.waiting.signal.addEventListener("abort", () => clearTimeout(timer));
  }

  get people() {
    return SIDES.filter((side) => !this.state.levels[side]);
  }

  /** As a saved game names it: person against person, against a bot, or two bots. */
  get mode() {
    return ["ava", "pva", "pvp"][this.people.length];
  }

  /** The side for which a resignation or an offer is made. */
  get actor() {
    return this.mode === "pva" ? this.people[0] : this.look.side;
  }

  get takesMove() {
    return !this.state.end && this.people.includes(this.look.side);
  }

  get canRedo() {
    return this.takesMove && this.state.undone.length > 0;
  }

  /** The person's last move, with the answer to it if that has come. */
  get pliesOfATurn() {
    return this.takesMove ? 2 : 1;
  }

  /** The moves to redo, once the last is taken back. */
  get undoneAfterUndo() {
    const { moves, undone } = this.state;
    return [moves[moves.length - this.pliesOfATurn], ...undone];
  }

  /** Any other move ends the chance to redo. @param {string} uci */
  undoneAfter(uci) {
    return this.state.undone[0] === uci ? this.state.undone.slice(1) : [];
  }

  /** In milliseconds. A bot's clock never runs. @param {string} side */
  timeLeft(side) {
    const { left, since } = this.state;
    const isRunning = this.takesMove && side === this.look.side;
    return Math.max(0, left[side] - (isRunning ? Math.max(0, Date.now() - since) : 0));
  }

  get heading() {
    const { levels, isImported } = this.state;
    if (this.mode === "pvp") {
      const isGame = this.state.end?.status === "recorded" || this.state.tags?.White;
      return isImported ? `Imported ${isGame ? "game" : "position"}` : "Hot-seat game";
    }
    return this.mode === "ava"
      ? `Bot L${levels.white} vs Bot L${levels.black}`
      : `Game vs Bot L${levels.white || levels.black}`;
  }

  get status() {
    const { end } = this.state;
    if (end?.status === "abandoned") {
      return "Abandoned";
    }
    if (end?.status === "recorded") {
      return end.winner ? `${capital(end.winner)} wins` : "Draw";
    }
    if (end) {
      const isUnwon = end.status === "timeout" && !end.winner;
      const cause = this.engine.phrase(
        `club.by.${isUnwon ? "draw-insufficient-material" : end.status}`,
      );
      return `${end.winner ? `${capital(end.winner)} wins` : "Draw"} ${cause}`;
    }
    if (this.mode !== "pva") {
      return `${capital(this.look.side)} to move${this.look.check ? ", in check" : ""}`;
    }
    return this.takesMove
      ? `Your move${this.look.check ? ", in check" : ""}`
      : "The bot is thinking";
  }

  get result() {
    const { end } = this.state;
    if (!end || end.status === "abandoned") {
      return "*";
    }
    return { white: "1-0", black: "0-1" }[end.winner ?? ""] ?? "1/2-1/2";
  }

  /** A remark has no full stop. @param {string} key of the phrase in which a bot declines a draw */
  remarkOf(key) {
    return this.engine.phrase(key)?.replace(/\.$/, "");
  }

  /** @param {string} side @param {string} person what to call the one who plays a bot */
  nameOf(side, person) {
    const level = this.state.levels[side];
    const named = this.state.tags?.[capital(side)]?.replace(/^\?$/, "") ?? "";
    return level ? `Bot L${level}` : this.mode === "pva" ? person : named;
  }
}
