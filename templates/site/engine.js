// The node's own engine, as WebAssembly. This is published as assets/engine.js, behind a script
// that holds the module as text, since a page at file:// can fetch nothing.
"use strict";

/** @typedef {{base64: string, causes: Record<string, string>}} EngineData */
/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(bytes: number) => number} question_of_size
 * @property {() => number} read_typed_move
 */
/**
 * @typedef {object} Reading
 * @property {string} kind legal, unreadable, ambiguous, illegal or wrong_number
 * @property {string} cause why it is illegal, in words, if there is a plain reason
 * @property {string[]} moves those that it may mean, in UCI
 */

chesshive.define("engine.js", (require, exports) => {
  const { base64, causes } = /** @type {EngineData} */ (chesshive.require("engine-data.js"));

  class Engine {
    static async start() {
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      const { instance } = await WebAssembly.instantiate(bytes);
      return new Engine(/** @type {Exports} */ (instance.exports));
    }

    /** @param {Exports} wasm */
    constructor(wasm) {
      this.wasm = wasm;
      wasm._initialize();
    }

    /** Each call may move the memory. @param {() => number} answer @param {string} question */
    ask(answer, question) {
      const bytes = new TextEncoder().encode(question);
      const place = this.wasm.question_of_size(bytes.length);
      new Uint8Array(this.wasm.memory.buffer).set(bytes, place);
      const start = answer();
      const memory = new Uint8Array(this.wasm.memory.buffer);
      return new TextDecoder().decode(memory.subarray(start, memory.indexOf(0, start)));
    }

    /**
     * @param {string} fen the game's start @param {string[]} played in UCI @param {string} typed
     * @returns {Reading}
     */
    read(fen, played, typed) {
      const question = [fen, played.join(" "), typed].join("\n");
      const [kind, cause, ...moves] = this.ask(this.wasm.read_typed_move, question).split(" ");
      return { kind, cause: causes[cause] ?? "", moves };
    }
  }

  exports.Engine = Engine;
});
