// The game on its page. It turns a chosen move into the netmail that plays it.
import { find } from "./dom.js";
import { Replay } from "./replay.js";
import { Mover } from "./mover.js";
import { offerOrders } from "./orders.js";
import { shared } from "./shared.js";
import { showWhereabouts } from "./whereabouts.js";

/** @param {HTMLElement} panel @param {Replay} replay */
function offerMoves(panel, replay) {
  const mover = new Mover(panel, replay);
  const undo = find(".undo", panel);
  const blank = find(".chosen", panel).textContent;
  panel.addEventListener("choose", () => {
    find(".chosen", panel).textContent = mover.chosen?.san ?? blank;
    find("[data-copies]", panel).toggleAttribute("disabled", !mover.chosen);
    undo.hidden = !mover.chosen;
    mover.chosen && shared.notices.showBoard();
  });
  undo.addEventListener("click", () => {
    mover.input.value = "";
    replay.step(Infinity);
  });
  return mover;
}

const replay = new Replay(find(".pgnviewer"));
const offered = new WeakSet();
const followers = [() => showWhereabouts(replay, game.mover?.chosen)];
const tellFollowers = () => followers.forEach((follow) => follow());

export const game = {
  replay,
  mover: /** @type {Mover | undefined} */ (undefined),

  /** Draws from what the page now holds. A live page calls it after each change. */
  redraw() {
    const panel = /** @type {HTMLElement | null} */ (document.querySelector(".play"));
    if (this.mover && this.mover.panel !== panel) {
      this.mover.close();
      this.mover = undefined;
    }
    if (replay.isStale) {
      (this.mover ?? replay).catchUp();
    }
    if (panel && !this.mover) {
      this.mover = offerMoves(panel, replay);
    }
    const form = document.querySelector("form.order");
    if (form instanceof HTMLFormElement && !offered.has(form)) {
      offered.add(form);
      offerOrders(form, replay);
    }
    tellFollowers();
  },

  /** Calls it now, and whenever the page or the ply that is shown changes. @param {() => void} follow */
  onChange(follow) {
    followers.push(follow);
    tellFollowers();
  },
};

replay.viewer.addEventListener("show", tellFollowers);
replay.viewer.addEventListener("choose", tellFollowers);
