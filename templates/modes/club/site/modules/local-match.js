// A casual game that this browser plays by itself. What it is asked to do gives a remark, or nothing.
import { Match, otherThan } from "./match.js";

/** @import { Engine } from "../../../../site/modules/engine.js" */
/** @import { MatchState } from "./match.js" */

// So that a bot's move is seen to follow the one before.
const PAUSE = { pva: 150, ava: 500 };

export class LocalMatch extends Match {
  /** @param {Engine} engine @param {Partial<MatchState> & Pick<MatchState, "levels">} state */
  constructor(engine, state) {
    const base = 1000 * (state.clock?.base ?? 0);
    const fresh = { fen: engine.readText("").fen, moves: [], clock: null, undone: [], end: null };
    super(engine, { ...fresh, left: { white: base, black: base }, since: Date.now(), ...state });
  }

  /** Ends the game if the rules do, and otherwise waits for the bot or the clock. @param {Partial<MatchState>} changes */
  update(changes) {
    super.update(changes);
    const { status, side, winner } = this.look;
    const { end, clock, isPaused } = this.state;
    if (end) {
      return;
    }
    if (status !== "active") {
      this.finish(status, winner ?? undefined);
    } else if (this.takesMove && clock) {
      this.after(this.timeLeft(side), () => this.checkTheFlag() || this.update({}));
    } else if (!this.takesMove && !isPaused) {
      this.after(this.mode === "ava" ? PAUSE.ava : PAUSE.pva, () => this.think());
    }
  }

  /** What is open to the person, by the names that the node's actions have. */
  get actions() {
    const canUndo = this.mode === "pva" && this.state.moves.length >= this.pliesOfATurn;
    return this.mode === "ava" ? [] : ["offer", "give_up", ...(canUndo ? ["undo"] : [])];
  }

  /** Says whether it has fallen. */
  checkTheFlag() {
    const { side, winner_on_time } = this.look;
    const hasFallen = Boolean(this.state.clock) && this.timeLeft(side) === 0;
    if (hasFallen) {
      this.finish("timeout", winner_on_time ?? undefined);
    }
    return hasFallen;
  }

  async think() {
    const { fen, moves, levels } = this.state;
    this.advance(
      await this.engine.askBot(fen, moves, levels[this.look.side], this.waiting.signal),
      this.state.undone,
    );
  }

  get clocksNow() {
    const { side } = this.look;
    return { left: { ...this.state.left, [side]: this.timeLeft(side) }, since: Date.now() };
  }

  /** @param {string} uci @param {string[]} undone */
  advance(uci, undone) {
    const { left, since } = this.clocksNow;
    left[this.look.side] += 1000 * (this.state.clock?.increment ?? 0);
    // An offer stands until the other side answers it or moves.
    const offer = this.state.offer === this.look.side ? this.state.offer : undefined;
    this.update({ moves: [...this.state.moves, uci], left, since, undone, offer });
  }

  /** @param {string} status @param {string} [winner] */
  finish(status, winner) {
    this.update({ ...this.clocksNow, end: { status, winner }, offer: undefined });
  }

  /** @param {string} uci */
  async play(uci) {
    if (!this.checkTheFlag()) {
      this.advance(uci, this.undoneAfter(uci));
    }
  }

  async undo() {
    const moves = this.state.moves.slice(0, -this.pliesOfATurn);
    this.update({ ...this.clocksNow, moves, undone: this.undoneAfterUndo });
  }

  async resign() {
    this.finish("resignation", otherThan(this.actor));
  }

  async offerDraw() {
    if (this.mode === "pvp") {
      this.update({ offer: this.actor });
      return "";
    }
    const answer = this.engine.offerDraw(this.state.fen, this.state.moves);
    if (answer === "accepts") {
      this.finish("draw-agreement");
      return "";
    }
    return this.remarkOf(`club.${answer}`);
  }
}
