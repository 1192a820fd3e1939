// The API, the server's other routes, and the site.
import { ask, get, hour, list, mail, newHive, playOut, post, quietly } from "./steps.mjs";
import { run, serve, stop } from "./steps.mjs";

const move = (as, game_id, move_notation, more) =>
  post(as, "move", { game_id, move_notation, ...more });
const command = (as, line) => post(as, "command", { line });

const moves = [
  move("Ann", 1, "f3", { ply: 1 }),
  move("Jörg", "1", "1...e5"),
  playOut(1, "g4", "Cy"),
  move("Di", 1, "d8h4"),
  move("Ann", 2, "e4"),
  move("Ed", 1, "a3"),
  move("Ed", 2, "e5", { ply: 1 }),
  move("Ed", 2, "e4"),
  move("Ed", 2, "banana"),
  move("Ed", 99, "e4"),
  move("Ed", "V1", "e4"),
  move("Ann", 3, "d4"),
  playOut(3, "Nf3 a6 d3 h6", "Flo Gil Hal Ida"),
  move("Ed", 3, "Nd2"),
  move("Hal", 3, "e4"),
  move(undefined, 2, "e5"),
  post("Ed", "move", { game_id: 2 }),
  post("Ed", "move", "[]"),
  ask("move"),
];

const reading = [
  [
    "games",
    "games&status=completed",
    "games&status=active&kind=classic&limit=2&offset=1",
    "games&kind=vote",
    "games&status=lost",
    "games&kind=blitz",
    "games&limit=101",
    "game&id=1",
    "game&id=99",
    "game",
    "move-history&game_id=2",
    "pgn&game_id=1",
    "pgn&game_id=99",
    "validate-move&game_id=2&move_notation=e5",
    "validate-move&game_id=2&move_notation=e4",
    "player-stats&player_name=Di&player_node=999:1/1",
    "player-stats&player_name=Nobody",
    "player-stats&player_name=Di&player_node=nowhere",
    "player-stats",
    "my-games",
    "session",
    "nothing",
  ].map((query) => ask(query)),
  ["player-stats", "my-games", "session"].map((query) => ask(query, { as: "Jörg" })),
  post("Ed", "games", {}),
  post("Ed", "dismiss-notices"),
];

const modes = [
  post("Ann", "vote", { game_id: "V1", move_notation: "f3", ply: 1 }),
  post("Cy", "vote", { game_id: "V1", move_notation: "1. f3" }),
  post("Di", "vote", { game_id: "V1", move_notation: "e4", ply: 2 }),
  post("Di", "vote", { game_id: "V1", move_notation: "e5" }),
  post("Di", "vote", { game_id: "V1" }),
  post("Ann", "join-team", { game_id: "T1", side: "white" }),
  post("Ann", "join-team", { game_id: "T1", side: "black" }),
  post("Ann", "tell-team", { game_id: "T1", text: "Ours alone" }),
  post("Di", "tell-team", { game_id: "T1", text: "Let me in" }),
  post("Jörg", "say", { game_id: 3, text: "Grüße" }),
  post("Jörg", "say", { game_id: 3, text: "An early knight", ply: 1 }),
  post("Jörg", "say", { game_id: 99, text: "Hello" }),
  post("Cy", "suggest", { game_id: 3, move_notation: "e4", text: "for the centre" }),
  post("Di", "suggest", { game_id: 3, move_notation: "g3" }),
  post("Cy", "predict", { game_id: 3, result: "draw" }),
  post("Cy", "predict", { game_id: 3, result: "maybe" }),
  post("Flo", "draw", { game_id: 3 }),
  post("Cy", "draw", { game_id: 3 }),
  post("Gil", "resign", { game_id: 3, side: "black" }),
  post("Hal", "resign", { game_id: 3 }),
  post("Hal", "withdraw", { game_id: 3 }),
  post("Ann", "solve", { moves: "Qd7" }),
  post("Ann", "solve", { moves: "Qd8+" }),
  post("Cy", "solve", { day: "2026-03-02", moves: "Qd8+ Bxd8 Re8#" }),
  ["notes&game_id=V1", "notes&game_id=T1", "chat&game_id=T1"].map((query) => [
    ask(query, { as: "Ann" }),
    ask(query),
  ]),
  [
    "game&id=3",
    "chat&game_id=3",
    "chat&game_id=99",
    "analysis&game_id=3",
    "puzzle",
    "puzzle&day=2020-01-01",
    "leaderboard",
    "leaderboard&type=moves&limit=2",
    ..."checkmates streak streaks week nodes puzzles puzzles_first"
      .split(" ")
      .map((type) => `leaderboard&type=${type}&limit=2`),
  ].map((query) => ask(query)),
  ask("leaderboard&type=elo", { only: ["status", "type"] }),
];

const verbs = [
  post("Kay", "command", { line: "MOVE 2 c5", ply: 2 }),
  post("Lou", "command", { line: "MOVE 2 Nf3", ply: 2 }),
  [
    "move #2 Ke3",
    "GAMES",
    "board 2",
    "HISTORY 2",
    "PGN 2",
    "stats",
    "TOP",
    "HELP",
    "VOTE V1 f3",
    "join t1 black",
    "TEAM T1 Hold on",
    "DRAW 2",
    "RESIGN 2",
    "WITHDRAW 2",
    "SAY 2 Sharp",
    "SUGGEST 2 Nf3",
    "PREDICT 2 black",
    "CHAT 2",
    "PUZZLE",
    "SOLVE Qd8+",
    "ANALYSIS 2",
  ].map((line) => command("Kay", line)),
  post("Lou", "command", { line: "LOGIN" }, { keep: { token: ["json.text", "token=(\\S+)"] } }),
  ["WATCH 2", "UNWATCH 2", "DIGEST ON", "PROTECT", "UNPROTECT", "CASTLE", "BOARD two"].map((line) =>
    command("Lou", line),
  ),
];

const afterTheVote = [
  stop,
  ["e5", "g4", "Qh4"].map((vote, index) => [
    hour(25 * (index + 1)),
    run("run"),
    quietly(`vote V1 ${vote} --player Ann`),
  ]),
  hour(100),
  run("run"),
  serve,
  [
    "games&kind=vote&status=completed",
    "game&id=V1",
    "pgn&game_id=V1",
    "analysis&game_id=1",
    "puzzle&day=2026-03-02",
  ].map((query) => ask(query)),
  stop,
];

export const api = [newHive(), serve, moves, reading, modes, verbs, afterTheVote];

const ann = "0be28aa31b2263d3";
const page = { pick: "<title>[^<]*ChessHive[^<]*</title>" };
const headOnly = { only: ["status", "type"] };

const site = [
  list("site", { except: "assets/" }),
  ["", "index.html", "games/V1.html", "games/T1.html", "archive.html", "archive/1.html"]
    .concat("puzzle.html", "puzzles/2026-03-02.html", "puzzles/practice-1.html")
    .concat("leaderboard.html", "network.html", "statistics.html", "rules.html")
    .concat(`players/${ann}.html`)
    .map((name) => get(`/${name}`, page)),
  get("/games/2.html", { pick: 'data-chess="[^"]*"|pgn-chessPiece pgn-ptype-color-k[^"]*' }),
  ["games", "games/1", "games/2", "games/V1", "games/T1", "archive", "archive/1", "puzzle"]
    .concat("leaderboard", "network", "statistics", `players/${ann}`)
    .map((name) => get(`/data/${name}.json`)),
  ["games/2.json", "games/2.pgn", "feed.xml", "absent.html"].map((name) => get(`/${name}`)),
  ["live.js", "live.css", "hive.svg"].map((name) => get(`/assets/${name}`, headOnly)),
  get("/rules.html", { keep: { etag: ["headers.etag"] }, ...headOnly }),
  get("/rules.html", { headers: { "If-None-Match": "<etag>" }, only: ["status"] }),
  { http: "HEAD /index.html" },
  { http: "POST /index.html" },
  get("/events"),
];

const session = (name) => ({ keep: { [name]: ["headers.set-cookie", "=([^;]+)"] } });
const signedIn = (name) => ({ headers: { Cookie: `chesshive=<${name}>` } });

const signingIn = [
  run("login Kay", { keep: { token: ["output", "token=(\\S+)"] } }),
  { http: "HEAD /login?token=<token>" },
  get("/login?token=<token>", session("session")),
  get("/login?token=<token>"),
  ask("session", signedIn("session")),
  post(undefined, "move", { game_id: 3, move_notation: "c4" }, signedIn("session")),
  post(undefined, "logout", undefined, signedIn("session")),
  ask("session", signedIn("session")),
  mail("Lou", "LOGIN", { keep: { mailed: ["mail[0].text", "token=(\\S+)"] } }),
  get("/login?token=<mailed>", session("second")),
  ask("player-stats", signedIn("second")),
  get("/logout"),
  { http: "POST /logout", ...signedIn("second") },
  ask("my-games", signedIn("second")),
];

const guards = [
  ask("session", { as: "Ann", headers: { "X-ChessHive-Secret": "not-the-secret" } }),
  [{ Origin: "<url>" }, { Origin: "https://example.org" }, { "Sec-Fetch-Site": "cross-site" }].map(
    (headers) => post("Ann", "dismiss-notices", {}, { headers }),
  ),
  post("Ann", "say", { game_id: 2, text: "long ".repeat(820) }),
  get("/", { headers: { "X-Padding": "long ".repeat(1650) }, ...headOnly }),
  quietly("ban 999:1/1 --player Troll"),
  move("Troll", 4, "e4"),
  stop,
  // The server's minute starts with it, so these all fall within one.
  serve,
  post("Max", "dismiss-notices", {}, { times: 30 }),
  post("Max", "dismiss-notices", {}),
  stop,
];

export const routes = [
  newHive("max_active_games = 5", "min_moves_per_day = 5"),
  playOut(1, "f3 e5 g4 Qh4", "Ann Bob Cy Di"),
  playOut(2, "e4 a6 e5 d5 exd6 Nf6 dxc7 e6 cxb8=N Be7 Nf3 O-O", "Ann Bob Cy Di ".repeat(3)),
  quietly("say 2 A busy pawn --player Ann"),
  quietly("vote V1 e4 --player Ann"),
  quietly("join-team T1 white --player Ann"),
  quietly("tell-team T1 Not for the pages --player Ann"),
  quietly("solve Qd8 Bxd8 Re8 --player Ann"),
  hour(7),
  run("run"),
  hour(14),
  run("run"),
  serve,
  site,
  signingIn,
  guards,
];
