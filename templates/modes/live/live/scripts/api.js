// A live challenge reaches a member in the club too, where it is asked for every few seconds.
import { setSignedIn } from "../modules/alert.js";

if (document.body.matches("[data-live]")) {
  document.addEventListener("member", () => setSignedIn(document.body.matches(".member")));
}
