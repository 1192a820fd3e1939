// What the modes add to a game's page: the tally, the form that words a command, and the graph.
"use strict";

/** @import { Replay } from "./replay.js" */
/** @import { Mover } from "./mover.js" */

chesshive.define("orders.js", (require, exports) => {
  const { find } = require("./page.js");

  /**
   * For the buttons with this attribute, those that come later too.
   * @param {Element} within @param {string} attribute @param {(value: string) => void} act
   */
  function onClickOf(within, attribute, act) {
    within.addEventListener("click", ({ target }) => {
      const value = /** @type {Element} */ (target)
        .closest(`[${attribute}]`)
        ?.getAttribute(attribute);
      if (value) {
        act(value);
      }
    });
  }

  /** @param {Mover} mover */
  function offerTally(mover) {
    onClickOf(mover.panel, "data-votes-for", (uci) =>
      mover.settle(mover.legal.filter((move) => move.uci === uci)),
    );
  }

  /** @param {HTMLFormElement} form @param {Replay} replay */
  function offerOrders(form, replay) {
    const verb = /** @type {HTMLSelectElement} */ (find("#verb", form));
    const words = /** @type {HTMLInputElement} */ (find("#words", form));
    let composedFor = "";
    verb.required = true;
    const compose = () => {
      composedFor = verb.value;
      const { hint, optional } = verb.selectedOptions[0]?.dataset ?? { hint: words.placeholder };
      const isEarlier = verb.value.startsWith("SAY") && replay.shown < replay.plies.length;
      const label = isEarlier && replay.shown > 0 && replay.numberOf(replay.shown).trim();
      const required = Boolean(hint) && optional === undefined;
      Object.assign(words, { hidden: !hint, required, placeholder: hint ?? "" });
      find("#order", form).textContent = [
        verb.value,
        label,
        hint && (words.value || "<your words>"),
      ]
        .filter(Boolean)
        .join(" ");
    };
    form.addEventListener("input", compose);
    form.addEventListener("submit", (event) => event.preventDefault());
    replay.viewer.addEventListener("show", compose);
    onClickOf(replay.viewer, "data-order", (order) => {
      verb.value = order;
      form.dispatchEvent(new Event("input"));
      verb.focus();
      form.requestSubmit();
    });
    // Words that were typed for a choice which is gone must not go out under another.
    document.addEventListener("refreshed", () => {
      if (verb.value !== composedFor) {
        verb.selectedIndex = words.value ? -1 : 0;
        form.dispatchEvent(new Event("input"));
      }
    });
    compose();
  }

  /** @param {SVGSVGElement} graph @param {Replay} replay */
  function followGraph(graph, replay) {
    const mark = () => {
      const x = (graph.viewBox.baseVal.width * replay.shown) / replay.plies.length;
      find(".cursor", graph).setAttribute("d", `M${x} 0V100`);
    };
    graph.addEventListener("click", ({ clientX }) => {
      const { left, width } = graph.getBoundingClientRect();
      replay.go(Math.round(((clientX - left) / width) * replay.plies.length));
    });
    replay.viewer.addEventListener("show", mark);
    mark();
  }

  exports.offerTally = offerTally;
  exports.offerOrders = offerOrders;
  exports.followGraph = followGraph;
});
