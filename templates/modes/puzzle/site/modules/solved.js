// Ticks off the puzzles that have been solved in this browser.
import { preferences } from "../../../../site/modules/preferences.js";

function showSolvedMarks() {
  for (const each of document.querySelectorAll("[data-solves]")) {
    const name = each.getAttribute("data-solves");
    each.classList.toggle("solved", preferences.get(`solved-${name}`) !== "");
  }
}

/** @param {string} name */
export function markSolved(name) {
  preferences.set(`solved-${name}`, "yes");
  showSolvedMarks();
}

document.addEventListener("refreshed", showSolvedMarks);
// This comes on the way back from a puzzle too, when no script runs anew.
window.addEventListener("pageshow", showSolvedMarks);
