// Shows a member the talk of their team.
import { find, field, make } from "../../../../site/modules/dom.js";

/** @import { Action } from "../../../../live/modules/orders.js" */

/** @param {{player_name: string, suggests: string | null, text: string}} talk */
function itemOf({ player_name, suggests, text }) {
  const item = make("li", "own");
  item.append(
    make("small", "", `${player_name}, to your team`),
    suggests ? `Suggests ${suggests}. ` : "",
    make("bdi", "", text),
  );
  return item;
}

let hasChosen = false;

/** A member's plans are for their team, unless they choose otherwise. @param {Action[]} actions */
function speakToTheTeam(actions) {
  const telling = actions.find(({ name }) => name === "tell-team");
  if (telling && !hasChosen) {
    hasChosen = true;
    field("#verb").value = telling.command;
    find(".order").dispatchEvent(new Event("input"));
  }
}

document.addEventListener("notes", (event) => {
  const { teams, team_talk, actions } = /** @type {CustomEvent} */ (event).detail;
  if (!document.querySelector(".play")) {
    // Once the game has ended, the page itself has the talk of both teams.
    document.querySelectorAll(".team-talk .own").forEach((each) => each.remove());
  } else if (teams?.own_side) {
    speakToTheTeam(actions);
    find(".team-talk").replaceChildren(...team_talk.map(itemOf));
  }
});
