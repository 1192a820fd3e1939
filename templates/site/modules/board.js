// Shows a position by setting classes. The style sheet places and animates the pieces.
import { find, make } from "./dom.js";
import { KINDS, colorOf, kindOf, pieceAt, stepsOf, listPieces } from "./position.js";

/** @import { Piece, Ply, Position } from "./position.js" */

/** @param {number} square */
export const placeClass = (square) => `pgn-prow-${square & 7} pgn-pfile-${square >> 3}`;
/** @param {Piece} piece */
const pieceClass = (piece) =>
  `pgn-ptype-color-${piece.kind.toLowerCase()}${piece.kind < "a" ? "l" : "d"}`;

export class Board {
  /** @param {HTMLElement} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.surface = find(".pgn-board-img", viewer);
    /** @type {HTMLElement[]} */
    this.elements = [];
    /** @type {Position} */
    this.position = [];
    /** The side that is in check before any ply, as the server has marked it. */
    this.firstInCheck = viewer.querySelector(".frame:not(:has(.last)) .check")
      ? viewer.matches(".flip")
        ? "black"
        : "white"
      : "";
  }

  /**
   * @param {Position} position
   * @param {number} lead White's in material, as the engine counts it
   * @param {Ply} [ply] the one that led to it
   * @param {string} [san]
   */
  show(position, lead, ply, san = "") {
    this.position = position;
    // The server's pieces are for a page without scripts.
    for (const element of this.surface.querySelectorAll(".pgn-chessPiece")) {
      if (!this.elements.some((own) => own === element)) {
        element.remove();
      }
    }
    position.forEach((piece, index) => {
      this.elements[index] ??= this.surface.appendChild(make("div"));
      this.elements[index].className =
        `pgn-chessPiece ${pieceClass(piece)} ${placeClass(piece.square)}`;
    });
    this.elements.forEach((element, index) => {
      element.classList.toggle(
        "pgn-piece-hidden",
        !position[index] || Boolean(position[index].fate),
      );
    });
    this.showMarks(ply, san);
    this.showSide("white", "black", lead);
    this.showSide("black", "white", -lead);
  }

  /** @param {Ply | undefined} ply @param {string} san */
  showMarks(ply, san) {
    this.surface.querySelectorAll(".mark").forEach((mark) => mark.remove());
    const squares = ply ? stepsOf(ply)[0].slice(0, 2) : [];
    const marks = squares.map((square) => `last ${placeClass(square)}`);
    const mover = pieceAt(this.position, squares[1]);
    const king = this.position.find(
      (piece) =>
        kindOf(piece) === "king" &&
        (mover
          ? /[+#]$/.test(san) && colorOf(piece) !== colorOf(mover)
          : colorOf(piece) === this.firstInCheck),
    );
    if (king) {
      marks.push(`check ${placeClass(king.square)}`);
    }
    this.surface.prepend(...marks.map((mark) => make("div", `mark ${mark}`)));
  }

  /** @param {string} color @param {string} other @param {number} lead */
  showSide(color, other, lead) {
    const tray = find(`.tray.${color}`, this.viewer);
    const lost = this.position.filter(
      (piece) => piece.fate === "taken" && colorOf(piece) === other,
    );
    const taken = Object.values(KINDS)
      .flatMap((kind) => lost.filter((piece) => kindOf(piece) === kind))
      .map((piece) =>
        Object.assign(make("i", pieceClass(piece)), {
          role: "img",
          ariaLabel: `took a ${kindOf(piece)}`,
        }),
      );
    find(".taken", tray).replaceChildren(...taken);
    find(".lead", tray).textContent = lead > 0 ? `+${lead}` : "";
    find(`.list.${color}`, this.viewer).textContent = listPieces(this.position, color);
  }

  /** @param {number} square */
  elementAt(square) {
    const piece = pieceAt(this.position, square);
    return piece && this.elements[this.position.indexOf(piece)];
  }

  get isFlipped() {
    return this.viewer.classList.contains("flip");
  }
}
