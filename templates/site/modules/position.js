// Where each piece stands after each ply. It knows no rules: it only does what the plies say.
// Squares are numbered by file: a1 is 0, a8 is 7 and b1 is 8.

/** @typedef {[number, number]} Step */
/** @typedef {Step | [number, number, number | string] | [Step, Step]} Ply */
/** @typedef {{kind: string, square: number, fate?: "taken" | "promoted"}} Piece a FEN letter */
/** @typedef {Piece[]} Position a piece keeps its index from ply to ply */

/** The greatest first. @type {Record<string, string>} */
export const KINDS = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

/** @param {Piece} piece */
export const colorOf = (piece) => (piece.kind < "a" ? "white" : "black");
/** @param {Piece} piece */
export const kindOf = (piece) => KINDS[piece.kind.toLowerCase()];
/** @param {number} square */
export const squareName = (square) => "abcdefgh"[square >> 3] + ((square & 7) + 1);
/** @param {Position} position @param {number} square */
export const pieceAt = (position, square) =>
  position.find((piece) => !piece.fate && piece.square === square);

/** @param {string} fen @returns {Position} */
export function positionFromFen(fen) {
  const ranks = fen
    .split(" ")[0]
    .replace(/\d/g, (count) => ".".repeat(Number(count)))
    .split("/");
  return ranks
    .flatMap((rank, row) => [...rank].map((kind, file) => ({ kind, square: 8 * file + 7 - row })))
    .filter((piece) => piece.kind !== ".");
}

/** The first field of a FEN. @param {Position} position */
export function placementOf(position) {
  const eight = [0, 1, 2, 3, 4, 5, 6, 7];
  return eight
    .map((row) => eight.map((file) => pieceAt(position, 8 * file + 7 - row)?.kind ?? ".").join(""))
    .join("/")
    .replace(/\.+/g, (gap) => String(gap.length));
}

/** Castling has two steps, the king's first. @param {Ply} ply */
export function stepsOf(ply) {
  return /** @type {Step[]} */ (Array.isArray(ply[0]) ? ply : [ply]);
}

/** @param {Ply} ply */
export function uciOf(ply) {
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
export function positionAfter(before, ply) {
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
export function describePly(before, ply, san) {
  const steps = stepsOf(ply);
  const [from, to] = steps[0];
  const piece = /** @type {Piece} */ (pieceAt(before, from));
  const victim = victimOf(before, ply);
  return [
    steps.length > 1
      ? `${colorOf(piece)} castles ${to > from ? "kingside" : "queenside"}`
      : `${colorOf(piece)} ${kindOf(piece)} ${squareName(from)} to ${squareName(to)}`,
    victim && `takes ${kindOf(victim)}${victim.square === to ? "" : " en passant"}`,
    typeof ply[2] === "string" && `promotes to ${KINDS[ply[2].toLowerCase()]}`,
    san.endsWith("+") && "check",
    san.endsWith("#") && "checkmate",
  ]
    .filter(Boolean)
    .join(", ");
}

/** "king e1, rook a1 h1" @param {Position} position @param {string} color */
export function listPieces(position, color) {
  const standing = position.filter((piece) => !piece.fate && colorOf(piece) === color);
  return Object.values(KINDS)
    .map((kind) => [
      kind,
      ...standing
        .filter((piece) => kindOf(piece) === kind)
        .map((piece) => squareName(piece.square))
        .sort(),
    ])
    .filter((words) => words.length > 1)
    .map((words) => words.join(" "))
    .join(", ");
}
