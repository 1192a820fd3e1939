import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { Home, program } from "./harness.mjs";

const SECRET = "a-secret-for-the-tests";
const home = await new Home(`web_secret = ${SECRET}`).play(1, "f3 e5 g4 Qh4").play(2, "e4").serve();

async function call(endpoint, { body, url = home.url, ...headers } = {}) {
  const method = body === undefined ? "GET" : "POST";
  const text = typeof body === "string" ? body : JSON.stringify(body);
  const response = await fetch(`${url}/api?endpoint=${endpoint}`, { method, headers, body: text });
  return [response.status, await response.json()];
}

const vouched = (name) => ({ "X-ChessHive-User": name, "X-ChessHive-Secret": SECRET });

function socket(to = home) {
  return connect(new URL(to.url).port, "127.0.0.1").setEncoding("utf8");
}

async function raw(bytes, to) {
  const connection = socket(to);
  connection.write(bytes);
  const [answer] = await once(connection, "data");
  connection.destroy();
  return answer;
}

test("reading is open, and gives what the command line gives", async () => {
  const show = JSON.parse(home.run("show", "2", "--json"));
  assert.deepEqual(await call("game&id=2"), [200, show]);
  assert.deepEqual(await call("move-history&game_id=2"), [200, show.moves]);
  assert.deepEqual(await call("games"), [200, JSON.parse(home.run("games", "--json"))]);
  assert.deepEqual(
    (await call("games&limit=2&offset=1"))[1].map((game) => game.game_id),
    [3, 4],
  );
  assert.equal((await call("games&status=completed"))[1][0].status, "checkmate");
  assert.equal((await call("leaderboard&type=checkmates"))[1][0].player_name, "Player 4");
  assert.equal((await call("player-stats&player_name=player+4"))[1].checkmates_delivered, 1);
  assert.deepEqual(await call("validate-move&game_id=2&move_notation=e7-e5"), [
    200,
    { legal: true, error: null },
  ]);
  assert.match((await call("validate-move&game_id=2&move_notation=Ke7"))[1].error, /illegal/);
  assert.equal(
    await (await fetch(`${home.url}/api?endpoint=pgn&game_id=1`)).text(),
    home.run("pgn", "1"),
  );
});

test("an error is JSON with the right status", async () => {
  const move = (body) => ({ ...vouched("Eve"), body });
  for (const [status, endpoint, options] of [
    [404, "nothing"],
    [404, "game&id=99"],
    [400, "game&id=1;drop"],
    [400, "leaderboard&type=%FF"],
    [405, "move"],
    [405, "games", { body: {} }],
    [401, "my-games"],
    [401, "move", { body: { game_id: 3, move_notation: "e4" } }],
    [401, "my-games", { ...vouched("Eve"), "X-ChessHive-Secret": "guess" }],
    [400, "move", move("[".repeat(4000))],
    [400, "move", move({ game_id: 3 })],
    [422, "move", move({ game_id: 3, move_notation: "e5" })],
    [409, "move", move({ game_id: 2, move_notation: "e5", ply: 1 })],
    [409, "move", move({ game_id: 1, move_notation: "a3" })],
    [403, "move", { ...move({ game_id: 3, move_notation: "e4" }), Origin: "http://evil.example" }],
    [403, "move", { ...move({ game_id: 3, move_notation: "e4" }), "Sec-Fetch-Site": "same-site" }],
  ]) {
    const [got, body] = await call(endpoint, options);
    assert.deepEqual([endpoint, got, typeof body.error], [endpoint, status, "string"]);
  }
  assert.equal((await call("game&id=3"))[1].plies, 0);
});

test("a link works once, its token is stored hashed, and signing out ends the session", async () => {
  const link = home.link("Ann Lee");
  assert.equal((await fetch(link, { method: "HEAD" })).status, 405);
  const setCookie = (await fetch(link, { redirect: "manual" })).headers.get("set-cookie");
  assert.match(setCookie, /; HttpOnly; SameSite=Lax/);
  assert.equal((await fetch(link, { redirect: "manual" })).status, 401);

  const Cookie = setCookie.split(";")[0];
  home.run("backup", join(home.folder, "copy"));
  assert.ok(!readFileSync(join(home.folder, "copy"), "latin1").includes(Cookie.split("=")[1]));
  const [status, { success, game_state }] = await call("move", {
    Cookie,
    body: { game_id: 4, move_notation: "d4" },
  });
  assert.deepEqual([status, success, game_state.moves[0].player_name], [200, true, "Ann Lee"]);
  assert.equal((await call("player-stats", { Cookie }))[1].moves_remaining, 1);
  assert.equal((await call("my-games", { Cookie }))[1].length, 5);

  await call("logout", { Cookie, body: {} });
  assert.equal((await call("my-games", { Cookie }))[0], 401);
  assert.equal(
    (await fetch(home.run("--now", "2020-01-01T00:00:00Z", "login", "Old"))).status,
    401,
  );
});

test("a receipt outlasts a restart, is its poster's alone, and keeps a lost post from being done", async () => {
  const own = await new Home(`web_secret = ${SECRET}`).serve();
  const post = (name, endpoint, body) => call(endpoint, { url: own.url, ...vouched(name), body });
  const say = (id) => post("Ann", `say&request_id=${id}`, { game_id: 1, text: id });
  const [, answer] = await say("first");
  await own.serveAgain();
  const receipt = async (name, id) => (await post(name, "receipt", { post: "say", id }))[1].answer;
  assert.deepEqual([await receipt("Ann", "first"), await receipt("Bob", "first")], [answer, null]);
  assert.deepEqual(await say("first"), [200, answer]);
  assert.equal(await receipt("Ann", "second"), null);
  assert.equal((await say("second"))[0], 409);
  assert.equal(JSON.parse(own.run("chat", "1", "--json")).comments.length, 1);
});

test("fifty clients and some runs that race for one ply leave exactly one move", async () => {
  const runs = [1, 2, 3].map(() => promisify(execFile)(program, ["--home", home.folder, "run"]));
  const answers = await Promise.all(
    Array.from({ length: 50 }, (_, index) =>
      call("move", {
        ...vouched(`Racer ${index}`),
        body: { game_id: 5, ply: 1, move_notation: `${"abcdefgh"[index % 8]}4` },
      }),
    ),
  );
  await Promise.all(runs);
  assert.deepEqual(answers.map(([status]) => status).sort(), [200, ...Array(49).fill(409)]);
  assert.equal(home.outbound().filter(({ subject }) => subject.includes("Game #5 Move")).length, 1);
});

test("no path leaves the site", async () => {
  symlinkSync(join(home.folder, "chesshive.key"), join(home.site, "key"));
  for (const path of [
    "/../chesshive.key",
    "/%2e%2e/chesshive.key",
    "/games/..%2f..%2fchesshive.key",
    "/key",
    "//etc/passwd",
    "/index.html%00",
  ]) {
    assert.match(await raw(`GET ${path} HTTP/1.1\r\n\r\n`), /^HTTP\/1.1 404/, path);
  }
  assert.match(await raw("GET / HTTP/1.1\r\n\r\n"), /^HTTP\/1.1 200/);
});

test("each limit gives a clear refusal, and SIGTERM ends the server cleanly", async () => {
  const other = await new Home().serve();
  const slow = raw("GET / HTTP/1.1\r\n", other);
  assert.match(
    await raw(`GET / HTTP/1.1\r\nA: ${"a".repeat(9000)}\r\n\r\n`, other),
    /^HTTP\/1.1 431/,
  );
  assert.match(
    await raw("POST /api HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n", other),
    /^HTTP\/1.1 413/,
  );
  assert.match(await raw("\x16\x03\x01 hello\r\n\r\n", other), /^HTTP\/1.1 400/);

  const statuses = [];
  for (let count = 0; count < 32; ++count) {
    statuses.push((await call("my-games", { url: other.url, ...vouched("Ann") }))[0]);
  }
  assert.deepEqual([statuses[0], statuses.at(-1)], [401, 429]);
  assert.match(await slow, /^HTTP\/1.1 408/);

  const crowd = Array.from({ length: 512 }, () => socket(other).on("error", () => {}));
  await Promise.all(crowd.map((each) => once(each, "connect")));
  assert.match(await raw("GET / HTTP/1.1\r\n\r\n", other), /^HTTP\/1.1 503/);
  other.child.kill("SIGTERM");
  assert.deepEqual(await once(other.child, "exit"), [0, null]);
  crowd.forEach((each) => each.destroy());
});

test("a host's alias and real name are one player, found at the BBS or at the node's point", async () => {
  const own = await new Home(`web_secret = ${SECRET}`).serve();
  own.run("move", "4", "a3", "--player", "Una Real");
  const both = { url: own.url, ...vouched("Unicorn"), "X-ChessHive-Real-Name": "Una Real" };
  const [, { player, unproved_names }] = await call("session", both);
  assert.deepEqual([player.player_name, unproved_names], ["Unicorn", "Una Real"]);
  const secret = /Password: (\S+)/.exec(own.run("account", "Una Real"))[1];
  await call("prove-name", { ...both, body: { secret } });
  assert.equal((await call("session", both))[1].player.player_name, "Una Real");
  await call("move", { ...both, body: { game_id: 4, move_notation: "a6" } });
  for (const node of ["999:1/100", "999:1/100.9"]) {
    const [, stats] = await call(`player-stats&player_name=unicorn&player_node=${node}`, {
      url: own.url,
    });
    assert.deepEqual([stats.player_name, stats.total_moves], ["Una Real", 2]);
  }
});
