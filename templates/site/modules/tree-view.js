// Lists the moves of a tree, each variation indented under the move that it replaces.
import { find, make } from "./dom.js";

/** @import { Parts, Twig } from "./tree.js" */
/** @import { Replay } from "./replay.js" */

export class TreeView {
  /** @param {Replay} replay @param {(twig: Twig) => void} onPick */
  constructor(replay, onPick) {
    this.replay = replay;
    this.onPick = onPick;
    this.list = find(".tree", replay.viewer);
    /** @type {Map<Twig, HTMLElement>} */
    this.buttons = new Map();
  }

  /** @param {string} comment on the start @param {Parts} parts */
  draw(comment, parts) {
    this.buttons.clear();
    this.list.replaceChildren(...this.remark(comment), ...this.drawLine(parts));
  }

  /** Without the commands that programs put in, such as [%clk 0:03:00]. @param {string} comment */
  remark(comment) {
    const text = comment.replace(/\[%[^\]]*]/g, "").trim();
    return text ? [make("bdi", "remark", text)] : [];
  }

  /** @param {Parts} parts @returns {HTMLElement[]} */
  drawLine(parts) {
    return parts.flatMap((part, index) => {
      if (Array.isArray(part)) {
        const variation = Object.assign(make("div"), { role: "group", ariaLabel: "Variation" });
        variation.append(...this.drawLine(part));
        return variation;
      }
      const before = parts[index - 1];
      const number = this.replay.numberOf(part.ply);
      const followsWhite = before && !Array.isArray(before) && number.endsWith("...");
      const button = make("button", "", (followsWhite ? "" : number) + part.move.san);
      button.dataset.glyphs = part.glyphs.filter((each) => !each.startsWith("$")).join(" ");
      button.addEventListener("click", () => this.onPick(part));
      this.buttons.set(part, button);
      return [...this.remark(part.preface), button, ...this.remark(part.comment)];
    });
  }

  /** Gives the replay the line to step along. @param {Twig[]} line */
  follow(line) {
    this.buttons.forEach((button) => delete button.dataset.ply);
    line.forEach((twig) => this.buttons.get(twig)?.setAttribute("data-ply", `${twig.ply}`));
  }
}
