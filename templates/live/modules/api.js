// Calls the server, which sits beside the site's front page.
import { find } from "../../site/modules/dom.js";

const frontPage = new URL(/** @type {HTMLAnchorElement} */ (find(".brand")).href);
export const isBehindDoor = frontPage.searchParams.has("path");

/**
 * Behind the WebDoor, one script serves everything, and is given the path as a parameter.
 * @param {string} target from the site's root, with any query
 */
export function siteUrl(target) {
  return new URL(isBehindDoor ? `?path=/${target.replace("?", "&")}` : target, frontPage);
}

/**
 * The ids of posts that have had no answer, so that the same post again is not done twice.
 * @type {Map<string, string>}
 */
const unanswered = new Map();

// Whom this page shows as signed in. Another tab may change the cookie, so each request says it.
let actingFor = "";

/**
 * A page that was somebody's is loaded afresh for the next, so that nothing of theirs stays.
 * @param {string} endpoint @param {{success?: boolean, username?: string}} answer
 */
function followSession(endpoint, { success, username }) {
  if (success && (endpoint === "sign-in" || endpoint === "logout")) {
    actingFor = "";
  } else if (endpoint === "session" && username) {
    actingFor ||= username;
    if (actingFor !== username) {
      location.reload();
    }
  }
}

/**
 * With fields it posts.
 * @param {string} endpoint @param {object} [fields] @returns {Promise<any>}
 */
export async function callApi(endpoint, fields) {
  const body = JSON.stringify(fields);
  const post = `${endpoint} ${body}`;
  const id = unanswered.get(post) ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
  const options = fields && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body,
  };
  try {
    const address = siteUrl(`api?endpoint=${endpoint}${fields ? `&request_id=${id}` : ""}`);
    if (fields || (actingFor && endpoint !== "session")) {
      address.searchParams.set("acting_for", actingFor);
    }
    const answer = await (await fetch(address, options)).json();
    unanswered.delete(post);
    followSession(endpoint, answer);
    return answer;
  } catch {
    unanswered.set(post, id);
    return { error: "The node does not answer. Try again in a moment." };
  }
}
