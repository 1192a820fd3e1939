// Starts a game's page, and turns a chosen move into the netmail that plays it.
"use strict";

chesshive.define("game.js", (require, exports) => {
  const { find } = require("./page.js");
  const { Replay } = require("./replay.js");
  const { Mover } = require("./mover.js");
  const { offerTally, offerOrders, followGraph } = require("./orders.js");
  const { showWhereabouts } = require("./whereabouts.js");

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

  const replay = new Replay(find(".pgnviewer"));
  const offered = new WeakSet();

  const game = {
    current: { replay, mover: /** @type {InstanceType<typeof Mover> | undefined} */ (undefined) },

    /** Draws from what the page now holds. A live page calls it after each change. */
    redraw() {
      const { current } = this;
      const panel = /** @type {HTMLElement | null} */ (document.querySelector(".play"));
      if (current.mover && current.mover.panel !== panel) {
        current.mover.close();
        current.mover = undefined;
      }
      if (replay.isStale) {
        (current.mover ?? replay).catchUp();
      }
      if (panel && !current.mover) {
        current.mover = offerMoves(panel, replay);
      }
      for (const each of document.querySelectorAll("form.order, svg.graph")) {
        if (!offered.has(each)) {
          offered.add(each);
          each instanceof HTMLFormElement
            ? offerOrders(each, replay)
            : followGraph(/** @type {SVGSVGElement} */ (each), replay);
        }
      }
      this.showWhereabouts();
    },

    showWhereabouts() {
      showWhereabouts(replay, this.current.mover?.chosen);
    },
  };

  for (const change of ["show", "choose"]) {
    replay.viewer.addEventListener(change, () => game.showWhereabouts());
  }
  game.redraw();

  exports.game = game;
});
