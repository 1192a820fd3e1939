// Every figure on the demo's pages agrees with the games that it counts.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Home, demoSite, fileUrl, open, pagesOf } from "./harness.mjs";

const textOf = (name) => readFileSync(join(demoSite, name), "utf8");
const games = readdirSync(join(demoSite, "data/games")).map((name) =>
  JSON.parse(textOf(`data/games/${name}`)),
);
const sum = (numbers) => numbers.reduce((total, each) => total + Number(each), 0);
const rowsOf = (page, table) =>
  page.$$eval(`${table} tbody tr`, (rows) =>
    rows.map((row) => [...row.cells].map((cell) => cell.textContent)),
  );

test("a player's totals are those of the games under them", async () => {
  const page = await open(fileUrl(demoSite, "index.html"));
  const players = pagesOf(demoSite).filter((name) => textOf(name).includes("Shared games</h2>"));
  assert.ok(players.length >= 10);
  for (const name of players) {
    await page.goto(fileUrl(demoSite, name));
    const player = await page.locator("h1").textContent();
    const rows = await rowsOf(page, "section:has(> h3:text('Latest games'))");
    const mates = games.filter(
      ({ game_id, status, moves }) =>
        rows.some(([title]) => title === `Game ${game_id}`) &&
        status === "checkmate" &&
        moves.at(-1).player_name === player &&
        moves.at(-2).player_name !== player,
    );
    const totals = (await page.locator(".totals dd").allTextContents()).slice(0, 3).map(Number);
    assert.deepEqual(
      totals,
      [sum(rows.flatMap((row) => row.slice(-2))), rows.length, mates.length],
      player,
    );
  }
});

test("Network and Statistics count the same moves, and a game on the day when it ended", async () => {
  const days = JSON.parse(textOf("data/statistics.json"));
  const plies = sum(games.map(({ moves }) => moves.length));
  const network = await rowsOf(await open(fileUrl(demoSite, "network.html")), "table");
  assert.deepEqual(
    [sum(network.map((row) => row[3])), sum(days.map(({ moves }) => moves))],
    [plies, plies],
  );
  const ended = games.filter(({ ended_at, moves }) => ended_at && moves.length > 0);
  assert.ok(
    ended.some(
      ({ ended_at, moves }) => ended_at.slice(0, 10) > moves.at(-1).timestamp.slice(0, 10),
    ),
  );
  for (const { day, games_finished } of days) {
    assert.equal(
      games_finished,
      ended.filter(({ ended_at }) => ended_at.startsWith(day)).length,
      day,
    );
  }
  const archive = await open(fileUrl(demoSite, "archive.html"), { timezoneId: "Pacific/Auckland" });
  const inAuckland = ({ ended_at }) =>
    new Date(ended_at).toLocaleDateString("en-GB", {
      dateStyle: "medium",
      timeZone: "Pacific/Auckland",
    });
  assert.deepEqual(
    (await archive.locator("tbody time").allTextContents()).sort(),
    ended.map(inAuckland).sort(),
  );
});

test("a duel's PGN has its ratings and its pace, and a tournament's game its event and round", () => {
  const tagsOf = (id) =>
    Object.fromEntries(
      [...textOf(`games/${id}.pgn`).matchAll(/^\[(\w+) "(.*)"\]/gm)].map((tag) => tag.slice(1)),
    );
  const duels = games.filter(({ duel, moves }) => duel && moves.length > 1);
  assert.ok(
    duels.some(({ duel }) => duel.tournament_id) && duels.some(({ duel }) => !duel.tournament_id),
  );
  for (const { game_id, duel } of duels) {
    const { Event, Round, TimeControl, WhiteElo, BlackElo } = tagsOf(game_id);
    assert.equal(TimeControl, `1/${3600 * duel.move_hours}`);
    assert.match(`${WhiteElo} ${BlackElo}`, /^1\d{3} 1\d{3}$/);
    const { rating = WhiteElo, change = 0 } = duel.ratings?.white ?? {};
    assert.equal(Number(WhiteElo), rating - change);
    assert.match(`${Event}, ${Round}`, duel.tournament_id ? /^Winter Cup, [1-3]\.[1-3]$/ : /, -$/);
    if (Round.endsWith(".1")) {
      const [, next] = /href="(\w+)\.html">The next game of this match/.exec(
        textOf(`games/${game_id}.html`),
      );
      assert.equal(tagsOf(next).Round, Round.replace(/1$/, "2"));
      assert.match(textOf(`games/${game_id}.html`), /">Winter Cup<\/a>/);
    }
  }
});

test("somebody who only votes has a page, and their move is dated by the ballot's closing", async () => {
  const home = new Home();
  home.now = ["--now", "2030-01-01T12:00:00Z"];
  home.run("vote", "V1", "e4", "--player", "Vera");
  home.run("run");
  for (const hour of ["02T00", "02T13"]) {
    home.now = ["--now", `2030-01-${hour}:00:00Z`];
    home.run("run");
  }
  assert.equal(
    JSON.parse(home.run("show", "V1", "--json")).moves[0].timestamp,
    "2030-01-02T13:00:00Z",
  );
  const page = await open(fileUrl(home.site, "index.html"));
  await page
    .locator('.card[data-game="V1"]', { hasText: "1. e4 proposed by Vera" })
    .getByRole("link")
    .click();
  await page.getByRole("link", { name: "Vera" }).click();
  assert.equal(await page.locator("h1").textContent(), "Vera");
  assert.deepEqual(await rowsOf(page, "table"), [["Game V1", "1"]]);
});

test("no page loads more than four scripts, and each script and style has its version", () => {
  for (const name of pagesOf(demoSite)) {
    const assets = textOf(name).match(/assets\/[^"]*\.(js|css)/g);
    assert.ok(
      assets.every((each) => /\.[0-9a-f]{8}\./.test(each)),
      name,
    );
    // The engine may come later.
    const scripts = new Set(
      assets.filter((each) => each.endsWith(".js") && !each.includes("engine")),
    );
    assert.ok(scripts.size < 4, name);
  }
});
