// What an open page learns with no move being made: a new day, or an old notice.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Home, open, signedInAt } from "./harness.mjs";

test("at midnight the moves come back, and the next puzzle appears", async () => {
  const home = new Home();
  const evening = new Date(Date.now() + 86400000).toISOString().slice(0, 10);
  home.now = ["--now", `${evening}T23:00:00Z`];
  home.run("move", "1", "e4", "--player", "Ann");
  home.run("run");
  await home.serve();
  const player = await signedInAt(home, "Ann", "games/1.html", { expected: /ERR_|connect/ });
  await player.getByText("Your moves: 1 of 2").waitFor();
  const solver = await open(`${home.url}/puzzle.html`, { expected: /ERR_|connect/ });
  await solver.getByText(`The puzzle of ${evening}`).waitFor();

  const morning = new Date(Date.parse(evening) + 86400000).toISOString().slice(0, 10);
  home.now = ["--now", `${morning}T00:01:00Z`];
  await home.serveAgain();
  home.run("run");
  await player.getByText("Your moves: 2 of 2").waitFor();
  await solver.getByText(`The puzzle of ${morning}`).waitFor();
});

test("a notice expires, but word of a displaced move waits, and is dismissed alone", async () => {
  const home = await new Home().play(1, "e4").serve();
  const page = await open(home.link("Ann"));
  await page.clock.install();
  await page.route(/endpoint=session/, async (route) => {
    const player = { player_name: "Ann", moves_remaining: 2, daily_limit: 2, resets_at: "2100" };
    await route.fulfill({
      json: { player, username: "Ann", playable: [], notices: ["First", "Second"] },
    });
  });
  await page.goto(`${home.url}/games/1.html`);
  await page.getByLabel("Your words").fill("Hello");
  await page.getByRole("button", { name: "Send" }).click();
  await page.getByRole("log").getByText("is posted").waitFor();
  await page.mouse.move(0, 0);
  await page.clock.fastForward(13000);
  const notices = page.locator(".notices span");
  assert.deepEqual(await notices.allTextContents(), ["First"]);
  await page.getByRole("button", { name: "Dismiss" }).first().click();
  assert.deepEqual(await notices.allTextContents(), ["Second"]);
});
