import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  assertAccessible,
  chromiumOnly,
  demoSite,
  enginePlacement,
  fileUrl,
  open,
  placement,
  square,
  paste,
} from "./harness.mjs";

const ready = (page) =>
  page.locator(".pgnviewer:not([aria-busy]) .tree").waitFor({ state: "attached" });
const movetext = async (page) =>
  (await page.locator("#pgn").textContent()).split("\n\n")[1].replace(/\n/g, " ");
const current = (page) => page.locator(".tree [aria-current]").textContent();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function openBoard(hash = "", options) {
  const page = await open(fileUrl(demoSite, `analysis.html${hash}`), options);
  await ready(page);
  return page;
}

async function play(page, ...moves) {
  for (const move of moves) {
    await square(page, move.slice(0, 2)).click();
    await square(page, move.slice(2)).click();
  }
}

async function load(page, text) {
  await paste(page.getByLabel("Load a FEN or PGN"), text);
  await press(page, "Load");
  return page.locator("#fault").textContent();
}

test("other moves make variations, which are switched, promoted, deleted and restored", async () => {
  const page = await openBoard();
  await play(page, "e2e4", "e7e5", "g1f3");
  await press(page, "1. e4");
  await page.getByLabel("type a move").fill("c5");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "1...c5" }).waitFor();
  await play(page, "c2c3");
  assert.equal(await movetext(page), "1. e4 e5 ( 1... c5 2. c3 ) 2. Nf3 *");
  assert.equal(await placement(page), enginePlacement(["e4", "c5", "c3"]));
  await assertAccessible(page);

  await press(page, "Back");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("End");
  assert.equal(await current(page), "2. Nf3");
  await press(page, "1...c5");
  await press(page, "Make it the main line");
  assert.equal(await movetext(page), "1. e4 c5 ( 1... e5 2. Nf3 ) 2. c3 *");
  await press(page, "Delete from here");
  assert.equal(await movetext(page), "1. e4 e5 2. Nf3 *");
  await play(page, "e7e5");
  assert.equal(await movetext(page), "1. e4 e5 2. Nf3 *");
  await press(page, "Undo");
  assert.equal(await movetext(page), "1. e4 c5 ( 1... e5 2. Nf3 ) 2. c3 *");
});

test("the address holds the tree and the place in it, for a reload and for another browser", async () => {
  const page = await openBoard();
  const text =
    '[White "Жора \\"Ж\\""] [Black "<b>Ann</b>"] {Go & see} 1. e4! e5 (1... c5 {<img src=x> 50%} 2. c3 (2. d4 $14)) 1-0';
  assert.equal(await load(page, text), "");
  await page.getByRole("button", { name: "2. d4" }).click();
  await page.waitForURL(/via=2\.1-3\.1$/);
  const pgn = await page.locator("#pgn").textContent();
  const other = await open(await page.locator("#link").textContent());
  await page.reload();
  for (const each of [page, other]) {
    await ready(each);
    assert.equal(await each.locator("#pgn").textContent(), pgn);
    assert.equal(await current(each), "2. d4");
    assert.equal(await each.locator("#name").textContent(), 'Жора "Ж" – <b>Ann</b>');
    await each.getByText("<img src=x> 50%", { exact: true }).waitFor();
  }
});

test("a FEN is played on from, with its numbers, a promotion and its end", async () => {
  const page = await openBoard("#fen=8/8/8/8/8/1k6/7p/1K6+b+-+-+0+61");
  await play(page, "h2h1");
  await press(page, "Rook");
  await page.getByText("Checkmate: Black wins").waitFor();
  assert.equal(await current(page), "61...h1=R#");
  assert.equal(await page.locator("#fen").textContent(), "8/8/8/8/8/1k6/8/1K5r w - - 0 62");
  assert.match(await page.locator("#pgn").textContent(), /\[FEN "8\/8\/8\/8\/8\/1k6\/7p\/1K6 b/);
});

test("what cannot be loaded names its cause, and changes nothing", async () => {
  const page = await openBoard("#pgn=d4+d5");
  for (const [text, cause] of [
    ["1. e4 e5\n2. Ke3", /at line 2, the move "Ke3" is illegal/],
    ["1. e4 (1. d4", /a variation is never closed/],
    ["8/8/8/8/8/8/8/8 w - - 0 1", /the FEN is wrong: .*king/],
    ["rnbqkbnr/pppppppp/8/8 w", /the FEN is wrong/],
    [`e4 {${"long ".repeat(30000)}}`, /more than 100 KB/],
  ]) {
    assert.match(await load(page, text), cause);
    assert.equal(await movetext(page), "1. d4 d5 *");
  }
  const broken = await openBoard("#pgn=e4+e4");
  assert.match(await broken.locator("#fault").textContent(), /"e4" is illegal/);
  assert.equal(await broken.locator("#source").inputValue(), "e4 e4");
});

test("a file of several games offers each, and one that is too large is refused", async () => {
  const page = await openBoard();
  const give = (text) =>
    page
      .locator("#file")
      .setInputFiles({ name: "a.pgn", mimeType: "text/plain", buffer: Buffer.from(text) });
  await give('\uFEFF[Event "One"]\r\n\r\n1. e4 *\r\n\r\n[Event "Two"]\r\n\r\n1. d4 *\r\n');
  await page.getByLabel("Game of the file").selectOption("2. Two");
  assert.equal(await movetext(page), "1. d4 *");
  await give("1. e4 *\n".repeat(200000));
  await page.getByText("larger than 1 MB").waitFor();
  await give('[Event "Bad"]\n1. e5 *\n[Event "Good"]\n1. c4 ± {[%clk 0:03:00]} 1–0');
  await page.getByText('"e5" is illegal').waitFor();
  await page.getByLabel("Game of the file").selectOption("2. Good");
  assert.equal(await movetext(page), "1. c4 $16 {[%clk 0:03:00]} 1-0");
  assert.equal(await page.locator(".tree").textContent(), "1. c4");
  await play(page, "e7e5");
  assert.match(await page.locator("#pgn").textContent(), /\[Result "\*"][^]*e5 \*/);
});

test("the PGN is saved as a file", chromiumOnly, async () => {
  const page = await openBoard("#pgn=e4+(d4)");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download PGN"),
  ]);
  assert.match(
    readFileSync(await download.path(), "utf8"),
    /\[Result "\*"]\n\n1\. e4 \( 1\. d4 \) \*/,
  );
});
