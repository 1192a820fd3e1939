// Pages speak of people and games as their reader knows them, and lead on.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Home, choose, eventually, fileUrl, open, signedInAt } from "./harness.mjs";

const home = await new Home().play(1, "e4").serve();
const at = (name, page, options) =>
  signedInAt(home, name, page, { expected: /status of 4\d\d/, ...options });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const as = (name, ...words) => JSON.parse(home.run(...words, "--player", name, "--json"));

test("a link that has been used leads to a page that says where to get another", async () => {
  const link = home.link("Ann");
  await open(link);
  const page = await open(link, { expected: /status of 401/ });
  await page.getByText("send LOGIN to ChessHive at 999:1/100.9").waitFor();
  await page.getByRole("link", { name: "see the boards" }).click();
  await page.getByRole("heading", { name: "The next move is anyone’s" }).waitFor();
});

test("a position says when it will be free, and then that it is", async () => {
  const page = await open(fileUrl(home.site, "index.html"));
  const card = page.locator('.card[data-game="1"] .free');
  assert.equal(await card.innerText(), "Free to play in 24 h");
  await page.clock.setFixedTime(Date.now() + 25 * 3600000);
  await page.reload();
  assert.equal(await card.innerText(), "Free: it costs no daily move");
});

test("a time in a sentence is the reader's own, and a zone that is none changes nothing", async () => {
  as("Bob", "move", "2", "e4");
  as("Cy", "move", "2", "e5");
  const page = await at("Bob", "games/2.html", { timezoneId: "Asia/Tokyo" });
  await page
    .locator(".bar")
    .getByText(/From .* JST anyone may/)
    .waitFor();
  for (const zone of ["../../etc/passwd", "zone.tab", "Mars/Olympus", ""]) {
    const notes = await page.request.get(`${home.url}/api?endpoint=notes&game_id=2&zone=${zone}`);
    assert.match((await notes.json()).bar, /UTC anyone may/);
  }
});

test("a stake is shown on its game, and the statement says what became of each bet", async () => {
  home.run("grant", "50", "--player", "Di");
  for (const [game, result] of [
    ["3", "white"],
    ["3", "black"],
    ["4", "draw"],
  ]) {
    as("Di", "bet", game, result, "5");
  }
  const page = await at("Di", "games/3.html");
  await page.getByText("Your stake: 5 on black, 5 on white.").waitFor();
  home.play(3, "f3 e5 g4 Qh4");
  await page.goto(`${home.url}/credits.html`);
  for (const text of [
    '"white" in game 3. Lost.',
    '"black" in game 3. Won.',
    "game 4. Not settled yet.",
  ]) {
    await page.getByText(text).waitFor();
  }
});

test("a refund names its tournament, and keeps its date on a phone", async () => {
  home.run("grant", "20", "--player", "Lu");
  const starts = new Date(Date.now() + 86400000).toISOString();
  const { tournament_id } = JSON.parse(
    home.run("tournament", "create", "May Cup", "--starts", starts, "--fee", "5", "--json"),
  );
  as("Lu", "tournament", "enter", tournament_id);
  home.run("tournament", "cancel", tournament_id);
  home.run("run");
  const page = await at("Lu", "credits.html", { viewport: { width: 320, height: 568 } });
  const refund = page.getByRole("row", { name: /Refund of the entry to May Cup/ });
  assert.match(await refund.innerText(), /^\d+ \w+ 20\d\d/);
  assert.doesNotMatch(await page.locator("main").innerText(), new RegExp(tournament_id));
});

test("a double click buys one move, and an offer that waits for the move can be taken back", async () => {
  home.run("grant", "50", "--player", "Jo");
  const page = await at("Jo", "credits.html");
  await button(page, "Buy a move for 10").dblclick({ delay: 200 });
  await page.getByText("You have bought a move").waitFor();
  assert.equal(as("Jo", "credits").balance, 40);

  const { game_id } = as("Jo", "challenge", "--color", "white");
  as("Kim", "accept", game_id);
  home.run("run");
  await page.goto(`${home.url}/games/${game_id}.html`);
  await button(page, "Offer a draw").click();
  await button(page, "Take back your offer of a draw").waitFor();
  await page.reload();
  await button(page, "Take back your offer of a draw").click();
  await button(page, "Offer a draw").waitFor();
});

test("a vacation ends when its owner says that they are back", async () => {
  const page = await at("Eve", "duels.html");
  await button(page, "Stop my clocks").click();
  await button(page, "I’m back").click();
  await button(page, "Stop my clocks").waitFor();
  assert.equal(as("Eve", "duels").back_at ?? null, null);
});

test("a member's suggestion goes to their team, and anyone else's to everyone", async () => {
  as("Flo", "join-team", "T1", "white");
  as("Gil", "suggest", "T1", "d4");
  const page = await at("Flo", "games/T1.html");
  await page.getByLabel("What to do").selectOption({ label: "Suggest a move to your team" });
  await page.getByLabel("Move to suggest").fill("e4");
  await button(page, "Send").click();
  await page.locator(".team-talk").getByText("Suggests 1. e4.").waitFor();
  const { comments, team_talk } = JSON.parse(home.run("chat", "T1", "--json"));
  assert.deepEqual([comments.map(({ suggests }) => suggests), team_talk], [["1. d4"], []]);
  assert.ok(!JSON.stringify(home.outbound()).includes("e2e4"));
});

test("a draft outlasts any other action, and goes under the move that it was begun at", async () => {
  const page = await at("Hal", "games/1.html");
  await page.getByLabel("Your words").fill("A bold start");
  await page.getByLabel("What to do").selectOption({ label: "Predict a draw" });
  await button(page, "Send").click();
  await page.getByText("Your prediction for game 1 is posted").waitFor();
  await choose(page, "e7", "e5");
  await button(page, "Play e5").click();
  await page.getByText("You played 1...e5").waitFor();
  await page.getByLabel("What to do").selectOption({ label: "Comment on the move shown" });
  await page.getByText("This goes under 1. e4.").waitFor();
  await button(page, "Send").click();
  await page.locator("#ply-1", { hasText: "A bold start" }).waitFor();
});

test("a late vote is told that the ballot has closed", async () => {
  const late = new Home();
  for (const time of ["01T12", "02T00", "02T13"]) {
    late.now = ["--now", `2030-01-${time}:00:00Z`];
    time === "01T12" && late.run("vote", "V1", "e4", "--player", "Vera");
    late.run("run");
  }
  const { request } = await signedInAt(await late.serve(), "Ida", "index.html");
  const data = { game_id: "V1", ply: 1, move_notation: "d2d4" };
  const { notice } = await (await request.post(`${late.url}/api?endpoint=move`, { data })).json();
  assert.equal(notice, "That ballot has closed, and chose 1. e4, so your vote was not counted.");
});

test("skipping to the content leaves the analysis board's game in its address", async () => {
  const page = await open(fileUrl(home.site, "analysis.html#pgn=e4+e5"));
  await page.locator(".pgnviewer:not([aria-busy])").waitFor();
  await page.getByRole("link", { name: "Skip to the content" }).press("Enter");
  await page.reload();
  await eventually(async () => assert.match(await page.locator("#pgn").textContent(), /1\. e4 e5/));
});
