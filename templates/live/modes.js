// What the modes offer a visitor who has signed in: having their say, their vote and their team.
"use strict";

/** @typedef {{player_name: string, text: string}} Talk */

chesshive.define("modes.js", (require) => {
  const { find, field, make } = require("../site/assets/page.js");
  const { callApi } = require("./api.js");
  const { tell } = require("./messages.js");

  /**
   * By the verb of an option such as "JOIN T1 WHITE": its endpoint, and its third word's field.
   * @type {Record<string, [string, string?] | undefined>}
   */
  const ENDPOINTS = {
    SAY: ["say"],
    SUGGEST: ["suggest"],
    PREDICT: ["predict", "result"],
    DRAW: ["draw"],
    RESIGN: ["resign", "side"],
    WITHDRAW: ["withdraw"],
    JOIN: ["join-team", "side"],
    TEAM: ["tell-team"],
  };

  /** @param {string} endpoint @param {object} fields */
  async function send(endpoint, fields) {
    const { refresh } = require("./updates.js");
    const { success, notice, error } = await callApi(endpoint, fields);
    if (success) {
      document
        .querySelectorAll(".order input")
        .forEach((each) => Object.assign(each, { value: "" }));
    }
    await refresh();
    return notice ?? error;
  }

  /**
   * What the visitor has typed, and the move that a comment is on.
   * @param {string} verb @param {Element} form
   */
  function wordsFor(verb, form) {
    const { game } = require("../site/assets/game.js");
    const { shown, plies } = game.current.replay;
    const { value: text, hidden } = field("#words", form);
    if (verb === "SUGGEST") {
      return { move_notation: field("#suggested", form).value, text, ply: plies.length + 1 };
    }
    return hidden ? {} : { text, ply: verb === "SAY" ? shown : undefined };
  }

  /** An option that a sysop has added goes as the robot's command. @param {Element} form */
  function sendOrder(form) {
    const [verb, game_id, choice] = field("#verb", form).value.split(" ");
    const [endpoint, name] = ENDPOINTS[verb] ?? [];
    if (!endpoint) {
      return send("command", { line: find("#order", form).textContent });
    }
    const chosen = name && { [name]: choice?.toLowerCase() };
    return send(endpoint, { game_id, ...chosen, ...wordsFor(verb, form) });
  }

  /** Gives a suggestion's move a box apart from its reason. @param {Element} form */
  function offerMoveBox(form) {
    const option = form.querySelector('option[value^="SUGGEST "]');
    option?.setAttribute("data-hint", "Why, if you like");
    option?.setAttribute("data-optional", "");
    const words = field("#words", form);
    const move = Object.assign(make("input"), {
      id: "suggested",
      ariaLabel: "Move to suggest",
      placeholder: "A move, such as Nf3",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: false,
    });
    words.before(move);
    form.addEventListener("input", () => {
      const isAsked = field("#verb", form).value.startsWith("SUGGEST ");
      Object.assign(move, { hidden: !isAsked, required: isAsked });
    });
    form.dispatchEvent(new Event("input"));
  }

  /** Puts a button that posts the form in the place of the netmail. @param {Element} form */
  function offerSending(form) {
    offerMoveBox(form);
    form.append(make("button", "primary posting", "Send"));
    form.addEventListener("submit", async () => {
      if (form.ariaBusy || !document.body.matches(".signed-in")) {
        return;
      }
      form.ariaBusy = "true";
      tell(await sendOrder(form));
      form.ariaBusy = null;
    });
  }

  /** A member's plans are for their team, unless they choose otherwise. */
  function speakToTheTeam() {
    const menu = /** @type {HTMLSelectElement} */ (find("#verb"));
    const option = /** @type {HTMLOptionElement} */ (find('[value^="TEAM "]', menu));
    const joining = menu.querySelectorAll('[value^="JOIN "]');
    if (joining.length > 0) {
      joining.forEach((each) => each.remove());
      option.selected = true;
      menu.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  /**
   * The page is the same for everyone, so what is the visitor's own is asked for.
   * @param {Element} panel
   */
  async function showOwnNotes(panel) {
    const { bar, ballot, teams, team_talk } = await callApi(
      `notes&game_id=${find(".pgnviewer").dataset.game}`,
    );
    find(".bar", panel).textContent = bar ?? "";
    panel.querySelector(".own")?.remove();
    if (ballot?.own_vote) {
      find(".closing", panel).append(make("b", "own", ` Your vote: ${ballot.own_vote}.`));
    }
    if (teams?.own_side) {
      speakToTheTeam();
      document.querySelectorAll(".teams [data-order]").forEach((button) => button.remove());
      find(".team-talk").replaceChildren(
        ...team_talk.map((/** @type {Talk} */ { player_name, text }) => {
          const item = make("li", "own");
          item.append(make("small", "", `${player_name}, to your team`), make("bdi", "", text));
          return item;
        }),
      );
    }
  }

  document.addEventListener("signedin", () => {
    document.querySelectorAll(".order:not(:has(.posting))").forEach(offerSending);
    // Once the game has ended, the page itself has the talk of both teams.
    document
      .querySelectorAll("main:not(:has(.closing)) .team-talk .own")
      .forEach((each) => each.remove());
    document.querySelectorAll(".play[data-next]").forEach(showOwnNotes);
  });

  document.addEventListener("solved", async (event) => {
    if (document.body.matches(".signed-in")) {
      tell(await send("solve", /** @type {CustomEvent} */ (event).detail));
    }
  });
});
