// A member's game against a bot. The node plays the bot, keeps the clock and gives the result.
import { call, member } from "./member.js";
import { Match, SIDES, otherThan } from "./match.js";

/** @import { Engine } from "../../../../site/modules/engine.js" */
/** @import { MatchState } from "./match.js" */

// The node counts whole seconds, so a flag may fall there a little later.
const ASK_AGAIN = 1000;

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

  /**
   * Takes the game as the node has it, or else as it was before.
   * @param {any} [game] if it has come already
   */
  async catchUp(game, before = this.state) {
    game ??= await call(`game&id=${this.state.id}`);
    if (!game.error && game.status !== "active") {
      await member.refresh();
    }
    this.update(game.error ? before : stateOf(game));
    this.askForActions();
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

  /** @param {string} endpoint @param {object} fields @returns {Promise<any>} */
  async post(endpoint, fields = {}, before = this.state) {
    const answer = await call(endpoint, { game_id: this.state.id, ...fields });
    await this.catchUp(answer.game_state, before);
    return answer;
  }

  /** It is shown at once, while the bot thinks. @param {string} uci @returns {Promise<string>} */
  async play(uci) {
    const before = this.state;
    const ply = before.moves.length + 1;
    const left = { ...before.left, [this.actor]: this.timeLeft(this.actor) };
    this.update({ moves: [...before.moves, uci], left, undone: this.undoneAfter(uci) });
    const { error } = await this.post("move", { move_notation: uci, ply }, before);
    // The board tells, if only the answer was lost or the time was up.
    return this.state.moves[ply - 1] === uci || this.state.end ? "" : error;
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
