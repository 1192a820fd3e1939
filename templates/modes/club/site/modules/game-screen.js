// The game that is being played: it draws the match on the table, and keeps it over a reload.
import { find, field } from "../../../../site/modules/dom.js";
import { shared } from "../../../../site/modules/shared.js";
import { confirmThat, onButtons } from "./dialogs.js";
import { member, signed } from "./member.js";
import { keepsGames } from "./settings.js";
import { SIDES, capital } from "./match.js";
import { LocalMatch } from "./local-match.js";
import { NodeMatch } from "./node-match.js";
import { preferences } from "../../../../site/modules/preferences.js";

/** @import { Match } from "./match.js" */
/** @import { Table } from "./table.js" */

const TICK = 200;

/** @param {Match} match */
export function showSeats(match) {
  for (const side of SIDES) {
    find(`.tray.${side} .seat`).textContent = match.nameOf(
      side,
      member.record?.player_name ?? "Guest",
    );
  }
}

export class GameScreen {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    /** @type {LocalMatch | NodeMatch | undefined} */
    this.match = undefined;
    this.isShown = false;
    /** The game as this tab last read it from the browser, or wrote it there. */
    this.kept = "";
    this.bindButtons();
    setInterval(() => this.drawClocks(), TICK);
  }

  /** They may have moved meanwhile, by netmail or in another tab. */
  catchUp() {
    if (this.match instanceof NodeMatch && this.isInProgress) {
      this.match.catchUp();
    }
  }

  get isInProgress() {
    return this.match !== undefined && !this.match.state.end;
  }

  /** @param {NonNullable<GameScreen["match"]>} match */
  take(match) {
    this.match?.close();
    this.match = match;
    this.isShown = false;
    match.addEventListener("change", () => this.match === match && this.draw());
    match.update({});
  }

  /** Only a change is written, since another tab may have a later game. */
  keep() {
    const { match } = this;
    const state = (match instanceof NodeMatch && match.confirmed) || match?.state;
    const text = state && (state.id || keepsGames()) ? JSON.stringify(state) : "";
    if (text !== this.kept) {
      this.kept = text;
      preferences.set("club-game", text);
    }
  }

  /** Takes the game that the browser has kept, if it is the visitor's. Says whether it did. */
  takeKept() {
    const { engine } = this.table;
    const state = JSON.parse(preferences.get("club-game") || "null");
    const theirs = [...(member.record?.in_play ?? []), ...(member.record?.history ?? [])];
    const isTheirs = theirs.some(({ game_id }) => game_id === state?.id);
    if (!isTheirs && (!state || state.id || !keepsGames())) {
      return false;
    }
    const match = isTheirs ? new NodeMatch(engine, state) : new LocalMatch(engine, state);
    this.kept = JSON.stringify(match.state);
    this.take(match);
    return true;
  }

  /** One that cannot be had any more is forgotten. */
  async restore() {
    try {
      if (this.takeKept() && this.match instanceof NodeMatch && !member.isSilent) {
        await this.match.catchUp();
      }
    } catch (error) {
      shared.notices.answer(
        `Your last game cannot be opened: ${/** @type {Error} */ (error).message}`,
      );
    }
  }

  /** A game that the browser plays is one game in all its tabs. Says whether it has changed. */
  followOtherTab() {
    const text = preferences.get("club-game");
    const isLocal = text !== "" && !JSON.parse(text).id && !(this.match instanceof NodeMatch);
    return isLocal && text !== this.kept && this.takeKept();
  }

  /**
   * Starts another game, once the visitor has agreed to leave theirs. Says whether it did.
   * @param {() => Promise<GameScreen["match"]>} begin @param {boolean} [isRated]
   */
  async replace(begin, isRated) {
    const { match, isInProgress } = this;
    const losesThis = isInProgress && match?.state.rated;
    const loses = losesThis || (isRated && member.record?.in_play.some(({ rated }) => rated));
    const isLoss = loses && !(losesThis && match.actions.includes("abort"));
    const detail = isLoss ? "Leaving a rated game is a loss." : "Your game is still in progress.";
    if ((isInProgress || loses) && !(await confirmThat("Leave this game?", detail, "Leave game"))) {
      return false;
    }
    try {
      const fault = losesThis && !match.state.end && (await match.resign());
      if (fault) {
        throw new Error(fault);
      }
      const next = await begin();
      next && this.resume(next);
      return Boolean(next);
    } catch (error) {
      shared.notices.answer(/** @type {Error} */ (error).message);
      return false;
    }
  }

  /** @param {NonNullable<GameScreen["match"]>} match */
  resume(match) {
    this.take(match);
    location.hash === "#game"
      ? window.dispatchEvent(new Event("hashchange"))
      : (location.hash = "game");
  }

  show() {
    const { match } = this;
    if (match) {
      const isFlipped = match.mode === "pva" && match.actor === "black";
      this.table.open(match.heading, isFlipped, ({ uci }) => this.remarkOn(match.play(uci)));
      this.isShown = true;
      this.draw();
    }
  }

  /** @param {Promise<string | void> | undefined} action */
  async remarkOn(action) {
    shared.notices.answer();
    shared.notices.answer((await action) ?? undefined);
    shared.notices.showBoard();
  }

  draw() {
    this.keep();
    const { match } = this;
    if (!match || !this.isShown) {
      return;
    }
    const { fen, moves, end, offer, rated, rating, change = 0, isPaused } = match.state;
    this.table.lay(fen, moves, match.takesMove);
    this.table.say(match.status, !end && match.look.check ? "check" : "");
    showSeats(match);
    this.drawClocks();
    find(".entry").hidden = Boolean(end) || match.mode === "ava";
    find("#actions").hidden = Boolean(end);
    const hasEnded = end && find("#result").hidden;
    find("#result").hidden = !end;
    find("#analyse").hidden = !end;
    find("#outcome").textContent =
      rated && rating ? `Rating ${rating} (${signed(change)})` : "Casual game, no rating change";
    find("#offer").hidden = !offer;
    find("#offer b").textContent = offer ? `${capital(offer)} offers a draw` : "";
    const button = (/** @type {string} */ name) => field(`#actions [data-does=${name}]`);
    button("undo").disabled = !match.actions.includes("undo");
    button("redo").disabled = !match.canRedo;
    button("draw").disabled =
      !match.actions.includes("offer") || !match.takesMove || Boolean(offer);
    button("resign").disabled = !match.actions.some((each) => ["give_up", "abort"].includes(each));
    Object.assign(button("pause"), {
      hidden: match.mode !== "ava",
      textContent: isPaused ? "Go on" : "Pause",
    });
    if (hasEnded) {
      shared.notices.showBoard();
    }
  }

  drawClocks() {
    const { match } = this;
    if (match?.state.clock && this.isShown) {
      for (const side of SIDES) {
        const isRunning = !match.state.end && match.look.side === side;
        this.table.showClock(side, match.timeLeft(side), isRunning);
      }
    }
  }

  /**
   * The game may end while the question is open.
   * @param {[string, string, string]} question @param {() => Promise<string | void> | undefined} act
   */
  async onceConfirmed(question, act) {
    if ((await confirmThat(...question)) && this.isInProgress) {
      this.remarkOn(act());
    }
  }

  bindButtons() {
    const local = () => /** @type {LocalMatch} */ (this.match);
    onButtons({
      undo: () => this.remarkOn(this.match?.undo()),
      redo: () => this.remarkOn(this.match?.play(this.match.state.undone[0])),
      pause: () => local().update({ isPaused: !local().state.isPaused }),
      accept: () => local().finish("draw-agreement"),
      decline: () => local().update({ offer: undefined }),
      draw: () =>
        this.onceConfirmed(["Offer a draw?", "", "Offer draw"], () => this.match?.offerDraw()),
      resign: () => {
        const isLoss = this.match?.state.rated && !this.match.actions.includes("abort");
        const detail = isLoss ? "It lowers your rating." : "";
        const side = this.match?.actor === "white" ? "White" : "Black";
        const level = Math.max(...Object.values(this.match?.state.levels ?? {}).map(Number), 0);
        const question = `Resign this game as ${side}${level ? `, against level ${level}` : ""}?`;
        this.onceConfirmed([question, detail, "Resign"], () => this.match?.resign());
      },
    });
  }
}
