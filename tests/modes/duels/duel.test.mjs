import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Home,
  assertAccessible,
  choose,
  fileUrl,
  open,
  signedInAt,
  twoNodes,
} from "../../browser/harness.mjs";

const { alder, birch, exchange } = await twoNodes();
const at = (home, name, page, options) =>
  signedInAt(home, name, page, { expected: /status of 422/, ...options });
const button = (page, name) => page.getByRole("button", { name, exact: true });

async function play(page, from, to, san) {
  await choose(page, from, to);
  await button(page, `Play ${san}`).click();
  await page.getByText(new RegExp(`You played .*${san}`)).waitFor();
  exchange();
}

test("a duel is made, played to mate and rated between two nodes", async () => {
  const ann = await at(alder, "Ann <b>", "duels.html");
  await ann.getByLabel("Opponent").fill("Bob@999:1/200");
  await ann.getByLabel("Your colour").selectOption("White");
  await button(ann, "Challenge").click();
  await button(ann, "Withdraw").waitFor();
  assert.equal(await button(ann, "Accept").count(), 0);
  await assertAccessible(ann);
  exchange();

  const bob = await at(birch, "Bob", "duels.html", { viewport: { width: 390, height: 800 } });
  await bob.getByText("You are challenged").waitFor();
  await button(bob, "Accept").click();
  await bob.getByText("Waiting for an opponent").waitFor();
  await assertAccessible(bob);
  exchange();

  await ann.locator(".own-duels li", { hasText: "Your move" }).getByRole("link").click();
  assert.equal(await ann.locator("h1").textContent(), "Ann <b> – Bob");
  await play(ann, "f2", "f3", "f3");
  await bob.getByRole("link", { name: "1. f3" }).waitFor();
  await bob.locator(".pgnviewer.flip").waitFor();
  await play(bob, "e7", "e5", "e5");
  await bob.getByLabel("If they play, then you").fill("g4 Qh4");
  await button(bob, "Leave it").click();
  await bob.locator(".lines li", { hasText: "2. g4 Qh4#" }).waitFor();
  await button(bob, "Offer a draw").click();
  await bob.getByText("Black offers a draw.").waitFor();
  await assertAccessible(bob);
  exchange();

  const onlooker = await at(birch, "Cy", new URL(bob.url()).pathname.slice(1));
  await onlooker.getByText("so nobody else plays in it").waitFor();
  assert.equal(await button(onlooker, "Resign").count(), 0);

  await button(ann, "Accept the draw").waitFor();
  await play(ann, "g2", "g4", "g4");
  await ann.getByText("Checkmate: Black wins").first().waitFor();
  await button(ann, "Rematch").click();
  await button(ann, "Withdraw the challenge").waitFor();

  for (const hours of [7, 14, 21, 28]) {
    exchange(hours);
  }
  assert.equal(alder.run("ratings", "--json"), birch.run("ratings", "--json"));
  const reader = await open(fileUrl(birch.site, "duels.html"));
  await reader.locator(".ranking").getByRole("link", { name: "Bob" }).click();
  await reader.getByRole("img", { name: /from 1400 to 1416/ }).waitFor();
  assert.match(await reader.getByRole("row", { name: /Ann/ }).innerText(), /1\s+0\s+0/);
  await assertAccessible(reader);
});

test("a challenge to BobSmith is Bob Smith's to accept, and the rated duel has no undo", async () => {
  const home = new Home();
  home.run("move", "1", "e4", "--player", "Bob Smith");
  home.run("challenge", "BobSmith", "--player", "Ann");
  home.run("run");
  await home.serve();
  const [{ game_id }] = JSON.parse(home.run("duels", "--player", "Ann", "--json")).duels;
  const file = await open(fileUrl(home.site, `games/${game_id}.html`));
  assert.match(await file.locator(".duel").innerText(), /may send ACCEPT or DECLINE with/);
  const onlooker = await at(home, "Cy", `games/${game_id}.html`);
  assert.equal(await onlooker.locator(".duel button").count(), 0);

  const bob = await at(home, "Bob Smith", "duels.html");
  await button(bob, "Accept").waitFor();
  await bob.goto(`${home.url}/games/${game_id}.html`);
  await button(bob, "Accept").click();
  await button(bob, "Abort").waitFor();
  assert.match(await bob.locator(".duel h2").textContent(), /^Rated/);
  const offered = await bob.locator(".duel button, #verb option").allTextContents();
  assert.deepEqual(
    offered.filter((label) => !["Leave it", "Give more time"].includes(label)),
    ["Offer a draw", "Abort", "Comment on the move shown"],
  );
});

test("every open challenge that the page lists can be accepted there", async () => {
  const home = new Home();
  for (let number = 0; number < 25; ++number) {
    home.run("challenge", "--player", `P${number}`);
  }
  home.run("run");
  await home.serve();
  const page = await at(home, "Zed", "duels.html");
  await button(page, "Accept").first().waitFor();
  assert.equal(await button(page, "Accept").count(), 25);
});
