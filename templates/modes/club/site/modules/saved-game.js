// A game as text: PGN, and the saved game of JSON that the site's own games are published in too.
import {
  colorOf,
  kindOf,
  placementOf,
  positionFromFen,
  positionAfter,
} from "../../../../site/modules/position.js";
import { SIDES, capital } from "./match.js";

/** @import { Engine, Look } from "../../../../site/modules/engine.js" */
/** @import { Match, MatchState } from "./match.js" */

export const LARGEST = 200000;
const LONGEST_GAME = 2000;
const STRONGEST = 10;
const LONGEST_CLOCK = 24 * 60 * 60;

/** @param {Match} match @param {string} person */
export function pgnOf(match, person) {
  const { engine, state } = match;
  const date = new Date(state.date ?? Date.now()).toLocaleDateString("sv").replaceAll("-", ".");
  const tags = {
    Event: match.heading,
    Site: "Gambit Club",
    Date: date,
    ...Object.fromEntries(
      SIDES.map((side) => [capital(side), match.nameOf(side, person) || capital(side)]),
    ),
    ...(state.clock && { TimeControl: `${state.clock.base}+${state.clock.increment}` }),
    ...(state.fen !== engine.readText("").fen && { SetUp: "1", FEN: state.fen }),
    ...state.tags,
    Result: match.result,
  };
  const head = Object.entries(tags).map(([name, value]) => `[${name} ${JSON.stringify(value)}]`);
  return engine.exportText([...head, ...state.moves, match.result].join("\n"));
}

/** @param {Look} look */
const piecesOf = ({ data }) => data.plys.reduce(positionAfter, positionFromFen(data.fen));

/** @param {Match} match */
export function jsonOf(match) {
  const { state, look } = match;
  const pieces = piecesOf(look);
  const fen =
    state.moves.length > 0 ? `${placementOf(pieces)} ${look.states.split(",").pop()}` : state.fen;
  /** @param {string} side */
  const lostBy = (side) =>
    pieces
      .filter((each) => each.fate === "taken" && colorOf(each) === side)
      .map((each) => kindOf(each));
  /** @param {string} color */
  const player = (color) => ({
    color,
    type: state.levels[color] ? "ai" : "human",
    level: state.levels[color] || undefined,
  });
  const gameState = {
    fen,
    startingPosition: state.fen,
    moveHistory: state.moves.map((uci, index) => ({
      from: uci.slice(0, 2),
      to: uci.slice(2, 4),
      notation: look.sans[index],
    })),
    capturedPieces: { white: lostBy("white"), black: lostBy("black") },
    timeControl: {
      whiteTime: Math.ceil(match.timeLeft("white") / 1000),
      blackTime: Math.ceil(match.timeLeft("black") / 1000),
      initialTime: state.clock?.base,
      increment: state.clock?.increment,
    },
    status: state.end?.status ?? "active",
    winner: state.end?.winner,
  };
  const config = {
    mode: match.mode,
    theme: document.documentElement.dataset.theme ?? "classic",
    aiDifficulty: Math.max(...Object.values(state.levels)) || undefined,
    playerWhite: player("white"),
    playerBlack: player("black"),
  };
  return JSON.stringify({ version: "1.0.0", timestamp: Date.now(), gameState, config }, null, 2);
}

/** @param {unknown} holds @param {string} fault */
function insist(holds, fault) {
  if (!holds) {
    throw new RangeError(fault);
  }
}

/** The main line of the first game. @param {Engine} engine @param {string} text a FEN, or PGN */
function lineIn(engine, text) {
  const { fault, fen, line } = engine.readText(text);
  insist(!fault, fault ?? "");
  insist(line.moves.length <= LONGEST_GAME, `it has more than ${LONGEST_GAME} half-moves`);
  return { fen, moves: line.moves.map(({ move }) => move.uci) };
}

/** Programs differ on whether `fen` is where the moves start or end, so either is taken. @param {Engine} engine @param {any} game */
function savedLine(engine, { fen, startingPosition, moveHistory = [] }) {
  insist(typeof fen === "string" && fen.includes("/"), "its gameState has no fen");
  insist(Array.isArray(moveHistory), "its moveHistory is not a list");
  const stated = lineIn(engine, `[FEN ${JSON.stringify(fen)}]`).fen;
  const typed = moveHistory.map(
    (/** @type {any} */ each) => each?.notation ?? `${each?.from}${each?.to}`,
  );
  /** @param {string} start */
  const textFrom = (start) => `[FEN ${JSON.stringify(String(start))}] ${typed.join(" ")}`;
  const isStart = typed.length === 0 || !engine.readText(textFrom(stated)).fault;
  const line = lineIn(
    engine,
    textFrom(startingPosition ?? (isStart ? stated : engine.readText("").fen)),
  );
  const end = piecesOf(engine.look(line.fen, line.moves));
  const fits = line.fen === stated || stated.startsWith(`${placementOf(end)} `);
  insist(fits && line.moves.length === typed.length, "its moves do not lead to its fen");
  return line;
}

/** @param {any} config @returns {Record<string, number>} */
function savedLevels({ mode = "pvp", aiDifficulty = 1, playerWhite, playerBlack }) {
  insist(["pvp", "pva", "ava"].includes(mode), "its mode is none of pvp, pva and ava");
  const botSides = { pvp: [], pva: [playerWhite?.type === "ai" ? "white" : "black"], ava: SIDES }[
    /** @type {"ava"} */ (mode)
  ];
  const levels = {
    white: playerWhite?.level ?? aiDifficulty,
    black: playerBlack?.level ?? aiDifficulty,
  };
  return Object.fromEntries(
    Object.entries(levels).map(([side, level]) => {
      const isBot = botSides.includes(side);
      insist(
        !isBot || (Number.isInteger(level) && level >= 1 && level <= STRONGEST),
        `its aiDifficulty is not from 1 to ${STRONGEST}`,
      );
      return [side, isBot ? level : 0];
    }),
  );
}

/** @param {any} timeControl @returns {Partial<MatchState>} */
function savedClocks({
  whiteTime = 0,
  blackTime = 0,
  initialTime = Math.max(whiteTime, blackTime),
  increment = 0,
}) {
  const isTime = (/** @type {unknown} */ each) =>
    typeof each === "number" && each >= 0 && each <= LONGEST_CLOCK;
  insist(
    [whiteTime, blackTime, initialTime, increment].every(isTime),
    "its times are not seconds, of up to a day",
  );
  const left = { white: 1000 * whiteTime, black: 1000 * blackTime };
  return { left, clock: whiteTime + blackTime > 0 ? { base: initialTime, increment } : null };
}

/** @param {Engine} engine @param {any} saved */
function savedState(engine, { version, gameState, config }) {
  insist(String(version).startsWith("1."), "it is no saved game of version 1");
  const { status, winner, timeControl } = gameState ?? {};
  const isDecided = ["resignation", "timeout", "draw-agreement", "recorded"].includes(status);
  return {
    ...savedLine(engine, gameState ?? {}),
    ...savedClocks(timeControl ?? {}),
    levels: savedLevels(config ?? {}),
    end:
      isDecided && (status !== "resignation" || SIDES.includes(winner))
        ? { status, winner: SIDES.find((side) => side === winner) }
        : null,
  };
}

/**
 * A PGN's tags, and a result that its moves alone do not give.
 * @param {Engine} engine @param {string} text @param {{fen: string, moves: string[]}} line
 */
function recordIn(engine, text, { fen, moves }) {
  const { head, result } = engine.readText(text);
  const tags = [...head.matchAll(/\[(\S+) ("(?:[^"\\]|\\.)*")\]/g)]
    .filter(([, name]) => !["FEN", "SetUp"].includes(name))
    .map(([, name, value]) => [name, value.slice(1, -1).replace(/\\(.)/g, "$1")]);
  const isRecorded = result !== "*" && engine.look(fen, moves).status === "active";
  const winner = { "1-0": "white", "0-1": "black" }[result];
  return {
    tags: Object.fromEntries(tags),
    end: isRecorded ? { status: "recorded", winner } : null,
  };
}

/**
 * What cannot be read throws its cause.
 * @param {Engine} engine @param {string} text a FEN, PGN or a saved game
 */
export function stateIn(engine, text) {
  insist(text.length <= LARGEST, "it is larger than 200 KB");
  // PGN may begin with a comment, which is in braces too.
  if (/^\s*{\s*"/.test(text)) {
    return { ...savedState(engine, JSON.parse(text.trim())), isImported: true };
  }
  const line = lineIn(engine, text);
  insist(line.moves.length > 0 || text.includes("/"), "it holds no position and no move");
  return {
    ...line,
    ...recordIn(engine, text, line),
    levels: { white: 0, black: 0 },
    isImported: true,
  };
}
