// The club's own puzzles, each solved from the tree of right moves on its card.
"use strict";

/** @import { LegalMove } from "../mover.js" */
/** @import { Turn } from "../puzzle.js" */
/** @import { Table } from "./table.js" */

chesshive.define("puzzles.js", (require, exports) => {
  const { find } = require("../page.js");
  const { markSolved } = require("../solved.js");
  const { onButtons } = require("./dialogs.js");
  const { capital, otherThan } = require("./match.js");

  // Long enough to see one's own move.
  const PAUSE = 500;

  class PuzzleScreen {
    /** @param {Table} table */
    constructor(table) {
      this.table = table;
      this.cards = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-turns]")]);
      this.number = 1;
      /** @type {string[]} */
      this.moves = [];
      /** @type {Turn | undefined} */
      this.turn = undefined;
      this.timer = 0;
      onButtons({ restart: () => this.show(this.number) });
    }

    get card() {
      return this.cards[this.number - 1];
    }

    get side() {
      return this.card.dataset.fen?.includes(" b ") ? "black" : "white";
    }

    close() {
      clearTimeout(this.timer);
    }

    /** @param {number} number from 1 */
    show(number) {
      this.close();
      this.number = number;
      this.table.open(find("h2", this.card).textContent ?? "", this.side === "black", (move) =>
        this.judge(move),
      );
      find(".entry").hidden = false;
      this.table.say(find(".task", this.card).textContent ?? "");
      this.reset();
    }

    reset() {
      this.lay([], JSON.parse(this.card.dataset.turns ?? ""));
    }

    /** @param {string[]} moves @param {Turn} [turn] if a move is wanted */
    lay(moves, turn) {
      Object.assign(this, { moves, turn });
      this.table.lay(this.card.dataset.fen ?? "", moves, Boolean(turn));
    }

    /** @param {LegalMove} move */
    judge({ uci }) {
      const sequel = this.turn?.right[uci];
      const defence = sequel?.defence;
      this.lay([...this.moves, uci]);
      if (!sequel) {
        this.table.say("Try again", "wrong");
        this.timer = setTimeout(() => this.reset(), PAUSE);
      } else if (defence) {
        this.timer = setTimeout(() => {
          this.lay([...this.moves, defence.uci], sequel.turn);
          this.table.say(
            `Correct. ${capital(otherThan(this.side))} replied ${defence.san}, now find the mate`,
            "right",
          );
        }, PAUSE);
      } else {
        this.finish();
      }
    }

    finish() {
      this.table.say("Correct", "right");
      markSolved(this.card.dataset.solves ?? "");
      const next = (this.number % this.cards.length) + 1;
      Object.assign(find("#next"), { hidden: false, href: `#puzzles/${next}` });
      find(".entry").hidden = true;
    }
  }

  exports.PuzzleScreen = PuzzleScreen;
});
