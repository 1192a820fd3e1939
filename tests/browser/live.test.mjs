import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Home,
  assertAccessible,
  choose,
  enginePlacement,
  open,
  placement,
  startServer,
} from "./harness.mjs";

const SECRET = "a-secret-for-the-tests";
const home = await new Home(`web_secret = ${SECRET}`).play(2, "f3 e5 g4").serve();

test("a player signs in and moves, and it shows in another browser and in the outbox", async () => {
  const watcher = await open(`${home.url}/games/1.html`);
  const player = await open(home.link("Ann"));
  await player.getByText("Your moves: 2 of 2").waitFor();
  await assertAccessible(player);
  for (const name of ["Next", "Next", "Done"]) {
    await player.getByRole("button", { name }).click();
  }
  await player.getByRole("link", { name: "Game 1", exact: true }).click();
  await choose(player, "e2", "e4");
  await assertAccessible(player);
  await player.getByRole("button", { name: "Play e4" }).click();
  await player.getByText("Your moves: 1 of 2").waitFor();

  await watcher.getByRole("link", { name: "1. e4" }).waitFor();
  assert.equal(await placement(watcher), enginePlacement(["e4"]));
  assert.match(await watcher.getByRole("status").textContent(), /white pawn e2 to e4, by Ann/);
  assert.ok(home.outbound().some(({ subject }) => subject.includes("Game #1 Move 1: e4")));

  // Ann may not make White's next move too, and a move from elsewhere needs no run to be seen.
  await player.goto(home.url);
  await player.getByLabel("Open to me").check();
  assert.equal(await player.locator(".cards .card:visible").count(), 6);
  home.run("move", "1", "e5", "--player", "Bob");
  await player.locator('.card[data-game="1"]').waitFor({ state: "hidden" });
  assert.equal(await player.locator(".cards .card:visible").count(), 5);
  assert.equal(await player.locator(".tour").count(), 0);

  await player.getByRole("button", { name: "Sign out" }).click();
  await player.getByText("send LOGIN").waitFor();
});

test("the loser of a race is told, and so is everyone when a game ends", async () => {
  const page = await open(home.link("Cy"));
  await page.goto(`${home.url}/games/2.html`);
  await choose(page, "a7", "a6");
  const elsewhere = await open(`${home.url}/games/3.html`);
  await elsewhere.waitForFunction(() => localStorage.getItem("chesshive-games"));
  home.run("move", "2", "Qh4", "--player", "Di");
  await page.getByRole("log").getByText("a6 was not played").waitFor();
  await page.getByRole("link", { name: "Go on to game 6" }).waitFor();
  await elsewhere
    .getByText("Game 2 has ended: black wins by checkmate. Game 6 has begun.")
    .waitFor();
  await assertAccessible(page);
});

test("a draw is told in the node's words", async () => {
  const own = await new Home().play(1, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1").serve();
  const page = await open(own.link("Cy"));
  await page.waitForFunction(() => localStorage.getItem("chesshive-games"));
  own.play(1, "Ng8");
  await page.getByText("Game 1 has ended. Drawn by threefold repetition.").waitFor();
});

test("when a move comes in, no other piece slides", async () => {
  const page = await open(`${home.url}/games/5.html`, { reducedMotion: "no-preference" });
  const slid = await page.evaluateHandle(() => {
    const pieces = new Set();
    document.addEventListener("transitionrun", ({ target }) => {
      if (target.matches(".pgn-chessPiece")) {
        pieces.add(target);
      }
    });
    return pieces;
  });
  home.run("move", "5", "e4", "--player", "Eve");
  await page.getByRole("link", { name: "1. e4" }).waitFor();
  await page.evaluate(
    () =>
      new Promise((done) => window.requestAnimationFrame(() => window.requestAnimationFrame(done))),
  );
  assert.ok((await slid.evaluate((pieces) => pieces.size)) <= 1);
});

test("the WebDoor works by PATH_INFO too, and passes on what marks a post as cross-site", async () => {
  const doors = home.installWebDoor(SECRET);
  const door = `${(await startServer("php", "-S", "127.0.0.1:0", "-t", doors)).url}/chesshive/index.php`;

  const forged = await fetch(`${door}/api?endpoint=move`, {
    method: "POST",
    headers: { Origin: "http://evil.example" },
    body: JSON.stringify({ game_id: 3, move_notation: "a3" }),
  });
  assert.equal(forged.status, 403);

  const page = await open(`${door}/index.html`, { expected: /establish a connection .*events/ });
  await page.getByRole("link", { name: "Game 3", exact: true }).click();
  await choose(page, "d2", "d4");
  await page.getByRole("button", { name: "Play d4" }).click();
  await page.getByRole("link", { name: "1. d4" }).waitFor();
  assert.equal(JSON.parse(home.run("show", "3", "--json")).moves[0].player_name, "Jörg");
});

test("behind the WebDoor a failed poll is silence, and only the BBS's refusal ends the session", async () => {
  const doors = home.installWebDoor(SECRET);
  const { url } = await startServer("php", "-S", "127.0.0.1:0", "-t", doors);
  const page = await open(`${url}/chesshive/index.php?path=/games/4.html`, {
    expected: /status of (401|502)|establish a connection .*events/,
  });
  await page.locator(".visitor").getByText("Jörg").waitFor();
  const answerWith = async (status) => {
    await page.unrouteAll();
    await page.route(/endpoint=session/, (route) =>
      status ? route.fulfill({ status, body: "No" }) : route.continue(),
    );
    await page.evaluate(() => window.dispatchEvent(new Event("focus")));
  };
  await answerWith(502);
  await page.getByText("The node does not answer").waitFor();
  await page.locator(".visitor").getByText("Jörg").waitFor();
  await answerWith(401);
  await page.getByText("Your session has ended. Open ChessHive again from the BBS.").waitFor();
  assert.equal(await page.locator("main").isVisible(), false);
  await answerWith(undefined);
  await page.getByRole("button", { name: "Choose a move first" }).waitFor();
});
