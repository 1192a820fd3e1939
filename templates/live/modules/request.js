// The one way by which a page reaches the server, which sits beside the site's front page.
import { find } from "../../site/modules/dom.js";

export const frontPage = new URL(/** @type {HTMLAnchorElement} */ (find(".brand")).href);
export const isBehindDoor = frontPage.searchParams.has("path");

const TIME_LIMIT = 8000;
const RETRY_DELAY = 2000;

/** The page may no longer show what the node holds, so its scripts are to look again. */
export const doubt = () => document.dispatchEvent(new Event("doubt"));

let retry = 0;

/** Whatever could not be had is asked for again, until it comes. */
function doubtSoon() {
  retry ||= setTimeout(() => {
    retry = 0;
    doubt();
  }, RETRY_DELAY);
}

/**
 * Behind the WebDoor, one script serves everything, and is given the path as a parameter.
 * @param {string} target from the site's root, with any query
 */
export function siteUrl(target) {
  return new URL(isBehindDoor ? `?path=/${target.replace("?", "&")}` : target, frontPage);
}

/**
 * With fields it posts. The status is 0 if no whole answer comes in time. The node redirects
 * nothing that is asked for here, so a redirect is a BBS's demand to sign in.
 * @param {URL | string} address @param {object} [fields]
 */
export async function request(address, fields, limit = TIME_LIMIT) {
  let answer = { status: 0, text: "" };
  try {
    const response = await fetch(address, {
      redirect: "manual",
      signal: AbortSignal.timeout(limit),
      ...(fields && {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(fields),
      }),
    });
    answer = { status: response.status || 401, text: await response.text() };
  } catch {
    doubtSoon();
  }
  if (answer.status >= 500) {
    doubtSoon();
  }
  return answer;
}
