// Ticks off the puzzles that the node has credited the visitor for, and those that earn no credit
// and have been solved in this browser.
import { call } from "../../../../site/modules/call.js";
import { preferences } from "../../../../site/modules/preferences.js";

/** @type {string[]} */
let credited = [];

function showSolvedMarks() {
  for (const each of document.querySelectorAll("[data-solves]")) {
    const name = each.getAttribute("data-solves") ?? "";
    const isSolved = credited.includes(name) || preferences.get(`solved-${name}`) !== "";
    each.classList.toggle("solved", isSolved);
  }
}

/** @param {string} name */
export function markSolved(name) {
  preferences.set(`solved-${name}`, "yes");
  showSolvedMarks();
}

document.addEventListener("signedin", async () => {
  credited = (await call("puzzles")).solved ?? credited;
  showSolvedMarks();
});
document.addEventListener("refreshed", showSolvedMarks);
// This comes on the way back from a puzzle too, when no script runs anew.
window.addEventListener("pageshow", showSolvedMarks);
