// Draws the four turned boards and their seats. Each square is a button that turns with its board,
// so the browser finds where a click lands.
import { find, make } from "../dom.js";
import { colorOf, kindOf, squareName, positionFromFen, listPieces } from "../position.js";
import { SEATS, phrase, boardsOf } from "./wording.js";

/** @import { DuplicateLook } from "../engine.js" */
/** @typedef {{seat: string, kind: string, isGhost: boolean}} Man */

// Right angles that each board is turned by, beyond the 45° of all.
const QUARTERS = { se: 0, ne: 1, nw: 2, sw: 3 };
const ARROWS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
// Clockwise from White's forward, in places of the grid.
const STRIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/** @param {string} kind */
function shapeOf(kind) {
  const [picture, use] = ["svg", "use"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  use.setAttribute("href", `#${kind}`);
  picture.append(use);
  return picture;
}

export class Diamond {
  /** @param {HTMLElement} element @param {(square: string, diamond: Diamond) => void} onSquare */
  constructor(element, onSquare) {
    const { board = "", white = "", black = "" } = element.dataset;
    this.element = element;
    this.name = /** @type {keyof typeof QUARTERS} */ (board);
    /** @type {Record<string, string>} */
    this.seats = { white, black };
    /** @type {Map<string, Man>} */
    this.men = new Map();
    this.buttons = Array.from({ length: 64 }, (_, place) => {
      const square = squareName(8 * (place & 7) + 7 - (place >> 3));
      const button = Object.assign(make("button"), { tabIndex: place === 36 ? 0 : -1 });
      button.dataset.square = square;
      // A press must not take the focus, or the arrows would stop stepping through the game.
      button.addEventListener("mousedown", (event) => event.preventDefault());
      button.addEventListener("click", () => onSquare(square, this));
      button.addEventListener("keydown", (event) => this.onKey(event, place));
      return button;
    });
    const legends = Object.entries({ files: "abcdefgh", numbers: "87654321" }).map(
      ([edge, signs]) => {
        const legend = Object.assign(make("div", edge), { ariaHidden: "true" });
        legend.append(...[...signs].map((sign) => make("span", "", sign)));
        return legend;
      },
    );
    element.ariaLabel = `Board ${board.toUpperCase()}: ${phrase(white)} and ${phrase(black)}`;
    element.append(...this.buttons, ...legends);
  }

  /** Each arrow goes the way it points, but for the same 45° on every board. @param {KeyboardEvent} event @param {number} place */
  onKey(event, place) {
    if (ARROWS.includes(event.key)) {
      event.preventDefault();
      const stride = STRIDES[(ARROWS.indexOf(event.key) + 4 - QUARTERS[this.name]) % 4];
      const [column, row] = [place & 7, place >> 3].map((at, axis) =>
        Math.max(0, Math.min(7, at + stride[axis])),
      );
      this.buttons.forEach((button) => (button.tabIndex = -1));
      Object.assign(this.buttons[8 * row + column], { tabIndex: 0 }).focus();
    }
  }

  /** @param {DuplicateLook} look @param {string} chosen the square of a piece, or empty */
  draw(look, chosen) {
    const { name, seats } = this;
    this.men = new Map(
      positionFromFen(look.boards[name]).map((piece) => {
        const square = squareName(piece.square);
        const isGhost = look.ghosts[name].includes(square);
        return [square, { seat: seats[colorOf(piece)], kind: kindOf(piece), isGhost }];
      }),
    );
    const isMovers = boardsOf(look.turn).includes(name) && look.status === "active";
    const last = look.moves.findLast((_, at) => boardsOf(SEATS[at % 4]).includes(name)) ?? "";
    const isLatest = boardsOf(SEATS[(look.moves.length + 3) % 4]).includes(name);
    this.element.className = `diamond ${isMovers ? `in-turn ${look.turn}` : ""}`;
    for (const button of this.buttons) {
      const square = button.dataset.square ?? "";
      /** @param {string[]} moves */
      const reaches = (moves) => chosen && moves.some((move) => move.startsWith(chosen + square));
      this.drawSquare(button, this.men.get(square), {
        chosen: isMovers && square === chosen,
        playable: isMovers && reaches(look.legal),
        "one-sided": reaches(look.legal_only_on[name]),
        last: isLatest && [last.slice(0, 2), last.slice(2, 4)].includes(square),
        check: look.checks[name] === square,
      });
    }
  }

  /** @param {HTMLElement} button @param {Man | undefined} man @param {Record<string, unknown>} marks */
  drawSquare(button, man, marks) {
    const on = Object.keys(marks).filter((mark) => marks[mark]);
    button.className = [man?.seat, man?.isGhost && "ghost", ...on].filter(Boolean).join(" ");
    button.ariaPressed = marks.chosen ? "true" : null;
    button.ariaLabel = [
      button.dataset.square,
      man && `${phrase(man.seat)}’s ${man.isGhost ? "ghost " : ""}${man.kind}`,
      marks.check && "in check",
      marks.playable && "playable",
      marks["one-sided"] && "legal on this board only",
      marks.last && "last move",
    ]
      .filter(Boolean)
      .join(", ");
    if (button.dataset.kind !== (man?.kind ?? "")) {
      button.dataset.kind = man?.kind ?? "";
      button.replaceChildren(...(man ? [shapeOf(man.kind)] : []));
    }
  }

  /** For a screen reader: a term and its description. @param {DuplicateLook} look */
  inWords(look) {
    const position = positionFromFen(look.boards[this.name]);
    const ghosts = look.ghosts[this.name].join(" ");
    return [
      make("dt", "", this.name.toUpperCase()),
      ...Object.entries(this.seats).map(([color, seat]) =>
        make("dd", "", `${phrase(seat)}: ${listPieces(position, color)}`),
      ),
      ...(ghosts ? [make("dd", "", `Ghosts: ${ghosts}`)] : []),
    ];
  }
}

/** @param {DuplicateLook} look @param {string} seat */
function lotOf({ status, turn, loser, winners }, seat) {
  if (status === "active") {
    return seat === turn ? "to move" : "";
  }
  return seat === loser ? "lost" : winners.includes(seat) ? "won" : "drew";
}

export class Compass {
  /** @param {(square: string, diamond: Diamond) => void} onSquare */
  constructor(onSquare) {
    this.diamonds = [...find(".compass").querySelectorAll(".diamond")].map(
      (element) => new Diamond(/** @type {HTMLElement} */ (element), onSquare),
    );
  }

  /** @param {DuplicateLook} look @param {string} chosen */
  draw(look, chosen) {
    this.diamonds.forEach((diamond) => diamond.draw(look, chosen));
    for (const seat of SEATS) {
      find(`.seat.${seat}`).dataset.lot = find(`.seat.${seat} span`).textContent = lotOf(
        look,
        seat,
      );
    }
    const round = Math.floor(look.moves.length / SEATS.length) + 1;
    const ending = look.status.startsWith("draw") ? "draw" : look.status;
    find(".hub").replaceChildren(
      ...(look.status === "active"
        ? [make("small", "", `Round ${round}`), make("b", "", phrase(look.turn))]
        : [make("b", "", ending), make("small", "", "provisional")]),
    );
    find("#in-words").replaceChildren(...this.diamonds.flatMap((each) => each.inWords(look)));
  }

  /** @param {string} seat */
  of(seat) {
    return this.diamonds.filter(({ name }) => boardsOf(seat).includes(name));
  }
}
