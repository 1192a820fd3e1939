// A live challenge reaches the visitor on any of the hive's pages, and is in their inbox too.
import { refresh } from "../../../../live/modules/updates.js";
import { setSignedIn } from "../modules/alert.js";

let lastAlert = "null";

if (document.querySelector('.masthead nav [href$="live.html"]')) {
  document.addEventListener("signedin", () => setSignedIn(true));
  document.addEventListener("signedout", () => setSignedIn(false));
  document.addEventListener("lobby", (event) => {
    const alert = JSON.stringify(/** @type {CustomEvent} */ (event).detail.alert);
    if (alert !== lastAlert) {
      lastAlert = alert;
      refresh();
    }
  });
}
