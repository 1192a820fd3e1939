// A live challenge reaches the visitor on any of the hive's pages.
import { setSignedIn } from "../modules/alert.js";

if (document.querySelector('.masthead nav [href$="live.html"]')) {
  document.addEventListener("signedin", () => setSignedIn(true));
  document.addEventListener("signedout", () => setSignedIn(false));
}
