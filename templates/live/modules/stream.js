// Hears from the node. It sends the document "news" when anything may have changed, and "changed"
// with the topics of live games. Where no stream can be held open, it sends "unheard" from time to time.
import { siteUrl } from "./request.js";

/** @param {string} type @param {unknown} [detail] */
const tell = (type, detail) => document.dispatchEvent(new CustomEvent(type, { detail }));

/** A browser allows a site few connections, so a tab that is not shown holds none. */
export function follow() {
  if (document.hidden) {
    document.addEventListener("visibilitychange", follow, { once: true });
    return;
  }
  const events = new EventSource(siteUrl("events"));
  const life = new AbortController();
  events.addEventListener("message", ({ data }) => tell("news", JSON.parse(data)));
  events.addEventListener("change", (event) =>
    tell("changed", JSON.parse(/** @type {MessageEvent} */ (event).data)),
  );
  events.addEventListener("open", () => document.body.classList.add("streaming"));
  events.addEventListener("error", () => {
    document.body.classList.remove("streaming");
    if (events.readyState === EventSource.CLOSED) {
      life.abort();
      tell("unheard");
      setTimeout(follow, 10000);
    }
  });
  document.addEventListener(
    "visibilitychange",
    () => {
      events.close();
      life.abort();
      document.body.classList.remove("streaming");
      follow();
    },
    life,
  );
}
