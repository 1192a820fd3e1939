// Solves a puzzle from the tree of right moves in its page, and remembers which are solved.
"use strict";

/** @import { Ply } from "./position.js" */
/** @import { LegalMove } from "./mover.js" */

/** @typedef {{defence?: {san: string, ply: Ply}, turn?: Turn}} Sequel none after mate */
/** @typedef {{legal: LegalMove[], right: Record<string, Sequel>}} Turn */

chesshive.define("puzzle.js", (require) => {
  const { preferences } = chesshive;
  const { find, make } = require("./page.js");
  const { Replay } = require("./replay.js");
  const { Mover } = require("./mover.js");

  // Long enough to see one's own move.
  const PAUSE = 500;

  function showSolvedMarks() {
    for (const each of document.querySelectorAll("[data-solves]")) {
      const name = each.getAttribute("data-solves");
      each.classList.toggle("solved", preferences.get(`solved-${name}`) !== "");
    }
  }

  /** It sends "solved" to the document, with the `day` and `moves` that claim the credit. */
  class Solver {
    constructor() {
      this.panel = find(".play");
      this.replay = new Replay(find(".pgnviewer"));
      this.mover = new Mover(this.panel, this.replay);
      /** @type {Turn | undefined} */
      this.turn = undefined;
      this.timer = 0;
      this.panel.addEventListener(
        "choose",
        () => this.mover.chosen && this.judge(this.mover.chosen),
      );
      find(".again", this.panel).addEventListener("click", () => this.start());
      this.start();
    }

    start() {
      clearTimeout(this.timer);
      this.replay.plies.length = 0;
      this.replay.positions.length = 1;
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

    /** @param {{san: string, ply: Ply}} move */
    add({ san, ply }) {
      const number = this.replay.append(ply);
      const link = Object.assign(make("a", "", san), { href: `#ply-${number}` });
      link.dataset.ply = String(number);
      find(".notations").appendChild(make("li")).append(link);
    }

    /** @param {LegalMove} move */
    judge(move) {
      clearTimeout(this.timer);
      const sequel = this.turn?.right[move.uci];
      if (!sequel) {
        this.say("wrong", `${move.san} does not force mate in time. Try again.`);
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
      this.say("right solved", "Checkmate. Solved!");
      const day = this.replay.viewer.dataset.puzzle;
      preferences.set(`solved-${day}`, "yes");
      showSolvedMarks();
      if (this.panel.querySelector(".letter")) {
        const moves = [...document.querySelectorAll(".notations a")].map(
          (each) => each.textContent,
        );
        find(".chosen", this.panel).textContent = moves.join(" ");
        find("[data-copies]", this.panel).removeAttribute("disabled");
        document.dispatchEvent(
          new CustomEvent("solved", { detail: { day, moves: moves.join(" ") } }),
        );
      }
    }
  }

  new Solver();
  showSolvedMarks();
  document.addEventListener("refreshed", showSolvedMarks);
});
