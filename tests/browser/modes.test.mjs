import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Home, assertAccessible, fileUrl, open, signedInAt, square } from "./harness.mjs";

// Either rook cuts the king off, and the other mates.
const home = new Home("puzzle_file = mates.pgn");
writeFileSync(
  join(home.folder, "mates.pgn"),
  '[FEN "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1"]\n\n*\n[FEN "r3k3/5ppp/8/3N4/8/8/5PPP/6K1 w - - 0 1"]\n\n*\n',
);
await home.play(1, "e4 e5").serve();

const signedIn = (name, page) => signedInAt(home, name, page, { expected: /status of 422/ });

async function drag(page, from, to) {
  await page.locator(`[data-square="${from}"].movable`).click();
  await square(page, to).click();
}

async function order(page, verb, words) {
  await page.getByLabel("What to do").selectOption({ label: verb });
  await page.getByLabel("Your words").fill(words);
  await page.getByRole("button", { name: "Send" }).click();
}

test("a vote from the page shows as an arrow in another browser, and can be changed", async () => {
  const watcher = await open(`${home.url}/games/V1.html`);
  const voter = await signedIn("Ann", "games/V1.html");
  await drag(voter, "g1", "f3");
  await voter.getByRole("button", { name: "Vote for Nf3" }).click();
  await voter.getByText("Your vote: Nf3").waitFor();
  await watcher.locator('.arrows [data-uci="g1f3"]').waitFor();
  await assertAccessible(voter);

  await drag(voter, "e2", "e4");
  await voter.getByRole("button", { name: "Vote for e4" }).click();
  await watcher.locator('.arrows [data-uci="e2e4"]').waitFor();
  assert.equal(await watcher.locator(".arrows path").count(), 1);

  const offline = await open(fileUrl(home.site, "games/V1.html"));
  await offline.locator(".tally button").click();
  assert.equal(await offline.locator("#command").textContent(), "VOTE V1 1. e4");
});

test("a comment is posted on the move that is shown, as text", async () => {
  const page = await signedIn("Bob", "games/1.html");
  await page.getByRole("link", { name: "1. e4" }).click();
  await order(page, "Comment on the move shown", "<img src=x> is best");
  await page.locator("#ply-1 .remark", { hasText: "Bob: <img src=x> is best" }).waitFor();
  await page.getByLabel("What to do").selectOption("Suggest a move");
  await page.getByLabel("Move to suggest").fill("Ke3");
  await page.getByRole("button", { name: "Send" }).click();
  await page.getByText("is illegal").waitFor();
  await assertAccessible(page);

  const offline = await open(fileUrl(home.site, "games/1.html"));
  await offline.getByLabel("Your words").fill("Hello");
  assert.equal(await offline.locator("#order").textContent(), "SAY 1 Hello");
});

test("team talk is shown to the team alone", async () => {
  const [white, black] = [
    await signedIn("Cy", "games/T1.html"),
    await signedIn("Di", "games/T1.html"),
  ];
  await white.getByRole("button", { name: "Join White" }).click();
  await black.locator(".teams").getByText("Cy").waitFor();
  await black.getByRole("button", { name: "Join Black" }).click();
  await white.locator(".teams").getByText("Di").waitFor();
  await order(white, "Tell your team", "The gambit it is");
  await white.locator(".team-talk").getByText("The gambit it is").waitFor();
  await order(black, "Tell your team", "We take it");
  await black.locator(".team-talk").getByText("We take it").waitFor();
  assert.doesNotMatch(await black.content(), /gambit it is/);
});

async function solve(page) {
  await drag(page, "g1", "f2");
  await page.getByText("Try again").waitFor();
  await drag(page, "b1", "b7");
  await page.getByText("The defence is Kg8").waitFor();
  await drag(page, "a2", "a8");
  await page.getByText("Solved!").waitFor();
}

test("the puzzle is solved on the static page, which marks it and offers the next", async () => {
  const page = await open(fileUrl(home.site, "puzzle.html"));
  await solve(page);
  assert.match(await page.locator("#command").textContent(), /^SOLVE [\d-]+ Rb7 Kg8 Ra8#$/);
  await assertAccessible(page);
  await page.reload();
  assert.equal(await page.locator(".puzzles .solved").count(), 1);
  await page.getByRole("link", { name: "Next puzzle" }).click();
  await page.getByRole("heading", { name: "Win a piece in 2" }).waitFor();
});

test("a piece is won on its page, found through the archive, which then ticks it off", async () => {
  const page = await signedIn("Gus", "puzzles.html");
  await page.locator(".pager a").click();
  await page.getByRole("link", { name: "win a piece in 2" }).click();
  await drag(page, "d5", "b6");
  await page.getByText("does not win a piece in time").waitFor();
  await drag(page, "d5", "c7");
  await page.getByText("The defence is K").waitFor();
  await drag(page, "c7", "a8");
  await page.getByText("The piece is won").waitFor();
  await page.locator(".solvers").getByText("Gus").waitFor();
  await page.goBack();
  await page.locator(".puzzles .solved", { hasText: "win a piece" }).waitFor();
});

test("a solver who has signed in goes on the leaderboard", async () => {
  const page = await signedIn("Eve", "puzzle.html");
  await solve(page);
  await page.locator(".solvers").getByText("Eve").waitFor();
  const first = await (
    await fetch(`${home.url}/api?endpoint=leaderboard&type=puzzles_first`)
  ).json();
  assert.ok(first.some(({ player_name }) => player_name === "Eve"));
});

test("a guest's solution is credited once they sign in, and is then ticked on any device", async () => {
  const page = await open(`${home.url}/puzzle.html`);
  await solve(page);
  await page.getByText("It is not credited yet").waitFor();
  assert.equal(await page.locator(".puzzles .solved").count(), 0);
  await page.goto(home.link("Ida"));
  await page
    .getByRole("log")
    .getByText(/solved/i)
    .waitFor();
  const elsewhere = await signedIn("Ida", "puzzle.html");
  await elsewhere.locator(".puzzles .solved").waitFor();
  await elsewhere.locator(".solvers").getByText("Ida").waitFor();
});

test("the modes' endpoints take named parameters", async () => {
  const { request } = await signedIn("Flo", "index.html");
  const api = `${home.url}/api?endpoint=`;
  const post = async (name, data) => (await request.post(api + name, { data })).json();
  assert.ok((await post("vote", { game_id: "V1", move_notation: "d4", ply: 1 })).success);
  assert.match(
    (await post("vote", { game_id: "V1", move_notation: "d4", ply: 3 })).error,
    /not for the board/,
  );
  assert.match((await post("draw", { game_id: 1 })).error, /Only those who played/);
  assert.ok((await post("say", { game_id: 2, text: "1. e4 would do" })).success);
  assert.equal(
    (await (await fetch(`${api}chat&game_id=2`)).json()).comments[0].text,
    "1. e4 would do",
  );
  assert.equal((await (await fetch(`${api}puzzle`)).json()).mate_in, 2);
  assert.equal(
    (
      await fetch(`${api}say`, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: "{}",
      })
    ).status,
    401,
  );
});

test("a second Send does not give the action that took the first one's place", async () => {
  const silent = new Home("chat = no");
  silent.run("move", "1", "e4", "--player", "Bob");
  silent.run("move", "1", "e5", "--player", "Cy");
  silent.run("run");
  await silent.serve();
  const page = await signedInAt(silent, "Bob", "games/1.html");
  await page.getByLabel("What to do").selectOption("Be for a draw");
  await page.getByRole("button", { name: "Send" }).click();
  await page.getByRole("option", { name: "Be for a draw" }).waitFor({ state: "detached" });
  assert.equal(await page.getByLabel("What to do").inputValue(), "");

  const onlooker = await signedInAt(silent, "Di", "games/1.html");
  await onlooker.locator("form.order").waitFor({ state: "hidden" });
});
