// What the pages' scripts declare, and what they send to the server.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Home, fileUrl, open } from "./harness.mjs";

const home = new Home("puzzle_file = mates.pgn");
writeFileSync(join(home.folder, "mates.pgn"), '[FEN "7k/R7/8/8/8/8/8/1R4K1 w - - 0 1"]\n\n*\n');
await home.play(1, "e4 e5").serve();

async function signedIn(name, page) {
  const tab = await open(home.link(name), { expected: /status of 422/ });
  await tab.goto(`${home.url}/${page}`);
  await tab.getByRole("button", { name: "Sign out" }).waitFor();
  return tab;
}

/** Names declared by `const`, `let` or `class`, and what the window has and a blank one has not. */
async function globalsOf(page) {
  const session = await page.context().newCDPSession(page);
  const { names } = await session.send("Runtime.globalLexicalScopeNames");
  const properties = await page.evaluate(() => {
    const own = Object.getOwnPropertyNames(window);
    const blank = document.body.appendChild(document.createElement("iframe")).contentWindow;
    const isNative = (value) => typeof value !== "function" || /\[native code]/.test(value);
    return own.filter(
      (name) => !(name in blank) || !isNative(Object.getOwnPropertyDescriptor(window, name).value),
    );
  });
  return [...names, ...properties];
}

for (const name of ["games/1.html", "puzzle.html"]) {
  test(`${name} adds one global name, from a file and live`, async () => {
    assert.deepEqual(await globalsOf(await open(fileUrl(home.site, name))), ["chesshive"]);
    assert.deepEqual(await globalsOf(await signedIn("Ann", name)), ["chesshive"]);
  });
}

test("a stray global of any kind would be seen", async () => {
  const page = await open(fileUrl(home.site, "games/1.html"));
  const session = await page.context().newCDPSession(page);
  await session.send("Runtime.evaluate", { expression: "let a; var b; function find() {}" });
  assert.deepEqual((await globalsOf(page)).sort(), ["a", "b", "chesshive", "find"]);
});
