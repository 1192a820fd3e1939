import assert from "node:assert/strict";
import { test } from "node:test";
import { Home, assertAccessible, choose, signedInAt } from "../../browser/harness.mjs";

const home = new Home();
const as = (name, ...words) => home.run(...words, "--player", name);
const inboxOf = (name) => JSON.parse(as(name, "inbox", "--json"));
const button = (page, name) => page.getByRole("button", { name, exact: true });

as("Ann", "move", "1", "e4");
as("Gus", "move", "2", "e4");
for (const [name, days] of [
  ["Bob <b>", "5"],
  ["Dee", "2"],
]) {
  as(name, "challenge", "Ann", "--color", "white", "--days", days);
  as("Ann", "accept", name);
  as(name, "move", "Ann", "e4");
  as("Ann", "move", name, "e6");
  as(name, "move", "Ann", "d4");
}
as("Ann", "challenge", "Gus");
as("Gus", "decline", "Ann");
await home.serve();

test("the front page opens with the inbox, which leads from move to move", async () => {
  const { waiting, news } = inboxOf("Ann");
  const page = await signedInAt(home, "Ann", "index.html", {
    viewport: { width: 390, height: 800 },
  });
  const rows = page.locator("main > .inbox:first-child .waiting a");
  await rows.first().waitFor();
  const fromApi = await page.evaluate(async () => (await fetch("api?endpoint=inbox")).json());
  const essence = (all) => all.map(({ kind, game_id, due_at }) => [kind, game_id, due_at]);
  assert.deepEqual(essence(fromApi.waiting), essence(waiting));
  assert.deepEqual(
    await rows.locator("bdi").allTextContents(),
    waiting.map(({ title }) => title),
  );
  assert.deepEqual(
    await rows.locator("small").allTextContents(),
    waiting.map(({ due }) => due),
  );
  assert.match(await page.title(), /^\(2\) /);
  assert.equal(await page.locator(".masthead .count").textContent(), "2");
  assert.ok(news.some(({ text }) => /Gus is declined/.test(text)));
  await page.getByText("Gus is declined").waitFor();
  await assertAccessible(page);

  await rows.first().click();
  assert.equal(await page.locator("h1").textContent(), "Dee – Ann");
  await choose(page, "d7", "d5");
  await button(page, "Play d5").click();
  await page.waitForFunction(() => document.title.startsWith("(1) "));
  await assertAccessible(page);
  await page.locator(".next-row").click();
  await page.getByRole("heading", { name: "Bob <b> – Ann" }).waitFor();
  assert.deepEqual(inboxOf("Ann").news, []);

  const questions = [];
  page.once("dialog", (dialog) => questions.push(dialog.message()) && dialog.dismiss());
  await button(page, "Resign").click();
  assert.match(questions[0], /Resign your game as Black against Bob <b>/);
  assert.equal(inboxOf("Ann").count, 1);
});

test("an opponent is chosen from the list, or on their page", async () => {
  const page = await signedInAt(home, "Dee", "duels.html");
  await page.getByLabel("Players").selectOption("Gus@999:1/100");
  await button(page, "Challenge").click();
  await page.getByText("You have challenged Gus").waitFor();
  await assertAccessible(page);

  const other = await signedInAt(home, "Bob <b>", "leaderboard.html");
  await other.getByRole("link", { name: "Gus" }).first().click();
  await button(other, "Challenge to a duel").click();
  await other.waitForURL(/games\/D/);
  assert.equal(inboxOf("Gus").count, 2);
});
