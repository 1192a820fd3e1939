// A game's standing and a refusal in words, from the node's own phrases.
import { find } from "../dom.js";

/** @import { DuplicateLook, DuplicateRefusal } from "../engine.js" */

export const SEATS = ["north", "south", "east", "west"];

/** @type {Record<string, string>} */
const phrases = JSON.parse(find(".sandbox").dataset.phrases ?? "");

/** @param {string} key @param {Record<string, string | number>} values */
export const phrase = (key, values = {}) =>
  phrases[key].replace(/{(\w+)}/g, (_, name) => `${values[name]}`);

/** @param {string[]} items @param {string} joint */
export const list = (items, joint = "and") =>
  [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(` ${phrase(joint)} `);

/** The mover's two. @param {string} seat */
export const boardsOf = (seat) =>
  ["nw", "ne", "sw", "se"].filter((board) => board.includes(seat[0]));

/** @param {DuplicateLook} look */
export function standing({ status, turn, checks, winners }) {
  const boards = boardsOf(turn).filter((board) => checks[board]);
  const others = SEATS.filter((seat) => seat !== turn && !winners.includes(seat));
  return phrase(status === "active" && boards.length > 0 ? "check" : status, {
    seat: phrase(turn),
    boards: list(boards.map((board) => board.toUpperCase())),
    winners: list(winners.map((seat) => phrase(seat))),
    others: list(others.map((seat) => phrase(seat))),
  });
}

/** @param {DuplicateRefusal} refusal */
export function explain({ error, seat, move, illegal_on, candidates }) {
  const objections = illegal_on.map(({ board, cause }) =>
    phrase("objection", { board: board.toUpperCase(), cause: phrase(`cause.${cause}`) }),
  );
  return phrase(error, {
    seat: phrase(seat),
    move,
    objections: list(objections),
    candidates: list(candidates, "or"),
  });
}

/** @param {DuplicateRefusal} refusal of a move in a list */
export function explainList(refusal) {
  const { number } = refusal;
  const why = explain(refusal);
  const round = Math.ceil(number / SEATS.length);
  return number > 0 ? phrase("wrong_move", { number, round, why }) : why;
}
