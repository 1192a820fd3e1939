// The files of this folder are served as one script, in the order of their names.
// What comes later in that order, or only on a game's page, is required where it is used.
// This one calls the server, which sits beside the site's front page.
"use strict";

chesshive.define("api.js", (require, exports) => {
  const { find, make } = require("../site/assets/page.js");

  const frontPage = new URL(/** @type {HTMLAnchorElement} */ (find(".brand")).href);

  /**
   * Behind the WebDoor, one script serves everything, and is given the path as a parameter.
   * @param {string} target from the site's root, with any query
   */
  function siteUrl(target) {
    const isBehindDoor = frontPage.searchParams.has("path");
    return new URL(isBehindDoor ? `?path=/${target.replace("?", "&")}` : target, frontPage);
  }

  /**
   * With a body it posts.
   * @param {string} endpoint @param {object} [body] @returns {Promise<any>}
   */
  async function callApi(endpoint, body) {
    const options = body && {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    };
    try {
      return await (await fetch(siteUrl(`api?endpoint=${endpoint}`), options)).json();
    } catch {
      return { error: "The node does not answer. Try again in a moment." };
    }
  }

  const noticeBoard = Object.assign(make("div", "notices"), { role: "log", ariaLabel: "Notices" });
  find(".masthead").append(noticeBoard);
  document.head.append(
    Object.assign(make("link"), { rel: "stylesheet", href: siteUrl("assets/live.css") }),
  );

  /** Shows a notice until it is dismissed. @param {string} text @param {() => void} [onDismiss] */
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
  }

  exports.siteUrl = siteUrl;
  exports.callApi = callApi;
  exports.tell = tell;
});
