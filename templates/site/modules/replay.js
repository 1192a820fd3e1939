// A game on a board, and the ply of it that is shown.
import { find, make, announce } from "./dom.js";
import { positionFromFen, placementOf, positionAfter, describePly } from "./position.js";
import { Board } from "./board.js";
import { bindControls } from "./controls.js";
import { shared } from "./shared.js";
import { sounds } from "./sounds.js";

/** @import { Ply, Position } from "./position.js" */

/** @typedef {{fen: string, plys: Ply[], display?: number}} ReplayData */

/** It sends "show" to the viewer whenever the board changes. */
export class Replay {
  /**
   * With `hasAddress`, `#ply-N` follows the board. With `branches`, a move may follow any ply.
   * @param {HTMLElement} viewer
   */
  constructor(viewer, { hasAddress = true, branches = false } = {}) {
    this.viewer = viewer;
    this.hasAddress = hasAddress;
    this.branches = branches;
    /** @type {string[]} */
    this.states = [];
    this.board = new Board(viewer);
    this.source = "";
    this.start = "";
    /** @type {Ply[]} */
    this.plies = [];
    /** @type {Position[]} */
    this.positions = [];
    /** White's lead in material, in each position. */
    this.leads = [0];
    this.shown = 0;
    this.delay = 1000;
    this.timer = 0;
    const { display } = this.read();

    bindControls(this);
    new ResizeObserver(() => this.scrollList()).observe(find(".notations", viewer));
    window.addEventListener("hashchange", () => this.followLink(this.linkedPly()));
    // By then the browser has scrolled to the move in the list.
    window.addEventListener("load", () => this.linkedPly() !== undefined && this.reveal());
    this.show(this.linkedPly() ?? (display ?? this.plies.length - 1) + 1);
  }

  read() {
    this.source = this.viewer.dataset.chess ?? "";
    const data = /** @type {ReplayData} */ (JSON.parse(this.source));
    const leads = find("[data-leads]", this.viewer)?.dataset.leads;
    this.load({ data, states: this.viewer.dataset.states, leads });
    return data;
  }

  /** @param {{data: ReplayData, states?: string, leads?: string}} game */
  load({ data, states = "", leads = "" }) {
    const [first, ...later] = leads.split(",").map(Number);
    this.start = data.fen;
    this.states = states.split(",");
    this.plies = [];
    this.positions = [positionFromFen(data.fen)];
    this.leads = [first];
    data.plys.forEach((ply, index) => this.append({ ply, lead: later[index] }));
  }

  /** The ply that a new move would follow. */
  get frontier() {
    return this.branches ? this.shown : this.plies.length;
  }

  /** Of the ply that is shown. */
  get fen() {
    return this.shown === 0
      ? this.start
      : `${placementOf(this.positions[this.shown])} ${this.states[this.shown - 1]}`;
  }

  /** "15. " or "15..." @param {number} ply */
  numberOf(ply) {
    const [, side, , , , first] = this.start.split(" ");
    const half = ply - (side === "b" ? 0 : 1);
    return `${Number(first ?? 1) + (half >> 1)}${half % 2 === 1 ? "..." : ". "}`;
  }

  /** Adds a ply to the list of moves. @param {number} ply @param {string} san */
  notate(ply, san, number = this.numberOf(ply)) {
    const link = Object.assign(make("a"), { href: `#ply-${ply}` });
    link.dataset.ply = String(ply);
    link.append(make("i", "", number), san);
    const item = make("li", number.includes("...") ? "black" : "");
    find(".notations", this.viewer).appendChild(item).append(link);
  }

  /** Scrolls to the board, if any of it is out of sight. */
  reveal() {
    find(".stage", this.viewer).scrollIntoView({ block: "nearest" });
    shared.notices.showBoard();
  }

  /** @param {number | undefined} ply */
  followLink(ply) {
    if (ply !== undefined) {
      this.go(ply);
      this.reveal();
    }
  }

  get isStale() {
    return this.source !== this.viewer.dataset.chess;
  }

  /** Takes the game as it now is. Somebody who is looking at an earlier move stays there. */
  catchUp() {
    const wasAtEnd = this.shown === this.plies.length;
    this.read();
    wasAtEnd ? this.step(Infinity) : this.show(this.shown);
  }

  /** @param {{ply: Ply, lead?: number}} move @returns {number} its number */
  append({ ply, lead = this.leads[this.plies.length] }) {
    this.leads.push(lead);
    this.positions.push(positionAfter(this.positions[this.plies.length], ply));
    return this.plies.push(ply);
  }

  linkedPly() {
    const found = /^#ply-(\d+)$/.exec(location.hash);
    return found && this.hasAddress ? Number(found[1]) : undefined;
  }

  /** @param {number} ply @returns {HTMLElement | null} */
  notation(ply) {
    return this.viewer.querySelector(`[data-ply="${ply}"]`);
  }

  /** @param {number} ply */
  playerOf(ply) {
    return this.notation(ply)?.parentElement?.querySelector("small :is(a, bdi)")?.textContent;
  }

  /** The address follows, so that any ply can be linked to. */
  link() {
    if (this.hasAddress) {
      history.replaceState(null, "", `#ply-${this.shown}`);
    }
  }

  /** @param {number} ply the number of plies played */
  show(ply) {
    this.viewer.querySelector(".notations [aria-current]")?.removeAttribute("aria-current");
    this.shown = Math.max(0, Math.min(ply, this.plies.length));
    const notation = this.notation(this.shown);
    this.board.show(
      this.positions[this.shown],
      this.leads[this.shown],
      this.plies[this.shown - 1],
      notation?.textContent ?? "",
    );
    this.viewer.toggleAttribute("data-earlier", this.shown < this.plies.length);
    if (notation) {
      notation.ariaCurrent = "step";
      if (document.activeElement?.matches("[data-ply]")) {
        notation.focus({ preventScroll: true });
      }
    }
    this.scrollList();
    // Browsers limit how often the address may change, so autoplay changes it when it stops.
    if (this.timer === 0 && (this.linkedPly() ?? this.shown) !== this.shown) {
      this.link();
    }
    this.viewer.dispatchEvent(new Event("show"));
  }

  /** Brings the ply that is shown to the middle of the list of moves. */
  scrollList() {
    const list = find(".notations", this.viewer);
    const top = this.notation(this.shown)?.getBoundingClientRect().top;
    if (top !== undefined) {
      list.scrollTop += top - list.getBoundingClientRect().top - list.clientHeight / 2;
    }
  }

  /** Shows a ply, and says so. @param {number} ply */
  step(ply) {
    const before = this.shown;
    this.show(ply);
    const notation = this.notation(this.shown);
    const san = notation?.textContent ?? "";
    const player = this.playerOf(this.shown);
    announce(
      this.shown === 0
        ? "The starting position"
        : `Move ${parseInt(this.numberOf(this.shown))}, ${describePly(
            this.positions[this.shown - 1],
            this.plies[this.shown - 1],
            san,
          )}${player ? `, by ${player}` : ""}`,
    );
    if (this.shown === before + 1) {
      sounds.play(san);
    }
  }

  /** @param {number} ply */
  go(ply) {
    this.autoplay(false);
    this.step(ply);
    this.link();
  }

  /** @param {boolean} isOn */
  autoplay(isOn) {
    if (this.timer !== 0 && !isOn) {
      this.link();
    }
    clearInterval(this.timer);
    const advance = () =>
      this.shown + 1 < this.plies.length ? this.step(this.shown + 1) : this.go(Infinity);
    this.timer = isOn ? setInterval(advance, this.delay) : 0;
    find(".pgn-button-play", this.viewer).ariaPressed = String(isOn);
  }

  /** @param {number} factor */
  changeSpeed(factor) {
    this.delay = Math.max(125, Math.min(this.delay / factor, 8000));
    this.autoplay(this.timer !== 0);
    announce(`Seconds a move: ${this.delay / 1000}`);
  }
}
