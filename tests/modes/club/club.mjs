// What the club's tests do on its page.
import assert from "node:assert/strict";
import { demoSite, fileUrl, open, square } from "../../browser/harness.mjs";

export const ready = (page) => page.locator("body.club:not([aria-busy])").waitFor();
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const link = (page, name) => page.getByRole("link", { name, exact: true });
export const sees = (page, text) =>
  page.getByText(text, { exact: true }).filter({ visible: true }).first().waitFor();
export const status = (page, text) =>
  page.locator("#status").getByText(text, { exact: true }).waitFor();
export const tab = (page, name) => page.locator(".tabs").getByRole("link", { name }).click();
export const moveList = async (page) =>
  (await page.locator(".notations li").allTextContents())
    .map((text) => text.replace(/^\d+\. \.\.\. /, ""))
    .join(" ");
export const dots = (page) =>
  page.$$eval(".target", (all) => all.map((each) => each.dataset.square));

/** From files, with no server. */
export async function asGuest(hash = "", options) {
  const page = await open(fileUrl(demoSite, `club.html${hash}`), options);
  await ready(page);
  return page;
}

export async function served(home, hash = "", options) {
  const page = await open(`${home.url}/club.html${hash}`, { timezoneId: "UTC", ...options });
  await ready(page);
  return page;
}

export async function signIn(page, username, password) {
  await page.locator("#sign-in-form").getByLabel("Username").fill(username);
  await page.getByLabel("Password", { exact: true }).fill(password);
  await button(page, "Sign in").click();
}

export async function asMaya(home, options) {
  const page = await served(home, "#sign-in", options);
  await signIn(page, "maya", "gambit-club");
  await sees(page, "New game");
  return page;
}

export async function start(page, ...choices) {
  for (const choice of choices) {
    await page.locator("#lobby").getByLabel(choice, { exact: true }).check();
  }
  await button(page, "Start game").click();
  await page.locator(".frame").waitFor();
  return page;
}

export const hotSeat = async (options) => start(await asGuest("", options), "Hot-seat");

/** Gives any complaint about the last of them. Against a bot, each waits for its turn. */
export async function type(page, moves) {
  for (const move of moves.split(" ")) {
    await page.locator(".movable").first().waitFor({ state: "attached" });
    await page.locator("#typed").fill(move);
    await page.keyboard.press("Enter");
    await page.locator(".entry:not([aria-busy])").waitFor({ state: "attached" });
  }
  return (await page.locator(".notices span").allTextContents()).join();
}

export async function click(page, from, to) {
  await square(page, from).click();
  await square(page, to).click();
}

/** Gives any fault. */
export async function importText(page, text) {
  if (!(await page.locator("#import").isVisible())) {
    await button(page, "Import").click();
  }
  await page.getByLabel("A FEN, a PGN or a saved game").fill(text);
  await button(page.locator("#import"), "Import").click();
  return page.locator("#import-fault").textContent();
}

export async function fromPosition(fen) {
  const page = await asGuest();
  assert.equal(await importText(page, fen), "");
  await sees(page, "Imported position");
  return page;
}

export async function agree(page, asked, answer = asked) {
  await button(page.locator("#actions"), asked).click();
  await button(page.getByRole("dialog"), answer).click();
}
