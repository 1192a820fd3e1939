// Short words on what has happened, at the edge of the page.
import { find, make } from "../../site/modules/dom.js";
import { siteUrl } from "./api.js";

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
export function tell(text, onDismiss) {
  const shown = document.querySelectorAll(".notices span, .inbox .news li");
  if ([...shown].some((each) => each.textContent === text)) {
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
