// Who is signed in, and their record. It sends "member" to the document whenever that may have changed.
import { showCount } from "../../../../live/modules/count.js";
import { call } from "../../../../site/modules/call.js";
import { find, field } from "../../../../site/modules/dom.js";
import { inTurn } from "../../../../site/modules/in-turn.js";
import { preferences } from "../../../../site/modules/preferences.js";
import { shared } from "../../../../site/modules/shared.js";
import { valuesOf, onSubmit } from "./dialogs.js";

/**
 * @typedef {object} Row a game, as the `club` endpoint lists it
 * @property {string} game_id
 * @property {number} level
 * @property {string} [opponent] in a live game, which has no level
 * @property {string} color
 * @property {boolean} rated
 * @property {string} outcome
 * @property {string} status
 * @property {number} plies
 * @property {string} ended_at
 * @property {number} rating
 * @property {number} change
 */
/**
 * @typedef {object} ClubRecord
 * @property {string} player_name
 * @property {number} rating
 * @property {number} games
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {Row[]} in_play
 * @property {Row[]} history
 */

/**
 * While the node does not answer, it is the last one that this browser had of theirs.
 * @param {string} username @param {any} fresh @returns {ClubRecord | undefined}
 */
function recordOf(username, fresh) {
  if (!fresh?.error) {
    preferences.set("club-record", JSON.stringify({ username, record: fresh }));
    return fresh;
  }
  const kept = JSON.parse(preferences.get("club-record") || "{}");
  return member.record ?? (kept.username === username ? kept.record : undefined);
}

export const member = {
  /** @type {ClubRecord | undefined} */
  record: undefined,
  /** Empty for a guest. */
  username: "",
  needsOldPassword: false,
  isSilent: false,

  refresh: inTurn(async () => {
    const session = await shared.askSession?.();
    const { username = "", isSilent = false } = session ?? {};
    const fresh = isSilent ? session : username ? await call("club") : undefined;
    const record = recordOf(username, fresh);
    Object.assign(member, { record, username, isSilent });
    if (!isSilent) {
      member.needsOldPassword = Boolean(session?.needs_old_password);
      find("#sign-out").hidden = Boolean(session?.is_vouched_for);
      showCount(session?.inbox?.count);
    }
    document.body.classList.toggle("member", Boolean(username));
    find("#who").textContent = record?.player_name ?? (username || "Guest");
    find("#rating").textContent = record ? `Rating ${record.rating}` : "";
    document.dispatchEvent(new Event("member"));
  }),
};

/** @returns {Promise<[string, string] | undefined>} a fault, and the field that it is in */
async function signIn() {
  const { username, password } = valuesOf("#sign-in-form");
  if (!username.trim()) {
    return ["Enter your username", "username"];
  }
  if (!password) {
    return ["Enter your password", "password"];
  }
  const { error } = await call("sign-in", { username, password });
  return error && [error[0].toUpperCase() + error.slice(1), "password"];
}

onSubmit("#sign-in-form", async () => {
  const [fault = "", name = "password"] = (await signIn()) ?? [];
  find("#sign-in-fault").textContent = fault;
  const box = field(`#sign-in-form [name=${name}]`);
  if (fault) {
    box.focus();
    box.select();
  } else {
    box.value = "";
    await member.refresh();
    location.hash = "play";
  }
});

find("#sign-out").addEventListener("click", () => shared.signOut?.());

/** "+1", "−26" @param {number} change */
export const signed = (change) =>
  change < 0 ? `−${-change}` : `${change > 0 ? "+" : "±"}${change}`;
