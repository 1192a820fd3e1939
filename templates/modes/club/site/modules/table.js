// A page's one board, which a game, a puzzle and a replay take in turn.
import { find, make } from "../../../../site/modules/dom.js";
import { Replay } from "../../../../site/modules/replay.js";
import { Mover } from "../../../../site/modules/mover.js";

/** @import { Engine } from "../../../../site/modules/engine.js" */
/** @import { LegalMove } from "../../../../site/modules/mover.js" */

export class Table {
  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
    this.replay = new Replay(find(".pgnviewer"), { hasAddress: false });
    this.mover = new Mover(
      find(".play"),
      this.replay,
      (_, __, typed) => `Illegal or unreadable move "${typed.trim()}"`,
    );
    /** @type {(move: LegalMove) => void} */
    this.onMove = () => {};
    this.laid = "";
    this.mover.panel.addEventListener("choose", () => {
      const { chosen, input } = this.mover;
      if (chosen) {
        // The board shows it already, so it must be laid out again even if it is not played.
        this.laid = "";
        input.value = "";
        this.onMove(chosen);
      }
    });
    this.replay.viewer.addEventListener("show", () => (find("#fen").textContent = this.replay.fen));
    for (const tray of document.querySelectorAll(".tray")) {
      find(".turn", tray).after(make("bdi", "seat"));
      tray.append(Object.assign(make("b", "clock"), { role: "timer", hidden: true }));
    }
  }

  /**
   * Clears it for somebody else.
   * @param {string} heading @param {boolean} isFlipped @param {(move: LegalMove) => void} onMove
   */
  open(heading, isFlipped, onMove = () => {}) {
    Object.assign(this, { onMove, laid: "" });
    this.replay.autoplay(false);
    this.replay.viewer.classList.toggle("flip", isFlipped);
    this.mover.input.value = "";
    find("#heading").textContent = heading;
    for (const each of document.querySelectorAll("#offer, #result, #actions, #next, .clock")) {
      each.toggleAttribute("hidden", true);
    }
    document.querySelectorAll(".seat").forEach((each) => (each.textContent = ""));
  }

  /**
   * Shows a line at its end. One that is there already stays as it is being looked at.
   * @param {string} fen @param {string[]} moves @param {boolean} takesMove
   */
  lay(fen, moves, takesMove) {
    const { replay, mover } = this;
    const line = [fen, takesMove, ...moves].join();
    if (line === this.laid) {
      return;
    }
    this.laid = line;
    const look = this.engine.look(fen, moves);
    replay.load(look);
    find(".notations").replaceChildren();
    look.sans.forEach((san, index) =>
      replay.notate(index + 1, san, replay.numberOf(index + 1).replace("...", ". ... ")),
    );
    find("#no-moves").hidden = moves.length > 0;
    const start = this.engine.look(fen, []);
    replay.board.firstInCheck = start.check ? start.side : "";
    mover.legal = takesMove ? look.legal : [];
    replay.step(Infinity);
  }

  /** @param {string} side @param {number} milliseconds @param {boolean} isRunning */
  showClock(side, milliseconds, isRunning) {
    const clock = find(`.tray.${side} .clock`);
    const seconds = Math.ceil(milliseconds / 1000);
    clock.hidden = false;
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clock.classList.toggle("running", isRunning);
  }

  /** @param {string} text @param {string} tone */
  say(text, tone = "") {
    const status = find("#status");
    status.className = tone;
    if (status.textContent !== text) {
      status.textContent = text;
    }
  }
}
