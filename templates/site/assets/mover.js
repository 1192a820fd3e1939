// Chooses among the legal moves that the engine has listed.
"use strict";

/** @import { Ply } from "./position.js" */
/** @import { Replay } from "./replay.js" */

/** @typedef {{san: string, uci: string, ply: Ply}} LegalMove */

chesshive.define("mover.js", (require, exports) => {
  const { find, announce } = require("./page.js");
  const { stepsOf, positionAfter, describePly } = require("./position.js");
  const { sounds } = require("./sounds.js");
  const { Squares } = require("./squares.js");

  /**
   * The moves that typed text could mean. Case counts only where it must, as in bxc3 and Bxc3.
   * @param {string} typed @param {LegalMove[]} legal
   */
  function movesMeantBy(typed, legal) {
    /** @param {string} text */
    const bare = (text) =>
      text
        .replace(/^\s*\d+\s*[.…]+/, "")
        .replace(/0/g, "O")
        .replace(/[^a-wyzA-WYZ\d]/g, "");
    /** @param {LegalMove} move */
    const spellings = ({ san, uci }) => {
      const piece = /^[KQRBN]/.exec(san)?.[0] ?? "";
      return [san, uci, piece + uci, piece + uci.slice(2), piece + uci[0] + uci.slice(2)].map(bare);
    };
    const text = bare(typed);
    const tests = [text, text.toLowerCase()].map(
      (wanted, isLoose) => (/** @type {LegalMove} */ move) =>
        spellings(move)
          .flatMap((each) => [each, move.uci[4] ? each.slice(0, -1) : each])
          .some((each) => (isLoose ? each.toLowerCase() : each) === wanted),
    );
    return tests.map((test) => legal.filter(test)).find((moves) => moves.length > 0) ?? [];
  }

  /** It sends "choose" to its panel whenever `chosen` changes. */
  class Mover {
    /** @param {HTMLElement} panel @param {Replay} replay */
    constructor(panel, replay) {
      this.panel = panel;
      this.replay = replay;
      /** @type {LegalMove[]} */
      this.legal = JSON.parse(panel.dataset.legal ?? "[]");
      /** @type {LegalMove | undefined} */
      this.chosen = undefined;
      this.input = /** @type {HTMLInputElement} */ (find("#typed", panel));
      this.squares = new Squares(replay.board, (from, to) =>
        this.settle(
          this.legal.filter(({ ply }) => stepsOf(ply)[0][0] === from && stepsOf(ply)[0][1] === to),
        ),
      );

      replay.viewer.addEventListener("show", () => this.choose(undefined));
      find(".entry", panel).addEventListener("submit", (event) => {
        event.preventDefault();
        this.settle(movesMeantBy(this.input.value, this.legal));
      });
      this.choose(undefined);
    }

    /** @param {LegalMove[]} moves */
    async settle(moves) {
      this.replay.autoplay(false);
      this.replay.show(Infinity);
      const isOneStep = new Set(moves.map(({ uci }) => uci.slice(0, 4))).size === 1;
      if (isOneStep) {
        const piece = moves.length > 1 ? await this.askForPiece(moves[0]) : moves[0].uci[4];
        this.choose(moves.find(({ uci }) => uci[4] === piece));
      } else {
        const sans = (moves.length > 0 ? moves : this.legal).map(({ san }) => san);
        find("#problem", this.panel).textContent =
          moves.length > 0
            ? `That could be ${sans.join(" or ")}.`
            : `That is not a legal move here. These are: ${sans.sort().join(" ")}`;
      }
    }

    /**
     * @param {LegalMove} move
     * @returns {Promise<string>} a letter, or nothing if it is called off
     */
    askForPiece(move) {
      const dialog = /** @type {HTMLDialogElement} */ (find(".promotion", this.panel));
      for (const button of dialog.querySelectorAll("button")) {
        button.className = `pgn-ptype-color-${button.value}${move.uci[3] === "8" ? "l" : "d"}`;
      }
      dialog.returnValue = "";
      dialog.showModal();
      return new Promise((resolve) =>
        dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }),
      );
    }

    /** @param {LegalMove | undefined} move */
    choose(move) {
      const { board, positions, shown, plies } = this.replay;
      this.chosen = move;
      find("#problem", this.panel).textContent = "";
      if (move) {
        board.show(positionAfter(positions[shown], move.ply), move.ply, move.san);
        this.input.value = move.san;
        sounds.play(move.san);
        announce(`Chosen: ${describePly(positions[shown], move.ply, move.san)}`);
      }
      this.squares.offer(
        move || shown < plies.length ? [] : this.legal.map(({ ply }) => stepsOf(ply)[0]),
      );
      this.panel.dispatchEvent(new Event("choose"));
    }
  }

  exports.Mover = Mover;
});
