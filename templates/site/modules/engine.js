// The node's own engine, as WebAssembly. Pages get it from load-engine.js.
import { shared } from "./shared.js";

/** @import { LegalMove } from "./mover.js" */
/** @import { ReplayData } from "./replay.js" */

/**
 * @typedef {object} EngineData
 * @property {string} base64
 * @property {Record<string, string>} causes
 * @property {Record<string, string>} phrases those that site/script-phrases/ lists
 * @property {Record<string, Record<string, string>>} standings by the side to move, then the status
 */
/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(bytes: number) => number} question_of_size
 * @property {() => number} answer
 */
/**
 * @typedef {object} Reading
 * @property {string} kind legal, unreadable, ambiguous, illegal or wrong_number
 * @property {string} cause why it is illegal, in words, if there is a plain reason
 * @property {string[]} moves those that it may mean, in UCI
 */
/**
 * @typedef {object} Look
 * @property {ReplayData} data
 * @property {string} states
 * @property {string} leads
 * @property {string[]} sans
 * @property {string | null} winner by checkmate
 * @property {string | null} winner_on_time if the side to move runs out of it
 * @property {boolean} check
 * @property {string} status
 * @property {string} side to move
 * @property {string} state those two in words
 * @property {LegalMove[]} legal
 */
/** @typedef {{move: LegalMove, glyphs: string[], comment: string, variations: Line[]}} Noted */
/** @typedef {{comment: string, moves: Noted[]}} Line */
/** @typedef {{names: string[], head: string, fen: string, result: string, line: Line, fault?: string}} GameText */
/**
 * @typedef {object} DuplicateRefusal
 * @property {string} error
 * @property {number} number
 * @property {string} seat
 * @property {string} move
 * @property {{board: string, cause: string}[]} illegal_on
 * @property {string[]} candidates
 */
/**
 * @typedef {object} DuplicateLook as docs/api.md has it, or else only a refusal
 * @property {DuplicateRefusal} [refusal]
 * @property {string} status
 * @property {string} turn
 * @property {string | null} loser
 * @property {string[]} winners
 * @property {string[]} moves
 * @property {string[]} legal
 * @property {Record<string, string>} boards
 * @property {Record<string, string[]>} ghosts
 * @property {Record<string, string | null>} checks
 * @property {Record<string, string[]>} legal_only_on
 */

const { base64, causes, standings, phrases } = shared.engineData;
const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

export class Engine {
  /**
   * Some versions of libc++ import the system's calls, to print a message before they abort.
   * @param {BufferSource} module
   */
  static async start(module = bytes) {
    const system = new Proxy({}, { get: () => () => 1 });
    const { instance } = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: system });
    return new this(/** @type {Exports} */ (instance.exports));
  }

  /** @param {Exports} wasm */
  constructor(wasm) {
    this.wasm = wasm;
    wasm._initialize();
  }

  /**
   * What cannot be answered throws its cause. Each call may move the memory.
   * @param {string[]} lines @returns {any}
   */
  ask(...lines) {
    const question = new TextEncoder().encode(lines.join("\n"));
    const place = this.wasm.question_of_size(question.length);
    new Uint8Array(this.wasm.memory.buffer).set(question, place);
    const start = this.wasm.answer();
    const memory = new Uint8Array(this.wasm.memory.buffer);
    const text = new TextDecoder().decode(memory.subarray(start, memory.indexOf(0, start)));
    const answer = JSON.parse(text);
    if (answer.error) {
      throw new RangeError(answer.error);
    }
    return answer;
  }

  /**
   * @param {string} fen the game's start @param {string[]} played in UCI @param {string} typed
   * @returns {Reading}
   */
  read(fen, played, typed) {
    const reading = this.ask("typed", fen, played.join(" "), typed);
    return { ...reading, cause: causes[reading.cause] };
  }

  /** @param {string} fen @param {string[]} played @returns {Look} */
  look(fen, played) {
    const look = this.ask("look", fen, played.join(" "));
    const key = look.check && look.status === "active" ? "check" : look.status;
    return { ...look, state: standings[look.side][key] };
  }

  /**
   * A bot's answer to the side to move.
   * @param {string} fen @param {string[]} played @returns {"too_early" | "plays_on" | "accepts"}
   */
  offerDraw(fen, played) {
    return this.ask("draw", fen, played.join(" "));
  }

  /**
   * A bot's move, found off the page's own thread. Once called off, it never comes.
   * @param {string} fen @param {string[]} played @param {number} level @param {AbortSignal} signal
   * @returns {Promise<string>}
   */
  askBot(fen, played, level, signal) {
    const worker = new Worker(workerAddress);
    signal.addEventListener("abort", () => worker.terminate());
    worker.postMessage([bytes, "bot", fen, played.join(" "), `${level}`]);
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = reject;
    }).finally(() => worker.terminate());
  }

  /** @param {string} key */
  phrase(key) {
    return phrases[key];
  }

  /** @param {string} text a FEN, or PGN @param {number} index of the game @returns {GameText} */
  readText(text, index = 0) {
    return this.ask("read", `${index}`, text);
  }

  /** @param {string} text a game of PGN, however it is spelled @returns {string} */
  exportText(text) {
    return this.ask("export", text).join("\n");
  }

  /** @param {string} list of Duplicate Chess @param {string} typed one more move @returns {DuplicateLook} */
  duplicate(list, typed = "") {
    return this.ask("duplicate", typed, list);
  }

  /** @param {string} list @param {string} board for its PGN, or empty for the list @returns {string} */
  exportDuplicate(list, board) {
    return this.ask("export-duplicate", board, list).join("\n");
  }
}

/**
 * A worker's whole script, since a page at file:// can load none. Neither it nor `ask` may name
 * anything outside.
 * @param {typeof Engine} Asker
 */
function work(Asker) {
  self.onmessage = async ({ data: [module, ...lines] }) => {
    self.postMessage((await Asker.start(module)).ask(...lines));
  };
  self.onunhandledrejection = ({ reason }) => reportError(reason);
}

const workerAddress = URL.createObjectURL(
  new Blob([`(${work})(${Engine})`], { type: "text/javascript" }),
);
