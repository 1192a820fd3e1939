// Who is signed in, and their record. It sends "member" to the document whenever that may have changed.
import { showCount } from "../../../../live/modules/count.js";
import { find, field } from "../../../../site/modules/dom.js";
import { shared } from "../../../../site/modules/shared.js";
import { toast, valuesOf, onSubmit } from "./dialogs.js";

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

/** A copy of the site that is only files has no API. @param {string} endpoint @param {object} [fields] */
export async function call(endpoint, fields) {
  return shared.callApi
    ? shared.callApi(endpoint, fields)
    : { error: "This copy of the site has no server, so only guests can play." };
}

export const member = {
  /** @type {ClubRecord | undefined} */
  record: undefined,
  username: "",
  needsOldPassword: false,

  /** A node that does not answer changes nothing. */
  async refresh() {
    const session = await call("session");
    const record = session.player ? await call("club") : undefined;
    if (!session.error && !record?.error) {
      Object.assign(this, {
        record,
        username: session.username,
        needsOldPassword: Boolean(session.needs_old_password),
      });
      find("#sign-out").hidden = Boolean(session.is_vouched_for);
      showCount(session.inbox?.count);
    }

    document.body.classList.toggle("member", Boolean(this.record));
    find("#who").textContent = this.record?.player_name ?? "Guest";
    find("#rating").textContent = this.record ? `Rating ${this.record.rating}` : "";
    document.dispatchEvent(new Event("member"));
  },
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

find("#sign-out").addEventListener("click", async () => {
  const { error } = await call("logout", {});
  error ? toast(`You are still signed in. ${error}`) : await member.refresh();
});

/** "+1", "−26" @param {number} change */
export const signed = (change) =>
  change < 0 ? `−${-change}` : `${change > 0 ? "+" : "±"}${change}`;
