// The club's members, at a copy of the demo's node.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Home,
  assertAccessible,
  enginePlacement,
  open,
  placement,
} from "../../browser/harness.mjs";
import {
  agree,
  asGuest,
  asMaya,
  button,
  link,
  moveList,
  ready,
  sees,
  served,
  signIn,
  start,
  status,
  tab,
  type,
} from "./club.mjs";

const home = await Home.ofTheDemo().serve();
const refusals = { expected: /status of 4\d\d/ };
const totals = (page) => page.locator(".totals div").allTextContents();

async function byLink(name, options) {
  const page = await open(home.link(name), options);
  await page.goto(`${home.url}/club.html`);
  await ready(page);
  return page;
}

const post = (endpoint, fields, headers) =>
  fetch(`${home.url}/api?endpoint=${endpoint}`, {
    method: "POST",
    body: JSON.stringify(fields),
    headers,
  });

test("FR-AUTH-01 a member signs in, and lands on Play with their name and rating", async () => {
  const page = await asMaya(home);
  for (const text of ["Maya Chen", "Rating 1340", "Sign out"]) {
    await sees(page.locator(".masthead"), text);
  }
  assert.ok(await page.getByLabel("Rated game").isEnabled());
  await button(page, "Sign out").click();
  await sees(page, "Guest");
  assert.ok(await page.getByLabel("Rated game").isDisabled());
});

test("FR-AUTH-02 missing and wrong input are told apart, and sign nobody in", async () => {
  const page = await served(home, "#sign-in", refusals);
  await signIn(page, "", "");
  await sees(page, "Enter your username");
  assert.equal(await page.evaluate(() => document.activeElement.name), "username");
  await signIn(page, "maya", "");
  await sees(page, "Enter your password");
  for (const name of ["maya", "nobody"]) {
    await signIn(page, name, "Gambit-club");
    await page.locator("#sign-in-form:not([aria-busy])").waitFor();
    await sees(page, "Wrong username or password");
  }
  await assertAccessible(page);
  await link(page, "Continue as guest").click();
  await sees(page, "New game");
  await sees(page.locator(".masthead"), "Guest");
});

test("FR-AUTH-03 History and Profile need an account, and Puzzles do not", async () => {
  const page = await asGuest();
  for (const [name, text] of [
    ["History", "Sign in to see your games"],
    ["Profile", "Sign in to see your profile"],
    ["Puzzles", "Back-rank finish"],
  ]) {
    await tab(page, name);
    await sees(page, text);
  }
});

test("FR-HIS-01 History lists the finished games, the newest first, by outcome", async () => {
  const page = await asMaya(home, { viewport: { width: 390, height: 844 } });
  await tab(page, "History");
  const rows = page.locator("#games tbody tr");
  await rows.first().waitFor();
  assert.equal(await rows.count(), 12);
  assert.match(await rows.first().innerText(), /Sep 24, 2026\s+Bot L3\s+Loss by resignation/);
  assert.match(await rows.last().innerText(), /Sep 2, 2026\s+Bot L1\s+Win by checkmate/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await assertAccessible(page);
  for (const [name, count] of [
    ["Wins", 3],
    ["Draws", 4],
    ["Losses", 5],
  ]) {
    await page.getByLabel(`${name} ${count}`).check();
    assert.equal(await rows.count(), count);
  }
  const newcomer = await byLink("Ned");
  await tab(newcomer, "History");
  await newcomer.getByText("No games yet").waitFor();
});

test("FR-HIS-02 a game is replayed by buttons and keys, and an unknown one is not found", async () => {
  const page = await asMaya(home);
  await tab(page, "History");
  await link(page, "Sep 2, 2026").click();
  await status(page, "White wins by checkmate");
  const sans = JSON.parse(home.run("show", "Y1", "--json")).moves.map(({ san }) => san);
  assert.equal(await placement(page), enginePlacement([]));
  await button(page, "Forward").click();
  await button(page, "Forward").click();
  await page.keyboard.press("ArrowLeft");
  assert.equal(await placement(page), enginePlacement(sans.slice(0, 1)));
  await page.keyboard.press("Home");
  assert.equal(await placement(page), enginePlacement([]));
  await assertAccessible(page);
  await page.goto(`${home.url}/club.html#history/Y999`);
  await sees(page, "Game not found");
});

test("FR-HIS-03 Profile has the totals and the chart", async () => {
  const page = await asMaya(home);
  await tab(page, "Profile");
  assert.deepEqual(await totals(page), [
    "Rating 1340",
    "Rated games 7",
    "Record 2W 2D 3L",
    "Last change −14",
  ]);
  await page.getByRole("img", { name: "from 1400 to 1340, over 8 points" }).waitFor();
  assert.equal(await page.locator("#chart circle").count(), 8);
  await assertAccessible(page);
  const newcomer = await byLink("Ned");
  await tab(newcomer, "Profile");
  await newcomer.getByText("No rated games yet").waitFor();
});

test("FR-RAT-01 FR-RAT-02 a rated win raises the rating, and a casual one does not", async () => {
  const page = await asMaya(await Home.ofTheDemo().serve());
  await type(await start(page, "Rated game"), "e4 Bc4 Qh5 Qxf7");
  await sees(page, "Rating 1341 (+1)");
  await sees(page.locator(".masthead"), "Rating 1341");
  await link(page, "New game").click();
  await page.getByLabel("Rated game").uncheck();
  await type(await start(page), "e4 Bc4 Qh5 Qxf7");
  await sees(page, "Casual game, no rating change");
  await tab(page, "Profile");
  assert.deepEqual(await totals(page), [
    "Rating 1341",
    "Rated games 8",
    "Record 3W 2D 3L",
    "Last change +1",
  ]);
});

test("FR-RAT-01 FR-RAT-02 resigning a rated game lowers the rating", async () => {
  const page = await asMaya(await Home.ofTheDemo().serve());
  await agree(await start(page, "Level 2", "Rated game"), "Resign");
  await status(page, "Abandoned");
  await page.reload();
  await ready(page);
  await tab(page, "Play");
  await type(await start(page, "Level 2", "Rated game"), "e4");
  await page.locator('[data-ply="2"]').waitFor();
  await agree(page, "Resign");
  await sees(page, "Rating 1314 (−26)");
  await tab(page, "Profile");
  assert.deepEqual(await totals(page), [
    "Rating 1314",
    "Rated games 8",
    "Record 2W 2D 4L",
    "Last change −26",
  ]);
});

test("a rated game outlasts a reload and a restart, follows a move by another way, and is lost if left", async () => {
  const page = await start(
    await byLink("Olga", { expected: /status of 4|ERR_/ }),
    "Level 3",
    "Rated game",
  );
  await type(page, "e4");
  await status(page, "Your move");
  assert.ok(await button(page, "Undo").isDisabled());
  await agree(page, "Offer draw");
  await sees(page, "The bot declined: too early for a draw");
  await home.serveAgain();
  await page.reload();
  await status(page, "Your move");
  const [{ game_id }] = JSON.parse(home.run("club", "--player", "Olga", "--json")).in_play;
  home.run("move", game_id, "Nf3", "--player", "Olga");
  await type(page, "d4");
  await page.getByText("played 2. Nf3 first").waitFor();
  await page.locator('[data-ply="4"]').waitFor();
  assert.equal(await moveList(page), "1. e4 a5 2. Nf3 a4");

  await tab(page, "Play");
  await page.getByLabel("Hot-seat").check();
  await button(page, "Start game").click();
  await sees(page, "Leaving a rated game is a loss.");
  await button(page, "Leave game").click();
  await sees(page, "Hot-seat game");
  await sees(page, "Rating 1384");
});

test("a member's casual game has Undo and Redo too", async () => {
  const page = await start(await byLink("Pat"));
  await type(page, "e4");
  await status(page, "Your move");
  await button(page, "Undo").click();
  await sees(page, "No moves yet");
  await button(page, "Redo").click();
  await page.locator('[data-ply="2"]').waitFor();
  assert.equal(await moveList(page), "1. e4 a5");
});

test("the node's clock decides, whatever the page's says", async () => {
  const late = new Home();
  late.now = ["--now", "2030-01-01T12:00:00Z"];
  late.run("run");
  await late.serve();
  const page = await open(late.link("Quin"), { expected: /status of 409|ERR_/ });
  await page.goto(`${late.url}/club.html`);
  await ready(page);
  await type(await start(page, "3+2", "Rated game"), "d4");
  await page.locator('[data-ply="2"]').waitFor();
  late.now = ["--now", "2030-01-01T12:04:00Z"];
  await late.serveAgain();
  await type(page, "e4");
  await status(page, "Black wins on time");
  await sees(page, "Rating 1369 (−31)");
});

test("somebody who came by a link sets a password, and is the same person with it", async () => {
  const page = await byLink("Rosa Díaz");
  const other = await byLink("Rosa Díaz");
  await type(await start(page, "Rated game"), "e4");
  await page.locator('[data-ply="2"]').waitFor();
  await agree(page, "Resign");
  await sees(page, "Black wins by resignation");
  await tab(page, "Profile");
  await page.getByLabel("New password").fill("  pass wörd ");
  await button(page, "Set password").click();
  await sees(page, "Your password is set");
  await other.reload();
  await ready(other);
  await sees(other, "Guest");
  await link(other.locator(".masthead"), "Sign in").click();
  await signIn(other, " rosa díaz", "  pass wörd ");
  await sees(other, "Rating 1369");
  await other.goto(`${home.url}/index.html`);
  await other.locator(".visitor").getByText("Rosa Díaz").waitFor();
});

test("a Profile tab that was left open sets nobody else's password", async () => {
  const page = await byLink("Vic", refusals);
  await tab(page, "Profile");
  await page.getByLabel("New password").fill("Vic's password");
  await page.request.get(home.link("Wes"));
  await button(page, "Set password").click();
  await page.getByText("Wes is now signed in here. Nothing was done.").waitFor();
  for (const username of ["Vic", "Wes"]) {
    assert.equal((await post("sign-in", { username, password: "Vic's password" })).status, 401);
  }
});

test("changing a password takes the old one, or a fresh link", async () => {
  const page = await byLink("Xan", refusals);
  await tab(page, "Profile");
  const change = async (old, password, answer) => {
    await page.getByLabel("Present password").fill(old);
    await page.getByLabel("New password").fill(password);
    await button(page, "Set password").click();
    await page.getByText(answer).last().waitFor();
    await page.locator("#password-form:not([aria-busy])").waitFor();
  };
  assert.ok(await page.getByLabel("Present password").isHidden());
  await page.getByLabel("New password").fill("the first one");
  await button(page, "Set password").click();
  await page.locator("#password-form:not([aria-busy])").waitFor();
  await change("a wrong guess", "the second one", "Give your present password");
  await change("the first one", "the second one", "Your password is set");

  const signedIn = await post("sign-in", { username: "Xan", password: "the second one" });
  const cookieOf = ({ headers }) => ({ Cookie: headers.get("set-cookie").split(";")[0] });
  const third = { password: "the third one" };
  assert.equal((await post("set-password", third, cookieOf(signedIn))).status, 403);
  assert.equal((await post("command", { line: "login" }, cookieOf(signedIn))).status, 403);
  const linked = await fetch(home.link("Xan"), { redirect: "manual" });
  assert.equal((await post("set-password", third, cookieOf(linked))).status, 200);
});

test("a sysop's reset ends the old password, and guesses are limited while others get in", async () => {
  const passwordOf = () => /Password: (\S+)/.exec(home.run("account", "Sam"))[1];
  const [old, password] = [passwordOf(), passwordOf()];
  assert.equal((await post("sign-in", { username: "Sam", password })).status, 200);
  const guesses = await Promise.all(
    Array.from({ length: 22 }, () =>
      post("sign-in", { username: "Sam", password: old }, { "X-Forwarded-For": "192.0.2.1" }),
    ),
  );
  assert.deepEqual([...new Set(guesses.map((each) => each.status))].sort(), [401, 429]);
  const elsewhere = { "X-Forwarded-For": "192.0.2.7" };
  assert.equal((await post("sign-in", { username: "Sam", password }, elsewhere)).status, 200);
  assert.equal((await post("sign-in", { username: "maya", password: "gambit-club" })).status, 200);
  assert.equal(
    (
      await post(
        "sign-in",
        { username: "maya", password: "gambit-club" },
        { Origin: "http://127.0.0.1:1" },
      )
    ).status,
    403,
  );
  assert.equal((await post("set-password", { password: "long enough" })).status, 401);
});

test("a post is answered while a bot thinks, and blitz is not held to the limit on posts", async () => {
  const headersOf = async (name) => {
    const { headers } = await fetch(home.link(name), { redirect: "manual" });
    return { Cookie: headers.get("set-cookie").split(";")[0] };
  };
  const [tom, una] = [await headersOf("Tom"), await headersOf("Una")];
  const answered = [];
  await Promise.all([
    post("challenge", { bot: 10, color: "black" }, tom).then(() => answered.push("bot")),
    post("sign-in", {}).then(() => answered.push("other")),
  ]);
  assert.deepEqual(answered, ["other", "bot"]);

  for (let moves = 0; moves < 35;) {
    const { game_id } = (await (await post("challenge", { bot: 1, casual: true }, una)).json())
      .facts;
    for (const move_notation of "h3 g3 f3 e3 d3 Bg2 Ne2".split(" ")) {
      assert.equal((await post("move", { game_id, move_notation }, una)).status, 200);
      ++moves;
    }
  }
});
