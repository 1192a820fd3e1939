// Solves a puzzle from the tree of right moves in its page, and remembers which are solved.
"use strict";

/** @import { LegalMove } from "./mover.js" */

/** @typedef {{defence?: LegalMove, turn?: Turn}} Sequel none at the end */
/** @typedef {{legal: LegalMove[], right: Record<string, Sequel>}} Turn */

chesshive.define("puzzle.js", (require, exports) => {
  const { find } = require("./page.js");
  const { Replay } = require("./replay.js");
  const { Mover } = require("./mover.js");
  const { markSolved } = require("./solved.js");

  // Long enough to see one's own move.
  const PAUSE = 500;

  /** It sends "solved" to the document, with the fields that claim the credit. */
  class Solver {
    constructor() {
      this.panel = find(".play");
      this.replay = new Replay(find(".pgnviewer"), { hasAddress: false });
      this.mover = new Mover(this.panel, this.replay);
      /** @type {Turn | undefined} */
      this.turn = undefined;
      this.timer = 0;
      /** @type {string[]} */
      this.sans = [];
      this.panel.addEventListener(
        "choose",
        () => this.mover.chosen && this.judge(this.mover.chosen),
      );
      find(".again", this.panel).addEventListener("click", () => this.start());
      this.start();
    }

    start() {
      clearTimeout(this.timer);
      this.sans = [];
      this.replay.read();
      find(".notations").replaceChildren();
      this.say("", "The defence is played for you.");
      this.offer(JSON.parse(this.panel.dataset.turns ?? ""));
    }

    /** @param {Turn | undefined} turn */
    offer(turn) {
      this.turn = turn;
      this.mover.legal = turn?.legal ?? [];
      this.mover.input.value = "";
      this.mover.input.readOnly = !turn;
      this.replay.show(Infinity);
    }

    /** @param {string} kind @param {string} text */
    say(kind, text) {
      Object.assign(find("#verdict"), { className: kind, textContent: text });
    }

    /** @param {LegalMove} move */
    add({ san, ply }) {
      this.sans.push(san);
      this.replay.notate(this.replay.append(ply), san);
    }

    /** @param {LegalMove} move */
    judge(move) {
      clearTimeout(this.timer);
      const sequel = this.turn?.right[move.uci];
      if (!sequel) {
        const aim = this.replay.viewer.dataset.kind === "piece" ? "win a piece" : "force mate";
        this.say("wrong", `${move.san} does not ${aim} in time. Try again.`);
        this.timer = setTimeout(() => this.offer(this.turn), PAUSE);
        return;
      }
      this.add(move);
      this.offer(undefined);
      const { defence, turn } = sequel;
      if (!defence) {
        this.finish();
        return;
      }
      this.timer = setTimeout(() => {
        this.add(defence);
        this.offer(turn);
        this.say("right", `Right. The defence is ${defence.san}. Your move.`);
      }, PAUSE);
    }

    finish() {
      const moves = this.sans.join(" ");
      const { puzzle = "", day, kind } = this.replay.viewer.dataset;
      this.say(
        "right solved",
        `${moves.endsWith("#") ? "Checkmate" : "The piece is won"}. Solved!`,
      );
      markSolved(puzzle);
      if (this.panel.querySelector(".letter")) {
        find(".chosen", this.panel).textContent = moves;
        find("[data-copies]", this.panel).removeAttribute("disabled");
        document.dispatchEvent(new CustomEvent("solved", { detail: { kind, day, moves } }));
      }
    }
  }

  exports.solver = new Solver();
});
