// What a page offers a visitor who has signed in.
import { find, make } from "../../site/modules/dom.js";
import { isBehindDoor, callApi } from "./api.js";
import { tell } from "./messages.js";
import { offerProof } from "./names.js";
import { shared } from "../../site/modules/shared.js";
import { uciOf } from "../../site/modules/position.js";
import { refresh } from "./updates.js";

/** @import { Mover } from "../../site/modules/mover.js" */

/** @typedef {{player_name: string, moves_remaining: number, daily_limit: number, resets_at: string}} Visitor */
/**
 * @typedef {object} Session
 * @property {Visitor} [player]
 * @property {boolean} is_vouched_for
 * @property {string} [username]
 * @property {string | null} robot its name and address, unless the BBS is on no network
 * @property {string} [unproved_names] of a user of the WebDoor, in words
 * @property {(number | string)[]} playable every game in which the visitor has a say now
 * @property {string[]} notices
 */

/** How the page speaks of a move. A kind of game may have words of its own. */
export const moveWords = {
  send: "Play",
  /** @param {string | null | undefined} player @param {string} move */
  played: (player, move) => `${player} played ${move}`,
};

const visitorBar = make("p", "visitor");
find(".masthead nav").after(visitorBar);
let wasSignedIn = false;
const signOut = make("button", "", "Sign out");
signOut.addEventListener("click", async () => {
  const { error } = await callApi("logout", {});
  error ? tell(`You are still signed in. ${error}`) : location.reload();
});

/** @param {Session} session */
function showVisitor({ player, is_vouched_for, unproved_names, robot }) {
  offerProof(unproved_names);
  if (!player && unproved_names !== undefined) {
    visitorBar.textContent = "You can only watch.";
    return;
  }
  if (!player) {
    const way = robot ? `send LOGIN to ${robot}` : "type /LOGIN in the door";
    visitorBar.textContent = isBehindDoor
      ? "Your session has ended. Open ChessHive again from the BBS."
      : `${wasSignedIn ? "Your session has ended. " : ""}To play from these pages, ${way} and open the link in the reply.`;
    document.dispatchEvent(new Event("signedout"));
    return;
  }
  wasSignedIn = true;
  const resets = new Date(player.resets_at).toLocaleTimeString([], { timeStyle: "short" });
  signOut.hidden = is_vouched_for;
  if (!signOut.isConnected) {
    visitorBar.replaceChildren(signOut);
  }
  visitorBar.querySelectorAll(":not(button)").forEach((each) => each.remove());
  visitorBar.prepend(
    make("bdi", "", player.player_name),
    make("b", "", `Your moves: ${player.moves_remaining} of ${player.daily_limit}`),
    make("span", "", `They reset at ${resets}.`),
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
  const mover = /** @type {Mover} */ (shared.game?.mover);
  const { panel } = mover;
  const button = /** @type {HTMLButtonElement} */ (make("button", "primary send"));
  const showChoice = () => {
    button.textContent = mover.chosen
      ? `${moveWords.send} ${mover.chosen.san}`
      : "Choose a move first";
    button.disabled = !mover.chosen;
  };
  button.addEventListener("click", async () => {
    const { replay } = mover;
    const [ply, uci] = [Number(panel.dataset.next), mover.chosen?.uci];
    Object.assign(button, { disabled: true, ariaBusy: "true" });
    const answer = await callApi("move", {
      game_id: replay.viewer.dataset.game,
      ply,
      move_notation: uci,
    });
    await refresh();
    button.ariaBusy = null;
    const played = replay.notation(ply)?.textContent;
    if (answer.success) {
      tell(answer.message);
      mover.input.value = "";
      replay.show(Infinity);
    } else if (played) {
      // The board tells, whether the race or only the answer was lost.
      const isAnother = uciOf(replay.plies[ply - 1]) !== uci;
      tell(
        `${replay.playerOf(ply)} played ${played}${isAnother ? " first, so your move was not played" : ""}.`,
      );
    } else {
      tell(answer.error);
    }
    showChoice();
  });
  panel.addEventListener("choose", showChoice);
  showChoice();
  const row = make("p", "command posting");
  row.append(button, find(".undo", panel));
  panel.append(make("p", "quiet bar posting"), row);
}

/**
 * A game's page is the same for everyone, so what is the visitor's own is asked for, and sent to the
 * document as "notes". Gives nothing on other pages, or if the node does not answer.
 * @param {Session} session
 */
export async function askForNotes({ player }) {
  const game = document.querySelector(".pgnviewer[data-game]")?.getAttribute("data-game");
  const notes = player && game ? await callApi(`notes&game_id=${game}`) : undefined;
  return notes?.error ? undefined : notes;
}

/** @param {Session} session @param {{bar?: string}} [notes] */
export function showSession(session, notes) {
  showVisitor(session);
  // Without a session, the netmail is offered again in place of the buttons.
  document.body.classList.toggle("signed-in", Boolean(session.player));
  if (!session.player) {
    return;
  }
  session.notices.forEach((text) => tell(text, () => callApi("dismiss-notices", { text })));
  offerFilter(session.playable.map(String));
  if (document.querySelector(".play[data-next]:not(:has(.send))")) {
    offerPosting();
  }
  if (notes) {
    document.querySelector(".play .bar")?.replaceChildren(notes.bar ?? "");
    document.dispatchEvent(new CustomEvent("notes", { detail: notes }));
  }
  document.dispatchEvent(new CustomEvent("signedin", { detail: session }));
}
