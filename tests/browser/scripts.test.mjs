// What the pages' scripts declare, and what they send to the server.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Home, assertAccessible, choose, fileUrl, open, signedInAt, square } from "./harness.mjs";

const home = new Home("puzzle_file = mates.pgn");
writeFileSync(join(home.folder, "mates.pgn"), '[FEN "7k/R7/8/8/8/8/8/1R4K1 w - - 0 1"]\n\n*\n');
await home.play(1, "e4 e5").serve();

const signedIn = (name, page) => signedInAt(home, name, page, { expected: /status of 422/ });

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

test("a page that is overridden with the script tags of 0.2.0 still plays", async () => {
  const old = new Home();
  const tags = ["position", "replay", "mover", "duels", "orders", "whereabouts"].map(
    (name) => `<script defer src="{{root}}assets/${name}.js"></script>`,
  );
  const own = {
    "site/parts/viewer.html": [readFileSync("templates/site/parts/viewer.html"), ...tags].join(
      "\n",
    ),
    "site/assets/game.js": 'chesshive.define("game.js", () => {});',
    "live/play.js": 'chesshive.define("play.js", () => {});',
  };
  for (const [name, text] of Object.entries(own)) {
    mkdirSync(dirname(join(old.folder, "templates", name)), { recursive: true });
    writeFileSync(join(old.folder, "templates", name), text);
  }
  await old.play(1, "e4").serve();
  const page = await signedInAt(old, "Ann", "games/1.html", {
    expected: /status of 404|MIME type/,
  });
  await choose(page, "e7", "e5");
  await page.getByRole("button", { name: "Play e5" }).click();
  await page.locator('[data-ply="2"]').waitFor();
});

/** The endpoint and the fields that an action posts, and the status of the answer. */
async function posted(page, action) {
  const [response] = await Promise.all([
    page.waitForResponse((each) => each.request().method() === "POST"),
    action(),
  ]);
  const endpoint = new URL(response.url()).searchParams.get("endpoint");
  return [endpoint, response.request().postDataJSON(), response.status()];
}

async function order(page, label, boxes = {}) {
  await page.getByLabel("What to do").selectOption({ label });
  for (const [name, text] of Object.entries(boxes)) {
    await page.getByLabel(name).fill(text);
  }
  return posted(page, () => page.getByRole("button", { name: "Send" }).click());
}

for (const [label, boxes, endpoint, fields, status] of [
  [
    "Suggest a move",
    { "Move to suggest": "Nf3", "Your words": "It develops" },
    "suggest",
    { move_notation: "Nf3", text: "It develops", ply: 3 },
    200,
  ],
  ["Predict a draw", {}, "predict", { result: "draw" }, 200],
  ["Be for a draw", {}, "draw", {}, 200],
  ["Be for Black resigning", {}, "resign", { side: "black" }, 200],
  ["Take back a draw or resignation", {}, "withdraw", {}, 200],
]) {
  test(`"${label}" posts its fields to ${endpoint}`, async () => {
    const page = await signedIn("Player 2", "games/1.html");
    page.on("dialog", (dialog) => dialog.accept());
    assert.deepEqual(await order(page, label, boxes), [
      endpoint,
      { game_id: "1", ...fields },
      status,
    ]);
  });
}

test("a file offers anyone's actions, and a visitor who has signed in gets their own", async () => {
  const menuOf = (page) => page.locator("#verb option").allTextContents();
  const anyones = await menuOf(await open(fileUrl(home.site, "games/2.html")));
  const own = await menuOf(await signedIn("Bob", "games/2.html"));
  assert.deepEqual([anyones[0], own[0]], Array(2).fill("Comment on the move shown"));
  assert.deepEqual(
    anyones.filter((label) => !own.includes(label)),
    [
      "Be for a draw",
      "Be for White resigning",
      "Be for Black resigning",
      "Take back a draw or resignation",
    ],
  );
  assert.ok(!own.includes("Bet"));
});

test("a comment names the ply that is shown", async () => {
  for (const [shown, fields] of [
    [0, { ply: 0 }],
    [1, { ply: 1 }],
    [2, { ply: 2 }],
  ]) {
    const page = await signedIn("Cy", `games/1.html#ply-${shown}`);
    assert.deepEqual(await order(page, "Comment on the move shown", { "Your words": "Hm" }), [
      "say",
      { game_id: "1", text: "Hm", ...fields },
      200,
    ]);
  }
});

test("a suggested move outlasts a refresh, and needs no reason", async () => {
  const page = await signedIn("Di", "games/2.html");
  await page.getByLabel("What to do").selectOption({ label: "Suggest a move" });
  await page.getByLabel("Move to suggest").fill("d5");
  await assertAccessible(page);
  home.play(2, "d4");
  await page.getByRole("link", { name: "1. d4" }).waitFor();
  assert.deepEqual(await order(page, "Suggest a move"), [
    "suggest",
    { game_id: "2", move_notation: "d5", text: "", ply: 2 },
    200,
  ]);
});

test("a team's button joins whatever the form was set to, and its talk is posted", async () => {
  const page = await signedIn("Eve", "games/T1.html");
  await page.getByLabel("What to do").selectOption({ label: "Suggest a move" });
  const join = () => page.getByRole("button", { name: "Join White" }).click();
  assert.deepEqual(await posted(page, join), ["join-team", { game_id: "T1", side: "white" }, 200]);
  await page.locator(".teams").getByText("Eve").waitFor();
  assert.deepEqual(await order(page, "Tell your team", { "Your words": "e4?" }), [
    "tell-team",
    { game_id: "T1", text: "e4?" },
    200,
  ]);
});

test("an option with a verb of the sysop's goes as a command", async () => {
  const page = await signedIn("Flo", "games/1.html");
  await page.getByLabel("What to do").evaluate((menu) => menu.add(new Option("Board", "BOARD 1")));
  assert.deepEqual(await order(page, "Board"), ["command", { line: "BOARD 1" }, 200]);
});

test("a solution is posted with its day", async () => {
  const page = await signedIn("Gus", "puzzle.html");
  const day = await page.locator(".puzzle").getAttribute("data-puzzle");
  await square(page, "b1").click();
  assert.deepEqual(await posted(page, () => square(page, "b8").click()), [
    "solve",
    { kind: "mate", day, moves: "Rb8#" },
    200,
  ]);
});

test("an answer's notice is shown before its error", async () => {
  const page = await signedIn("Player 1", "games/1.html");
  const json = { success: false, error: "For mail", notice: "For a page" };
  await page.route(/endpoint=draw&/, (route) => route.fulfill({ status: 422, json }));
  await order(page, "Be for a draw");
  assert.equal(await page.locator(".notices span").textContent(), "For a page");
});

test('"Open to me" shows games of every kind in which the visitor has a say', async () => {
  const page = await signedIn("Ida", "index.html");
  await page.getByLabel("Open to me").check();
  const shown = page.locator(".boards .card:visible");
  const picked = await shown.evaluateAll((all) => all.map((card) => card.dataset.game));
  assert.deepEqual(picked, ["1", "2", "3", "4", "5", "V1"]);
});
