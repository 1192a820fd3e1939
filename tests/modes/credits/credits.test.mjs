import assert from "node:assert/strict";
import { test } from "node:test";
import { Home, assertAccessible, signedInAt } from "../../browser/harness.mjs";

const secret = "0123456789abcdef0123";
const home = await new Home(`web_secret = ${secret}`, `host_secret = host-${secret}`).serve();
const at = (name, page, options) =>
  signedInAt(home, name, page, { expected: /status of 4/, ...options });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const grant = (name, amount) => home.run("grant", `${amount}`, "--player", name);

test("a move is bought, and the statement explains it", async () => {
  const page = await at("Ann", "credits.html", { viewport: { width: 390, height: 800 } });
  await button(page, "Buy a move for 10").click();
  await page.getByText("That costs 10 credits, and your balance is 0.").waitFor();
  grant("Ann", 25);
  await page.locator(".balance", { hasText: "25" }).waitFor();
  await button(page, "Buy a move for 10").click();
  await page.getByText("Your moves: 3 of 3").waitFor();
  await page.getByRole("row", { name: /An extra move.*-10\s+15/ }).waitFor();
  await assertAccessible(page);
});

test("a bet shows its odds to everyone, bars the other side, and is paid", async () => {
  grant("Bob", 20);
  grant("Cy", 20);
  home.run("bet", "1", "white", "15", "--player", "Cy");
  const page = await at("Bob", "games/1.html");
  await page.getByLabel("Result").selectOption("Black wins");
  await button(page, "Bet").click();
  await page.getByText("On black: 5, at odds of 4.00").waitFor();
  await page.getByText("so you may not move for White").waitFor();
  await assertAccessible(page);
  home.play(1, "f3 e5 g4 Qh4");
  await page.goto(`${home.url}/credits.html`);
  await page.getByRole("row", { name: /Winnings from game 1\.\s+\+20\s+35/ }).waitFor();
});

test("only a host with the secret grants credits through the API", async () => {
  const post = (headers) =>
    fetch(`${home.url}/api?endpoint=grant&request_id=1`, {
      method: "POST",
      headers,
      body: '{"amount":7}',
    });
  const user = { "X-ChessHive-User": "Gus", "X-ChessHive-Secret": secret };
  const host = { ...user, "X-ChessHive-Host-Secret": `host-${secret}` };
  assert.equal((await post(user)).status, 403);
  assert.equal((await post({ ...host, "X-ChessHive-Host-Secret": secret })).status, 403);
  assert.equal((await (await post(host)).json()).facts.balance, 7);
  await home.serveAgain();
  assert.equal((await (await post(host)).json()).facts.balance, 7);
  assert.equal((await post({ ...host, "X-ChessHive-Secret": "wrong" })).status, 401);
  const page = await at("Gus", "credits.html");
  const { error } = await page.evaluate(async () =>
    (await fetch("api?endpoint=grant", { method: "POST", body: '{"amount":7}' })).json(),
  );
  assert.match(error, /only a host/);
});
