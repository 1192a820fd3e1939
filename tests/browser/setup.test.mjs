// What `init` sets up for each BBS, and mail through the folders of one on the same machine.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

const program = process.env.CHESSHIVE;
const scratch = fs.mkdtempSync(join(tmpdir(), "chesshive-"));
after(() => fs.rmSync(scratch, { recursive: true }));

const POINT = "--address 999:1/100.9@testnet --link 999:1/100,SECRET --timezone UTC";

/** A folder, and the program with that as its home. */
function newHome() {
  const folder = fs.mkdtempSync(join(scratch, "home-"));
  const attempt = (line) =>
    spawnSync(program, ["--home", folder, ...line.split(" ")], { encoding: "utf8" });
  return {
    path: (name) => join(folder, name),
    read: (name) => fs.readFileSync(join(folder, name), "utf8"),
    list: (name) => fs.readdirSync(join(folder, name)).sort(),
    run(line) {
      const { status, stdout, stderr } = attempt(line);
      assert.equal(status, 0, stderr);
      return stdout;
    },
    refuses(line, code, cause) {
      const { status, stderr } = attempt(line);
      assert.match(stderr, cause);
      assert.equal(status, code);
    },
  };
}

test("BinktermPHP gets no packet password, and is not asked for CRAM", () => {
  const home = newHome();
  const steps = home.run(`init ${POINT} --host 127.0.0.1 --bbs binkterm`);
  assert.match(home.read("chesshive.conf"), /^link = 999:1\/100$/m);
  assert.match(home.read("binkd.conf"), /^node 999:1\/100@testnet 127\.0\.0\.1 SECRET h /m);
  assert.match(steps, /Point Number +9\n +Session Password +SECRET\n +Packet Password +\(none\)/);
});

for (const [software, line] of Object.entries({
  synchronet: /\[node:999:1\/100\.9\][^]*PacketPwd = SECRET/,
  mystic: /Packet password +SECRET/,
  hpt: /hpt: +password SECRET/,
  crashmail: /NODE 999:1\/100\.9 "" "SECRET" HOLD/,
})) {
  test(`${software} gets both passwords, and its own recipe`, () => {
    const home = newHome();
    const steps = home.run(`init ${POINT} --host 127.0.0.1 --bbs ${software}`);
    assert.match(steps, line);
    assert.match(steps, /AreaFix[^]*\+COMMCHESS_SYNC/);
    assert.equal(steps.includes("hpt:"), software === "hpt");
    assert.match(home.read("chesshive.conf"), /^link = 999:1\/100,SECRET$/m);
    assert.match(home.read("binkd.conf"), / -md 127\.0\.0\.1 SECRET /);
  });
}

test("a wrong --bbs makes nothing", () => {
  const home = newHome();
  home.refuses(`init ${POINT} --bbs wildcat`, 64, /takes binkterm, enigma/);
  home.refuses("init --link 999:1/1 --bbs hpt", 64, /need this node's --address/);
  assert.deepEqual(home.list("."), []);
});

test("a lost binkd.conf is written as it was, and nothing else changes", () => {
  for (const mailer of ["--host 127.0.0.1:1", "--host ::1 --bbs binkterm --session-password S"]) {
    const home = newHome();
    home.refuses(`init --binkd-only ${mailer}`, 78, /not a ChessHive home/);
    home.run(`init ${POINT} ${mailer}`);
    const files = () => ["binkd.conf", "chesshive.conf", "chesshive.key"].map(home.read);
    const before = files();
    home.refuses(`init --binkd-only ${mailer}`, 1, /binkd\.conf exists/);
    fs.rmSync(home.path("binkd.conf"));
    fs.rmSync(home.path("binkd"), { recursive: true });
    home.refuses("init --binkd-only", 64, /--host/);
    home.run(`init --binkd-only ${mailer}`);
    assert.deepEqual(files(), before);
    assert.equal(fs.statSync(home.path("binkd.conf")).mode & 0o077, 0);
    assert.deepEqual(home.list("binkd"), ["insecure", "outbound", "partial"]);
  }
});

test("a session password that the uplink cannot know is not made up", () => {
  const home = newHome();
  home.run(`init ${POINT} --bbs binkterm`);
  fs.rmSync(home.path("binkd.conf"));
  home.refuses("init --binkd-only --host 127.0.0.1", 64, /--session-password/);
});

/** CrashMail as the sample has it, and a point set up as `init` prints, with no mailer. */
function besideCrashMail() {
  const [home, bbs] = [newHome(), newHome()];
  const steps = home.run(`init ${POINT} --bbs crashmail`);
  ["in", "out", "tmp", "new", "msg"].forEach((name) => fs.mkdirSync(bbs.path(name)));
  const prefs = fs
    .readFileSync("etc/crashmail-hub.prefs", "utf8")
    .replaceAll("/var/spool/ftn", bbs.path("."))
    .replace(/^;(NODE|ROUTE|EXPORT) .*/gm, (_, word) => new RegExp(`${word} .*`).exec(steps)[0]);
  fs.writeFileSync(bbs.path("prefs"), prefs);
  const folders = `${bbs.path("in")} ${bbs.path("out")}`;
  const mailer = /mailer = .*/.exec(steps)[0].replace("INBOUND OUTBOUND", folders);
  fs.appendFileSync(home.path("chesshive.conf"), `${mailer}\n`);
  return { home, bbs, exchange: `exchange ${folders}` };
}

test("mail goes both ways through the folders of a BBS on the same machine", () => {
  const { home, bbs } = besideCrashMail();
  fs.writeFileSync(bbs.path("text"), "MOVE 1 e4\n");
  const letter =
    "FROMNAME Ann FROMADDR 999:1/101 TONAME ChessHive TOADDR 999:1/100.9 SUBJECT Hi " +
    `PKTFROMADDR 999:1/101 PKTTOADDR 999:1/100 PASSWORD PW101 DIR ${bbs.path("in")}`;
  execFileSync("crashwrite", [...letter.split(" "), "TEXT", bbs.path("text")]);
  const toss = () => execFileSync("crashmail", ["SETTINGS", bbs.path("prefs"), "TOSS"]);
  toss();
  home.run("run");
  assert.equal(JSON.parse(home.run("show 1 --json")).moves[0].player_name, "Ann");
  assert.deepEqual(home.list("outbox/999.1.100.0"), []);
  assert.deepEqual(bbs.list("out/00010064.pnt"), []);

  // CrashMail names its packets by the second.
  execFileSync("sleep", ["1.1"]);
  toss();
  assert.deepEqual(bbs.list("in"), []);
  const sent = bbs
    .list("out")
    .filter((name) => /^\w{8}\.(.ut|(su|mo|tu|we|th|fr|sa).)$/i.test(name))
    .flatMap((name) => JSON.parse(home.run(`inspect --json ${bbs.path(`out/${name}`)}`)))
    .flatMap((packet) => packet.messages);
  assert.ok(sent.some(({ to }) => to === "Ann"));
  assert.ok(sent.some(({ subject }) => subject.includes("Move 1: e4")));
});

test("exchange obeys a busy flag and each mark of a file list, and replaces no file", () => {
  const { home, bbs, exchange } = besideCrashMail();
  const held = (name) => bbs.path(`out/00010064.pnt/${name}`);
  fs.mkdirSync(held("."));
  const marks = { "a.mo0": "^", "b.mo0": "#", "c.mo0": "", "d.mo0": "~" };
  Object.keys(marks).forEach((name) => fs.writeFileSync(held(name), name));
  const lines = Object.entries(marks).map(([name, mark]) => mark + held(name));
  fs.writeFileSync(held("00000009.HLO"), [...lines, `^${held("gone")}`, ""].join("\r\n"));
  fs.writeFileSync(held("00000008.hut"), "for another point");
  fs.writeFileSync(held("00000009.bsy"), "");
  fs.writeFileSync(home.path("inbound/a.mo0"), "earlier");

  home.run(exchange);
  assert.deepEqual(home.list("inbound"), ["a.mo0"]);
  fs.rmSync(held("00000009.bsy"));
  home.run(exchange);
  const arrived = home.list("inbound").map((name) => home.read(`inbound/${name}`));
  assert.deepEqual(arrived.sort(), ["a.mo0", "b.mo0", "c.mo0", "earlier"]);
  assert.deepEqual(bbs.list("out/00010064.pnt"), ["00000008.hut", "b.mo0", "c.mo0", "d.mo0"]);
  assert.equal(fs.statSync(held("b.mo0")).size, 0);

  home.refuses(`exchange ${bbs.path("none")} ${bbs.path("out")}`, 1, /not a folder/);
  home.refuses(`exchange ${home.path("inbound")} ${bbs.path("out")}`, 1, /own inbound/);
});
