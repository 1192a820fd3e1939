// Steps through a game by its buttons, its moves, the keyboard, a swipe or the address.
"use strict";

/** @import { Ply, Position } from "./position.js" */

chesshive.define("replay.js", (require, exports) => {
  const { find, announce } = require("./page.js");
  const { positionFromFen, positionAfter, describePly } = require("./position.js");
  const { Board } = require("./board.js");
  const { sounds } = require("./sounds.js");

  /** It sends "show" to the viewer whenever the board changes. */
  class Replay {
    /** @param {HTMLElement} viewer */
    constructor(viewer) {
      this.viewer = viewer;
      this.board = new Board(viewer);
      this.source = "";
      this.start = "";
      /** @type {Ply[]} */
      this.plies = [];
      /** @type {Position[]} */
      this.positions = [];
      this.shown = 0;
      this.delay = 1000;
      this.timer = 0;
      const { display } = this.read();

      this.bindButtons();
      this.bindSwipe();
      window.addEventListener("keydown", (event) => this.onKey(event));
      window.addEventListener("hashchange", () => this.go(this.linkedPly() ?? this.shown));
      this.show(this.linkedPly() ?? (display ?? this.plies.length - 1) + 1);
    }

    read() {
      this.source = this.viewer.dataset.chess ?? "";
      /** @type {{fen: string, plys: Ply[], display?: number}} */
      const data = JSON.parse(this.source);
      this.start = data.fen;
      this.plies = [];
      this.positions = [positionFromFen(data.fen)];
      data.plys.forEach((ply) => this.append(ply));
      return data;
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

    /** @param {Ply} ply @returns {number} its number */
    append(ply) {
      this.positions.push(positionAfter(this.positions[this.plies.length], ply));
      return this.plies.push(ply);
    }

    linkedPly() {
      const found = /^#ply-(\d+)$/.exec(location.hash);
      return found ? Number(found[1]) : undefined;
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
      history.replaceState(null, "", `#ply-${this.shown}`);
    }

    /** @param {number} ply the number of plies played */
    show(ply) {
      this.notation(this.shown)?.removeAttribute("aria-current");
      this.shown = Math.max(0, Math.min(ply, this.plies.length));
      const notation = this.notation(this.shown);
      this.board.show(
        this.positions[this.shown],
        this.plies[this.shown - 1],
        notation?.textContent ?? "",
      );
      this.viewer.toggleAttribute("data-earlier", this.shown < this.plies.length);
      if (notation) {
        notation.ariaCurrent = "step";
        const list = find(".notations", this.viewer);
        list.scrollTop = notation.offsetTop - list.clientHeight / 2;
      }
      // Browsers limit how often the address may change, so autoplay changes it when it stops.
      if (this.timer === 0 && (this.linkedPly() ?? this.shown) !== this.shown) {
        this.link();
      }
      this.viewer.dispatchEvent(new Event("show"));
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
          : `Move ${Math.ceil(this.shown / 2)}, ${describePly(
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
      announce(`${this.delay / 1000} seconds a move`);
    }

    bindButtons() {
      /** @type {Record<string, (button: HTMLElement) => void>} */
      const actions = {
        tostart: () => this.go(0),
        retreat: () => this.go(this.shown - 1),
        advance: () => this.go(this.shown + 1),
        toend: () => this.go(Infinity),
        play: () => {
          this.show(this.timer || this.shown < this.plies.length ? this.shown : 0);
          this.autoplay(this.timer === 0);
        },
        faster: () => this.changeSpeed(2),
        slower: () => this.changeSpeed(0.5),
        flip: () =>
          announce(`${this.viewer.classList.toggle("flip") ? "Black" : "White"} at the bottom`),
        cc: (button) => (button.ariaPressed = String(!this.viewer.classList.toggle("no-comments"))),
        sound: (button) => {
          sounds.toggle();
          button.ariaPressed = String(sounds.isOn);
        },
      };
      for (const [name, action] of Object.entries(actions)) {
        const button = find(`.pgn-button-${name}`, this.viewer);
        button.addEventListener("click", () => action(button));
      }
      find(".pgn-button-sound", this.viewer).ariaPressed = String(sounds.isOn);
      this.viewer.addEventListener("click", (event) => {
        const ply = /** @type {Element} */ (event.target)
          .closest("[data-ply]")
          ?.getAttribute("data-ply");
        if (ply && !event.ctrlKey && !event.metaKey) {
          event.preventDefault();
          this.go(Number(ply));
        }
      });
    }

    bindSwipe() {
      const frame = find(".frame", this.viewer);
      let start = NaN;
      frame.addEventListener(
        "pointerdown",
        (event) => {
          const holdsPiece = /** @type {Element} */ (event.target).matches(".movable, .target");
          start = event.pointerType === "mouse" || holdsPiece ? NaN : event.clientX;
        },
        { capture: true },
      );
      frame.addEventListener("pointerup", (event) => {
        if (Math.abs(event.clientX - start) > 40) {
          this.go(this.shown + Math.sign(start - event.clientX));
        }
      });
    }

    /** @param {KeyboardEvent} event */
    onKey(event) {
      const name = {
        ArrowLeft: "retreat",
        ArrowRight: "advance",
        Home: "tostart",
        End: "toend",
        f: "flip",
        F: "flip",
      }[event.key];
      const isTaken =
        event.defaultPrevented ||
        event.altKey ||
        event.ctrlKey ||
        event.metaKey ||
        /** @type {Element} */ (event.target).closest("input, select, textarea, dialog");
      if (name && !isTaken) {
        event.preventDefault();
        find(`.pgn-button-${name}`, this.viewer).click();
      }
    }
  }

  exports.Replay = Replay;
});
