// One live game on the table. The node has the moves, the clocks and the result; this only shows them.
import { find, field, make } from "../../../../site/modules/dom.js";
import { call } from "../../../../site/modules/call.js";
import { shared } from "../../../../site/modules/shared.js";

/** @import { Table } from "../../../club/site/modules/table.js" */
/** @import { Action } from "../../../../live/modules/orders.js" */

/**
 * @typedef {object} Side
 * @property {string} color
 * @property {string} player_name
 * @property {number} rating
 * @property {number | null} change
 * @property {number} milliseconds
 * @property {boolean} is_running
 */
/**
 * @typedef {object} Game as the `live` endpoint gives it
 * @property {string} start_fen
 * @property {{uci: string}[]} moves
 * @property {string} status
 * @property {string} state in words
 * @property {Action[]} actions
 * @property {{color: string | null, clock: string, rated: boolean, remark: string, sides: Side[], talk: {player_name: string, text: string}[]}} live
 */

/** @param {Side} side */
const seatText = ({ player_name, rating, change }) =>
  `${player_name} ${rating}${change === null ? "" : ` (${change < 0 ? "−" : "+"}${Math.abs(change)})`}`;

export class LiveGame {
  /** @param {Table} table @param {string} id */
  constructor(table, id) {
    this.table = table;
    this.id = id;
    /** @type {Game | undefined} */
    this.game = undefined;
    this.heardAt = 0;
    this.asked = 0;
    this.answered = 0;
    this.isSaying = false;
    this.isMoving = false;
    this.actionsShown = "";
  }

  get isOpen() {
    return location.hash.slice(1).toUpperCase() === this.id;
  }

  /** An answer is dropped if a later question, or a post, has been answered already. */
  async catchUp() {
    const asked = ++this.asked;
    const game = await call(`live&game_id=${this.id}`);
    if (asked < this.answered || !this.isOpen || this.isMoving) {
      return;
    }
    // The clocks run on, since the node may be charging them.
    if (game.error) {
      game.isLost || shared.notices.answer(game.error);
      return;
    }
    const isNew = !this.game || this.game.live.color !== game.live.color;
    if (isNew) {
      const { color, rated, clock } = game.live;
      const heading = `${rated ? "Rated" : "Casual"} live game, ${clock}`;
      this.table.open(heading, color === "black", ({ uci }) => this.play(uci));
    }
    const hasEnded = this.game?.status === "active" && game.status !== "active";
    Object.assign(this, { game, answered: asked, heardAt: performance.now() });
    this.draw(game);
    if (isNew || hasEnded) {
      this.table.replay.reveal();
    }
    // After an outage their clock waits until they are back.
    const isStopped = !game.live.sides.some((/** @type {Side} */ each) => each.is_running);
    if (game.status === "active" && game.live.color && isStopped && !document.hidden) {
      call("attend", {});
    }
  }

  /** @param {Game} game */
  draw({ start_fen, moves, status, state, actions, live }) {
    const line = moves.map(({ uci }) => uci);
    const isPlaying = status === "active" && live.color !== null;
    find("#lobby").hidden = true;
    find(".pgnviewer").hidden = false;
    this.table.lay(start_fen, line, isPlaying && live.color === live.sides[line.length % 2].color);
    this.table.say(state);
    this.drawRemark(
      live.remark,
      actions.find(({ name }) => name === "accept_draw"),
    );
    find(".entry").hidden = !isPlaying;
    live.sides.forEach((side) => (find(`.tray.${side.color} .seat`).textContent = seatText(side)));
    this.drawClocks();
    this.drawActions(actions);
    this.drawTalk(live);
  }

  /** An offer can be accepted where it is shown. @param {string} text @param {Action} [acceptance] */
  drawRemark(text, acceptance) {
    const remark = find("#remark");
    if (remark.firstChild?.textContent !== text) {
      const onclick = () => acceptance && this.act(acceptance);
      const answer = acceptance
        ? [" ", Object.assign(make("button", "", "Agree"), { onclick })]
        : [];
      remark.replaceChildren(text, ...answer);
    }
  }

  /** @param {Side} side */
  timeLeft({ milliseconds, is_running }) {
    return Math.max(milliseconds - (is_running ? performance.now() - this.heardAt : 0), 0);
  }

  drawClocks() {
    for (const side of this.game?.live.sides ?? []) {
      this.table.showClock(side.color, this.timeLeft(side), side.is_running);
    }
  }

  /** Buttons that are right already are left alone, with the focus. @param {Action[]} actions */
  drawActions(actions) {
    const tools = Object.assign(find("#actions"), { hidden: false });
    const names = `${this.id} ${actions.map(({ name }) => name)}`;
    if (names !== this.actionsShown) {
      this.actionsShown = names;
      tools.replaceChildren(
        ...actions.map((action) =>
          Object.assign(make("button", "", action.label), { onclick: () => this.act(action) }),
        ),
      );
    }
  }

  /** @param {Game["live"]} live */
  drawTalk({ color, talk }) {
    const log = find('#talk [role="log"]');
    find("#talk").hidden = !color;
    if (log.dataset.game !== this.id) {
      log.dataset.game = this.id;
      log.replaceChildren();
    }
    for (const { player_name, text } of talk.slice(log.childElementCount)) {
      const line = log.appendChild(make("p"));
      line.append(make("bdi", "quiet", `${player_name}: `), make("bdi", "", text));
      log.scrollTop = log.scrollHeight;
    }
  }

  /** Shows a refusal, and in any case the game as the node then has it. @param {string} endpoint @param {object} fields */
  async post(endpoint, fields) {
    const answer = await call(endpoint, { game_id: this.id, ...fields });
    Object.assign(this, { isMoving: false, answered: ++this.asked });
    if (answer.error && this.game && this.isOpen) {
      this.draw(this.game);
    }
    shared.notices.answer(answer.error, endpoint !== "say");
    this.catchUp().then(() => endpoint === "say" || shared.notices.showBoard());
    return answer;
  }

  /** It stays on the board while it is on its way. @param {string} uci */
  play(uci) {
    this.isMoving = true;
    this.post("move", { move_notation: uci, ply: (this.game?.moves.length ?? 0) + 1 });
  }

  /** @param {Action} action */
  async act({ question, endpoint, fields }) {
    if (!question || confirm(question)) {
      const { success, facts } = await this.post(endpoint, fields);
      if (success && endpoint === "rematch") {
        location.hash = facts.game_id;
      }
    }
  }

  async say() {
    const box = field("#talk input");
    const text = box.value;
    if (this.isSaying) {
      return;
    }
    this.isSaying = true;
    const answer = await this.post("say", { text });
    this.isSaying = false;
    const { success } = (await answer.later) ?? answer;
    if (success && box.value === text) {
      box.value = "";
    }
  }
}
