// Where each piece stands after each ply. It knows no rules: it only does what the plies say.
// Squares are numbered by file: a1 is 0, a8 is 7 and b1 is 8.
"use strict";

/** @typedef {[number, number]} Step */
/** @typedef {Step | [number, number, number | string] | [Step, Step]} Ply */
/** @typedef {{kind: string, square: number, fate?: "taken" | "promoted"}} Piece a FEN letter */
/** @typedef {Piece[]} Position a piece keeps its index from ply to ply */

chesshive.define("position.js", (require, exports) => {
  /** @type {Record<string, [string, number]>} */
  const KINDS = {
    k: ["king", 0],
    q: ["queen", 9],
    r: ["rook", 5],
    b: ["bishop", 3],
    n: ["knight", 3],
    p: ["pawn", 1],
  };

  /** @param {Piece} piece */
  const colorOf = (piece) => (piece.kind < "a" ? "white" : "black");
  /** @param {Piece} piece */
  const kindOf = (piece) => KINDS[piece.kind.toLowerCase()];
  /** @param {number} square */
  const squareName = (square) => "abcdefgh"[square >> 3] + ((square & 7) + 1);
  /** @param {Position} position @param {number} square */
  const pieceAt = (position, square) =>
    position.find((piece) => !piece.fate && piece.square === square);

  /** @param {string} fen @returns {Position} */
  function positionFromFen(fen) {
    const ranks = fen
      .split(" ")[0]
      .replace(/\d/g, (count) => ".".repeat(Number(count)))
      .split("/");
    return ranks
      .flatMap((rank, row) => [...rank].map((kind, file) => ({ kind, square: 8 * file + 7 - row })))
      .filter((piece) => piece.kind !== ".");
  }

  /** The first field of a FEN. @param {Position} position */
  function placementOf(position) {
    const eight = [0, 1, 2, 3, 4, 5, 6, 7];
    return eight
      .map((row) =>
        eight.map((file) => pieceAt(position, 8 * file + 7 - row)?.kind ?? ".").join(""),
      )
      .join("/")
      .replace(/\.+/g, (gap) => String(gap.length));
  }

  /** Castling has two steps, the king's first. @param {Ply} ply */
  function stepsOf(ply) {
    return /** @type {Step[]} */ (Array.isArray(ply[0]) ? ply : [ply]);
  }

  /** @param {Ply} ply */
  function uciOf(ply) {
    const [from, to] = stepsOf(ply)[0];
    return (
      squareName(from) + squareName(to) + (typeof ply[2] === "string" ? ply[2].toLowerCase() : "")
    );
  }

  /** @param {Position} position @param {Ply} ply */
  function victimOf(position, ply) {
    return pieceAt(position, typeof ply[2] === "number" ? ply[2] : stepsOf(ply)[0][1]);
  }

  /** @param {Position} before @param {Ply} ply */
  function positionAfter(before, ply) {
    const position = before.map((piece) => ({ ...piece }));
    Object.assign(victimOf(position, ply) ?? {}, { fate: "taken" });
    for (const [from, square] of stepsOf(ply)) {
      const piece = Object.assign(pieceAt(position, from) ?? {}, { square });
      if (typeof ply[2] === "string") {
        Object.assign(piece, { fate: "promoted" });
        position.push({ kind: ply[2], square });
      }
    }
    return position;
  }

  /**
   * A ply in words, for a screen reader.
   * @param {Position} before @param {Ply} ply @param {string} san
   */
  function describePly(before, ply, san) {
    const steps = stepsOf(ply);
    const [from, to] = steps[0];
    const piece = /** @type {Piece} */ (pieceAt(before, from));
    const victim = victimOf(before, ply);
    return [
      steps.length > 1
        ? `${colorOf(piece)} castles ${to > from ? "kingside" : "queenside"}`
        : `${colorOf(piece)} ${kindOf(piece)[0]} ${squareName(from)} to ${squareName(to)}`,
      victim && `takes ${kindOf(victim)[0]}${victim.square === to ? "" : " en passant"}`,
      typeof ply[2] === "string" && `promotes to ${KINDS[ply[2].toLowerCase()][0]}`,
      san.endsWith("+") && "check",
      san.endsWith("#") && "checkmate",
    ]
      .filter(Boolean)
      .join(", ");
  }

  /** "king e1, rook a1 h1" @param {Position} position @param {string} color */
  function listPieces(position, color) {
    const standing = position.filter((piece) => !piece.fate && colorOf(piece) === color);
    return Object.values(KINDS)
      .map((kind) => [
        kind[0],
        ...standing
          .filter((piece) => kindOf(piece) === kind)
          .map((piece) => squareName(piece.square))
          .sort(),
      ])
      .filter((words) => words.length > 1)
      .map((words) => words.join(" "))
      .join(", ");
  }

  /** In pawns. @param {Position} position @param {string} color */
  function materialOf(position, color) {
    return position
      .filter((piece) => !piece.fate && colorOf(piece) === color)
      .reduce((sum, piece) => sum + kindOf(piece)[1], 0);
  }

  exports.colorOf = colorOf;
  exports.kindOf = kindOf;
  exports.squareName = squareName;
  exports.pieceAt = pieceAt;
  exports.positionFromFen = positionFromFen;
  exports.placementOf = placementOf;
  exports.stepsOf = stepsOf;
  exports.uciOf = uciOf;
  exports.positionAfter = positionAfter;
  exports.describePly = describePly;
  exports.listPieces = listPieces;
  exports.materialOf = materialOf;
});
