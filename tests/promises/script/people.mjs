// The inbox, finding and refusing opponents, live games, and what a sysop does by hand.
import { ask, bare, hour, newHive, playOut, post, quietly, run, runs } from "./steps.mjs";
import { serve, stop } from "./steps.mjs";

const status = { only: ["status"] };

const duel = [
  playOut(1, "e4 e5", "Ann Bob"),
  run("players --json --player Ann"),
  run("challenge Bob --color white --player Ann --json", { keep: { duel: ["json.game_id"] } }),
  runs("inbox --player Bob --brief", "inbox --player Bob --json"),
  ["accept Ann --player Bob", "give-time Ann 2 --player Bob --json"].map(quietly),
  run("move Bob d4 --player Ann --json"),
  quietly("door --notice --player Bob"),
  ["move Ann d5 --player Bob", "annul <duel> --json", "run"].map(quietly),
  run("show <duel> --json"),
  run("challenge Anne --new --color white --player Cy --json", { keep: { new: ["json.game_id"] } }),
  ["accept <new> --player Anne", "abort <new> --player Cy --json"].map(quietly),
  runs("block Ann --player Bob --json", "unblock Ann --player Bob --json"),
];

const live = [
  run("challenge Bob --clock 3+2 --color white --player Ann --json"),
  ["accept Z1 --player Bob", "move Z1 e4 --player Ann", "move Z1 e5 --player Bob"].map(quietly),
  runs("live --json --player Ann", "live Z1 --json --player Ann"),
  runs("resign Z1 --player Bob --json", "club --player Ann --json"),
];

const api = [
  serve,
  post("Ann", "attend", {}),
  ["inbox", "live", "live&game_id=Z1", "players"].map((query) => ask(query, { as: "Bob" })),
  post("Bob", "seen", { game_id: 1, ply: 2 }),
  post("Di", "move", { game_id: 2, move_notation: "c4", request_id: "one" }, status),
  post("Di", "receipt", { post: "move", id: "one" }),
  post("Di", "receipt", { post: "move", id: "two" }),
  post("Di", "move", { game_id: 3, move_notation: "c4", request_id: "two" }, status),
  post("Di", "block", { name: "Ann" }),
  post("Di", "unblock", { name: "Ann" }),
  post("Di", "prove-name", { secret: "a guess" }, status),
  post("Di", "forget", {}, status),
  stop,
];

const byHand = [
  runs("pause --json", "resume --json", "announce Off on Sunday --json", "announce --clear"),
  ["mask Bob --json", "unmask Bob --json", "forget --player Cy --json"].map(quietly),
  hour(1),
  quietly("run --soon"),
  ["init", "init --bbs synchronet"]
    .concat("init --address 999:1/9.9 --link 999:1/9,PW --echo FSX_DAT --listen 24555")
    .map((line) => bare(`${line} --home alone`, { only: ["exit"] })),
];

export const people = [
  newHive("piece_puzzles = no", "run_soon_seconds = 0"),
  duel,
  live,
  api,
  byHand,
];
