// Calls the API. When the answer to an action is lost, it asks the node what became of it.
import { shared } from "../../site/modules/shared.js";
import { doubt, frontPage, request, siteUrl } from "./request.js";

export const NO_ANSWER = "The node does not answer";
// The visitor has waited already. Later inquiries have the whole time, for a line that is only slow.
const FIRST_INQUIRY = 2000;
/** Posts that do no harm if they are done twice, and so need no receipt. */
const REPEATABLE = /^(attend|seen|dismiss-notices|sign-in|logout|set-password)$/;

/** Whom this page shows. Another tab may change the cookie, so each request names them. */
export const visitor = { username: "", wasRefused: false };

/** A message on it has the site's other tabs look again. */
export const tabs = new BroadcastChannel(`chesshive ${frontPage}`);
tabs.onmessage = doubt;

/** @param {string} endpoint @param {object} [fields] @param {number} [limit] @returns {Promise<any>} */
async function ask(endpoint, fields, limit) {
  const address = siteUrl(`api?endpoint=${endpoint}`);
  const isNamed = fields || (visitor.username && endpoint !== "session");
  address.searchParams.set("zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
  if (isNamed) {
    address.searchParams.set("acting_for", visitor.username);
  }
  const { status, text } = await request(address, fields, limit);
  let answer;
  try {
    answer = JSON.parse(text);
  } catch {
    answer = { error: `${NO_ANSWER}.`, isLost: true };
  }
  if (answer.reason === "other_player" || (status === 401 && endpoint !== "sign-in")) {
    visitor.wasRefused ||= Boolean(fields) && !/^(attend|seen|receipt|logout)$/.test(endpoint);
    isNamed && doubt();
    return { error: "You are no longer signed in, so nothing was done.", isSignedOut: true };
  }
  return answer;
}

/** The action whose fate is unknown. @type {{post: string, id: string, settle: (answer: any) => void} | undefined} */
let unsettled;

/**
 * Asks what became of that. If it was not done, the node never will do it. Gives any answer.
 * @param {number} [limit]
 */
export async function settle(limit) {
  const action = unsettled;
  const receipt = action && (await ask("receipt", action, limit));
  if (!receipt?.success) {
    return undefined;
  }
  const answer = receipt.answer ?? { error: "That was not done. Try again." };
  if (action === unsettled) {
    unsettled = undefined;
    action?.settle(answer);
  }
  return answer;
}

/** @param {string} post @param {object} fields */
async function postOnce(post, fields) {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const answer = await ask(`${post}&request_id=${id}`, fields);
  if (!answer.isLost) {
    return answer;
  }
  const later = new Promise((settle) => (unsettled = { post, id, settle }));
  const found = await settle(FIRST_INQUIRY);
  if (!found) {
    later.then(({ notice, error }) => {
      shared.notices.answer(`The node answers again. ${notice ?? error ?? ""}`, false);
      tabs.postMessage(0);
      doubt();
    });
  }
  const error = `${NO_ANSWER}, so that may not have been done. This page will say when it knows.`;
  return found ?? { error, isLost: true, later };
}

let lastAction = "";

/** No action overtakes one whose fate is unknown, nor repeats it. @param {string} post @param {object} fields */
async function act(post, fields) {
  const earlier = await settle();
  if (unsettled) {
    return { error: `${NO_ANSWER}, so that was not sent.`, isLost: true };
  }
  const action = JSON.stringify([post, fields]);
  const isDone = earlier?.success && action === lastAction;
  lastAction = action;
  const answer = isDone ? earlier : await postOnce(post, fields);
  if (answer.success) {
    tabs.postMessage(0);
  }
  return answer;
}

/** @type {Promise<unknown>} */
let acting = Promise.resolve();

/**
 * With fields it posts. An answer with `isLost` is not the node's, and may have the promise of that
 * as `later`.
 * @param {string} endpoint @param {object} [fields] @returns {Promise<any>}
 */
export function callApi(endpoint, fields) {
  return !fields || REPEATABLE.test(endpoint)
    ? ask(endpoint, fields)
    : (acting = acting.then(() => act(endpoint, fields)));
}
