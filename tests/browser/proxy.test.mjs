// The live pages, the API and the WebDoor behind nginx with TLS, each under a path of its own.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { freePort, startNginx, startPhp } from "./nginx.mjs";
import { Home, assertAccessible, choose, demoSite, open } from "./harness.mjs";

const SECRET = "a-secret-for-the-tests";
const port = await freePort();
const host = `https://127.0.0.1:${port}`;
const site = `${host}/chess`;
const door = `${host}/bbs/webdoors/chesshive/index.php`;
const home = await new Home(
  `web_secret = ${SECRET}`,
  `host_secret = host-${SECRET}`,
  `web_url = ${site}`,
)
  .play(2, "f3 e5")
  .serve();

const sample = readFileSync("etc/nginx.conf", "utf8");
const [redirect, files] = sample.slice(0, sample.indexOf("#location")).split(/(?=^location \^~)/m);
const live = sample.slice(sample.indexOf("#location")).replace(/^#/gm, "");
// What a host such as BinktermPHP has for its own site.
const hostRules = "index index.php; location ~* \\.(css|js)$ { expires 1y; try_files $uri =404; }";
// As in BinktermPHP's own config, only a path that ends in .php is run, so there is no PATH_INFO.
await startNginx(
  home.folder,
  port,
  `${hostRules} ${redirect}
   ${live.replace("http://127.0.0.1:8080", home.url)}
   location /bbs/webdoors/ {
     alias ${home.installWebDoor(SECRET)}/;
     location ~ \\.php$ {
       include /etc/nginx/fastcgi_params;
       fastcgi_param SCRIPT_FILENAME $request_filename;
       fastcgi_pass unix:${await startPhp(home.folder)};
     }
   }`,
);

const visit = (url) => open(url, { ignoreHTTPSErrors: true });
const lastMover = (game) =>
  JSON.parse(home.run("show", `${game}`, "--json")).moves.at(-1).player_name;

test("both recipes keep their styles and scripts on a host that has its own rule for those", async () => {
  const [folder, filePort] = [join(home.folder, "static"), await freePort()];
  mkdirSync(folder);
  const own = files.replace("/var/lib/chesshive/site", demoSite);
  await startNginx(folder, filePort, `${hostRules} ${redirect} ${own}`);
  for (const address of [site, `https://127.0.0.1:${filePort}/chess`]) {
    const page = await visit(address);
    assert.equal(page.url(), `${address}/`);
    const statuses = await page.evaluate(() =>
      Promise.all(
        [...document.querySelectorAll("script[src], link[rel=stylesheet]")].map(
          async (tag) => (await fetch(tag.src ?? tag.href)).status,
        ),
      ),
    );
    assert.deepEqual([...new Set(statuses)], [200]);
  }
});

test("a player signs in and moves, and the cookie goes to no other site of the host", async () => {
  const watcher = await visit(`${site}/games/1.html`);
  const page = await visit(home.link("Ann"));
  const [cookie] = await page.context().cookies();
  assert.deepEqual([cookie.path, cookie.secure, cookie.httpOnly], ["/chess/", true, true]);
  assert.deepEqual(await page.context().cookies(door), []);

  await page.goto(`${site}/games/1.html`);
  await choose(page, "e2", "e4");
  await page.getByRole("button", { name: "Play e4" }).click();
  await watcher.getByRole("link", { name: "1. e4" }).waitFor();
  assert.equal(lastMover(1), "Ann");

  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByText("send LOGIN").first().waitFor();
  assert.deepEqual(await page.context().cookies(), []);
});

test("the API takes a post from its own site only", async () => {
  const { request } = await visit(home.link("Bob"));
  const post = (Origin) =>
    request.post(`${site}/api?endpoint=move`, {
      headers: { Origin },
      data: { game_id: 4, move_notation: "c4" },
    });
  assert.equal((await post("https://other.example")).status(), 403);
  assert.equal((await post(host)).status(), 200);
  const game = await (await request.get(`${site}/api?endpoint=game&id=4`)).json();
  assert.equal(game.moves[0].player_name, "Bob");
});

test("a tag that compression has weakened still matches", async () => {
  const { request } = await visit(`${site}/rules.html`);
  const tag = (await request.get(`${site}/assets/base.css`)).headers().etag;
  assert.match(tag, /^W\/"/);
  for (const url of [site, home.url, `${door}?path=`].map((at) => `${at}/assets/base.css`)) {
    const status = async (tags) =>
      (await request.get(url, { headers: { "If-None-Match": tags } })).status();
    assert.deepEqual(
      [await status(tag), await status(`"1", ${tag}`), await status("*"), await status('W/"1"')],
      [304, 304, 304, 200],
    );
  }
});

test("the WebDoor needs no PATH_INFO", async () => {
  const page = await visit(door);
  assert.equal((await page.request.get(`${door}/index.html`)).status(), 404);
  await page.getByRole("link", { name: "Game 3", exact: true }).click();
  await choose(page, "d2", "d4");
  await page.getByRole("button", { name: "Play d4" }).click();
  await page.getByRole("link", { name: "1. d4" }).waitFor();
  assert.equal(lastMover(3), "Jörg");

  const pgn = await page.request.get(`${door}?path=/games/3.pgn`);
  assert.match(pgn.headers()["content-disposition"], /filename="3\.pgn"/);
  for (const path of ["path=games", "path[]=/"]) {
    assert.equal((await page.request.get(`${door}?${path}`)).status(), 400);
  }
});

test("a user of the WebDoor is no host, and uses up nobody else's tries", async () => {
  const { request } = await visit(door);
  const grant = await request.post(`${door}?path=/api&endpoint=grant`, {
    headers: { "X-ChessHive-Host-Secret": `host-${SECRET}` },
    data: { amount: 5 },
  });
  assert.equal(grant.status(), 403);
  const ask = async (alias, path) =>
    (await request.get(`${door}?path=${path}`, { headers: { Cookie: `alias=${alias}` } })).status();
  for (let count = 0; count < 30; ++count) {
    assert.equal(await ask("Mal", "/login&token=guess"), 401);
  }
  assert.equal(await ask("Mal", "/login&token=guess"), 429);
  assert.equal(await ask("Una", "/login&token=guess"), 401);
  assert.equal(await ask("Una", "/api&endpoint=session"), 200);
});

test("a user of the WebDoor gets a known name once they show that it is theirs", async () => {
  const password = /Password: (\S+)/.exec(home.run("account", "Kim"))[1];
  home.run("move", "5", "e4", "--player", "Rook");
  const page = await open(door, { ignoreHTTPSErrors: true, expected: /status of 403/ });
  const cookies = { alias: "Rook", real: "Kim" };
  await page
    .context()
    .addCookies(Object.entries(cookies).map(([name, value]) => ({ name, value, url: host })));
  await page.reload();
  await page.getByText("You can only watch").waitFor();
  await assertAccessible(page);
  await page.getByRole("button", { name: "Mail a code" }).click();
  await page.getByText("A code is on its way to Kim or Rook").waitFor();
  for (const [secret, shown] of [
    ["a wrong guess", "That is not their password"],
    [password, "Somebody already plays here as Rook."],
  ]) {
    await page.getByLabel("Code or password").fill(secret);
    await page.getByRole("button", { name: "That is me" }).click();
    await page.getByText(shown).waitFor();
  }
  await page.locator(".visitor").getByText("Kim").waitFor();
});

test("every link, script, style and picture is reached through the WebDoor", async () => {
  const { request } = await visit(door);
  const found = new Set([door]);
  for (const url of found) {
    const reply = await request.get(url);
    assert.equal(reply.status(), 200, url);
    const isScript = reply.headers()["content-type"].includes("javascript");
    const text = isScript ? "" : await reply.text();
    for (const [, link] of text.matchAll(/(?: href="| src="|url\()([^"#)]+)/g)) {
      const target = new URL(link, url);
      if (target.origin === host) {
        found.add(target.href);
      }
    }
  }
  for (const path of ["/assets/kl.svg", "/games/2.pgn", "/feed.xml"]) {
    assert.ok(found.has(`${door}?path=${path}`), path);
  }
});

test("the WebDoor has the icon that its manifest names", async () => {
  const { request } = await visit(door);
  const { game } = await (await request.get(new URL("webdoor.json", door).href)).json();
  const icon = await request.get(new URL(game.icon, door).href);
  assert.match(icon.headers()["content-type"], /^image\//);
});
