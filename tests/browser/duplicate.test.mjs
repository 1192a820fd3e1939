// The sandbox of Duplicate Chess, from static files. Squares are clicked where they are on the screen.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, demoSite, fileUrl, open, program, paste } from "./harness.mjs";

const ROWS = JSON.parse(readFileSync("tests/cases/duplicate.json", "utf8"));
const MATE = "f2f3 e2e4 e7e5 e7e6 d2d4 b1c3 d8h4 f8b4";
const GHOST = "e2e4 d2d4 g8f6 d7d5 g1f3 g1f3 f6e4 e7e6";
const ANGLES = { nw: 225, ne: 135, sw: 315, se: 45 };
const BOARDS_BY_TURN = [
  ["nw", "ne"],
  ["sw", "se"],
  ["ne", "se"],
  ["nw", "sw"],
];

const ready = (page) => page.locator(".sandbox:not([aria-busy])").waitFor();
const button = (page, name) => page.getByRole("button", { name, exact: true });
const text = (page, selector) => page.locator(selector).textContent();
const listed = async (page) => (await page.locator(".sheet button").allTextContents()).join(" ");
const marked = (page, board, mark) =>
  page.$$eval(`[data-board=${board}] .${mark}`, (all) =>
    all
      .map((each) => each.dataset.square)
      .sort()
      .join(" "),
  );

async function sandbox(moves, options) {
  const hash = moves ? `#${new URLSearchParams({ moves })}` : "";
  const page = await open(fileUrl(demoSite, `duplicate.html${hash}`), options);
  await ready(page);
  return page;
}

/** By the rules' own angles, and the board's box alone. `off` is from the square's centre, in squares. */
async function pointOf(page, board, square, off = [0, 0]) {
  const box = await page.locator(`[data-board=${board}]`).boundingBox();
  const side = box.width / Math.SQRT2 / 8;
  const x = (square.charCodeAt(0) - 97 - 3.5 + off[0]) * side;
  const y = (4.5 - Number(square[1]) + off[1]) * side;
  const angle = (ANGLES[board] * Math.PI) / 180;
  return [
    box.x + box.width / 2 + x * Math.cos(angle) - y * Math.sin(angle),
    box.y + box.height / 2 + x * Math.sin(angle) + y * Math.cos(angle),
  ];
}

async function click(page, board, square) {
  await page.locator(".window").scrollIntoViewIfNeeded();
  await page.mouse.click(...(await pointOf(page, board, square)));
}

async function type(page, move) {
  await page.getByLabel("Type a move").fill(move);
  await page.keyboard.press("Enter");
}

for (const width of [1280, 390]) {
  test(`a whole game is played to mate by clicking, at ${width} px`, async () => {
    const page = await sandbox("", { viewport: { width, height: 800 } });
    for (const [index, move] of MATE.split(" ").entries()) {
      const board = BOARDS_BY_TURN[index % 4][index < 4 ? 0 : 1];
      await click(page, board, move.slice(0, 2));
      await click(page, board, move.slice(2));
    }
    assert.equal(await listed(page), MATE);
    assert.equal(
      await text(page, "#standing"),
      "Checkmate (provisional). Won: East and West. Lost: North. Drew: South.",
    );
    assert.deepEqual(await page.locator(".seat span").allTextContents(), [
      "lost",
      "drew",
      "won",
      "won",
    ]);
    assert.equal(await marked(page, "ne", "check"), "e1");
    assert.equal(await marked(page, "sw", "last"), "b4 f8");
    await assertAccessible(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  });

  test(`every square of each turned board is where it is drawn, at ${width} px`, async () => {
    const page = await sandbox("", { viewport: { width, height: 1000 } });
    const squares = [..."abcdefgh"].flatMap((file) => [..."12345678"].map((rank) => file + rank));
    for (const board of Object.keys(ANGLES)) {
      const corner = await pointOf(page, board, "a1");
      const [file, rank] = [await pointOf(page, board, "b1"), await pointOf(page, board, "a2")].map(
        (point) => point.map((at, axis) => at - corner[axis]),
      );
      for (const off of [-0.38, 0, 0.38]) {
        const points = squares.map((_, at) =>
          [0, 1].map(
            (axis) => corner[axis] + ((at >> 3) + off) * file[axis] + ((at & 7) - off) * rank[axis],
          ),
        );
        const hits = await page.evaluate(
          (all) =>
            all
              .map((point) => document.elementFromPoint(...point))
              .map((hit) => `${hit.parentElement.dataset.board} ${hit.dataset.square}`),
          points,
        );
        assert.deepEqual(
          hits,
          squares.map((square) => `${board} ${square}`),
        );
      }
    }
  });
}

test("a chosen piece shows what is playable and what one board alone allows", async () => {
  const page = await sandbox("e2e4 a2a3 e7e5 a7a6");
  await click(page, "ne", "e4");
  assert.deepEqual(
    [await marked(page, "nw", "chosen"), await marked(page, "ne", "chosen")],
    ["e4", "e4"],
  );
  assert.deepEqual(
    [await marked(page, "nw", "one-sided"), await marked(page, "ne", "one-sided")],
    ["e5", ""],
  );
  await click(page, "nw", "e5");
  assert.equal(
    await text(page, "#problem"),
    "North's e4e5 is illegal on NE (a piece is in the way).",
  );
  await click(page, "nw", "g1");
  assert.equal(await marked(page, "ne", "playable"), "e2 f3 h3");
  await button(page, "g1f3").click();
  await click(page, "nw", "d2");
  assert.equal(await text(page, "#hint"), "That is North’s. South to move.");
});

test("a ghost is drawn and named as one", async () => {
  const page = await sandbox(GHOST, { forcedColors: "active" });
  assert.equal(await marked(page, "nw", "ghost"), "e4");
  await page.getByRole("button", { name: "e4, North’s ghost pawn" }).click();
  assert.match(await text(page, "#hint"), /^A ghost.* Legal on NW only: d5 and e5\.$/);
  await assertAccessible(page);
});

test("a promotion asks for its piece, and can be called off", async () => {
  const { moves, legal } = ROWS.find(({ what }) => what === "a promotion is playable");
  const move = legal.split(" ").find((each) => each.endsWith("n"));
  const board = BOARDS_BY_TURN[moves.split(" ").length % 4][0];
  const page = await sandbox(moves);
  await click(page, board, move.slice(0, 2));
  await click(page, board, move.slice(2, 4));
  await button(page, "Cancel").click();
  assert.equal(await listed(page), moves);
  await click(page, board, move.slice(2, 4));
  await button(page, "Knight").click();
  await page.locator(".sheet [aria-current]", { hasText: move }).waitFor();
});

test("each ending reads as it does at the command line", async () => {
  const page = await sandbox();
  const rows = [...new Map(ROWS.map((row) => [row.status, row])).values()];
  assert.equal(rows.length, 5);
  for (const { moves, status } of rows) {
    await page.getByLabel("Load a list of moves").fill(moves);
    await button(page, "Load").click();
    const drawn = execFileSync(program, ["duplicate", moves], { encoding: "utf8" });
    const standing = await text(page, "#standing");
    assert.equal(standing, drawn.split("\n\n")[0].replaceAll("\n", " "));
    assert.equal(standing.includes("provisional"), status !== "active");
  }
});

test("the list is scrubbed by mouse and keys, and a move is undone", async () => {
  const page = await sandbox(GHOST);
  await page.locator(".sheet button").nth(2).click();
  assert.equal(await text(page, "#standing"), "West to move.");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await text(page, ".sheet :focus"), "d2d4");
  await page.keyboard.press("End");
  assert.equal(await marked(page, "nw", "ghost"), "e4");
  await page.getByLabel("Moves shown").fill("6");
  assert.equal(await marked(page, "nw", "ghost"), "");
  await button(page, "Undo").click();
  assert.equal(await listed(page), GHOST.slice(0, -5));
  await button(page, "Start").click();
  await type(page, "Nf3");
  assert.equal(await listed(page), "g1f3");
  await button(page, "Bring back the game before").click();
  assert.equal(await listed(page), GHOST.slice(0, -5));
});

test("a game that is put aside outlasts a change to the next one's first move", async () => {
  const page = await sandbox();
  for (const move of GHOST.split(" ")) {
    await type(page, move);
  }
  await button(page, "New game").click();
  await type(page, "a2a3");
  await button(page, "Start").click();
  await type(page, "h2h3");
  for (const moves of [GHOST, "a2a3", "h2h3"]) {
    await button(page, "Bring back the game before").click();
    assert.equal(await listed(page), moves);
  }
});

test("it is played by keyboard alone, and spoken", async () => {
  const page = await sandbox();
  const keys = async (...all) => {
    for (const key of all) {
      await page.keyboard.press(key);
    }
  };
  await page.locator("[data-board=nw] [tabindex='0']").focus();
  await keys("ArrowUp", "ArrowUp", "Enter");
  assert.equal(await text(page, "#announcer"), "Playable: e3 and e4.");
  await keys("ArrowDown", "ArrowDown", "Enter");
  assert.equal(await text(page, "#announcer"), "North played e2e4. South to move.");
  for (const move of GHOST.split(" ").slice(1, 7)) {
    await type(page, move);
  }
  assert.equal(
    await text(page, "#announcer"),
    "East played f6e4, which makes a ghost of e4 on NW. West to move.",
  );
});

test("a game survives a reload, an example and somebody's link", async () => {
  const page = await sandbox();
  await type(page, "e2e4");
  await page.waitForURL(/e2e4/);
  await page.reload();
  await ready(page);
  assert.equal(await listed(page), "e2e4");
  await page.getByRole("link", { name: "1. A first ghost" }).click();
  await button(page, "Back to my game").click();
  assert.equal(await listed(page), "e2e4");
  const friend = await sandbox(GHOST);
  await button(friend, "Back").click();
  await page.goto(await text(friend, "#link"));
  await page.locator(".sheet [aria-current]", { hasText: "f6e4" }).waitFor();
  await page.goto(fileUrl(demoSite, "duplicate.html"));
  await ready(page);
  assert.equal(await listed(page), "e2e4");
});

test("a game is saved and loaded as text, and a bad list changes nothing", async () => {
  const page = await sandbox(MATE);
  const saved = await text(page, "#pgn");
  await page.getByLabel("Show", { exact: false }).and(page.locator("select")).selectOption("ne");
  assert.match(await text(page, "#pgn"), /\[Black "East"\][^]*1\. f3 e5 2\. d4 Qh4\+ 0-1/);
  await button(page, "New game").click();
  const file = { name: "game.txt", mimeType: "text/plain", buffer: Buffer.from(saved) };
  await page.getByLabel("Or open a file").setInputFiles(file);
  await page.locator(".sheet button").first().waitFor();
  for (const [list, fault] of [
    [`${GHOST} e4e5 x`, /^Move 9, in round 3, is wrong\. North's e4e5 is illegal on NE .*ghost/],
    ["e2e4 <b>{why}", /^Move 2, in round 1, is wrong\. "<b>{why}" is unreadable/],
    ["e2e4 ".repeat(30000), /longer than 100 KB/],
  ]) {
    await paste(page.getByLabel("Load a list of moves"), list);
    await button(page, "Load").click();
    assert.match(await text(page, "#fault"), fault);
    assert.equal(await listed(page), MATE);
  }
  assert.match(await text(await sandbox("e2e5"), "#problem"), /^That link cannot be opened/);
});

test("each example shows what it says", async () => {
  const page = await sandbox();
  const stepThrough = async (name, opening) => {
    await page.getByRole("link", { name }).click();
    await page.locator("#caption", { hasText: opening }).waitFor();
    const count = await page.locator(".sheet button").count();
    for (let ply = 0; ply < count; ++ply) {
      await button(page, "Forward").click();
    }
  };
  await stepThrough("A first ghost", "Press Forward");
  assert.equal(await marked(page, "nw", "one-sided"), "d5 e5");
  await stepThrough("A capture on one board", "only a from and a to");
  assert.deepEqual(
    [await marked(page, "nw", "ghost"), await marked(page, "ne", "ghost")],
    ["g5", "g5"],
  );
  await stepThrough("A mate that neither board shows", "Watch North’s king");
  assert.match(await text(page, "#standing"), /^Checkmate/);
  const { boards } = JSON.parse(execFileSync(program, ["duplicate", "--json", await listed(page)]));
  for (const fen of [boards.nw, boards.ne]) {
    assert.equal(
      JSON.parse(execFileSync(program, ["replay", "--json", "--fen", fen])).status,
      "active",
    );
  }
});
