// A caller in a real door process, for tests that have a browser as the other player.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { program } from "../../browser/harness.mjs";

const doors = [];
process.on("exit", () => doors.forEach((door) => door.hangUp()));

export class Door {
  constructor(home, name) {
    const words = ["--home", home.folder, "door", "--player", name, "--terminal", "utf8"];
    this.child = spawn(program, words);
    this.unread = "";
    this.child.stdout.setEncoding("utf8").on("data", (text) => (this.unread += text));
    doors.push(this);
  }

  /** Waits for the text, among what has come since the last that was waited for. */
  async sees(text) {
    const signal = AbortSignal.timeout(20000);
    while (!stripVTControlCharacters(this.unread).includes(text)) {
      await once(this.child.stdout, "data", { signal });
    }
    this.unread = "";
  }

  type(keys) {
    this.child.stdin.write(keys);
    return this;
  }

  hangUp() {
    this.child.kill("SIGHUP");
  }
}
