// The club's board, rules, bots and endings, for a guest with no server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, enginePlacement, placement, square } from "../../browser/harness.mjs";
import {
  agree,
  asGuest,
  button,
  click,
  dots,
  fromPosition,
  hotSeat,
  link,
  moveList,
  sees,
  start,
  status,
  tab,
  type,
} from "./club.mjs";

const marks = (page, kind) =>
  page.$$eval(`.frame .mark.${kind}`, (all) =>
    all.map(({ className }) =>
      className.replace(
        /.*prow-(.) pgn-pfile-(.)/,
        (_, row, file) => "abcdefgh"[file] + (Number(row) + 1),
      ),
    ),
  );

test("FR-LOB-01 the lobby has every option, its defaults and the four rooms", async () => {
  const page = await asGuest();
  await page.getByRole("heading", { name: "New game" }).waitFor();
  const options = async (name) =>
    (await page.getByRole("group", { name }).locator("label").allTextContents()).join();
  assert.match(await options("Opponent"), /^Bot,Hot-seat/);
  assert.match(await options("Bot level"), /^Level 1,Level 2,Level 3,.*Level 10$/);
  assert.equal(await options("Your colour"), "White,Black");
  assert.match(await options("Time control"), /^5\+0,3\+2,Untimed/);
  assert.deepEqual(await page.locator("#lobby label:has(input:checked)").allTextContents(), [
    "Bot",
    "Level 1",
    "White",
    "Untimed",
  ]);
  assert.deepEqual(await page.locator(".tabs a").allTextContents(), [
    "Play",
    "Puzzles",
    "History",
    "Profile",
  ]);
});

test("FR-LOB-02 a guest cannot play rated", async () => {
  const page = await asGuest();
  assert.ok(await page.getByLabel("Rated game").isDisabled());
  await sees(page, "Sign in to play rated games.");
  await link(page.locator("#lobby"), "Sign in").click();
  await page.getByRole("heading", { name: "Sign in" }).waitFor();
});

test("FR-LOB-03 a game opens under its name, and leaving one is confirmed", async () => {
  const page = await start(await asGuest(), "Level 2");
  for (const text of ["Game vs Bot L2", "Your move", "No moves yet"]) {
    await sees(page, text);
  }
  await assertAccessible(page);
  await tab(page, "Play");
  await page.getByLabel("Hot-seat").check();
  await button(page, "Start game").click();
  await button(page, "Cancel").click();
  await link(page, "Resume: Game vs Bot L2").waitFor();
  await button(page, "Start game").click();
  await button(page, "Leave game").click();
  await sees(page, "Hot-seat game");
  await status(page, "White to move");
});

test("FR-BRD-01 a click marks a piece's legal squares, and a second clears them", async () => {
  const page = await hotSeat();
  await square(page, "g1").click();
  assert.deepEqual(await dots(page), ["f3", "h3"]);
  await square(page, "g1").click();
  assert.deepEqual(await dots(page), []);
  await square(page, "g8").click();
  assert.deepEqual(await dots(page), []);
});

test("FR-BRD-02 a move is typed in either form, and a bad one changes nothing", async () => {
  const page = await hotSeat();
  assert.equal(await type(page, "e2e4 e5 Bc4 Nf6 Nf3 Bc5 O-O"), "");
  const before = await placement(page);
  for (const text of ["e4", "<b>zz"]) {
    assert.equal(await type(page, text), `Illegal or unreadable move "${text}"`);
  }
  assert.equal(await placement(page), before);
  assert.equal(await type(await hotSeat(), "e4"), "");
});

test("FR-BRD-03 the list is in standard notation, numbered by full move", async () => {
  const page = await hotSeat();
  await type(page, "e4 d5 ed5 Nf6 Bb5 c6 Nf3 Ne4 0-0 Nf2");
  assert.equal(await moveList(page), "1. e4 d5 2. exd5 Nf6 3. Bb5+ c6 4. Nf3 Ne4 5. O-O Nxf2");
  const broken = await fromPosition(
    "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2",
  );
  await type(broken, "Qh4");
  assert.equal(
    (await broken.locator(".notations li").innerText())
      .replace(/\s+/g, " ")
      .replace("...Q", "... Q"),
    "2. ... Qh4#",
  );
});

test("FR-BRD-04 a king in check glows until the check is parried", async () => {
  const page = await hotSeat();
  await type(page, "e4 f5 Qh5");
  await status(page, "Black to move, in check");
  assert.deepEqual(await marks(page, "check"), ["e8"]);
  await type(page, "g6");
  await status(page, "White to move");
  assert.deepEqual(await marks(page, "check"), []);
  assert.deepEqual(await marks(await fromPosition("4k3/8/8/8/8/8/8/4R1K1 b - - 0 1"), "check"), [
    "e8",
  ]);
});

test("FR-BRD-05 the last move is gold on its two squares alone", async () => {
  const page = await hotSeat();
  await type(page, "e4 Nf6");
  assert.deepEqual(await marks(page, "last"), ["g8", "f6"]);
  assert.match(
    await page
      .locator(".frame .mark.last")
      .first()
      .evaluate((each) => getComputedStyle(each).backgroundColor),
    /242, 194, 48/,
  );
});

test("FR-BRD-06 each strip has its captures, and the side ahead its lead", async () => {
  const page = await hotSeat();
  assert.deepEqual(await page.locator(".lead").allTextContents(), ["", ""]);
  await type(page, "e4 d5 exd5");
  assert.deepEqual(await page.locator(".lead").allTextContents(), ["+1", ""]);
  assert.equal(
    await page.locator(".tray.white .taken i").getAttribute("class"),
    "pgn-ptype-color-pd",
  );
});

test("FR-BRD-07 the board is flipped by its button or F, and starts so for Black", async () => {
  const legends = (page) =>
    page.evaluate(() =>
      [
        [".pgn-row-legend", "y"],
        [".pgn-file-legend", "x"],
      ].map(([selector, axis]) =>
        [...document.querySelectorAll(selector)]
          .sort((a, b) => a.getBoundingClientRect()[axis] - b.getBoundingClientRect()[axis])
          .map((each) => each.textContent)
          .join(""),
      ),
    );
  const page = await hotSeat();
  assert.deepEqual(await legends(page), ["87654321", "abcdefgh"]);
  await button(page, "Flip board").click();
  assert.deepEqual(await legends(page), ["12345678", "hgfedcba"]);
  await page.keyboard.press("f");
  assert.deepEqual(await legends(page), ["87654321", "abcdefgh"]);
  assert.deepEqual(await legends(await start(await asGuest(), "Black")), ["12345678", "hgfedcba"]);
});

test("FR-RUL-01 a king does not castle through an attacked square", async () => {
  const page = await fromPosition("4k3/8/b7/8/8/2P5/3P1PPP/3QK2R w K - 0 1");
  await square(page, "e1").click();
  assert.deepEqual(await dots(page), []);
  assert.equal(await type(page, "O-O"), 'Illegal or unreadable move "O-O"');
  assert.equal(await type(page, "d3 Kd8 O-O"), "");
  assert.match(await placement(page), /3Q1RK1$/);
});

test("FR-RUL-02 en passant is legal at once, and never later", async () => {
  const page = await hotSeat();
  await type(page, "e4 a6 e5 d5 exd6");
  assert.equal(await placement(page), "rnbqkbnr/1pp1pppp/p2P4/8/8/8/PPPP1PPP/RNBQKBNR");
  assert.match(await type(await hotSeat(), "e4 a6 e5 d5 h3 h6 exd6"), /^Illegal/);
});

test("FR-RUL-03 a promotion asks for the piece, and Escape leaves the pawn", async () => {
  const page = await fromPosition("7k/P6p/8/8/8/8/8/K7 w - - 0 1");
  await click(page, "a7", "a8");
  const choices = page.getByRole("dialog", { name: "Promote pawn to" }).getByRole("button");
  assert.deepEqual(
    await choices.evaluateAll((all) => all.map((each) => each.ariaLabel).slice(0, 4)),
    ["Queen", "Rook", "Bishop", "Knight"],
  );
  await page.keyboard.press("Escape");
  await page.locator('.movable[data-square="a7"]').waitFor();
  assert.match(await placement(page), /^7k\/P6p/);
  await click(page, "a7", "a8");
  await button(page, "Knight").click();
  await sees(page, "Black to move");
  assert.match(await placement(page), /^N6k/);
  assert.equal(await moveList(page), "1. a8=N");
});

test("FR-RUL-04 stalemate is a draw", async () => {
  const page = await fromPosition("7k/8/5K2/6Q1/8/8/8/8 w - - 0 1");
  await type(page, "Qg6");
  await status(page, "Draw by stalemate");
  assert.equal(await page.locator("#typed").isVisible(), false);
  await link(page, "New game").waitFor();
  await button(page, "Export PGN").waitFor();
});

test("FR-RUL-05 checkmate wins, and a casual game moves no rating", async () => {
  const page = await hotSeat();
  await type(page, "f3 e5 g4 Qh4");
  await status(page, "Black wins by checkmate");
  await sees(page, "Casual game, no rating change");
  await assertAccessible(page);
});

test("FR-BOT-01 level 1 answers by itself, the same way each time", async () => {
  const page = await start(await asGuest());
  await type(page, "e4 Bc4");
  await status(page, "Your move");
  assert.equal(await moveList(page), "1. e4 a5 2. Bc4 a4");
});

for (const [level, third] of [
  [1, "a3"],
  [2, "a3"],
  [3, "b6"],
]) {
  test(`FR-BOT-02 level ${level} has its fixed replies, and opens with Na3`, async () => {
    const page = await start(await asGuest(), `Level ${level}`);
    await type(page, "e4 Nf3 d4");
    await status(page, "Your move");
    assert.equal(await moveList(page), `1. e4 a5 2. Nf3 a4 3. d4 ${third}`);
    const black = await start(await asGuest(), `Level ${level}`, "Black");
    await status(black, "Your move");
    assert.equal(await moveList(black), "1. Na3");
  });
}

test("FR-BOT-03 Undo takes back a move with its reply, against a bot alone; Redo plays it again", async () => {
  const page = await start(await asGuest());
  assert.ok(await button(page, "Undo").isDisabled());
  await type(page, "e4");
  await status(page, "Your move");
  await button(page, "Undo").click();
  await sees(page, "No moves yet");
  assert.equal(await placement(page), enginePlacement([]));
  await button(page, "Redo").click();
  await status(page, "Your move");
  assert.equal(await moveList(page), "1. e4 a5");
  assert.ok(await button(page, "Redo").isDisabled());
  const shared = await hotSeat();
  await type(shared, "e4 e5");
  assert.ok(await button(shared, "Undo").isDisabled());
});

test("FR-END-01 resigning is confirmed first", async () => {
  const page = await start(await asGuest());
  await button(page, "Resign").click();
  await page.getByRole("dialog", { name: /^Resign this game as White/ }).waitFor();
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Cancel");
  await assertAccessible(page);
  await page.keyboard.press("Enter");
  await status(page, "Your move");
  await agree(page, "Resign");
  await status(page, "Black wins by resignation");
});

test("FR-END-02 a bot declines an early draw, and a friend may accept or decline", async () => {
  const page = await start(await asGuest());
  await button(page, "Offer draw").click();
  await button(page.getByRole("dialog", { name: "Offer a draw?" }), "Offer draw").click();
  await sees(page, "The bot declined: too early for a draw");
  const shared = await hotSeat();
  await agree(shared, "Offer draw");
  await sees(shared, "White offers a draw");
  await button(shared, "Decline").click();
  await type(shared, "e4");
  await agree(shared, "Offer draw");
  await sees(shared, "Black offers a draw");
  await button(shared, "Accept").click();
  await status(shared, "Draw by agreement");
});

test("FR-END-03 the clocks match the time control, and the side to move counts down", async () => {
  for (const [control, time] of [
    ["5+0", "5:00"],
    ["3+2", "3:00"],
  ]) {
    const page = await asGuest();
    await page.clock.setFixedTime(1e12);
    await start(page, "Hot-seat", control);
    assert.deepEqual(await page.locator(".clock").allTextContents(), [time, time]);
    await page.clock.setFixedTime(1e12 + 61000);
    await sees(page, `${time[0] - 2}:59`);
    assert.equal(await page.locator(".black .clock").textContent(), time);
  }
  assert.equal(await (await hotSeat()).locator(".clock:visible").count(), 0);
});
