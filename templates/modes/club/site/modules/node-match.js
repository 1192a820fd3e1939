// A member's game against a bot. The node plays the bot, keeps the clock and gives the result.
import { call } from "../../../../site/modules/call.js";
import { member } from "./member.js";
import { Match, SIDES, otherThan } from "./match.js";

/** @import { Engine } from "../../../../site/modules/engine.js" */
/** @import { MatchState } from "./match.js" */

// The node counts whole seconds, so a flag may fall there a little later.
const ASK_AGAIN = 1000;
// No bot thinks for longer, so the node may not have the move, and may be charging the clock.
const LONGEST_THOUGHT = 2500;

/** @param {any} game as the API gives it @returns {Omit<MatchState, "undone">} */
function stateOf({ game_id, start_fen, moves, status, winner, ended_at, club }) {
  const { color, level, clock, rated, rating, change } = club;
  return {
    id: game_id,
    fen: start_fen,
    moves: moves.map((/** @type {{uci: string}} */ { uci }) => uci),
    levels: { [color]: 0, [otherThan(color)]: level },
    clock,
    left: Object.fromEntries(SIDES.map((side) => [side, 1000 * (clock?.[side] ?? 0)])),
    since: Date.now(),
    end:
      status === "active" ? null : { status, winner: SIDES.includes(winner) ? winner : undefined },
    rated,
    rating,
    change,
    date: ended_at,
  };
}

export class NodeMatch extends Match {
  /** The names of those that the node lists for the member. @type {string[]} */
  listed = [];
  /** How often the node has been asked. An answer that a later question has overtaken is dropped. */
  asked = 0;
  /** The game as the node last confirmed it, while a move is on its way. @type {MatchState | undefined} */
  confirmed = undefined;
  isOverdue = false;

  /** What cannot be had throws the node's words. @param {Engine} engine @param {string} id */
  static async open(engine, id) {
    const game = await call(`game&id=${id}`);
    if (game.error) {
      throw new Error(game.error);
    }
    const match = new NodeMatch(engine, { ...stateOf(game), undone: [] });
    await match.askForActions();
    return match;
  }

  /** @param {Engine} engine @param {object} fields of a challenge */
  static async begin(engine, fields) {
    const { error, facts } = await call("challenge", fields);
    if (error) {
      throw new Error(error);
    }
    await member.refresh();
    return NodeMatch.open(engine, facts.game_id);
  }

  /** @param {Partial<MatchState>} changes */
  update(changes) {
    super.update(changes);
    if (this.takesMove && this.state.clock) {
      this.after(Math.max(this.timeLeft(this.actor), ASK_AGAIN), () => this.catchUp());
    }
  }

  /** @param {string} side */
  timeLeft(side) {
    const { confirmed, isOverdue, actor } = this;
    return confirmed && isOverdue && side === actor
      ? Math.max(0, confirmed.left[side] - (Date.now() - confirmed.since))
      : super.timeLeft(side);
  }

  get status() {
    return this.isOverdue ? "Your move is on its way" : super.status;
  }

  /** Takes the game as the node has it, if it answers. @param {any} [game] if it has come already */
  async catchUp(game) {
    const asked = ++this.asked;
    game ??= await call(`game&id=${this.state.id}`);
    if (game.error || asked !== this.asked || this.confirmed) {
      return;
    }
    const state = stateOf(game);
    this.update(state);
    this.askForActions();
    if (state.end) {
      member.refresh();
    }
  }

  /** An answer that a move has overtaken is dropped. */
  async askForActions() {
    const { id, moves, end } = this.state;
    const { actions } = end ? { actions: [] } : await call(`notes&game_id=${id}`);
    if (actions && moves === this.state.moves) {
      this.listed = actions.map((/** @type {{name: string}} */ { name }) => name);
      this.dispatchEvent(new Event("change"));
    }
  }

  /** A move that is on its way cannot be taken back. */
  get actions() {
    return this.listed.filter((name) => name !== "undo" || this.takesMove);
  }

  /** @param {string} endpoint @returns {Promise<any>} */
  async post(endpoint) {
    const answer = await call(endpoint, { game_id: this.state.id });
    answer.isLost || (await this.catchUp());
    return answer;
  }

  /** It is shown at once, while the bot thinks. @param {string} uci @returns {Promise<string>} */
  async play(uci) {
    const before = this.state;
    const left = { ...before.left, [this.actor]: this.timeLeft(this.actor) };
    this.confirmed = before;
    ++this.asked;
    this.update({ moves: [...before.moves, uci], left, undone: this.undoneAfter(uci) });
    this.after(LONGEST_THOUGHT, () => {
      this.isOverdue = true;
      this.dispatchEvent(new Event("change"));
    });
    const fields = { game_id: before.id, move_notation: uci, ply: before.moves.length + 1 };
    const { error, game_state } = await call("move", fields);
    Object.assign(this, { confirmed: undefined, isOverdue: false });
    error && this.update(before);
    game_state ? await this.catchUp(game_state) : this.catchUp();
    // The board tells, if the time was up.
    return this.state.end ? "" : error;
  }

  async undo() {
    const undone = this.undoneAfterUndo;
    const { error } = await this.post("undo");
    this.update(error ? {} : { undone });
    return error;
  }

  async resign() {
    const { error } = await this.post("resign");
    return this.state.end ? "" : error;
  }

  async offerDraw() {
    const { error, reason = "" } = await this.post("draw");
    return this.remarkOf(reason.replace("_", ".")) ?? error;
  }
}
