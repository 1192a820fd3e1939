import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  Home,
  assertAccessible,
  enginePlacement,
  open,
  placement,
  signedInAt,
  square,
} from "../../browser/harness.mjs";
import { Line } from "../../browser/line.mjs";
import { Door } from "./door.mjs";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const shows = (page, text) => page.getByText(text).first().waitFor();
const whiteOf = (home) => JSON.parse(home.run("show", "Z1", "--json")).live.sides[0];

async function play(page, move) {
  await page.locator(".squares button:enabled").first().waitFor();
  await page.locator("#typed").fill(move);
  await page.keyboard.press("Enter");
}

test("a caller in the door and a visitor in a browser play a live game, and another watches", async () => {
  const home = await new Home().serve();
  const bob = await signedInAt(home, "Bob", "leaderboard.html", { expected: /ERR_|EventSource/ });
  const ann = new Door(home, "Ann");
  await ann.sees("On now: Bob");
  await ann.type("/challenge Bob 3+2 white\r").sees("You have challenged");
  await shows(bob, "Ann challenges you to a rated live game at 3+2.");
  await bob.getByRole("link", { name: "Inbox 1" }).waitFor();
  await assertAccessible(bob);
  await button(bob, "Accept").click();
  await shows(bob, "White to move");
  await ann.sees("Press ! to go to it");
  await ann.type("!").sees("White to move");
  await bob.locator(".white .clock.running", { hasText: "2:5" }).waitFor();

  ann.type("f3\r");
  await shows(bob, "Black to move");
  await square(bob, "e7").click();
  await square(bob, "e5").click();
  await ann.sees("1...e5");
  await bob.getByLabel("Your words").fill("<b>Careful</b>");
  await bob.keyboard.press("Enter");
  await ann.sees("Bob: <b>Careful</b>");
  ann.type("tToo late\r");
  await shows(bob, "Too late");
  await assertAccessible(bob);

  const guest = await open(`${home.url}/live.html`, { expected: /ERR_|EventSource/ });
  await guest.getByRole("link", { name: "Ann – Bob" }).click();
  await shows(guest, "White to move");
  assert.equal(await guest.getByText("Careful").count(), 0);

  await bob.reload();
  await shows(bob, "<b>Careful</b>");
  assert.equal(await placement(bob), enginePlacement(["f3", "e5"]));

  const before = whiteOf(home).milliseconds;
  home.child.kill("SIGKILL");
  await once(home.child, "exit");
  await ann.sees("The clock is stopped");
  await sleep(2000);
  assert.ok(whiteOf(home).milliseconds > before - 1000);
  await home.serve(new URL(home.url).port);

  ann.type("g4\r");
  await shows(bob, "Black to move");
  await play(bob, "Qh4");
  await ann.sees("Checkmate: Black wins");
  await shows(guest, "Checkmate: Black wins");
  await shows(bob, "Bob 1416 (+16)");

  await button(bob, "Rematch").click();
  await ann.sees("Bob challenges you");
  ann.type("!");
  await shows(bob, "White to move");
  await play(bob, "e4");
  await ann.sees("1. e4");
  ann.hangUp();
});

test("two visitors meet on the page of live games, from the club and on a phone", async () => {
  const home = await new Home().serve();
  const ann = await signedInAt(home, "Ann", "live.html", { viewport: { width: 320, height: 640 } });
  await shows(ann, "Nobody else is on now.");
  const bob = await signedInAt(home, "Bob", "club.html");
  await button(ann, "Challenge Bob").waitFor();
  await assertAccessible(ann);
  await button(ann, "Challenge Bob").click();
  await button(bob, "Decline").click();
  await shows(ann, "The challenge was declined.");

  await button(ann, "Rematch").click();
  await button(bob, "Accept").click();
  await shows(ann, "White to move");
  await shows(bob, "White to move");
  assert.ok(await ann.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  const { white } = JSON.parse(home.run("show", "Z2", "--json"));
  const [first, second] = white.player_name === "Ann" ? [ann, bob] : [bob, ann];
  await play(first, "e4");
  await shows(second, "Black to move");
  await play(second, "e5");
  await button(first, "Offer a draw").click();
  await button(second, "Accept the draw").click();
  await shows(first, "Drawn by agreement");

  await bob.goto(`${home.url}/club.html#history`);
  await bob.locator("#games tr", { hasText: "Ann" }).getByRole("link").click();
  await shows(bob, "Drawn by agreement");
});

test("a stream that falls silent does not hide a move, and signing out says so", async () => {
  const home = await new Home().serve();
  const line = await Line.to(home);
  const page = await open(line.link("Ann"));
  await button(page, "Sign out").waitFor();
  home.run("challenge", "Ann", "--new", "--clock", "5+3", "--color", "white", "--player", "Bob");
  await button(page, "Accept").click();
  await page.locator("body.streaming .clock.running").waitFor();
  await page.getByLabel("type a move").fill("e5");
  await page.keyboard.press("Enter");
  await shows(page, "It is not your move.");
  line.streams.forEach((stream) => stream.cork());
  home.run("move", "Z1", "e4", "--player", "Bob");
  await shows(page, "Black to move");
  await button(page, "Sign out").click();
  await page.locator(".visitor").getByText("send LOGIN").waitFor();
  await shows(page, "Black to move");
  await shows(page, "You have signed out.");
});
