// Who is signed in, for every page and tab: somebody, nobody, or the node does not answer.
import { find } from "../../site/modules/dom.js";
import { inTurn } from "../../site/modules/in-turn.js";
import { preferences, tabPreferences } from "../../site/modules/preferences.js";
import { shared } from "../../site/modules/shared.js";
import { NO_ANSWER, callApi, settle, tabs, visitor } from "./api.js";
import { doubt, frontPage } from "./request.js";

/** @import { Inbox } from "./inbox.js" */

/** @typedef {{player_name: string, player_node: string, moves_remaining: number, daily_limit: number, resets_at: string}} Player */
/**
 * @typedef {object} Session the fields of the `session` endpoint, unless it is silent
 * @property {boolean} [isSilent] and then `username` is whoever was last signed in
 * @property {string} [username]
 * @property {Player} [player]
 * @property {boolean} [is_vouched_for]
 * @property {boolean} [needs_old_password]
 * @property {string | null} [robot] its name and address, unless the BBS is on no network
 * @property {string} [unproved_names] of a user of the WebDoor, in words
 * @property {(number | string)[]} playable every game in which the visitor has a say now
 * @property {string[]} notices
 * @property {Inbox} [inbox]
 */

const SILENCE = `${NO_ANSWER}, so this page may be out of date.`;
// No event marks the daily reset, the end of a session, or the time that is left for a move.
const ASK_AGAIN = 60000;
// Two nodes may share a host.
const LAST_USER = `user ${frontPage}`;

let isSigningOut = false;

/**
 * A page that was somebody's is loaded afresh for the next, so that nothing of theirs stays.
 * @param {string} username of the next, if any
 */
function startAfresh(username) {
  const signedOut = isSigningOut ? "You have signed out." : "Your session has ended.";
  const why = username ? `${username} is now signed in here.` : signedOut;
  tabPreferences.set("farewell", visitor.wasRefused ? `${why} Nothing was done.` : why);
  find("main").hidden = true;
  location.reload();
  return new Promise(() => {});
}

/** @returns {Promise<Session>} */
async function ask() {
  const session = await callApi("session");
  // That is the word of a BBS before the node, which would give no page if it were loaded again.
  const isShut = Boolean(session.isSignedOut);
  const isSilent = Boolean(session.error) && !isShut;
  const last = preferences.get(LAST_USER);
  const { username = isSilent ? visitor.username || last : "" } = session;
  if (!isSilent && username !== last) {
    preferences.set(LAST_USER, username);
    tabs.postMessage(0);
  }
  if (visitor.username && visitor.username !== username && !isShut) {
    return startAfresh(username);
  }
  visitor.username ||= username;
  find("main").hidden = isShut;
  if (isSilent) {
    shared.notices.news({ text: SILENCE, stays: true, isUrgent: true });
  } else {
    shared.notices.withdraw(SILENCE);
    await settle();
  }
  return { ...session, isSilent, username };
}

export const askSession = inTurn(ask);

export async function signOut() {
  isSigningOut = true;
  await callApi("logout", {});
  const { isSilent } = await askSession();
  isSigningOut = false;
  shared.notices.answer(
    isSilent
      ? `${NO_ANSWER}, so you may still be signed in.`
      : "You are still signed in. Try again.",
    false,
  );
}

shared.notices.answer(tabPreferences.get("farewell"), false);
tabPreferences.set("farewell", "");
document.addEventListener("visibilitychange", () => document.hidden || doubt());
window.addEventListener("focus", doubt);
setInterval(doubt, ASK_AGAIN);
window.addEventListener("pageshow", ({ persisted }) => persisted && doubt());
