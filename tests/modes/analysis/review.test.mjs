// A game's page once Stockfish has analysed it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  Home,
  assertAccessible,
  enginePlacement,
  fileUrl,
  open,
  placement,
} from "../../browser/harness.mjs";

// The run is two days later, when the game is final.
function analyse(home) {
  appendFileSync(join(home.folder, "chesshive.conf"), "\nengine = /usr/games/stockfish\n");
  home.now = ["--now", new Date(Date.now() + 2 * 86400000).toISOString().replace(/\.\d+/, "")];
  home.run("run");
}

const home = new Home("analysis_seconds = 100").play(
  1,
  "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7 Ke7 Nd5",
);
analyse(home);

const ready = (page) =>
  page.locator(".pgnviewer:not([aria-busy]) .tree").waitFor({ state: "attached" });

test("a finished game opens at the ply shown, and its better lines can be followed", async () => {
  const { moves, analysis } = JSON.parse(readFileSync(join(home.site, "data/games/1.json")));
  const sans = moves.map(({ san }) => san);
  const page = await open(fileUrl(home.site, "games/1.html#ply-7"));
  await page.getByRole("link", { name: "Try other moves" }).click();
  await ready(page);
  assert.equal(await placement(page), enginePlacement(sans.slice(0, 7)));

  await page.goto(fileUrl(home.site, "games/1.html"));
  await page.getByText("Inaccuracies, mistakes and blunders").click();
  const { ply, line } = analysis.marks[0];
  await page.getByRole("link", { name: "Follow" }).first().click();
  await ready(page);
  await page.getByRole("button", { name: "End", exact: true }).click();
  assert.ok(line.split(" ").length > 2);
  assert.equal(
    await placement(page),
    enginePlacement([...sans.slice(0, ply - 1), ...line.split(" ")]),
  );

  const input = await page.locator("#pgn").textContent();
  const checked = execFileSync("/usr/games/pgn-extract", ["-s"], { input, encoding: "utf8" });
  assert.equal(checked.match(/\(/g).length, analysis.marks.length);
});

test("the graph of an analysed game steps through it", async () => {
  const page = await open(fileUrl(home.site, "games/1.html"));
  await assertAccessible(page);
  await page.locator(".graph").click({ position: { x: 2, y: 20 } });
  assert.match(page.url(), /#ply-0$/);
  assert.ok((await page.locator(".remark", { hasText: "was better" }).count()) > 0);
});

test("an analysis appears on the open page, with its better lines", async () => {
  const other = await new Home().play(1, "f3 e5 g4 Qh4").serve();
  const page = await open(`${other.url}/games/1.html`);
  analyse(other);
  await page.getByText("Inaccuracies, mistakes and blunders").click();
  await page.getByRole("link", { name: "Follow" }).last().click();
  await page.locator(".tree [role=group] [aria-current]").waitFor();
});
