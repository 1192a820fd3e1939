// What else a guest may do at the club: import and export, puzzles, settings, and a phone.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  Home,
  assertAccessible,
  demoSite,
  fileUrl,
  open,
  placement,
  program,
  square,
} from "../../browser/harness.mjs";
import {
  asGuest,
  button,
  click,
  hotSeat,
  importText,
  link,
  moveList,
  ready,
  sees,
  served,
  start,
  status,
  tab,
  type,
} from "./club.mjs";

test("FR-IMP-01 the PGN has the moves in order, and copying the FEN is confirmed", async () => {
  const page = await hotSeat({ permissions: ["clipboard-read", "clipboard-write"] });
  await type(page, "e4 e5 Nf3");
  await button(page, "Copy FEN").click();
  await sees(page, "FEN copied");
  assert.match(
    await page.evaluate(() => navigator.clipboard.readText()),
    /\/RNBQKB1R b KQkq - 1 2$/,
  );
  await button(page, "Export PGN").click();
  assert.match(await page.locator("#pgn").textContent(), /\n1\. e4 e5 2\. Nf3 \*/);
  await assertAccessible(page);
});

test("FR-IMP-02 a FEN or PGN starts a hot-seat game, and bad input keeps the dialog open", async () => {
  const page = await asGuest();
  assert.equal(await importText(page, " "), "Paste a FEN or PGN first");
  for (const [text, cause] of [
    ["8/8/8/8/8/8/8/8 w - - 0 1", /the FEN is wrong: .*king/],
    ["1. e4 e5 2. Ke3", /"Ke3" is illegal/],
    ["hello", /unreadable/],
    ["e4 ".repeat(70000), /larger than 200 KB/],
    ['{"version": "1.0.0"', /JSON/],
    ['{"version": "2.0.0"}', /version 1/],
    [
      '{"version": "1.0.0", "gameState": {"fen": "4k3/8/8/8/8/8/8/R3K3 w - - 0 1", "moveHistory": [{"notation": "e4"}]}}',
      /do not lead to its fen/,
    ],
    [
      '{"version": "1.0.0", "gameState": {"fen": "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"}, "config": {"mode": "pva", "aiDifficulty": 11}}',
      /from 1 to 10/,
    ],
  ]) {
    assert.match(await importText(page, text), cause);
    assert.ok(await page.locator("#import").isVisible());
  }
  await assertAccessible(page);
  await importText(page, "1. e4 e5 2. Nf3 Nc6 3. Bb5");
  await sees(page, "Imported position");
  await status(page, "Black to move");
  await type(page, "a6");
  assert.match(await moveList(page), /3\. Bb5 a6$/);
});

test("FR-PUZ-01 eight puzzles are listed, and a solved one is marked", async () => {
  const page = await asGuest("#puzzles");
  const titles = await page.locator(".card h2").allTextContents();
  assert.deepEqual([titles.length, titles[0], titles[7]], [8, "Back-rank finish", "King steps up"]);
  assert.equal(await page.locator(".badge:visible").count(), 0);
  await assertAccessible(page);
  await link(page, "Back-rank finish").click();
  await type(page, "Ra7");
  await status(page, "Try again");
  await sees(page, "No moves yet");
  await click(page, "a1", "a8");
  await status(page, "Correct");
  await button(page, "Restart").waitFor();
  await link(page, "Next puzzle").waitFor();
  await assertAccessible(page);
  await tab(page, "Puzzles");
  await page.reload();
  await sees(page.locator(".card").first(), "Solved");
  assert.equal(await page.locator(".badge:visible").count(), 1);
});

test("FR-PUZ-02 the forced reply is played, and the mate must follow", async () => {
  const page = await asGuest("#puzzles");
  await link(page, "Queen sacrifice on b8").click();
  await type(page, "Qb8+");
  await status(page, "Correct. Black replied Rxb8, now find the mate");
  await type(page, "Rxb8");
  await status(page, "Correct");
  await link(page, "Next puzzle").click();
  await page.getByRole("heading", { name: "King steps up", level: 1 }).waitFor();
  assert.notEqual(await page.evaluate(() => document.activeElement.tagName), "BODY");
});

test("NFR-01 at 390 px there is a tab bar, a board with margins, and nothing too wide", async () => {
  const page = await asGuest("", { viewport: { width: 390, height: 844 }, theme: "dark" });
  const fits = async (selector) => {
    const { x, width } = await page.locator(selector).boundingBox();
    return (
      x >= 0 &&
      x + width <= 390 &&
      (await page.evaluate(() => document.documentElement.scrollWidth)) === 390
    );
  };
  const bar = await page.locator(".tabs").boundingBox();
  assert.deepEqual([bar.width, Math.round(bar.y + bar.height)], [390, 844]);
  await button(page, "Import").click();
  assert.ok(await fits("#import"));
  await button(page, "Cancel").click();
  await start(page, "5+0");
  const { x, width } = await page.locator(".frame").boundingBox();
  assert.deepEqual([x, width], [16, 358]);
  await assertAccessible(page);
  for (const [name, selector] of [
    ["Export PGN", "#export"],
    ["Resign", "#question"],
  ]) {
    await button(page, name).click();
    assert.ok(await fits(selector));
    await page.keyboard.press("Escape");
  }
  await tab(page, "Puzzles");
  await page.locator(".cards").waitFor();
  assert.ok(await fits(".cards"));
  assert.equal(
    new Set(await page.$$eval(".card", (all) => all.map((each) => each.offsetLeft))).size,
    1,
  );
});

test("a game, its clock and the settings outlast a reload, unless that is turned off", async () => {
  const page = await asGuest();
  await page.getByText("Settings").click();
  await page.getByLabel("Show where a piece may go").uncheck();
  await page.getByLabel("Custom").check();
  await page.getByLabel("Minutes").fill("20");
  await page.getByLabel("Seconds added").fill("30");
  await start(page, "Level 3");
  await type(page, "e4");
  await page.reload();
  await status(page, "Your move");
  assert.equal(await moveList(page), "1. e4 a5");
  assert.match(await page.locator(".white .clock").textContent(), /^20:([12]\d|30)$/);
  await square(page, "g1").click();
  assert.equal(
    await square(page, "f3").evaluate((each) => getComputedStyle(each).backgroundImage),
    "none",
  );

  await tab(page, "Play");
  await page.getByText("Settings").click();
  await page.getByLabel("Keep the game over a reload").uncheck();
  await page.reload();
  await ready(page);
  assert.equal(await page.locator("#resume").isVisible(), false);
});

test("a fallen flag loses, unless the other side cannot mate", async () => {
  const saved = (fen) =>
    JSON.stringify({
      version: "1.0.0",
      gameState: { fen, timeControl: { whiteTime: 0.5, blackTime: 60 } },
    });
  for (const [fen, ending] of [
    ["r3k3/8/8/8/8/8/8/R3K3 w - - 0 1", "Black wins on time"],
    ["4k3/8/8/8/8/8/8/R3K3 w - - 0 1", "Draw by insufficient material"],
  ]) {
    const page = await asGuest();
    await importText(page, saved(fen));
    await status(page, ending);
  }
});

test("a game is saved as JSON and loaded again, and so is one of the site's", async () => {
  const page = await start(await asGuest(), "Level 2", "Black", "3+2");
  await type(page, "e5 Bxa3");
  await status(page, "Your move");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Save as JSON").click(),
  ]);
  const { gameState, config } = JSON.parse(readFileSync(await download.path(), "utf8"));
  assert.deepEqual(
    [gameState.moveHistory[1], gameState.capturedPieces.white, config.mode],
    [{ from: "e7", to: "e5", notation: "e5" }, ["knight"], "pva"],
  );

  const other = await asGuest();
  await button(other, "Import").click();
  await other.getByLabel("Or open a file").setInputFiles(await download.path());
  await sees(other, "Game vs Bot L2");
  assert.equal(await placement(other), await placement(page));
  assert.match(await other.locator(".black .clock").textContent(), /^[23]:/);

  const third = await asGuest();
  await importText(third, readFileSync(join(demoSite, "games/1.json"), "utf8"));
  await status(third, "White wins by checkmate");
});

test("two bots play each other until they are paused", async () => {
  const page = await start(await asGuest(), "Bot against bot", "Level 4");
  await sees(page, "Bot L4 vs Bot L1");
  await page.locator('[data-ply="3"]').waitFor();
  await button(page, "Pause").click();
  const moves = await moveList(page);
  await page.reload();
  await button(page, "Go on").waitFor();
  assert.equal(await moveList(page), moves);
  await button(page, "Go on").click();
  await page.locator('[data-ply="6"]').waitFor();
});

test("every level answers in the browser as it does natively, while the page goes on", async () => {
  const page = await asGuest();
  const moves = ["e2e4", "c7c5", "g1f3", "d7d6", "d2d4", "c5d4"];
  for (let level = 1; level <= 10; ++level) {
    const [uci, wasFree] = await page.evaluate(
      async ([played, each]) => {
        const engine = await window.chesshive.Engine.start();
        const answer = engine.askBot(
          engine.readText("").fen,
          played,
          each,
          new AbortController().signal,
        );
        const first = await Promise.race([answer, new Promise((done) => setTimeout(done, 0))]);
        return [await answer, first === undefined];
      },
      [moves, level],
    );
    assert.equal(
      uci,
      JSON.parse(execFileSync(program, ["bot", "--json", "--level", `${level}`, ...moves])).uci,
    );
    assert.ok(wasFree || level < 9);
  }
});

test("once it has been opened, the club opens and plays with its server gone", async () => {
  const home = await new Home().play(1, "e4").serve();
  const page = await served(home, "", { expected: /ERR_/ });
  await page.evaluate(() => navigator.serviceWorker.ready);
  home.child.kill();
  await page.reload();
  await ready(page);
  await type(await start(page), "e4");
  await status(page, "Your move");
  assert.equal(await moveList(page), "1. e4 a5");
});

test("the demo's site links to the club", async () => {
  const page = await open(fileUrl(demoSite, "index.html"));
  await link(page, "Club").click();
  await sees(page, "New game");
});
