import assert from "node:assert/strict";
import { test } from "node:test";
import { Home, assertAccessible, fileUrl, open, signedInAt } from "../../browser/harness.mjs";

const home = await new Home().serve();
const at = (name, page, options) =>
  signedInAt(home, name, page, { expected: /status of 4/, ...options });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const grant = (name, amount) => home.run("grant", `${amount}`, "--player", name);

for (const format of ["knockout", "round-robin", "group"]) {
  test(`a ${format} is entered, left and entered again, and shows its boards`, async () => {
    const starts = new Date(Date.now() + 3600000).toISOString();
    const { tournament_id: id } = JSON.parse(
      home.run(
        ...["tournament", "create", `<i>${format}</i>`, "--starts", starts, "--json"],
        ...["--format", format, "--fee", "3", "--move-hours", "48"],
      ),
    );
    for (const name of ["Di", "Ed", "Flo"]) {
      grant(name, 3);
    }
    for (const name of ["Ed", "Flo"]) {
      home.run("tournament", "enter", id, "--player", name);
    }
    const page = await at("Di", "index.html", { viewport: { width: 390, height: 800 } });
    await page.getByRole("link", { name: "Enter it" }).click();
    await button(page, "Enter for 3 credits").click();
    await button(page, "Withdraw").click();
    await page.getByText("Your 3 credits are refunded").waitFor();
    await button(page, "Enter for 3 credits").click();
    await button(page, "Withdraw").waitFor();
    await assertAccessible(page);

    for (const wait of [3700000, 3800000]) {
      home.run("run", "--now", new Date(Date.now() + wait).toISOString());
    }
    home.run("run");
    const reader = await open(fileUrl(home.site, `tournaments/${id}.html`));
    assert.equal(await reader.locator("h1").textContent(), `<i>${format}</i>`);
    assert.equal(
      await reader.locator(".live-boards .card:visible").count(),
      format === "group" ? 6 : 1,
    );
    await reader.locator(format === "knockout" ? ".bracket" : ".cross-table").waitFor();
    await assertAccessible(reader);
  });
}
