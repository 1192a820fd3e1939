// A browser, the real program, and pages that fail a test if they complain or call another host.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

export const program = process.env.CHESSHIVE;
export const demoSite = join(process.env.CHESSHIVE_DEMO, "alder/site");

export const isFirefox = process.env.CHESSHIVE_BROWSER === "firefox";
/** The options of a test that needs what only Chromium lets a script do. */
export const chromiumOnly = { skip: isFirefox && "it needs Chromium's own protocol" };

const browserName = isFirefox ? "firefox-esr" : "chromium-headless-shell";
const executablePath = spawnSync("which", [browserName], { encoding: "utf8" }).stdout.trim();
if (!executablePath) {
  console.log(`SKIPPED: ${browserName} is not installed`);
  process.exit();
}
const browser = await (isFirefox
  ? firefox.launch({
      channel: "moz-firefox",
      executablePath,
      firefoxUserPrefs: { "ui.prefersReducedMotion": 1, "ui.useOverlayScrollbars": 1 },
    })
  : chromium.launch({
      executablePath,
      args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
    }));
const axeSource = readFileSync("node_modules/axe-core/axe.min.js", "utf8");
const scratch = mkdtempSync(join(tmpdir(), "chesshive-"));
const complaints = [];
const children = [];

// A file that fails before its first test runs no hook.
process.on("exit", () => children.forEach((child) => child.kill("SIGKILL")));
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(complaints.splice(0), []);
});
after(async () => {
  await browser.close();
  children.forEach((child) => child.kill("SIGKILL"));
  rmSync(scratch, { recursive: true, maxRetries: 5 });
});

export const fileUrl = (site, name) => `${pathToFileURL(site)}/${name}`;

export const pagesOf = (site) =>
  readdirSync(site, { recursive: true }).filter((name) => name.endsWith(".html"));

/** Tabs of one browser, which share its cookies and its storage. */
export async function openTabs(count, url, { theme, expected = /^$/, ...options } = {}) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(20000);
  if (theme) {
    await context.addInitScript((name) => localStorage.setItem("chesshive-theme", name), theme);
  }
  const hear = (text) => expected.test(text) || complaints.push(text);
  const tabs = [];
  while (tabs.length < count) {
    const page = await context.newPage();
    page.on("console", (message) => hear(message.text()));
    page.on("pageerror", (error) => hear(error.message));
    page.on(
      "request",
      (request) =>
        /^(file:|blob:|https?:\/\/127\.0\.0\.1:)/.test(request.url()) ||
        complaints.push(request.url()),
    );
    await page.goto(url);
    tabs.push(page);
  }
  return tabs;
}

export const open = async (url, options) => (await openTabs(1, url, options))[0];

/** For a long text, which `fill` would type key by key in Firefox. */
export const paste = (box, text) => box.evaluate((area, value) => (area.value = value), text);

/** Tries a check until it passes. */
export async function eventually(check, deadline = Date.now() + 20000) {
  try {
    return await check();
  } catch (error) {
    if (Date.now() > deadline) {
      throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, 100));
    return eventually(check, deadline);
  }
}

export async function assertAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) {
    await page.evaluate(`${axeSource};undefined`);
  }
  // Every rule is run. To describe what passes, and hand that over, would take longer than they do.
  const violations = await page.evaluate(
    async () => (await window.axe.run({ preload: false, resultTypes: ["violations"] })).violations,
  );
  assert.deepEqual(
    violations.map(
      ({ id, nodes }) => `${page.url()}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
    ),
    [],
  );
}

/** A page of a live home, in a browser that has signed in. */
export async function signedInAt(home, name, page, options) {
  const tab = await open(home.link(name), options);
  await tab.goto(`${home.url}/${page}`);
  await tab.getByRole("button", { name: "Sign out" }).waitFor();
  return tab;
}

/** The first field of a FEN, read from the classes of the pieces on the page. */
export async function placement(page) {
  const classes = await page.$$eval(".frame .pgn-chessPiece:not(.pgn-piece-hidden)", (all) =>
    all.map((piece) => piece.className),
  );
  const ranks = Array.from({ length: 8 }, () => Array(8).fill("1"));
  for (const each of classes) {
    const [, kind, shade, row, file] = /color-(.)(.) pgn-prow-(.) pgn-pfile-(.)/.exec(each);
    ranks[7 - row][file] = shade === "l" ? kind.toUpperCase() : kind;
  }
  return ranks.map((rank) => rank.join("").replace(/1+/g, (gap) => gap.length)).join("/");
}

export function enginePlacement(moves) {
  return JSON.parse(execFileSync(program, ["replay", "--json", ...moves])).fen.split(" ")[0];
}

export const square = (page, name) => page.locator(`[data-square="${name}"]`);

export async function choose(page, from, to) {
  await page.getByRole("button", { name: "Choose a move first" }).waitFor();
  await square(page, from).click();
  await square(page, to).click();
}

/** Starts a server, and waits until it prints its address. */
export async function startServer(command, ...words) {
  const child = spawn(command, words);
  children.push(child);
  const [said] = await Promise.race([once(child.stdout, "data"), once(child.stderr, "data")]);
  child.stderr.resume();
  return { child, url: /http:\/\/[\d.:]+/.exec(said)?.[0] ?? assert.fail(`${said}`) };
}

/** A new hive of one. */
export class Home {
  /** A copy of the demo's first node instead. */
  static ofTheDemo() {
    const home = new Home();
    rmSync(home.folder, { recursive: true });
    cpSync(join(demoSite, ".."), home.folder, { recursive: true, preserveTimestamps: true });
    return home;
  }

  /** Each is a line of its config, or the list of words for `init`. */
  constructor(...settings) {
    this.folder = mkdtempSync(join(scratch, "home-"));
    this.site = join(this.folder, "site");
    this.players = 0;
    this.now = [];
    const [words = ["--address", "999:1/100.9", "--link", "999:1/100"]] = settings.filter(
      Array.isArray,
    );
    this.run("init", ...words, "--timezone", "UTC");
    const lines = settings.filter((each) => each !== words);
    appendFileSync(join(this.folder, "chesshive.conf"), lines.join("\n"));
  }

  run(...words) {
    return execFileSync(program, ["--home", this.folder, ...this.now, ...words], {
      encoding: "utf8",
    });
  }

  /** At the same address, with the clock as it is now set. */
  async serveAgain() {
    this.child.kill();
    await once(this.child, "exit");
    return this.serve(new URL(this.url).port);
  }

  async serve(port = 0) {
    Object.assign(
      this,
      await startServer(
        program,
        "--home",
        this.folder,
        ...this.now,
        "serve",
        "--listen",
        `127.0.0.1:${port}`,
      ),
    );
    return this;
  }

  /** Puts the WebDoor beside a stand-in for BinktermPHP's door SDK, and gives the doors' folder. */
  installWebDoor(secret) {
    const doors = join(this.folder, "webdoors");
    cpSync("etc/webdoor", join(doors, "chesshive"), { recursive: true });
    writeFileSync(
      join(doors, "chesshive/settings.php"),
      `<?php return ['server' => '${this.url}', 'secret' => '${secret}'];`,
    );
    mkdirSync(join(doors, "_doorsdk/php"), { recursive: true });
    writeFileSync(
      join(doors, "_doorsdk/php/helpers.php"),
      `<?php namespace WebDoorSDK;
       function requireAuth() { return ['username' => $_COOKIE['alias'] ?? 'Jörg', 'real_name' => $_COOKIE['real'] ?? null, 'password_hash' => 'x']; }
       function isDoorEnabled($id) { return $id === 'chesshive'; }`,
    );
    return doors;
  }

  link(name) {
    return this.run("login", name).trim();
  }

  /** The messages that wait in the outbox. */
  outbound() {
    const box = join(this.folder, "outbox/999.1.100.0");
    return readdirSync(box).flatMap(
      (file) => JSON.parse(this.run("inspect", "--json", join(box, file)))[0].messages,
    );
  }

  play(game, moves) {
    for (const move of moves.split(" ")) {
      this.run("move", `${game}`, move, "--player", `Player ${++this.players}`);
    }
    this.run("run");
    return this;
  }
}

/** A hive of two homes that are served, and the mailer between them, whose runs may be hours ahead. */
export async function twoNodes() {
  const wordsFor = (own, other) =>
    `--address 999:1/${own}.9 --link 999:1/${own} --link 999:1/${other}.9`.split(" ");
  const alder = new Home(wordsFor(100, 200));
  const birch = new Home([...wordsFor(200, 100), "--join", alder.run("invite").trim()]);
  const carry = (from, box, to, hours) => {
    const time = new Date(Date.now() + hours * 3600000).toISOString();
    from.run("run", ...(hours ? ["--now", time] : []));
    const folder = join(from.folder, "outbox", box);
    mkdirSync(folder, { recursive: true });
    for (const file of readdirSync(folder)) {
      renameSync(join(folder, file), join(to.folder, "inbound", file));
    }
  };
  const exchange = (hours = 0) => {
    for (let round = 0; round < 3; ++round) {
      carry(birch, "999.1.100.9", alder, hours);
      carry(alder, "999.1.200.9", birch, hours);
    }
  };
  exchange();
  alder.run("admit", "999:1/200.9");
  exchange();
  return { alder: await alder.serve(), birch: await birch.serve(), exchange };
}
