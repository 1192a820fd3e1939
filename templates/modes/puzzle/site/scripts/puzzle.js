// A puzzle's page. It sends "solved" to the document, with the fields that claim the credit.
import { find } from "../../../../site/modules/dom.js";
import { Mover } from "../../../../site/modules/mover.js";
import { Replay } from "../../../../site/modules/replay.js";
import { shared } from "../../../../site/modules/shared.js";
import { markSolved } from "../modules/solved.js";
import { Solver } from "../modules/solver.js";

const panel = find(".play");
const replay = new Replay(find(".pgnviewer"), { hasAddress: false });
const mover = new Mover(panel, replay);
const { puzzle = "", day, kind } = replay.viewer.dataset;

/** @param {string} className @param {string} textContent */
function say(className, textContent) {
  Object.assign(find("#verdict"), { className, textContent });
  className && shared.notices.showBoard();
}

/** @param {string} moves */
function claim(moves) {
  document.dispatchEvent(new CustomEvent("solved", { detail: { name: puzzle, kind, day, moves } }));
  if (!document.body.matches(".signed-in")) {
    shared.notices.answer(
      "It is not credited yet. Sign in on this browser, or send the line below.",
    );
  }
}

const solver = new Solver({
  show(line, turn) {
    for (const move of line.slice(replay.plies.length)) {
      replay.notate(replay.append(move), move.san);
    }
    mover.legal = turn?.legal ?? [];
    Object.assign(mover.input, { value: "", readOnly: !turn });
    replay.show(Infinity);
  },

  onWrong({ san }) {
    const aim = kind === "piece" ? "win a piece" : "force mate";
    say("wrong", `${san} does not ${aim} in time. Try again.`);
  },

  onDefence: ({ san }) => say("right", `Right. The defence is ${san}. Your move.`),

  onSolved(line) {
    const moves = line.map(({ san }) => san).join(" ");
    say("right solved", `${moves.endsWith("#") ? "Checkmate" : "The piece is won"}. Solved!`);
    const earnsCredit = Boolean(panel.querySelector(".letter"));
    if (earnsCredit) {
      find(".chosen", panel).textContent = moves;
      find("[data-copies]", panel).removeAttribute("disabled");
    }
    earnsCredit && shared.callApi ? claim(moves) : markSolved(puzzle);
  },
});

function start() {
  replay.read();
  find(".notations").replaceChildren();
  say("", "The defence is played for you.");
  solver.start(JSON.parse(panel.dataset.turns ?? ""));
}

panel.addEventListener("choose", () => mover.chosen && solver.judge(mover.chosen));
find(".again", panel).addEventListener("click", start);
start();

// A puzzle that is being solved stays when the next has come.
document.addEventListener("refreshing", (event) => {
  const next = /** @type {CustomEvent<Element>} */ (event).detail.querySelector(".puzzle");
  if (next?.getAttribute("data-puzzle") !== puzzle) {
    event.preventDefault();
    replay.plies.length > 0
      ? shared.notices.news({ text: "There is a new puzzle. Load this page again to see it." })
      : location.reload();
  }
});
