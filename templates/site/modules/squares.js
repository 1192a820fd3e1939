// Lets a player take a piece from one square to another, by click, drag or keyboard.
import { find, make, announce } from "./dom.js";
import { colorOf, kindOf, squareName, pieceAt } from "./position.js";
import { placeClass } from "./board.js";

/** @import { Step } from "./position.js" */
/** @import { Board } from "./board.js" */

export class Squares {
  /** @param {Board} board @param {(from: number, to: number) => void} onStep */
  constructor(board, onStep) {
    this.board = board;
    this.onStep = onStep;
    /** @type {Step[]} */
    this.steps = [];
    this.selected = -1;
    this.buttons = Array.from({ length: 64 }, (_, square) => this.makeButton(square));
    this.buttons[board.isFlipped ? 38 : 33].tabIndex = 0;
    this.grid = Object.assign(make("div", "squares"), {
      role: "group",
      ariaLabel: "Squares. Use the arrows and Enter.",
    });
    this.grid.append(...this.buttons);
    find(".frame", board.viewer).append(this.grid);
  }

  /** @param {number} square */
  makeButton(square) {
    const button = Object.assign(make("button", placeClass(square)), { tabIndex: -1 });
    button.dataset.square = squareName(square);
    button.addEventListener("pointerdown", (event) => this.onPress(event, square));
    // A press must not take the focus, or the arrows would stop stepping through the game.
    button.addEventListener("mousedown", (event) => event.preventDefault());
    button.addEventListener("click", (event) => event.detail === 0 && this.activate(square));
    button.addEventListener("keydown", (event) => this.onKey(event, square));
    return button;
  }

  /** @param {Step[]} steps those that may be made now */
  offer(steps) {
    this.steps = steps;
    this.select(-1);
  }

  /** @param {number} square */
  isTarget(square) {
    return this.steps.some(([from, to]) => from === this.selected && to === square);
  }

  /** @param {number} chosen */
  select(chosen) {
    this.selected = this.steps.some(([from]) => from === chosen) ? chosen : -1;
    this.buttons.forEach((button, square) => {
      const piece = pieceAt(this.board.position, square);
      button.ariaLabel = [
        squareName(square),
        piece && `${colorOf(piece)} ${kindOf(piece)}`,
        this.isTarget(square) && "legal move",
      ]
        .filter(Boolean)
        .join(", ");
      button.ariaPressed = square === this.selected ? "true" : null;
      button.classList.toggle("target", this.isTarget(square));
      button.classList.toggle("occupied", Boolean(piece));
      button.classList.toggle(
        "movable",
        this.steps.some(([from]) => from === square),
      );
    });
  }

  /** @param {number} square */
  activate(square) {
    const from = this.selected;
    const isTarget = this.isTarget(square);
    this.select(isTarget || square === from ? -1 : square);
    if (isTarget) {
      this.onStep(from, square);
    } else if (this.selected === square) {
      const targets = new Set(
        this.steps.filter((step) => step[0] === square).map((step) => squareName(step[1])),
      );
      announce(`It can go to ${[...targets].join(", ")}`);
    }
  }

  /** @param {PointerEvent} press @param {number} square */
  onPress(press, square) {
    const wasSelected = square === this.selected;
    if (press.button === 0 && !wasSelected) {
      this.activate(square);
    }
    const piece = this.board.elementAt(square);
    if (
      press.button !== 0 ||
      square !== this.selected ||
      !piece ||
      this.grid.closest(".no-dragging")
    ) {
      return;
    }
    const drag = new AbortController();
    const box = this.buttons[square].getBoundingClientRect();
    window.addEventListener(
      "pointermove",
      ({ clientX, clientY }) => {
        piece.classList.add("lifted");
        piece.style.transform = `translate(${clientX - box.x - box.width / 2}px, ${clientY - box.y - box.height / 2}px)`;
      },
      drag,
    );
    /** @param {PointerEvent} event */
    const drop = (event) => {
      drag.abort();
      piece.style.transform = "";
      const under = /** @type {HTMLElement} */ (
        document.elementFromPoint(event.clientX, event.clientY)
      );
      const to = event.type === "pointerup" ? this.buttons.indexOf(under) : -1;
      if (this.isTarget(to) || (to === square && wasSelected)) {
        this.activate(to);
      }
      piece.classList.remove("lifted");
    };
    window.addEventListener("pointerup", drop, drag);
    window.addEventListener("pointercancel", drop, drag);
  }

  /** @param {KeyboardEvent} event @param {number} square */
  onKey(event, square) {
    const way = { ArrowUp: [0, 1], ArrowDown: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] }[
      event.key
    ];
    if (event.key === "Escape") {
      this.select(-1);
    } else if (way) {
      event.preventDefault();
      const [file, row] = [square >> 3, square & 7].map((at, axis) =>
        Math.max(0, Math.min(7, at + way[axis] * (this.board.isFlipped ? -1 : 1))),
      );
      this.buttons[square].tabIndex = -1;
      Object.assign(this.buttons[8 * file + row], { tabIndex: 0 }).focus();
    }
  }
}
