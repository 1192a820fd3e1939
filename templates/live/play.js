// What a page offers a visitor who has signed in.
"use strict";

/** @import { Mover } from "../site/assets/mover.js" */

/** @typedef {{player_name: string, moves_remaining: number, daily_limit: number, resets_at: string}} Visitor */
/**
 * @typedef {object} Session
 * @property {Visitor} [player]
 * @property {boolean} is_vouched_for
 * @property {(number | string)[]} playable every game in which the visitor has a say now
 * @property {string[]} notices
 */

chesshive.define("play.js", (require, exports) => {
  const { find, make, announce } = require("../site/assets/page.js");
  const { callApi, tell } = require("./api.js");

  const visitorBar = make("p", "visitor");
  find(".masthead nav").after(visitorBar);

  /** @param {Session} session */
  function showVisitor({ player, is_vouched_for }) {
    if (!player) {
      visitorBar.textContent =
        "To play from these pages, send LOGIN to the robot and open the link in its reply.";
      return;
    }
    const resets = new Date(player.resets_at).toLocaleTimeString([], { timeStyle: "short" });
    const signOut = make("button", "", "Sign out");
    signOut.hidden = is_vouched_for;
    signOut.addEventListener("click", () => callApi("logout", {}).then(() => location.reload()));
    visitorBar.replaceChildren(
      make("bdi", "", player.player_name),
      make("b", "", `Your moves: ${player.moves_remaining} of ${player.daily_limit}`),
      make("span", "", `They reset at ${resets}.`),
      signOut,
    );
  }

  /** @param {string[]} open the games' ids */
  function offerFilter(open) {
    if (!document.querySelector('.filters [value="open"]')) {
      const label = make("label", "", "Open to me");
      label.prepend(Object.assign(make("input"), { type: "radio", name: "filter", value: "open" }));
      document.querySelector(".filters label")?.after(label);
    }
    for (const card of document.querySelectorAll(".card")) {
      card.classList.toggle("open", open.includes(card.getAttribute("data-game") ?? ""));
    }
  }

  /** Puts a button that posts the move in the place of the netmail. */
  function offerPosting() {
    const { game } = require("../site/assets/game.js");
    const { refresh } = require("./updates.js");
    const mover = /** @type {Mover} */ (game.current.mover);
    const { panel } = mover;
    const button = /** @type {HTMLButtonElement} */ (make("button", "primary send"));
    const showChoice = () => {
      button.textContent = mover.chosen
        ? `${panel.querySelector(".tally") ? "Vote for" : "Play"} ${mover.chosen.san}`
        : "Choose a move first";
      button.disabled = !mover.chosen;
    };
    button.addEventListener("click", async () => {
      button.disabled = true;
      const answer = await callApi("move", {
        game_id: find(".pgnviewer").dataset.game,
        ply: Number(panel.dataset.next),
        move_notation: mover.chosen?.uci,
      });
      await refresh();
      if (answer.success) {
        announce(answer.message);
        game.current.replay.show(Infinity);
      } else {
        tell(answer.error);
        showChoice();
      }
    });
    panel.addEventListener("choose", showChoice);
    showChoice();
    const row = make("p", "command");
    row.append(button, find(".undo", panel));
    find(".letter", panel).hidden = true;
    panel.append(row);
  }

  /** @param {Session} session */
  function showSession(session) {
    showVisitor(session);
    if (!session.player) {
      return;
    }
    session.notices.forEach((text) => tell(text, () => callApi("dismiss-notices", {})));
    offerFilter(session.playable.map(String));
    if (document.querySelector(".play[data-next]:not(:has(.send))")) {
      offerPosting();
    }
    document.dispatchEvent(new Event("signedin"));
  }

  exports.showSession = showSession;
});
