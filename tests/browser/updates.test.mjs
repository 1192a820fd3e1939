// What somebody is using stays as it is while the game moves.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Home,
  choose,
  chromiumOnly,
  enginePlacement,
  open,
  placement,
  signedInAt,
  square,
} from "./harness.mjs";

const home = await new Home("min_active_games = 9", "max_active_games = 9")
  .play(1, "e4 d5 exd5 c6 dxc6 Nf6 cxb7 e6")
  .serve();

const signedIn = (name, page, expected) => signedInAt(home, name, page, { expected });

const say = (game, text) => home.run("say", `${game}`, text, "--player", "Talker");
const plyLink = (page, name) => page.locator(".notations").getByRole("link", { name });

test("typed text, its caret and the focus outlast a move", async () => {
  const page = await signedIn("Ann", "games/2.html");
  await page.getByLabel("Your words").fill("Half a thought");
  await page.getByLabel("type a move").fill("N3");
  await page.keyboard.press("ArrowLeft");
  home.play(2, "e4 e5");
  await plyLink(page, "1...e5").waitFor();
  assert.equal(await placement(page), enginePlacement(["e4", "e5"]));
  await page.keyboard.type("f");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Play Nf3" }).waitFor();
  assert.equal(await page.getByLabel("Your words").inputValue(), "Half a thought");
});

test("the promotion dialog outlasts a comment, and a hidden comment goes", async () => {
  const page = await signedIn("Bob", "games/1.html");
  await choose(page, "b7", "a8");
  say(1, "Take the rook");
  const comment = page.locator(".comments li", { hasText: "Take the rook" });
  await comment.waitFor();
  await page.getByRole("button", { name: "Knight", exact: true }).click();
  home.run("hide", JSON.parse(home.run("chat", "1", "--json")).comments[0].id);
  await comment.waitFor({ state: "detached" });
  await page.getByRole("button", { name: "Play bxa8=N" }).waitFor();
});

test("the tour keeps its step, and the boards change their order beneath it", async () => {
  const page = await signedIn("Cy", "index.html");
  await page.getByRole("button", { name: "Next (1 of 3)" }).click();
  home.play(9, "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3");
  await page.locator('.card:first-child[data-game="9"]', { hasText: "5. e3" }).waitFor();
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Next (2 of 3)");
  const fresh = await open(`${home.url}/index.html`);
  assert.equal(
    await page
      .locator(".front")
      .innerText()
      .then((text) => text.replace("Open to me\n", "")),
    await fresh.locator(".front").innerText(),
  );
});

test("a chosen move that is still legal is kept, and who moved is named", async () => {
  const page = await signedIn("Di", "games/3.html");
  await choose(page, "g1", "f3");
  await page.route(/games\/3\.html/, (route) => released.then(() => route.continue()));
  let release;
  const released = new Promise((resolve) => (release = resolve));
  home.play(3, "d4 d5");
  release();
  await page
    .getByRole("log")
    .getByText(/Player \d+ played 1\. d4\. Nf3 is still legal/)
    .waitFor();
  await page.getByRole("button", { name: "Play Nf3" }).click();
  await plyLink(page, "2. Nf3").waitFor();
});

test("the address follows one's own move, and a paused autoplay", async () => {
  home.play(4, "c4 c5 Nc3 Nc6");
  const page = await signedIn("Eve", "games/4.html#ply-4");
  await choose(page, "g2", "g3");
  await page.getByRole("button", { name: "Play g3" }).click();
  await page.waitForURL(/#ply-5$/);
  await page.getByRole("button", { name: "Slower" }).click();
  await page.getByRole("button", { name: "Autoplay" }).click();
  await page.getByRole("button", { name: "Autoplay" }).click();
  assert.equal(
    await placement(page),
    enginePlacement(["c4", "c5"].slice(0, Number(page.url().at(-1)))),
  );
  assert.doesNotMatch(page.url(), /#ply-5$/);
});

test("words for a choice that the game's end has taken away are not posted", async () => {
  home.play(5, "f3 e5 g4");
  const page = await signedIn("Flo", "games/5.html");
  await page.getByLabel("What to do").selectOption({ label: "Suggest a move" });
  await page.getByLabel("Move to suggest").fill("Qh4");
  await page.getByLabel("Your words").fill("It mates");
  home.play(5, "Qh4");
  await plyLink(page, "2...Qh4#").waitFor();
  assert.equal(await page.locator("form.order").evaluate((form) => form.checkValidity()), false);
  assert.equal(await page.getByLabel("Your words").inputValue(), "It mates");
  assert.equal(await square(page, "e2").count(), 0);
});

test("a move whose answer is lost is shown as played", chromiumOnly, async () => {
  const page = await signedIn("Gil", "games/6.html", /ERR_FAILED/);
  await page.route(/endpoint=move&/, (route) => route.fetch().then(() => route.abort()));
  await choose(page, "e2", "e4");
  await page.getByRole("button", { name: "Play e4" }).click();
  await page.getByRole("log").getByText("You played 1. e4").waitFor();
});

test("a double Send posts once", async () => {
  const page = await signedIn("Hal", "games/7.html");
  await page.getByLabel("Your words").fill("Once");
  await page.locator("form.order").evaluate((form) => [form.requestSubmit(), form.requestSubmit()]);
  await page.locator("form.order:not([aria-busy])").waitFor();
  assert.equal(JSON.parse(home.run("chat", "7", "--json")).comments.length, 1);
});

test(
  "a comment whose answer is lost can be sent again, and is posted once",
  chromiumOnly,
  async () => {
    const page = await signedIn("Ida", "games/8.html", /ERR_FAILED/);
    await page.route(/endpoint=say&/, (route) => route.fetch().then(() => route.abort()), {
      times: 1,
    });
    const inquiry = /endpoint=receipt/;
    await page.route(inquiry, (route) => route.abort());
    await page.getByLabel("Your words").fill("Again");
    await page.getByRole("button", { name: "Send" }).click();
    await page.getByRole("log").getByText("may not have been done").waitFor();
    home.play(8, "d4");
    await page.unroute(inquiry);
    await page.locator("form.order").evaluate((form) => form.requestSubmit());
    await page.getByRole("log").getByText("is posted").waitFor();
    assert.equal(JSON.parse(home.run("chat", "8", "--json")).comments.length, 1);
  },
);

test("a barred player is told why, and a member speaks to their team at first", async () => {
  const page = await signedIn("Jo", "games/T1.html");
  await page.locator(".bar").getByText("You are in no team").waitFor();
  await page.getByRole("button", { name: "Join Black" }).click();
  await page.locator(".bar").getByText("the other team's move").waitFor();
  assert.equal(await page.getByLabel("What to do").inputValue(), "TEAM T1");
});

test("when the session ends, the page says so and offers the netmail", async () => {
  const page = await signedIn("Kay", "games/9.html");
  await page.context().clearCookies();
  home.run("say", "9", "Anything", "--player", "Talker");
  await page.getByText("Your session has ended").waitFor();
  await page.locator("#command").getByText("MOVE 9 ").waitFor();
  assert.equal(await page.locator(".send").isVisible(), false);
});

test("a wrong address is a page that leads back", async () => {
  const page = await open(`${home.url}/games/999.html`, { expected: /status of 404/ });
  await page.getByRole("link", { name: "See the boards" }).click();
  await page.getByRole("heading", { name: "The next move is anyone’s" }).waitFor();
});

test("a sign-out that fails says so", async () => {
  const page = await signedIn("Lee", "index.html", /ERR_FAILED/);
  await page.route(/endpoint=logout&/, (route) => route.abort());
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByRole("log").getByText("You are still signed in").waitFor();
});
