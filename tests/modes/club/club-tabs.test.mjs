// The club in two tabs and on a bad line, and what it keeps of a game.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Home, eventually, open, openTabs } from "../../browser/harness.mjs";
import { Line } from "../../browser/line.mjs";
import {
  agree,
  asGuest,
  button,
  fromPosition,
  hotSeat,
  importText,
  moveList,
  ready,
  sees,
  start,
  status,
  type,
} from "./club.mjs";

const home = await new Home().serve();
const line = await Line.to(home);

async function asMember(name) {
  const page = await open(line.link(name), { expected: /status of 502|ERR_/ });
  await page.goto(`${line.url}/club.html`);
  await ready(page);
  return page;
}

test("a guest's game is one game in two tabs, and opening one takes nothing back", async () => {
  const [first, second] = await openTabs(2, `${home.url}/club.html`);
  await ready(first);
  await type(await start(first, "Hot-seat"), "e4");
  await second.goto("about:blank");
  await second.goto(`${home.url}/club.html`);
  await ready(second);
  await type(first, "e5 Nf3");
  await eventually(async () => assert.equal(await moveList(second), "1. e4 e5 2. Nf3"));
  await type(second, "Nc6");
  await first.reload();
  await eventually(async () => assert.equal(await moveList(first), "1. e4 e5 2. Nf3 Nc6"));
});

test("a reload in an outage keeps the member and their rated game, which goes on afterwards", async () => {
  const page = await start(await asMember("Olga"), "3+2", "Rated game");
  await type(page, "e4");
  await page.locator('[data-ply="2"]').waitFor();
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
  line.goDown();
  await page.reload();
  await page.getByText("The node does not answer").waitFor();
  await sees(page.locator(".masthead"), "Olga");
  await page.locator('[data-ply="2"]').waitFor();
  await line.mend();
  await page.getByText("The node does not answer").waitFor({ state: "detached" });
  await type(page, "d4");
  await page.locator('[data-ply="4"]').waitFor();
});

test("while a move hangs the clock runs, and then the move is given back", async () => {
  const page = await start(await asMember("Pat"), "3+2");
  line.fault = "lateRequest";
  await type(page, "e4");
  await status(page, "Your move is on its way");
  await page.locator(".white .clock", { hasText: "2:55" }).waitFor();
  await page.getByText("That was not done").waitFor();
  await line.mend();
  await sees(page, "No moves yet");
  const [{ game_id }] = JSON.parse(home.run("club", "--player", "Pat", "--json")).in_play;
  assert.equal(JSON.parse(home.run("show", game_id, "--json")).plies, 0);
});

test("a game of the history that is chosen in an outage opens afterwards, and fits a phone", async () => {
  const page = await start(await asMember("Rex"));
  await type(page, "e4");
  await page.locator('[data-ply="2"]').waitFor();
  await agree(page, "Resign");
  await status(page, "Black wins by resignation");
  await page.setViewportSize({ width: 320, height: 568 });
  await page.locator(".tabs").getByText("History").click();
  await page.locator("#games a").waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  line.goDown();
  await page.locator("#games a").click();
  await page.getByText("The node does not answer").waitFor();
  await line.mend();
  await page.locator(".frame").waitFor();
});

test("a fourth casual game asks before the oldest is given up", async () => {
  const begin = (level) => home.run("challenge", "--bot", level, "--casual", "--player", "Quin");
  ["2", "3", "4"].forEach(begin);
  const page = await asMember("Quin");
  await button(page, "Start game").click();
  await page.getByText("The oldest, against Bot L2, would end").waitFor();
  await button(page, "Cancel").click();
  assert.equal(await page.locator("#resume button").count(), 3);
  assert.match(begin("5").replace(/\s+/g, " "), /your oldest, Y\d+, is given up/);
});

test("in hot seat an offer stands until the other side moves", async () => {
  const page = await hotSeat();
  await agree(page, "Offer draw");
  await type(page, "e4");
  await sees(page, "White offers a draw");
  await type(page, "e5");
  await page.locator("#offer").waitFor({ state: "hidden" });
});

test("a promotion that is typed with no piece asks for one", async () => {
  const page = await fromPosition("8/P6k/8/8/8/8/8/K7 w - - 0 1");
  await type(page, "a8");
  await button(page, "Rook").click();
  await eventually(async () => assert.equal(await moveList(page), "1. a8=R"));
});

test("an imported game keeps its players, its date and its result", async () => {
  const page = await asGuest();
  const tags = [
    '[White "Judit \\"J\\" P"]',
    '[Black "Nigel"]',
    '[Date "1994.05.01"]',
    '[Result "0-1"]',
  ];
  assert.equal(await importText(page, `${tags.join("\n")}\n\n1. e4 e5 0-1`), "");
  await status(page, "Black wins");
  await sees(page.locator(".tray.black"), "Nigel");
  await button(page.locator("#result"), "Export PGN").click();
  const exported = await page.locator("#pgn").textContent();
  tags.forEach((each) => assert.ok(exported.includes(each), each));
});
