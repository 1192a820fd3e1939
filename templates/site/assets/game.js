// Starts a game's page, and turns a chosen move into the netmail that plays it.
"use strict";

chesshive.define("game.js", (require, exports) => {
  const { find } = require("./page.js");
  const { Replay } = require("./replay.js");
  const { Mover } = require("./mover.js");
  const { offerTally, offerOrders, followGraph } = require("./orders.js");

  /** @param {HTMLElement} panel @param {Replay} replay */
  function offerMoves(panel, replay) {
    const mover = new Mover(panel, replay);
    const undo = find(".undo", panel);
    const blank = find(".chosen", panel).textContent;
    panel.addEventListener("choose", () => {
      find(".chosen", panel).textContent = mover.chosen?.san ?? blank;
      find("[data-copies]", panel).toggleAttribute("disabled", !mover.chosen);
      undo.hidden = !mover.chosen;
    });
    undo.addEventListener("click", () => {
      mover.input.value = "";
      replay.step(Infinity);
    });
    offerTally(mover);
    return mover;
  }

  function startGame() {
    const life = new AbortController();
    const replay = new Replay(find(".pgnviewer"), life.signal);
    const panel = /** @type {HTMLElement | null} */ (document.querySelector(".play"));
    document
      .querySelectorAll("form.order")
      .forEach((form) => offerOrders(/** @type {HTMLFormElement} */ (form), replay));
    document
      .querySelectorAll("svg.graph")
      .forEach((graph) => followGraph(/** @type {SVGSVGElement} */ (graph), replay));
    return { life, replay, mover: panel && offerMoves(panel, replay) };
  }

  /** A live page starts it again whenever it has put a newer game in the old one's place. */
  const game = {
    current: startGame(),

    restart() {
      this.current.life.abort();
      this.current = startGame();
    },
  };

  exports.game = game;
});
