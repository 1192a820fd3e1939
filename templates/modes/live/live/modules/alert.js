// Tells the node that the visitor is on, and shows them a live challenge on whatever page they have.
// It sends the document "lobby" with who is on now.
import { callApi } from "../../../../live/modules/api.js";
import { siteUrl } from "../../../../live/modules/request.js";
import { make } from "../../../../site/modules/dom.js";
import { shared } from "../../../../site/modules/shared.js";

const RENEWAL = 20000;
// Where the node cannot tell the page of a challenge.
const ASK_AGAIN = 3000;

let isSignedIn = false;
let shown = { game_id: "", text: "" };

/** @param {string} game */
const pageOf = (game) => `${siteUrl("live.html")}#${game}`;

/** @param {string} label @param {string} endpoint @param {string} game_id */
function answering(label, endpoint, game_id) {
  const button = make("button", endpoint === "accept" ? "primary" : "", label);
  button.addEventListener("click", async () => {
    const { error } = await callApi(endpoint, { game_id });
    if (error) {
      shared.notices.answer(error, false);
    } else if (endpoint === "accept") {
      location.assign(pageOf(game_id));
    } else {
      look();
    }
  });
  return button;
}

/** @param {{game_id: string, is_challenge: boolean, text: string} | null} alert */
function showAlert(alert) {
  const isWanted = alert && location.href !== pageOf(alert.game_id);
  const { game_id = "", text = "", is_challenge = false } = isWanted ? alert : {};
  if (game_id !== shown.game_id || text !== shown.text) {
    shared.notices.withdraw(shown.text);
    shown = { game_id, text };
    const tools = is_challenge
      ? [answering("Accept", "accept", game_id), answering("Decline", "decline", game_id)]
      : [Object.assign(make("a", "button", "Go to it"), { href: pageOf(game_id) })];
    text && shared.notices.news({ text, tools, stays: true, isUrgent: true });
  }
}

async function look() {
  const isWanted = isSignedIn || document.querySelector("#callers");
  const lobby = isWanted && !document.hidden ? await callApi("live") : undefined;
  if (lobby && !lobby.error) {
    showAlert(lobby.alert);
    document.dispatchEvent(new CustomEvent("lobby", { detail: lobby }));
  }
}

async function attend() {
  if (isSignedIn && !document.hidden) {
    await callApi("attend", {});
  }
  await look();
}

/** @param {boolean} isNow */
export function setSignedIn(isNow) {
  const hasChanged = isSignedIn !== isNow;
  isSignedIn = isNow;
  if (!isNow) {
    showAlert(null);
  }
  hasChanged ? attend() : look();
}

setInterval(attend, RENEWAL);
setInterval(() => document.body.matches(".streaming") || look(), ASK_AGAIN);
document.addEventListener("visibilitychange", attend);
window.addEventListener("hashchange", look);
document.addEventListener("changed", (event) => {
  if (/** @type {CustomEvent} */ (event).detail.includes("callers")) {
    look();
  }
});
