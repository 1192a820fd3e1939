// A game's standing and a refusal in words, from the node's own phrases.
"use strict";

/** @import { DuplicateLook, DuplicateRefusal } from "../../engine.js" */

chesshive.define("wording.js", (require, exports) => {
  const { find } = require("../page.js");

  const SEATS = ["north", "south", "east", "west"];

  /** @type {Record<string, string>} */
  const phrases = JSON.parse(find(".sandbox").dataset.phrases ?? "");

  /** @param {string} key @param {Record<string, string | number>} values */
  const phrase = (key, values = {}) =>
    phrases[key].replace(/{(\w+)}/g, (_, name) => `${values[name]}`);

  /** @param {string[]} items @param {string} joint */
  const list = (items, joint = "and") =>
    [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(` ${phrase(joint)} `);

  /** The mover's two. @param {string} seat */
  const boardsOf = (seat) => ["nw", "ne", "sw", "se"].filter((board) => board.includes(seat[0]));

  /** @param {DuplicateLook} look */
  function standing({ status, turn, checks, winners }) {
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
  function explain({ error, seat, move, illegal_on, candidates }) {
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
  function explainList(refusal) {
    const { number } = refusal;
    const why = explain(refusal);
    const round = Math.ceil(number / SEATS.length);
    return number > 0 ? phrase("wrong_move", { number, round, why }) : why;
  }

  exports.SEATS = SEATS;
  exports.phrase = phrase;
  exports.list = list;
  exports.boardsOf = boardsOf;
  exports.standing = standing;
  exports.explain = explain;
  exports.explainList = explainList;
});
