// Knowing where one is in a game, on a desktop, on a phone and with no script.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import {
  Home,
  assertAccessible,
  choose,
  chromiumOnly,
  demoSite,
  fileUrl,
  open,
  pagesOf,
  program,
  signedInAt,
} from "./harness.mjs";

const MOVES = "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be2 e5 Nb3 Be7 O-O O-O";
const phone = { viewport: { width: 390, height: 780 } };
const home = await new Home().play(1, MOVES).serve();
home.run("say", "1", "2... is the usual way", "--player", "Talker");

async function isInView(page, selector) {
  const { y, height } = await page.locator(selector).boundingBox();
  return y >= 0 && y + height <= page.viewportSize().height + 1;
}

test("an earlier ply is labelled, and the FEN is that of the ply shown", async () => {
  const page = await open(fileUrl(home.site, "games/1.html#ply-0"));
  await page.getByText("Earlier: the start").waitFor();
  const sans = MOVES.split(" ");
  for (let ply = 1; ply < sans.length; ++ply) {
    await page.keyboard.press("ArrowRight");
    const { fen } = JSON.parse(execFileSync(program, ["replay", "--json", ...sans.slice(0, ply)]));
    assert.equal(await page.locator("#fen").textContent(), fen);
  }
  await page.getByText("Earlier: 8. O-O").waitFor();
  assert.equal(await page.locator(".title .turn").isVisible(), false);
  await assertAccessible(page);
  await page.getByRole("button", { name: "Latest" }).click();
  await page.locator(".title").getByText("White to move").waitFor();
});

test("the moves are in two columns, and the player is shown for the one on the board", async () => {
  const page = await open(fileUrl(home.site, "games/1.html"));
  const [white, black, next] = await Promise.all(
    [1, 2, 3].map((ply) => page.locator(`#ply-${ply}`).boundingBox()),
  );
  assert.deepEqual([black.y, next.x], [white.y, white.x]);
  assert.ok(white.height < 32);
  const caption = page.locator(".notations small:visible");
  assert.match(await caption.textContent(), /^Player 16 /);
  await page.getByRole("link", { name: "1. e4" }).click();
  await page.keyboard.press("ArrowRight");
  await page.getByRole("link", { name: "8. O-O" }).hover();
  assert.match(await caption.textContent(), /^Player 2 /);
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Player 2");
});

test("the skip links lead past the menu and past the moves, and keep the ply", async () => {
  const page = await open(fileUrl(home.site, "games/1.html#ply-3"));
  for (const [name, id] of [
    ["Skip to the content", "main"],
    ["Skip the moves", "more"],
  ]) {
    await page.getByRole("link", { name }).focus();
    await page.keyboard.press("Enter");
    await page.locator(`#${id}:focus`).waitFor();
  }
  await page.getByText("Earlier: 2. Nf3").waitFor();
});

test("on a phone a link to a ply leaves the board in view, however it is followed", async () => {
  const page = await open(`${home.url}/games/1.html#ply-15`, phone);
  assert.ok(await isInView(page, ".frame"));
  for (const list of [".comments", ".notations"]) {
    await page.locator(list).getByRole("link", { name: "2...d6" }).click();
    assert.ok(await isInView(page, ".frame"));
    assert.ok(await isInView(page, ".moment"));
  }
});

test("on a phone a chosen move says that it is not played, and Play is in view", async () => {
  const page = await signedInAt(home, "Ann", "games/2.html", phone);
  await choose(page, "e2", "e4");
  await page.getByText("e4 is not played yet").waitFor();
  assert.ok(await isInView(page, ".send"));
  await assertAccessible(page);
  await page.getByRole("button", { name: "Play e4" }).click();
  await page.getByRole("log").getByText("You played").waitFor();
  const [board, notice] = await Promise.all(
    [".frame", ".notices"].map((each) => page.locator(each).boundingBox()),
  );
  assert.ok(notice.y > board.y + board.height);

  const offline = await open(fileUrl(home.site, "games/1.html"), phone);
  await offline.locator('[data-square="a2"]').click();
  await offline.locator('[data-square="a4"]').click();
  assert.ok(await isInView(offline, "#command"));
});

test(
  "without script a link to a ply shows who played it, and says what it cannot",
  chromiumOnly,
  async () => {
    const page = await open(fileUrl(home.site, "games/1.html"), { javaScriptEnabled: false });
    assert.match(
      await page.locator(".record").innerText(),
      /the board stays at the latest position/,
    );
    await page.getByRole("link", { name: "2. Nf3" }).click();
    assert.match(await page.locator(".notations small:visible").textContent(), /^Player 3 /);
  },
);

test("an opening's idea is shown on focus and on hover, and Escape puts it away", async () => {
  const page = await open(fileUrl(home.site, "games/1.html"), phone);
  const tip = page.getByRole("tooltip");
  await page.locator(".idea").focus();
  assert.match(await tip.textContent(), /Black fights for d4/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await assertAccessible(page);
  await page.keyboard.press("Escape");
  await tip.waitFor({ state: "hidden" });
  await page.locator(".idea").hover();
  await tip.waitFor();
});

test(
  "in forced colours what is chosen and where a piece may go are still shown",
  chromiumOnly,
  async () => {
    const page = await open(fileUrl(home.site, "games/1.html"), { forcedColors: "active" });
    const style = (selector, name) =>
      page
        .locator(selector)
        .first()
        .evaluate((each, key) => getComputedStyle(each)[key], name);
    await page.locator(".movable").first().click();
    assert.match(await style(".target", "backgroundImage"), /gradient/);
    assert.equal(await style(".notations [aria-current]", "outlineStyle"), "solid");
    await page.goto(fileUrl(demoSite, "index.html"));
    assert.equal(await style(".filters label:has(:checked)", "outlineStyle"), "solid");
  },
);

test("the longest name widens no page of a phone", async () => {
  const [name, wide] = ["W".repeat(35), new Home(`bbs_name = ${"M".repeat(60)}`)];
  for (const words of [
    "move 1 e4",
    `say 1 ${"W".repeat(200)}`,
    "join-team T1 white",
    "vote T1 e4",
  ]) {
    wide.run(...words.split(" "), "--player", name);
  }
  wide.run("run");
  await wide.serve();
  const page = await signedInAt(wide, name, "index.html", phone);
  for (const each of pagesOf(wide.site).filter((path) => !/^puzzles\/|^games\/[2-9]/.test(path))) {
    await page.goto(`${wide.url}/${each}`);
    await page.getByRole("button", { name: "Sign out" }).waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390, each);
  }
});

test(
  "the live page of a long game weighs under 100 KB with all that it loads",
  chromiumOnly,
  async () => {
    const board = await open(fileUrl(home.site, "analysis.html"));
    await board.locator(".pgnviewer:not([aria-busy])").waitFor();
    const moves = await board.evaluate(async () => {
      const engine = await window.chesshive.Engine.start();
      const { fen } = engine.readText("");
      const played = [];
      while (played.length < 120) {
        const goOn = engine
          .look(fen, played)
          .legal.filter(({ uci }) => engine.look(fen, [...played, uci]).status === "active");
        played.push(goOn[(played.length * 7) % goOn.length].uci);
      }
      return played;
    });
    home.play(3, moves.join(" "));
    const page = await open(home.link("Bob"));
    // The front page may still fetch itself again.
    await page.goto("about:blank");
    const sizes = new Map();
    await page.route(/\.(html|js|css|svg)$/, async (route) => {
      const response = await route.fetch();
      sizes.set(route.request().url(), (await response.body()).length);
      await route.fulfill({ response });
    });
    await page.goto(`${home.url}/games/3.html`);
    await page.locator(".send").waitFor();
    const total = [...sizes.values()].reduce((sum, size) => sum + size);
    assert.ok(sizes.size > 15 && total < 100000, `${total} bytes`);
    await page.unrouteAll({ behavior: "ignoreErrors" });
  },
);
