// The club's own puzzles, each solved from the tree of right moves on its card.
import { find } from "../../../../site/modules/dom.js";
import { shared } from "../../../../site/modules/shared.js";
import { markSolved } from "../../../puzzle/site/modules/solved.js";
import { Solver } from "../../../puzzle/site/modules/solver.js";
import { onButtons } from "./dialogs.js";
import { capital, otherThan } from "./match.js";

/** @import { LegalMove } from "../../../../site/modules/mover.js" */
/** @import { Table } from "./table.js" */

export class PuzzleScreen {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.cards = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-turns]")]);
    this.number = 1;
    this.solver = new Solver({
      startsOver: true,
      show: (line, turn) => this.lay(line, Boolean(turn)),
      onWrong: (move) => {
        this.lay([...this.solver.line, move], false);
        table.say("Try again", "wrong");
      },
      onDefence: ({ san }) =>
        table.say(
          `Correct. ${capital(otherThan(this.side))} replied ${san}, now find the mate`,
          "right",
        ),
      onSolved: () => this.finish(),
    });
    onButtons({ restart: () => this.show(this.number) });
  }

  get card() {
    return this.cards[this.number - 1];
  }

  get side() {
    return this.card.dataset.fen?.includes(" b ") ? "black" : "white";
  }

  close() {
    this.solver.stop();
  }

  /** @param {number} number from 1 */
  show(number) {
    this.number = number;
    this.table.open(find("h2", this.card).textContent ?? "", this.side === "black", (move) =>
      this.solver.judge(move),
    );
    find(".entry").hidden = false;
    this.table.say(find(".task", this.card).textContent ?? "");
    shared.notices.showBoard();
    this.solver.start(JSON.parse(this.card.dataset.turns ?? ""));
  }

  /** @param {LegalMove[]} line @param {boolean} takesMove */
  lay(line, takesMove) {
    const moves = line.map(({ uci }) => uci);
    this.table.lay(this.card.dataset.fen ?? "", moves, takesMove);
  }

  finish() {
    this.table.say("Correct", "right");
    markSolved(this.card.dataset.solves ?? "");
    const next = (this.number % this.cards.length) + 1;
    Object.assign(find("#next"), { hidden: false, href: `#puzzles/${next}` });
    find(".entry").hidden = true;
  }
}
