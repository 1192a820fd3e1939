// Duels, bots, tournaments and credits, and the tools of a node's sysop.
import { ask, bare, echo, hour, keyOf, list, newHive, playOut, post } from "./steps.mjs";
import { hostSecret, quietly, reply, run, runs, serve, stop } from "./steps.mjs";

// A duel's id comes by chance, and so does its place in a list. Texts shorten it.
const named = (duel, field = "json.game_id") => ({ keep: { [duel]: [field] } });
const shown = (duel) => run(`show <${duel}> --json`);
const done = (...lines) => lines.map(quietly);

const duels = [
  run("challenge Bob --color white --days 2 --player Ann --json", named("first")),
  run("challenge --color black --casual --player Cy --json", named("open")),
  run("challenge Di --color white --player Ed --json", named("declined")),
  run("duels --player Di --json"),
  done("accept <first> --player Bob --json", "decline <declined> --player Di --json"),
  done("withdraw <open> --player Cy --json", "if <first> f3 THEN e5 --player Bob --json"),
  done("move <first> f3 --player Ann", "move <first> e5 --player Cy"),
  done("draw <first> --player Ann --json"),
  run("duels --player Bob --json"),
  playOut("<first>", "g4 Qh4#", "Ann Bob"),
  quietly("run"),
  ["first", "open", "declined"].map(shown),
  runs("ratings", "ratings --json --player Ann", "pgn <first>", "pgn --all --kind team"),
  run("rematch <first> --player Ann --json", named("again")),
  done("accept <again> --player Bob", "resign <again> --player Bob --json", "run"),
  runs("vacation 3 --player Ann --json", "vacation 0 --player Ann", "vacation 99 --player Ann"),
  run("games --kind vote --json"),
  { collect: "outbox", only: [] },
];

const bots = [
  [
    "bot --level 2 e4 d5 exd5",
    "bot --level 3 --json --fen '7k/8/6K1/8/8/8/8/R7 w - - 0 1'",
    "bot --level 11",
  ].map((line) => bare(line)),
  run("challenge --bot 1 --color white --casual --clock 3+2 --player Ann --json"),
  runs("move Y1 e4 --player Ann", "undo Y1 --player Ann --json", "show Y1 --json"),
  runs("resign Y1 --player Ann", "club --player Ann --json"),
  reply("Flo", "CHALLENGE BOT 2 BLACK\nMOVE Y2 e5\nUNDO Y2\nRESIGN Y2\nCLUB"),
  run("ratings --club --json"),
];

const credits = [
  runs("grant 100 --player Ann --json", "grant 50 --player Bob", "grant 0 --player Bob"),
  runs("buy-move --player Ann --json", "buy-move --player Cy"),
  runs("bet 1 white 10 --player Ann --json", "bet 1 black 999 --player Bob"),
  reply("Gil", "CREDITS\nBUY\nBET 1 DRAW 5"),
  runs("credits --player Ann --json", "show 1 --json"),
];

const tournaments = [
  run(
    "tournament create Cup --starts 2026-03-02T12:00:00Z --format round-robin --prize 10 " +
      "--fee 5 --move-hours 2 --playing-hours 9-23 --repeat-days 7 --json",
    { keep: { cup: ["json.tournament_id"] } },
  ),
  runs("tournament enter --player Ann --json", "tournament enter <cup> --player Bob"),
  runs("tournament enter --player Cy", "tournament withdraw <cup> --player Bob --json"),
  reply("Gil", "TOURNAMENTS\nTOURNAMENT <cup>\nENTER <cup>\nLEAVE <cup>"),
  runs("tournament list --json", "tournament show <cup> --json"),
  runs("tournament cancel <cup> --json", "run", "credits --player Ann --json"),
];

const api = [
  serve,
  post("Hal", "grant", { amount: 30 }, { headers: { "X-ChessHive-Host-Secret": hostSecret } }),
  post("Hal", "buy-move", {}),
  post("Hal", "bet", { game_id: 2, result: "draw", amount: 5 }),
  post("Hal", "vacation", { days: 2 }),
  post("Hal", "challenge", { bot: 1, color: "white", casual: true }),
  post("Hal", "move", { game_id: "Y3", move_notation: "e4" }),
  post("Hal", "undo", { game_id: "Y3" }),
  post(
    "Hal",
    "challenge",
    { opponent: "Ida", color: "white", days: 1 },
    { ...named("posted", "json.facts.game_id"), only: ["status"] },
  ),
  post("Ida", "accept", { game_id: "<posted>" }, { only: ["status"] }),
  post("Ida", "if", { game_id: "<posted>", moves: "e4 THEN c5" }, { only: ["status"] }),
  ["credits", "club", "duels"].map((query) => ask(query, { as: "Hal" })),
  ["ratings", "ratings&club=true", "tournament-list", "tournament-show&tournament_id=<cup>"]
    .concat("leaderboard&type=credits", "puzzles")
    .map((query) => ask(query)),
  post("Hal", "set-password", { password: "Correct-horse-9" }, { only: ["status", "json"] }),
  post(undefined, "sign-in", { username: "Hal", password: "Correct-horse-9" }, { only: ["json"] }),
  post(undefined, "sign-in", { username: "Hal", password: "wrong" }),
  stop,
];

const moreJson = [
  runs("say 3 Hello --player Ann --json", "suggest 3 e4 --player Ann --json"),
  runs("predict 3 draw --player Ann --json", "join-team T1 white --player Ann --json"),
  runs("tell-team T1 Hello --player Ann --json", "solve Qd8+ --player Ann --json"),
  run("puzzles --player Ann --json"),
];

export const club = [
  newHive("piece_puzzles = no"),
  echo("charter", keyOf("alder")),
  [duels, bots, credits, tournaments, moreJson, api],
];

const laterKeys = `aka = 21:1/1
former_address = 999:1/2
bbs_address = 999:1/3
bbs_name = The Alder BBS
sysop_name = Ann Lee
free_after_hours = 12
piece_puzzles = no
duels = no
tournaments = no
credits = no
club = no
live = no
masks = no
duels_at_once = 2
move_reward = 2
mate_reward = 20
streak_reward = 3
vote_reward = 2
solve_reward = 3
first_solve_reward = 4
move_price = 5
moves_sold_per_day = 1
greatest_stake = 50`;

export const sysop = [
  newHive(),
  runs("move 1 e4 --player Queenie", "join-names Ann Queenie", "join-names", "part-name Queenie"),
  run("account Ann --password-stdin", { input: "Correct-horse-9\n" }),
  runs("account Ann --remove", "mail-to Ann", "run", "backup copy.db"),
  done("move 1 e5 --player Bob", "restore copy.db"),
  run("show 1 --json"),
  { write: "in/.keep", text: "" },
  { write: "out/.keep", text: "" },
  quietly("exchange alder/in alder/out --zone 999"),
  done("door --connect absent.sock --player Ann", "door --listen absent/door.sock --allow root"),
  { configure: laterKeys.split("\n") },
  hour(7),
  quietly("run"),
  echo("charter", keyOf("alder")),
  { configure: ["news_echo = CHESS", "news_period = daily"] },
  quietly("run"),
  runs("duels --player Ann", "credits --player Ann", "club --player Ann", "tournament list"),
  list("bulletins"),
  bare("init --home point --address 999:1/100.9 --link 999:1/100,PW --host 127.0.0.1 --bbs hpt", {
    only: ["exit"],
  }),
  bare("init --home point --host 127.0.0.1 --binkd-only", { only: ["exit"] }),
  { write: "../four.txt", text: "e2e4\n" },
  ["e2e4 --json", "--file four.txt --list", "e2e4 --pgn sw", "e2e5"].map((line) =>
    bare(`duplicate ${line}`),
  ),
];
