// One person plays all four seats. The state is a list of moves, how many are shown and the piece in
// hand; the engine replays the list for all the rest.
import { find, field, make, announce } from "../dom.js";
import { SEATS, phrase, list, standing, explain, explainList } from "./wording.js";
import { Compass } from "./compass.js";
import { Score } from "./score.js";
import { shelf } from "./shelf.js";

/** @import { Engine, DuplicateLook } from "../engine.js" */
/** @import { Diamond } from "./compass.js" */

export class Sandbox extends EventTarget {
  /** @param {Engine} engine */
  constructor(engine) {
    super();
    this.engine = engine;
    /** @type {string[]} */
    this.moves = [];
    this.ply = 0;
    this.chosen = "";
    this.example = "";
    /** @type {HTMLElement[]} the example's paragraph for each ply */
    this.captions = [];
    this.look = engine.duplicate("");
    this.compass = new Compass((square, diamond) => this.touch(square, diamond));
    this.score = new Score((ply) => this.go(ply));
  }

  /** The part of the address that brings all this back. */
  get state() {
    const { example, moves, ply } = this;
    const fields = new URLSearchParams(example ? { example } : { moves: moves.join(" ") });
    return `${fields}${example || ply < moves.length ? `&ply=${ply}` : ""}`;
  }

  /** A game to go back to, if there is one. */
  get other() {
    const isOwn = !this.example && this.moves.join(" ") === shelf.own;
    return { isOwn, moves: isOwn ? shelf.earlier[0] : shelf.own };
  }

  /** @param {string} text @returns {string} why nothing has changed, or empty */
  show(text, ply = Infinity) {
    const { refusal, moves } = this.engine.duplicate(text);
    if (refusal) {
      return explainList(refusal);
    }
    Object.assign(this, { moves, example: "", captions: [] });
    this.go(ply);
    return "";
  }

  /** The same, as the visitor's own game. @param {string} text */
  adopt(text) {
    const { refusal, moves } = this.engine.duplicate(text);
    if (!refusal) {
      shelf.keep(moves.join(" "));
    }
    return this.show(text);
  }

  /** @param {string} state as in the address */
  restore(state) {
    const fields = new URLSearchParams(state);
    const example = fields.get("example") ?? "";
    const lesson = document.getElementById(`example-${example}`);
    const ply = parseInt(fields.get("ply") ?? "");
    if (lesson instanceof HTMLTemplateElement) {
      const captions = [...lesson.content.querySelectorAll("p")];
      const moves = captions.slice(1).map(({ dataset }) => dataset.move);
      Object.assign(this, { moves, example, captions });
      this.go(ply || 0);
      return "";
    }
    return this.show(fields.get("moves") ?? shelf.own, isNaN(ply) ? Infinity : ply);
  }

  /** @param {number} ply */
  go(ply) {
    this.ply = Math.max(0, Math.min(ply, this.moves.length));
    this.look = this.engine.duplicate(this.moves.slice(0, this.ply).join(" "));
    const caption = this.captions[this.ply];
    this.choose(caption?.dataset.choose ?? "", "");
    this.score.draw(this.moves, this.ply);
    find("#standing").textContent = `${standing(this.look)}.`;
    find("#caption").textContent = caption?.textContent ?? "";
    announce([this.lastMove, `${standing(this.look)}.`, caption?.textContent].join(" ").trim());
    this.dispatchEvent(new Event("show"));
  }

  /** In words, with the ghosts that it made. */
  get lastMove() {
    if (this.ply === 0) {
      return "";
    }
    const before = this.engine.duplicate(this.moves.slice(0, this.ply - 1).join(" "));
    const ghosts = Object.entries(this.look.ghosts).flatMap(([board, squares]) =>
      squares
        .filter((square) => !before.ghosts[board].includes(square))
        .map((square) => `${square} on ${board.toUpperCase()}`),
    );
    const made = ghosts.length > 0 ? `, which makes a ghost of ${list(ghosts)}` : "";
    return `${phrase(SEATS[(this.ply - 1) % SEATS.length])} played ${this.moves[this.ply - 1]}${made}.`;
  }

  /** @param {string} square of a piece of the mover's, or empty @param {string} hint */
  choose(square, hint) {
    this.chosen = square;
    this.compass.draw(this.look, square);
    const steps = this.look.legal.filter((move) => square && move.startsWith(square));
    const buttons = [...new Set(steps.map((move) => move.slice(0, 4)))].map((step) => {
      const button = make("button", "", step);
      button.addEventListener("click", () => this.step(step));
      return button;
    });
    const hadFocus = find("#choices").contains(document.activeElement);
    find("#choices").replaceChildren(...buttons);
    if (hadFocus) {
      find("#back").focus({ preventScroll: true });
    }
    find("#hint").textContent = hint;
    find("#problem").textContent = "";
  }

  /** Where a piece of the mover's can go. @param {string} square */
  prospects(square) {
    /** @param {string[]} moves */
    const targets = (moves) =>
      list([
        ...new Set(moves.filter((move) => move.startsWith(square)).map((to) => to.slice(2, 4))),
      ]);
    const playable = targets(this.look.legal);
    return [
      playable ? `Playable: ${playable}.` : "It has no move that is legal on both boards.",
      ...Object.entries(this.look.legal_only_on).map(
        ([board, moves]) =>
          targets(moves) && `Legal on ${board.toUpperCase()} only: ${targets(moves)}.`,
      ),
    ]
      .filter(Boolean)
      .join(" ");
  }

  /** @param {string} square @param {Diamond} diamond */
  touch(square, diamond) {
    const { look, chosen } = this;
    const man = diamond.men.get(square);
    const isMovers = look.status === "active" && this.compass.of(look.turn).includes(diamond);
    if (isMovers && man?.seat === look.turn && square !== chosen) {
      const what = man.isGhost ? "A ghost: its twin has been captured. " : "";
      this.choose(square, what + this.prospects(square));
    } else if (isMovers && chosen && square !== chosen) {
      return this.step(chosen + square);
    } else {
      const isOthers = man && man.seat !== look.turn && look.status === "active";
      this.choose("", isOthers ? `That is ${phrase(man.seat)}’s. ${standing(look)}.` : "");
    }
    announce(find("#hint").textContent ?? "");
  }

  /** Asks for a promotion's piece. @param {string} step from and to */
  step(step) {
    if (!this.look.legal.includes(`${step}q`)) {
      return void this.play(step);
    }
    const dialog = /** @type {HTMLDialogElement} */ (find(".promotion"));
    Object.assign(dialog, { className: `promotion ${this.look.turn}`, returnValue: "" });
    dialog.onclose = () => dialog.returnValue && this.play(step + dialog.returnValue);
    dialog.showModal();
  }

  /** A move that differs from the list's next one cuts off the rest. @param {string} typed */
  play(typed) {
    const { refusal, moves } = this.engine.duplicate(this.look.moves.join(" "), typed);
    if (refusal) {
      find("#problem").textContent = explain(refusal);
      find("#problem").scrollIntoView({ block: "nearest" });
    } else if (moves.at(-1) === this.moves[this.ply]) {
      this.go(this.ply + 1);
    } else {
      this.adopt(moves.join(" "));
    }
    return !refusal;
  }

  playTyped() {
    const box = field("#typed");
    if (box.value.trim() && this.play(box.value)) {
      box.value = "";
    }
  }
}
