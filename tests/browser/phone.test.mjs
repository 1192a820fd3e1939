// On a phone the board, whose move it is, the clocks and the last answer are in view together.
import assert from "node:assert/strict";
import { test } from "node:test";
import { agree, ready, start, type } from "../modes/club/club.mjs";
import {
  Home,
  assertAccessible,
  choose,
  demoSite,
  eventually,
  fileUrl,
  open,
  pagesOf,
  signedInAt,
} from "./harness.mjs";

const button = (page, name) => page.getByRole("button", { name, exact: true });

const as = (home, name, ...words) => JSON.parse(home.run(...words, "--player", name, "--json"));

/** Each is whole on the screen, with nothing over it, and the page is no wider than that. */
const assertInView = (page, ...selectors) =>
  eventually(async () => {
    const faults = await page.evaluate(
      (all) => {
        const isCovered = (element) => {
          const { left, top, right, bottom } = element.getBoundingClientRect();
          return [top + 3, bottom - 3].some(
            (y) => !element.contains(document.elementFromPoint((left + right) / 2, y)),
          );
        };
        const hidden = all.filter((each) => {
          const found = [...document.querySelectorAll(each)];
          return found.length === 0 || found.some(isCovered);
        });
        return document.documentElement.scrollWidth > window.innerWidth ? ["too wide"] : hidden;
      },
      [".frame", ".tray", ...selectors],
    );
    assert.deepEqual(faults, []);
    assert.ok((await page.locator(".notices p").count()) <= 1);
  });

const assertHasFocus = (page) =>
  eventually(async () =>
    assert.notEqual(await page.evaluate(() => document.activeElement.tagName), "BODY"),
  );

for (const viewport of [
  { width: 320, height: 568 },
  { width: 390, height: 664 },
]) {
  const size = `${viewport.width} px`;

  test(`a refusal, a move and a mate are seen with the board at ${size}`, async () => {
    const home = await new Home().play(1, "f3 e5 g4").serve();
    const page = await signedInAt(home, "Ann", "games/2.html", { viewport });
    await assertInView(page, ".title .turn");
    await page.getByLabel("type a move").fill("Ke2");
    await page.keyboard.press("Enter");
    await page.getByText("not a legal move here").waitFor();
    await assertInView(page, ".title .turn", ".notices p");

    await page.goto(`${home.url}/games/1.html`);
    await choose(page, "d8", "h4");
    await button(page, "Play Qh4#").press("Enter");
    await page.getByText("You played 2...Qh4#").waitFor();
    await assertInView(page, ".title .turn", ".notices p");
    await assertHasFocus(page);
    await assertAccessible(page);
    await button(page, "Dismiss").click();
    assert.equal(await page.locator(".notices p").count(), 0);
  });

  test(`somebody who may not move is told why beside the board at ${size}`, async () => {
    const home = await new Home().serve();
    home.run("move", "1", "e4", "--player", "Ann");
    home.run("move", "1", "e5", "--player", "Bob");
    const page = await signedInAt(home, "Ann", "games/1.html", { viewport });
    await page
      .locator(".bar")
      .getByText(/somebody else must make the next. From .* anyone may/)
      .waitFor();
    await assertInView(page, ".title .turn", ".bar");
    assert.equal(await page.locator(".movable").count(), 0);
  });

  test(`the club's clocks, refusals and result are seen with the board at ${size}`, async () => {
    const page = await open(fileUrl(demoSite, "club.html"), { viewport });
    await ready(page);
    await start(page, "3+2");
    await assertInView(page, "#status", ".clock");
    assert.match(await type(page, "Ke2"), /^Illegal/);
    await assertInView(page, "#status", ".clock", ".notices p");
    await agree(page, "Offer draw");
    await page.getByText("The bot declined").waitFor();
    await assertInView(page, "#status", ".clock", ".notices p");
    await agree(page, "Resign");
    await page.getByText("Black wins by resignation").waitFor();
    await assertInView(page, "#status", ".clock");
    await assertHasFocus(page);
  });

  test(`a live challenge, and then an offer of a draw, are seen with the board at ${size}`, async () => {
    const home = await new Home().serve();
    const page = await signedInAt(home, "Ann", "games/1.html", { viewport });
    await choose(page, "e2", "e4");
    await assertInView(page, ".moment", ".send");
    await button(page, "Undo").click();
    const { game_id } = as(
      home,
      "Bob",
      "challenge",
      "Ann",
      "--clock",
      "5+3",
      "--color",
      "black",
      "--new",
    );
    await button(page, "Accept").waitFor();
    await assertInView(page, ".title .turn", ".notices p");
    await button(page, "Accept").click();
    await page.locator(".clock.running").waitFor();
    await type(page, "e4");
    await page.locator('[data-ply="1"]').waitFor();
    as(home, "Bob", "move", game_id, "e5");
    await page.locator('[data-ply="2"]').waitFor();
    await button(page, "Offer a draw").click();
    await page.locator("#remark:not(:empty)").waitFor();
    await assertInView(page, "#status", "#remark", ".clock");
  });

  test(`a duel's deadline and the answer to an offer are seen with the board at ${size}`, async () => {
    const home = await new Home().serve();
    home.run("move", "1", "e4", "--player", "Bob");
    const { game_id } = as(home, "Ann", "challenge", "Bob", "--color", "white");
    home.run("accept", game_id, "--player", "Bob");
    home.run("move", game_id, "e4", "--player", "Ann");
    home.run("run");
    const page = await signedInAt(home, "Ann", `games/${game_id}.html`, { viewport });
    await button(page, "Offer a draw").press("Enter");
    await page.getByText("You have offered Bob a draw in game Ann - Bob.").waitFor();
    await assertInView(page, ".title .turn", ".due", ".notices p");
    await assertHasFocus(page);
  });
}

test("no page is wider than 320 px, and lists keep their dates", async () => {
  const page = await open(fileUrl(demoSite, "index.html"), {
    viewport: { width: 320, height: 568 },
  });
  for (const name of pagesOf(demoSite).filter((each) => !each.startsWith("puzzles/"))) {
    await page.goto(fileUrl(demoSite, name));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, name);
    assert.equal(await page.locator("table time:not(:visible)").count(), 0, name);
  }
});
