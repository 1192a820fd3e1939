// What the modes offer a visitor who has signed in: sending commands, their vote and their team.
"use strict";

/** @typedef {{player_name: string, text: string}} Talk */

chesshive.define("modes.js", (require) => {
  const { find, make, announce } = require("../site/assets/page.js");
  const { callApi, tell } = require("./api.js");

  /** @param {string} line */
  async function sendOrder(line) {
    const { refresh } = require("./updates.js");
    const answer = await callApi("command", { line });
    if (answer.success) {
      Object.assign(document.querySelector("#words") ?? {}, { value: "" });
    }
    await refresh();
    return answer;
  }

  /** Puts a button that sends the command in the place of the netmail. @param {Element} form */
  function offerSending(form) {
    find(".letter", form).hidden = true;
    form.append(make("button", "primary", "Send"));
    form.addEventListener("submit", async () => {
      form.dispatchEvent(new Event("input"));
      const { success, message, error } = await sendOrder(find("#order", form).textContent ?? "");
      success ? announce(message) : tell(error);
    });
  }

  /**
   * The page is the same for everyone, so what is the visitor's own is asked for.
   * @param {Element} closing
   */
  async function showOwnNotes(closing) {
    const { ballot, teams, team_talk } = await callApi(
      `notes&game_id=${find(".pgnviewer").dataset.game}`,
    );
    closing.querySelector(".own")?.remove();
    if (ballot?.own_vote) {
      closing.append(make("b", "own", ` Your vote: ${ballot.own_vote}.`));
    }
    if (teams?.own_side) {
      document.querySelectorAll(".teams [data-order]").forEach((button) => button.remove());
      find(".team-talk").replaceChildren(
        ...team_talk.map((/** @type {Talk} */ { player_name, text }) => {
          const item = make("li");
          item.append(make("small", "", `${player_name}, to your team`), make("bdi", "", text));
          return item;
        }),
      );
    }
  }

  document.addEventListener("signedin", () => {
    document.querySelectorAll(".order:has(.letter:not([hidden]))").forEach(offerSending);
    document.querySelectorAll(".closing").forEach(showOwnNotes);
    document.querySelector(".puzzle .letter")?.setAttribute("hidden", "");
  });

  document.addEventListener("solved", async (event) => {
    if (find(".puzzle .letter").hidden) {
      const { message, error } = await sendOrder(/** @type {CustomEvent} */ (event).detail);
      tell(message ?? error);
    }
  });
});
