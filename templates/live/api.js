// The files of this folder are served as one script, in the order of their names.
// What comes later in that order, or only on a game's page, is required where it is used.
// This one calls the server, which sits beside the site's front page.
"use strict";

chesshive.define("api.js", (require, exports) => {
  const { find, make } = require("../site/assets/page.js");

  const frontPage = new URL(/** @type {HTMLAnchorElement} */ (find(".brand")).href);
  const isBehindDoor = frontPage.searchParams.has("path");

  /**
   * Behind the WebDoor, one script serves everything, and is given the path as a parameter.
   * @param {string} target from the site's root, with any query
   */
  function siteUrl(target) {
    return new URL(isBehindDoor ? `?path=/${target.replace("?", "&")}` : target, frontPage);
  }

  /**
   * The ids of posts that have had no answer, so that the same post again is not done twice.
   * @type {Map<string, string>}
   */
  const unanswered = new Map();

  /**
   * With fields it posts.
   * @param {string} endpoint @param {object} [fields] @returns {Promise<any>}
   */
  async function callApi(endpoint, fields) {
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
      const answer = await (await fetch(address, options)).json();
      unanswered.delete(post);
      return answer;
    } catch {
      unanswered.set(post, id);
      return { error: "The node does not answer. Try again in a moment." };
    }
  }

  const noticeBoard = Object.assign(make("div", "notices"), { role: "log", ariaLabel: "Notices" });
  find(".masthead").append(noticeBoard);
  document.head.append(
    Object.assign(make("link"), { rel: "stylesheet", href: siteUrl("assets/live.css") }),
  );

  const NOTICE_LIFE = 12000;

  /**
   * Shows a notice for a while. One with something to do on its dismissal stays until then.
   * @param {string} text @param {() => void} [onDismiss]
   */
  function tell(text, onDismiss) {
    if ([...noticeBoard.querySelectorAll("span")].some((shown) => shown.textContent === text)) {
      return;
    }
    const notice = make("p", "panel");
    const button = make("button", "", "Dismiss");
    button.addEventListener("click", () => {
      notice.remove();
      onDismiss?.();
    });
    notice.append(make("span", "", text), button);
    noticeBoard.append(notice);
    const expire = () =>
      notice.matches(":hover, :focus-within") ? setTimeout(expire, NOTICE_LIFE) : notice.remove();
    if (!onDismiss) {
      setTimeout(expire, NOTICE_LIFE);
    }
  }

  exports.isBehindDoor = isBehindDoor;
  exports.siteUrl = siteUrl;
  exports.callApi = callApi;
  exports.tell = tell;
});
