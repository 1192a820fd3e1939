// The analysis board. All of its state is in the address: the `pgn`, the `ply` and the way `via`.
import { find, field, download, isForTheBoard } from "../modules/dom.js";
import { Replay } from "../modules/replay.js";
import { loadEngine } from "../modules/load-engine.js";
import { Mover } from "../modules/mover.js";
import { shared } from "../modules/shared.js";
import { Tree, sprout, pathTo, lineThrough, rankOf } from "../modules/tree.js";
import { TreeView } from "../modules/tree-view.js";

/** @import { Engine } from "../modules/engine.js" */
/** @import { Twig } from "../modules/tree.js" */

// A browser holds an address of about 1 MB, and a game takes more room there than in its file.
const LARGEST_FILE = 1000000;
const LARGEST_GAME = 100000;
// Browsers limit how often the address may change.
const ADDRESS_DELAY = 100;

/** @param {Twig[]} line */
const ucisOf = (line) => line.map(({ move }) => move.uci);

class Analysis {
  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
    this.tree = new Tree(engine.readText(""));
    /** @type {Twig[]} */
    this.line = [];
    /** @type {string[]} the states that Undo goes back to */
    this.undone = [];
    this.timer = 0;
    this.replay = new Replay(find(".pgnviewer"), { hasAddress: false, branches: true });
    this.view = new TreeView(this.replay, (twig) => this.turnTo(twig));
    // The mover offers its moves at the same event, so it must hear of it second.
    this.replay.viewer.addEventListener("show", () => this.showPosition());
    this.mover = new Mover(find(".play"), this.replay);
    this.mover.panel.addEventListener("choose", () => this.takeMove());
  }

  get twig() {
    return this.line[this.replay.shown - 1] ?? this.tree.root;
  }

  get state() {
    const { tree, twig } = this;
    const via = tree.turnsTo(twig);
    return `${new URLSearchParams({ pgn: tree.text, ply: `${twig.ply}`, ...(via && { via }) })}`;
  }

  /** Shows a twig of a tree that has changed. @param {Twig} twig */
  redraw(twig) {
    const { tree, engine } = this;
    const start = engine.look(tree.fen, []);
    this.replay.start = tree.fen;
    this.replay.board.firstInCheck = start.check ? start.side : "";
    this.view.draw(tree.root.comment, tree.parts);
    find("#pgn").textContent = engine.exportText(tree.text);
    this.turnTo(twig);
  }

  /** @param {Twig} twig */
  turnTo(twig) {
    this.line = lineThrough(twig);
    this.view.follow(this.line);
    this.replay.load(this.engine.look(this.tree.fen, ucisOf(this.line)));
    this.replay.go(twig.ply);
  }

  showPosition() {
    const path = pathTo(this.twig);
    const { status, side, state, legal } = this.engine.look(this.tree.fen, ucisOf(path));
    this.mover.legal = legal;
    const className = `turn ${status === "active" ? side : "completed"}`;
    Object.assign(find(".title .turn"), { className, textContent: state });
    find("#fen").textContent = this.replay.fen;
    field("#promote").disabled = path.every((each) => rankOf(each) === 0);
    field("#prune").disabled = path.length === 0;
    field("#restore").disabled = this.undone.length === 0;
    const address = new URL(`#${this.state}`, location.href).href;
    find("#link").textContent = address;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => history.replaceState(null, "", address), ADDRESS_DELAY);
  }

  takeMove() {
    const { chosen, input } = this.mover;
    if (chosen) {
      input.value = "";
      const known = this.twig.sequels.find(({ move }) => move.uci === chosen.uci);
      known ? this.turnTo(known) : this.change(() => sprout(this.twig, chosen));
    }
  }

  /** @param {() => Twig} edit gives the twig to show */
  change(edit) {
    const { tree } = this;
    const lastOf = () => lineThrough(tree.root).at(-1);
    const last = lastOf();
    this.undone.push(this.state);
    const twig = edit();
    tree.result = lastOf() === last ? tree.result : "*";
    this.redraw(twig);
  }

  /** @param {number} way 1 for the next variation at this move, -1 for the one before */
  switchVariation(way) {
    const { twig } = this;
    const other = twig.ply > 0 && twig.parent.sequels[rankOf(twig) + way];
    if (other) {
      this.turnTo(other);
    }
    return Boolean(other);
  }

  /**
   * A game that cannot be read changes nothing.
   * @param {string} text @param {number} index of the game
   * @returns {{isLoaded: boolean, names: string[]}} the names are of all the text's games
   */
  load(text, index = 0, ply = Infinity, via = "") {
    /** @type {string[]} */
    let names = [];
    try {
      if (text.length > LARGEST_FILE) {
        throw new RangeError("it is larger than 1 MB");
      }
      const game = this.engine.readText(text, index);
      names = game.names;
      if (game.fault) {
        throw new RangeError(game.fault);
      }
      const tree = new Tree(game);
      if (tree.text.length > LARGEST_GAME) {
        throw new RangeError("the game has more than 100 KB of moves and comments");
      }
      this.tree = tree;
      this.redraw(tree.find(ply, via));
      find("#name").textContent = game.names[index] || "Try any move, for either side.";
      find("#fault").textContent = "";
      return { isLoaded: true, names };
    } catch (error) {
      find("#fault").textContent =
        `That cannot be loaded: ${/** @type {Error} */ (error).message}.`;
      return { isLoaded: false, names };
    }
  }

  /** @param {string} state as in the address */
  restore(state) {
    const fields = new URLSearchParams(state);
    field("#games").value = "";
    // A FEN is a text like any other, but `fen=` is what somebody who writes a link would try.
    const text = fields.get("pgn") ?? fields.get("fen") ?? "";
    if (
      !this.load(text, 0, Number(fields.get("ply") ?? Infinity), fields.get("via") ?? "").isLoaded
    ) {
      field("#source").value = text;
      this.redraw(this.twig);
      clearTimeout(this.timer);
      find("#fault").scrollIntoView({ block: "center" });
    }
  }

  /** Loads what the visitor gives, so that Undo leads back. @param {string} text */
  open(text, index = 0) {
    shared.notices.answer();
    this.undone.push(this.state);
    const { isLoaded, names } = this.load(text, index);
    isLoaded ? this.replay.reveal() : this.undone.pop();
    const menu = field("#games");
    if (names.length > 1) {
      menu.replaceChildren(...names.map((name, at) => new Option(`${at + 1}. ${name}`, `${at}`)));
      menu.onchange = () => this.open(text, Number(menu.value));
      menu.hidden = false;
    }
    menu.value = names.length > 1 ? `${index}` : "";
  }
}

/** @param {Analysis} analysis */
function bindTools(analysis) {
  /** @type {Record<string, () => void>} */
  const tools = {
    promote: () => analysis.change(() => analysis.tree.promote(analysis.twig)),
    prune: () => analysis.change(() => analysis.tree.prune(analysis.twig)),
    restore: () => analysis.restore(analysis.undone.pop() ?? ""),
    fresh: () => analysis.open(""),
    save: () => download("analysis.pgn", find("#pgn").textContent ?? ""),
  };
  Object.entries(tools).forEach(([id, use]) => find(`#${id}`).addEventListener("click", use));
  find("#loader").addEventListener("submit", (event) => {
    event.preventDefault();
    analysis.open(field("#source").value);
  });
  find("#file").addEventListener("change", async () => {
    const file = field("#file").files?.[0];
    // No character takes more than four bytes, so what is cut here is still too long.
    const text = await file?.slice(0, 4 * LARGEST_FILE + 4).text();
    field("#file").value = "";
    if (text !== undefined) {
      analysis.open(text);
    }
  });
  window.addEventListener("keydown", (event) => {
    const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (way && isForTheBoard(event) && analysis.switchVariation(way)) {
      event.preventDefault();
    }
  });
  window.addEventListener("hashchange", () => {
    if (location.hash.includes("=")) {
      analysis.restore(location.hash.slice(1));
    }
  });
}

loadEngine().then(
  (engine) => {
    const analysis = new Analysis(engine);
    bindTools(analysis);
    analysis.restore(location.hash.slice(1));
    analysis.replay.viewer.removeAttribute("aria-busy");
  },
  () =>
    shared.notices.news({ text: "The engine did not load. Load this page again.", stays: true }),
);
