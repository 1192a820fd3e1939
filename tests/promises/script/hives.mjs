// Several nodes, the home that 0.1.0 wrote, and a node at a point.
import { ask, echo, fingerprint, hour, init, keyOf, list, mail, newHive } from "./steps.mjs";
import { post, quietly, run, runs, serve, stop } from "./steps.mjs";

const turn = (home, ...others) => [{ enter: home }, run("run"), { carry: others }];

const joining = [
  echo("charter", keyOf("alder")),
  run("invite", { keep: { invite: ["output", "hive1[\\w-]{68}"] } }),
  init("birch", "999:1/2", "--join <invite>"),
  { configure: ["eco = absent.pgn", "web_secret = a-secret-of-the-host"] },
  runs("run", "status", "doctor", "games --json", "move 1 e4 --player Ann"),
  echo("join", keyOf("birch")),
  serve,
  post("Ann", "move", { game_id: 1, move_notation: "e4" }),
  stop,
  { carry: ["alder"] },
  hour(1),
  { enter: "alder" },
  runs(
    "run",
    "members",
    "members --json",
    "admit 999:1/3",
    "admit 999:1/2 --fingerprint 0000-0000",
  ),
  runs("admit 999:1/2 --fingerprint <birch_fingerprint>", "admit 999:5/5 --unsigned", "run"),
  echo("charter"),
  { carry: ["birch"] },
  turn("birch", "alder"),
  runs("members --json", "invite", "admit 999:1/3 --unsigned", "expel 999:1/1"),
];

const plainMove = JSON.stringify({
  type: "move",
  game_id: 2,
  move_number: 1,
  color: "white",
  player_name: "Pat",
  player_node: "999:5/5",
  move_notation: "e4",
  board_fen: "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1",
  is_check: false,
  timestamp: "2026-03-02T12:00:00Z",
});

// Birch's players are the later in two races, and are told so.
const playing = [
  hour(2),
  { enter: "alder" },
  quietly("move 1 d4 --player Ann"),
  quietly("move 3 c4 --player Ann"),
  run("run"),
  hour(3),
  { enter: "birch" },
  quietly("move 1 e4 --player Bob"),
  mail("Cy", "MOVE 3 Nf3"),
  { carry: ["alder"] },
  { enter: "alder" },
  { deliver: plainMove, from: "Pat", to: "All", author: "999:5/5", area: "COMMCHESS_SYNC" },
  turn("alder", "birch"),
  run("show 2 --json"),
  { enter: "birch" },
  run("run"),
  { collect: "outbox" },
  runs("show 1 --json", "status"),
  serve,
  ask("session", { as: "Bob" }),
  post("Bob", "dismiss-notices"),
  ask("session", { as: "Bob" }),
  stop,
  [8, 15, 22].map((hours) => [hour(hours), turn("birch", "alder"), turn("alder", "birch")]),
  echo("sync", { most: 1 }),
  runs("members --json", "export history.txt"),
  init("cedar", "999:1/3", "--join <invite>"),
  runs("import history.txt", "games --json"),
];

const succession = [
  hour(23),
  { enter: "birch" },
  run("rotate-key", { keep: { new_fingerprint: ["output", fingerprint] } }),
  turn("birch", "alder"),
  { enter: "alder" },
  runs("run", "members --json", "admit 999:1/2", "expel 999:5/5", "expel 999:5/5"),
  turn("alder", "birch"),
  hour(24),
  { enter: "birch" },
  run("run"),
  run("take-over", { keep: { heir: ["output", "hive1[\\w-]{68}"] } }),
  turn("birch", "alder"),
  { enter: "alder" },
  runs("run", "pin nonsense", "pin <heir>", "run", "members --json", "games --json", "verify"),
  { enter: "birch" },
  run("expel 999:1/1"),
  run("rotate-key", {
    keep: { last_fingerprint: ["output", fingerprint], last_invite: ["output", "hive1[\\w-]{68}"] },
  }),
  run("members --json"),
];

export const members = [newHive(), joining, playing, succession];

const stored = (line) => run(line, { unmasked: true });

const releasedHome = [
  { at: "2026-02-08T02:23:00Z" },
  { enter: "home", address: "999:1/100.9", release: "0.1.0" },
  { configure: ["eco = absent.pgn", "web_secret = a-secret-of-the-host"] },
];

export const released = [
  releasedHome,
  stored("inspect --json home/outbox/999.1.100.0/6987f38d.pkt"),
  run("export history.txt"),
  { read: "../history.txt", unmasked: true },
  run("run"),
  { collect: "outbox" },
  runs("invite", "status", "members", "ban", "hide", "verify", "games --all --json"),
  ["show 1 --json", "show 5 --json", "chat 1", "pgn 1"].map(stored),
  runs("analysis 1", "puzzle 2026-02-07 --json"),
  list("site", { except: "assets/" }),
  { read: "site/data/players/1a680a0182b42dff.json" },
  { read: "bulletins/leaderboard.txt" },
  mail("Ann", "CHAT T1\nSTATS\nMOVE 6 e4"),
  echo("move"),
];

// All that depends on where a point's own players are taken to be.
export const point = [
  releasedHome,
  run("run"),
  quietly("move 6 e4 --player Kay"),
  run("show 6 --json"),
  serve,
  ask("session", { as: "Kay" }),
  ask("player-stats&player_name=Flo&player_node=999:1/100.9"),
  stop,
  echo("move"),
];
