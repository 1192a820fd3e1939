// Shows a member the talk of their team.
import { find, make } from "../../../../site/modules/dom.js";

/** @param {{player_name: string, text: string}} talk */
function itemOf({ player_name, text }) {
  const item = make("li", "own");
  item.append(make("small", "", `${player_name}, to your team`), make("bdi", "", text));
  return item;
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

document.addEventListener("notes", (event) => {
  const { teams, team_talk } = /** @type {CustomEvent} */ (event).detail;
  if (!document.querySelector(".play")) {
    // Once the game has ended, the page itself has the talk of both teams.
    document.querySelectorAll(".team-talk .own").forEach((each) => each.remove());
  } else if (teams?.own_side) {
    speakToTheTeam();
    document.querySelectorAll(".teams [data-order]").forEach((button) => button.remove());
    find(".team-talk").replaceChildren(...team_talk.map(itemOf));
  }
});
