// Leads a visitor who is not signed in to the club's form for that.
import { isBehindDoor } from "../../../../live/modules/request.js";
import { find, make } from "../../../../site/modules/dom.js";

document.addEventListener("signedout", () => {
  const club = document.querySelector('.masthead nav [href$="club.html"]');
  if (club instanceof HTMLAnchorElement && !isBehindDoor) {
    const href = `${club.href}#sign-in`;
    find(".visitor").append(Object.assign(make("a", "", "Use a password"), { href }));
  }
});
