// Claims the credit for a solution, and keeps a puzzle that is being solved when the next has come.
import { callApi } from "../../../../live/modules/api.js";
import { tell } from "../../../../live/modules/messages.js";
import { refresh } from "../../../../live/modules/updates.js";

document.addEventListener("solved", async (event) => {
  if (document.body.matches(".signed-in")) {
    const { notice, error } = await callApi("solve", /** @type {CustomEvent} */ (event).detail);
    await refresh();
    tell(notice ?? error);
  }
});

document.addEventListener("refreshing", (event) => {
  const [now, next] = [document, /** @type {CustomEvent<Element>} */ (event).detail].map((each) =>
    each.querySelector(".puzzle")?.getAttribute("data-puzzle"),
  );
  if (now !== next) {
    event.preventDefault();
    document.querySelector(".notations li")
      ? tell("There is a new puzzle. Load this page again to see it.")
      : location.reload();
  }
});
