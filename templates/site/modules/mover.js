// Chooses among the legal moves that the engine has listed. The engine also reads what is typed.
import { find, announce } from "./dom.js";
import { loadEngine } from "./load-engine.js";
import { stepsOf, uciOf, positionAfter, describePly } from "./position.js";
import { shared } from "./shared.js";
import { sounds } from "./sounds.js";
import { Squares } from "./squares.js";

/** @import { Reading } from "./engine.js" */
/** @import { Ply } from "./position.js" */
/** @import { Replay } from "./replay.js" */

/** @typedef {{san: string, uci: string, ply: Ply, lead?: number}} LegalMove with the lead if it changes that */

/** @param {HTMLElement} panel @returns {LegalMove[]} */
function legalMovesOf({ dataset }) {
  return (dataset.legal?.match(/[^;]+/g) ?? []).map((row) => {
    const [san, uci, ply, lead] = row.split(" ");
    return { san, uci, ply: JSON.parse(ply), lead: Number(lead) };
  });
}

/** @param {Reading} reading @param {LegalMove[]} legal */
function explain({ kind, cause, moves }, legal) {
  const sans = legal
    .filter(({ uci }) => moves.length === 0 || moves.includes(uci))
    .map(({ san }) => san);
  if (kind === "ambiguous") {
    return `That could be ${sans.join(" or ")}.`;
  }
  const why = kind === "wrong_number" ? "its number is not that of the next move" : cause;
  return `That is not a legal move here${why && `: ${why}`}. These are: ${sans.sort().join(" ")}`;
}

/** It sends "choose" to its panel whenever `chosen` changes. */
export class Mover {
  /**
   * @param {HTMLElement} panel @param {Replay} replay
   * @param {(reading: Reading, legal: LegalMove[], typed: string) => string} word a refusal
   */
  constructor(panel, replay, word = explain) {
    this.word = word;
    this.panel = panel;
    this.replay = replay;
    /** @type {LegalMove[]} */
    this.legal = legalMovesOf(panel);
    /** @type {LegalMove | undefined} */
    this.chosen = undefined;
    /** Whether the visitor may not move just now, though there are legal moves. */
    this.isBarred = false;
    this.input = /** @type {HTMLInputElement} */ (find("#typed", panel));
    this.squares = new Squares(replay.board, (from, to) =>
      this.settle(
        this.legal.filter(({ ply }) => stepsOf(ply)[0][0] === from && stepsOf(ply)[0][1] === to),
      ),
    );

    this.life = new AbortController();
    replay.viewer.addEventListener("show", () => this.choose(undefined), this.life);
    find(".entry", panel).addEventListener("submit", (event) => {
      event.preventDefault();
      this.readTyped();
    });
    this.input.addEventListener("focus", () => loadEngine().catch(() => undefined));
    // What is chosen is always what the box says.
    this.input.addEventListener("input", () => this.replay.show(this.replay.shown));
    this.choose(undefined);
  }

  /** Takes the game as it now is. A chosen move that is still legal stays chosen. */
  catchUp() {
    const { chosen } = this;
    this.legal = legalMovesOf(this.panel);
    this.replay.catchUp();
    const kept = this.legal.find(({ uci }) => uci === chosen?.uci);
    if (kept) {
      this.choose(kept);
    } else if (chosen) {
      this.input.value = "";
    }
  }

  /** @param {boolean} isBarred */
  bar(isBarred) {
    if (isBarred !== this.isBarred) {
      this.isBarred = isBarred;
      this.panel.classList.toggle("barred", isBarred);
      this.input.value = "";
      this.replay.show(this.replay.shown);
    }
  }

  /** For a game that has ended. */
  close() {
    this.life.abort();
    this.replay.viewer.removeAttribute("data-chosen");
    this.squares.grid.remove();
  }

  async readTyped() {
    const typed = this.input.value;
    const { form } = this.input;
    const { replay } = this;
    form?.setAttribute("aria-busy", "true");
    const engine = await loadEngine().catch(() => undefined);
    form?.removeAttribute("aria-busy");
    if (typed !== this.input.value) {
      return;
    }
    if (this.legal.length === 0) {
      return shared.notices.answer("It is not your move.");
    }
    const reading = engine?.read(
      replay.start,
      replay.plies.slice(0, replay.frontier).map(uciOf),
      typed,
    );
    // A promotion that is typed with no piece stands for all four.
    const read = reading?.moves[0]?.slice(0, /[18][\s+#!?]*$/.test(typed) ? 4 : 5);
    const meant = this.legal.filter(
      ({ uci }) => reading?.kind === "legal" && uci.startsWith(`${read}`),
    );
    this.settle(meant);
    if (meant.length === 0) {
      shared.notices.answer(
        reading
          ? this.word(reading, this.legal, typed)
          : "The part of this page that reads moves did not load. Try again, or use the board.",
      );
    }
  }

  /** @param {LegalMove[]} moves one, or the promotions of one step, or none */
  async settle(moves) {
    shared.notices.answer();
    this.replay.autoplay(false);
    this.replay.show(this.replay.frontier);
    const piece = moves.length > 1 ? await this.askForPiece(moves[0]) : moves[0]?.uci[4];
    // The game may have moved on while the piece was asked for.
    const meant = moves.find(({ uci }) => uci[4] === piece);
    this.choose(this.legal.find(({ uci }) => uci === meant?.uci));
  }

  /**
   * @param {LegalMove} move
   * @returns {Promise<string>} a letter, or nothing if it is called off
   */
  askForPiece(move) {
    const dialog = /** @type {HTMLDialogElement} */ (find(".promotion", this.panel));
    for (const button of dialog.querySelectorAll("[value]")) {
      button.className = `pgn-ptype-color-${button.getAttribute("value")}${move.uci[3] === "8" ? "l" : "d"}`;
    }
    dialog.returnValue = "";
    dialog.showModal();
    return new Promise((resolve) =>
      dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }),
    );
  }

  /** @param {LegalMove | undefined} move */
  choose(move) {
    const { board, positions, leads, shown, frontier } = this.replay;
    move = this.isBarred ? undefined : move;
    this.chosen = move;
    this.replay.viewer.toggleAttribute("data-chosen", Boolean(move));
    if (move) {
      board.show(
        positionAfter(positions[shown], move.ply),
        move.lead ?? leads[shown],
        move.ply,
        move.san,
      );
      this.input.value = move.san;
      sounds.play(move.san);
      announce(`Chosen: ${describePly(positions[shown], move.ply, move.san)}`);
    }
    this.squares.offer(
      move || this.isBarred || shown < frontier ? [] : this.legal.map(({ ply }) => stepsOf(ply)[0]),
    );
    this.panel.dispatchEvent(new Event("choose", { bubbles: true }));
  }
}
