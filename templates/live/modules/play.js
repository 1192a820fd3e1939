// What a page offers a visitor who has signed in.
import { find, make } from "../../site/modules/dom.js";
import { shared } from "../../site/modules/shared.js";
import { callApi } from "./api.js";
import { isBehindDoor } from "./request.js";
import { signOut } from "./session.js";
import { perform } from "./updates.js";

/** @import { Mover } from "../../site/modules/mover.js" */
/** @import { Session } from "./session.js" */

/** How the page speaks of a move. A kind of game may have words of its own. */
export const moveWords = {
  send: "Play",
  /** @param {string | null | undefined} player @param {string} move */
  played: (player, move) => `${player} played ${move}`,
};

const visitorBar = make("p", "visitor");
find(".masthead nav").after(visitorBar);
const signOutButton = Object.assign(make("button", "", "Sign out"), { onclick: signOut });
const bar = make("p", "bar");

/** @param {Session} session */
function showVisitor({ player, is_vouched_for, unproved_names, robot }) {
  if (!player && unproved_names !== undefined) {
    visitorBar.textContent = "You can only watch. The Boards page says why.";
    return;
  }
  if (!player) {
    const way = robot ? `send LOGIN to ${robot}` : "type /LOGIN in the door";
    visitorBar.textContent =
      isBehindDoor || robot === undefined
        ? "Your session has ended. Open ChessHive again from the BBS."
        : `To play from these pages, ${way} and open the link in the reply.`;
    document.dispatchEvent(new Event("signedout"));
    return;
  }
  const resets = new Date(player.resets_at).toLocaleTimeString([], { timeStyle: "short" });
  signOutButton.hidden = Boolean(is_vouched_for);
  if (!signOutButton.isConnected) {
    visitorBar.replaceChildren(signOutButton);
  }
  visitorBar.querySelectorAll(":not(button)").forEach((each) => each.remove());
  visitorBar.prepend(
    make("bdi", "", player.player_name),
    make("b", "", `Your moves: ${player.moves_remaining} of ${player.daily_limit}`),
    make("span", player.moves_remaining ? "resets" : "", `They reset at ${resets}.`),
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
    const fields = {
      game_id: replay.viewer.dataset.game,
      ply: Number(panel.dataset.next),
      move_notation: mover.chosen?.uci,
    };
    Object.assign(button, { disabled: true, ariaBusy: "true" });
    const answer = await perform("move", fields);
    button.ariaBusy = null;
    showChoice();
    if (((await answer.later) ?? answer).success) {
      mover.input.value = "";
      replay.show(Infinity);
    }
  });
  panel.addEventListener("choose", showChoice);
  showChoice();
  const row = make("p", "command posting");
  row.append(button, find(".undo", panel));
  panel.append(row);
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

/** @type {string[]} */
let noticesShown = [];

/** Another tab may have dismissed some. @param {string[]} texts */
function showNotices(texts) {
  noticesShown.filter((text) => !texts.includes(text)).forEach(shared.notices.withdraw);
  for (const text of texts.filter((each) => !noticesShown.includes(each))) {
    shared.notices.news({
      text,
      stays: true,
      onDismiss: () => callApi("dismiss-notices", { text }),
    });
  }
  noticesShown = texts;
}

/** @param {Session} session @param {{bar?: string}} [notes] */
export function showSession(session, notes) {
  // Without a session, the netmail is offered again in place of the buttons.
  document.body.classList.toggle("signed-in", Boolean(session.username));
  if (session.isSilent) {
    visitorBar.textContent ||= session.username ?? "";
    return;
  }
  showVisitor(session);
  document.dispatchEvent(new CustomEvent("session", { detail: session }));
  if (!session.player) {
    return;
  }
  showNotices(session.notices);
  offerFilter(session.playable.map(String));
  if (document.querySelector(".play[data-next]:not(:has(.send))")) {
    offerPosting();
  }
  if (notes) {
    bar.textContent = notes.bar ?? "";
    bar.isConnected || find(".title").append(bar);
    shared.game?.mover?.bar(Boolean(notes.bar));
    document.dispatchEvent(new CustomEvent("notes", { detail: notes }));
  }
  document.dispatchEvent(new CustomEvent("signedin", { detail: session }));
}
