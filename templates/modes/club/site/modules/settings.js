// The settings that this browser remembers. One that is off or chosen is a class of the page.
import { find } from "../../../../site/modules/dom.js";
import { preferences } from "../../../../site/modules/preferences.js";

const panel = find("#settings");
const boxes = [...panel.querySelectorAll("input")];
const menu = /** @type {HTMLSelectElement} */ (find("select", panel));

function apply() {
  boxes.forEach((box) => document.body.classList.toggle(`no-${box.name}`, !box.checked));
  document.body.dataset.animation = menu.value;
}

panel.addEventListener("change", () => {
  boxes.forEach((box) => preferences.set(`club-${box.name}`, box.checked ? "" : "off"));
  preferences.set("club-animation", menu.value);
  apply();
});

boxes.forEach((box) => (box.checked = preferences.get(`club-${box.name}`) !== "off"));
menu.value = preferences.get("club-animation") || "normal";
apply();

export const keepsGames = () => !document.body.matches(".no-autosave");
