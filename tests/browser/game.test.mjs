import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  Home,
  assertAccessible,
  chromiumOnly,
  demoSite,
  enginePlacement,
  fileUrl,
  isFirefox,
  open,
  placement,
  square,
} from "./harness.mjs";

// White may promote in game 1; in game 2 Black has two knights for d7.
const home = new Home().play(1, "e4 d5 exd5 c6 dxc6 Nf6 cxb7 e6").play(2, "d4 d5 c4 Nf6 Nc3");
const openGame = (number, options) => open(fileUrl(home.site, `games/${number}.html`), options);
const command = (page) => page.locator("#command").textContent();
const shownPly = (page) => page.locator("[data-ply][aria-current]").getAttribute("data-ply");
const heard = (page) => page.getByRole("status").textContent();

test("replay through en passant, promotion and castling matches the engine, both ways", async () => {
  const { moves } = JSON.parse(readFileSync(join(demoSite, "data/games/3.json")));
  const sans = moves.map(({ san }) => san);
  const page = await open(fileUrl(demoSite, "games/3.html"));
  const spoken = [];
  await page.keyboard.press("Home");
  for (let ply = 1; ply <= sans.length; ++ply) {
    await page.keyboard.press("ArrowRight");
    assert.equal(await placement(page), enginePlacement(sans.slice(0, ply)));
    spoken.push(await heard(page));
  }
  assert.match(
    spoken.join("\n"),
    /takes pawn en passant[^]*promotes to queen[^]*black castles kingside, by /,
  );
  for (let ply = sans.length - 1; ply >= 0; --ply) {
    await page.keyboard.press("ArrowLeft");
    assert.equal(await placement(page), enginePlacement(sans.slice(0, ply)));
  }
  assert.match(await page.locator(".list.black").textContent(), /^king e8, queen d8, rook a8 h8/);

  const { plys } = JSON.parse(await page.locator(".pgnviewer").getAttribute("data-chess"));
  assert.deepEqual(
    [plys[0], plys[4], plys[8], plys[11]],
    [
      [33, 35],
      [36, 29, 28],
      [22, 15, "Q"],
      [
        [39, 55],
        [63, 47],
      ],
    ],
  );
});

test("a ply can be linked to, clicked and autoplayed to", async () => {
  const page = await open(fileUrl(home.site, "games/1.html#ply-3"));
  assert.equal(await shownPly(page), "3");
  assert.equal(await page.locator(".tray.white .lead").textContent(), "+1");
  await page.getByRole("link", { name: "1. e4" }).click();
  assert.ok(page.url().endsWith("#ply-1"));

  await page.evaluate(() => {
    window.AudioContext = class extends AudioContext {
      constructor() {
        window.heard = super();
      }
    };
  });
  for (const name of ["Sound", "Faster", "Faster", "Faster", "Autoplay"]) {
    await page.getByRole("button", { name }).click();
  }
  await page.waitForURL(/#ply-8$/);
  // Without a sound card, Firefox never starts its context.
  assert.match(await page.evaluate("heard.state"), isFirefox ? /running|suspended/ : /running/);
  await page.getByRole("button", { name: "Comments" }).click();
  assert.equal(await page.locator(".notations small:visible").count(), 0);
});

test("a swipe steps through the game", chromiumOnly, async () => {
  const page = await open(fileUrl(home.site, "games/1.html#ply-1"), { hasTouch: true });
  const session = await page.context().newCDPSession(page);
  for (const [type, x] of [
    ["touchStart", 400],
    ["touchMove", 300],
    ["touchMove", 200],
    ["touchEnd"],
  ]) {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: x ? [{ x, y: 350 }] : [] });
  }
  await page.waitForURL(/#ply-2$/);
});

test("Black to move opens flipped, F flips, and at 390 px the board fills the width", async () => {
  const page = await openGame(2, { viewport: { width: 390, height: 844 } });
  assert.equal((await page.locator(".frame").boundingBox()).width, 390);
  assert.equal((await square(page, "h1").boundingBox()).x, 0);
  await page.keyboard.press("f");
  assert.equal((await square(page, "a1").boundingBox()).x, 0);
});

test("a click lights only legal targets, and gives the numbered netmail to copy", async () => {
  const page = await openGame(2, { permissions: ["clipboard-read", "clipboard-write"] });
  await square(page, "b8").click();
  const targets = await page.$$eval(".target", (all) => all.map((each) => each.dataset.square));
  assert.deepEqual(targets, ["a6", "c6", "d7"]);
  await square(page, "d7").click();
  await page.locator(".play").getByRole("button", { name: "Copy" }).click();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "MOVE 2 3...Nbd7");
  await assertAccessible(page);

  await page.getByRole("button", { name: "Undo" }).click();
  assert.equal(await placement(page), enginePlacement(["d4", "d5", "c4", "Nf6", "Nc3"]));
});

test("a drag moves a piece only where it may go, and a promotion asks for the piece", async () => {
  const page = await openGame(1);
  await square(page, "b7").dragTo(square(page, "b8"));
  assert.equal(await command(page), "MOVE 1 5. <your move>");
  await square(page, "b7").dragTo(square(page, "a8"));
  await assertAccessible(page);
  await page.getByRole("button", { name: "Cancel" }).click();
  assert.equal(await command(page), "MOVE 1 5. <your move>");
  await square(page, "b7").dragTo(square(page, "a8"));
  await page.getByRole("button", { name: "Knight", exact: true }).click();
  await page.getByText("MOVE 1 5. bxa8=N").waitFor();
});

test("the keyboard alone makes a move", async () => {
  const page = await openGame(3);
  while (!(await page.evaluate(() => document.activeElement.dataset.square))) {
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  assert.equal(await heard(page), "It can go to e3, e4");
  for (const key of ["ArrowUp", "ArrowUp", "Enter"]) {
    await page.keyboard.press(key);
  }
  assert.equal(await command(page), "MOVE 3 1. e4");
});

test("a typed move is matched in its usual spellings, or refused with the choices", async () => {
  const page = await openGame(2);
  const type = async (text) => {
    await page.getByLabel("type a move").fill(text);
    await page.keyboard.press("Enter");
    await page.locator(".entry:not([aria-busy])").waitFor();
    return (await page.locator(".notices span").allTextContents()).join() || command(page);
  };
  for (const text of [
    "dxc4",
    "dc4",
    "D5-C4",
    "3... dxc4!",
    "pawn takes c4",
    "3. Nc3 dxc4 (greedy)",
  ]) {
    assert.equal(await type(text), "MOVE 2 3...dxc4");
  }
  assert.equal(await type("bf5"), "MOVE 2 3...Bf5");
  assert.match(await type("Nd7"), /could be N[bf]d7 or N[bf]d7/);
  assert.equal(await type("♞e4"), "MOVE 2 3...Ne4");
  assert.match(await type("Ke7"), /not a legal move here: one of your own pieces stands there/);
  assert.match(await type("4...e6"), /its number/);

  await type("e6");
  await page.keyboard.press("Backspace");
  assert.equal(await command(page), "MOVE 2 3...<your move>");
  assert.equal(await page.getByLabel("type a move").inputValue(), "e");
});

test("the engine comes only when it is needed, and reads every spelling as the node does", async () => {
  const page = await openGame(1);
  assert.equal(await page.locator('script[src*="engine."]').count(), 0);
  await page.getByLabel("type a move").fill("bxa8");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Queen", exact: true }).click();
  await page.getByText("MOVE 1 5. bxa8=Q").waitFor();
  assert.deepEqual(await page.locator(".lead").allTextContents(), ["+16", ""]);

  const cases = readFileSync("tests/cases/moves.tsv", "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split("\t"));
  const readings = await (
    await page.evaluateHandle("chesshive.Engine.start()")
  ).evaluate((engine, all) => all.map(([fen, typed]) => engine.read(fen, [], typed)), cases);
  assert.ok(cases.length > 50);
  assert.deepEqual(
    readings.map(({ kind, moves }) => (kind === "legal" ? moves[0] : kind.toUpperCase())),
    cases.map(([, , expected]) => expected),
  );
});
