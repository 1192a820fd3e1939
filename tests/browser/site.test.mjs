import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Home, assertAccessible, demoSite, fileUrl, open, pagesOf } from "./harness.mjs";

const oneOfEachKind = pagesOf(demoSite)
  .filter(
    (name, index, all) =>
      !name.startsWith("players") || index === all.findIndex((each) => each.startsWith("players")),
  )
  .filter((name) => !/^puzzles\/(practice-([2-689]|\d\d)|(piece-)?[\d-]{8}\d[1-9])\./.test(name))
  .filter((name) => !/^games\/([24-9]|\d\d)\./.test(name));

for (const [theme, width] of [
  ["light", 1280],
  ["dark", 390],
  ["contrast", 1280],
]) {
  test(`each kind of page is accessible in the ${theme} theme at ${width} px`, async () => {
    const page = await open(fileUrl(demoSite, "index.html"), {
      theme,
      viewport: { width, height: 800 },
    });
    for (const name of oneOfEachKind) {
      await page.goto(fileUrl(demoSite, name));
      await assertAccessible(page);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, name);
    }
  });
}

test("no link is broken", () => {
  for (const name of [...pagesOf(demoSite), "feed.xml"]) {
    const text = readFileSync(join(demoSite, name), "utf8");
    for (const [, link] of text.matchAll(/ (?:href|src)="([^"]*)"/g)) {
      const url = new URL(link, fileUrl(demoSite, name));
      assert.ok(existsSync(fileURLToPath(url)), `${name}: ${link}`);
      // The scripts of these pages read their own addresses, and their own tests follow those.
      const isRoute = /\/(club|duplicate)\.html$/.test(url.pathname);
      const target = url.hash && !isRoute && readFileSync(fileURLToPath(url), "utf8");
      assert.ok(!target || target.includes(`id="${url.hash.slice(1)}"`), `${name}: ${link}`);
    }
  }
});

test("a game's page weighs under 100 KB with all that it loads", async () => {
  const page = await open(fileUrl(demoSite, "rules.html"));
  const loaded = new Set();
  page.on("request", (request) => loaded.add(fileURLToPath(request.url())));
  await page.goto(fileUrl(demoSite, "games/3.html"), { waitUntil: "networkidle" });
  assert.ok(loaded.size > 15);
  assert.ok([...loaded].reduce((sum, file) => sum + statSync(file).size, 0) < 100000);
});

test("without script the boards, moves and filters still work", async () => {
  const page = await open(fileUrl(demoSite, "index.html"), { javaScriptEnabled: false });
  const shown = () =>
    page.locator(".cards .card:visible").evaluateAll((all) => all.map((card) => card.dataset.turn));
  assert.equal((await shown()).length, 7);
  for (const [label, turn] of [
    ["White to move", "white"],
    ["Black to move", "black"],
    ["Completed", "completed"],
  ]) {
    await page.getByLabel(label).check();
    assert.deepEqual([...new Set(await shown())], [turn]);
  }
  await page.getByRole("link", { name: "Archive" }).click();
  await page.getByRole("link", { name: "Game 1", exact: true }).click();
  assert.equal(await page.locator(".pgn-chessPiece:visible").count(), 20);
  assert.equal(await page.locator(".mark.check").count(), 1);
  assert.equal(await page.locator("button:visible").count(), 0);
  assert.match(
    await page.locator("main").textContent(),
    /Philidor[^]*17\. Rd8#[^]*Displaced moves\s+1\. d4 by Chiara/,
  );
});

test("how long ago is worked out in the browser", async () => {
  const page = await open(fileUrl(demoSite, "index.html"));
  const then = Date.parse(await page.locator(".events time").first().getAttribute("datetime"));
  await page.clock.setFixedTime(then + 130000);
  await page.reload();
  assert.equal(await page.locator(".events time").first().textContent(), "2 min ago");
});

test("a name stays text in pages, the feed and JSON", async () => {
  const names = ["<script>alert(1)</script>", "../x", `Жора "Ж" O'Neil & {{root}}`];
  const home = new Home();
  names.forEach((name, index) => home.run("move", `${index + 1}`, "e4", "--player", name));
  home.run("run");
  const page = await open(fileUrl(home.site, "index.html"));
  const authors = await page.evaluate(
    (feed) =>
      [...new DOMParser().parseFromString(feed, "text/xml").querySelectorAll("entry name")].map(
        (name) => name.textContent,
      ),
    readFileSync(join(home.site, "feed.xml"), "utf8"),
  );
  assert.deepEqual(authors.sort(), [...names].sort());
  for (const [index, name] of names.entries()) {
    const data = JSON.parse(readFileSync(join(home.site, `data/games/${index + 1}.json`)));
    assert.equal(data.moves[0].player_name, name);
    await page.goto(fileUrl(home.site, `games/${index + 1}.html`));
    await page.getByRole("link", { name }).click();
    assert.equal(await page.locator("h1").textContent(), name);
  }
});
