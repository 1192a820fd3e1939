// The command line and the config, at a hive of one.
import { bare, echo, fingerprint, hour, keyOf, list, mail, newHive } from "./steps.mjs";
import { playOut, quietly, run, runs, steadily } from "./steps.mjs";

const promotion = "'8/4P1k1/8/8/8/8/8/4K3 w - - 0 1'";

export const tools = [
  hour(0),
  bare("--version", { pick: "^chesshive(?= \\d+\\.\\d+\\.\\d+)" }),
  bare("--help", { pick: "(?<=^  )[a-z-]+" }),
  bare("move --help", { pick: "^Usage: .*|--player NAME" }),
  ...["castle", "perft", "perft 1 --colour", "perft 13", "--now yesterday games"].map((line) =>
    bare(line, { only: ["exit"] }),
  ),
  bare("games", { only: ["exit"] }),
  {
    write: "games.pgn",
    text: '[Event "A"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n[Event "B"]\n\n1. d4 *\n',
  },
  [
    "perft 3",
    `perft 2 --fen ${promotion}`,
    "replay e4 e5",
    "replay --json 1. e4 e7-e5 g1f3 Nc6 Bc4 Bc5 0-0",
    `replay --json --fen ${promotion} e7e8=N`,
    `replay --json --fen ${promotion} e8`,
    "replay --json --fen '7k/8/6K1/8/8/8/8/5Q2 w - - 0 1' Qf7",
    "replay --json --fen '7k/8/8/8/8/8/8/R3K3 w - - 99 80' Ra2",
    "replay --json Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8",
    "replay --json e5",
    "replay --json Nf3 a6 d3 a5 Nd2",
    "replay --json banana",
    "replay --json --fen nonsense",
    "replay e5",
    "replay --pgn games.pgn",
    "replay --pgn games.pgn --json",
    "replay --pgn absent.pgn",
    "inspect games.pgn",
    "inspect absent.pkt",
  ].map((line) => bare(line)),
  { enter: "files", address: "999:1/1" },
  { deliver: "Gr\x81\xe1e", from: "J\x94rg", latin1: true, file: "letter.pkt" },
  bare("inspect files/letter.pkt"),
  bare("inspect --json files/letter.pkt"),
  bare("inspect --json --charset CP866 files/letter.pkt"),

  // This home is never run, so its mailer calls nobody.
  { enter: ".chesshive", address: "999:1/7" },
  bare(
    "init --address 999:1/7@testnet --link 999:1/100,PW --link 999:1/101 " +
      "--host 127.0.0.1:24555 --session-password SESSION --timezone Europe/Berlin",
    { keep: { fingerprint: ["output", fingerprint] }, pick: "^(Made|Its key| +binkd:) .*" },
  ),
  { read: "chesshive.conf", pick: "^\\w.*" },
  { read: "binkd.conf", pick: "^(address|node) .*" },
  bare("members --json"),
  bare("init --address 999:1/7"),
  bare("--home other init --address nowhere"),
  bare("--home other init --address 999:1/8", { only: ["exit"] }),
  bare("members", { environment: { CHESSHIVE_HOME: "other" }, pick: "999:\\S+ +arbiter" }),
];

const classicGames = [
  runs("move 1 f3 --player Ann", "move 1 1... e5 --player 'Bob Brown'"),
  playOut(1, "g4", "Cy"),
  runs(
    "move 1 Qh4 --player Jörg",
    "move 1 a3 --player Di",
    "move 2 e2-e4 --player Ann",
    "move 3 d4 --player Ann",
    "move 2 e4 --player Di",
    "move 2 5...e5 --player Di",
    "move 99 e4 --player Di",
    "move V1 e4 --player Di",
  ),
  quietly("move 2 e5"),
  playOut(2, "e5 Nf3 Nc6", "Di Ed Flo"),
  playOut(3, "d4 d5 c4", "Gil Hal Ida"),
  runs("run --dry-run", "run --no-publish"),
  echo("charter move game_end new_game puzzle", keyOf("alder")),
  runs("games", "games --json", "games --all", "games --all --json"),
  runs("show 1", "show 1 --json", "show 2", "show 99", "pgn 1", "pgn --all"),
  runs("leaderboard", "leaderboard --json", "status", "doctor"),
  runs("status --json", "status --check"),
];

const talk = [
  runs(
    "say 2 A fine start --player Ann",
    "say 2 1... was expected --player Jörg",
    "suggest 2 Bb5 the Spanish --player Cy",
    "suggest 2 Bc4 --player Di",
    "suggest 2 Ke3 --player Di",
    "predict 2 white --player Ed",
    "predict 2 maybe --player Ed",
    "chat 2",
  ),
  run("chat 2 --json", { keep: { comment: ["json.comments[0].id"] } }),
  runs("hide <comment>", "hide 999:1/1 --player Cy", "hide", "chat 2 --json"),
  runs("unhide <comment>", "unhide 999:1/1 --player Cy", "unhide <comment>", "hide", "pgn 2"),
  runs("puzzle", "puzzle --json", "solve Qd7 --player Ann", "solve Qd8+ --player Ann"),
  runs(
    "puzzle --player Ann",
    "solve Re8# --player Ann",
    "solve 2026-03-02 Qd8 Bxd8 Re8 --player Cy",
  ),
  runs("puzzle 2026-03-02 --json --player Ann", "puzzle 2020-01-01 --json"),
];

const together = [
  runs(
    "join-team T1 white --player Ann",
    "join-team black --player Cy",
    "join-team T1 black --player Ann",
    "tell-team T1 Let us push the king pawn --player Ann",
    "vote T1 e4 --player Ann",
    "vote T1 d4 --player Cy",
    "vote V1 f3 --player Ann",
    "vote f3 --player Cy",
    "vote V1 f3 --player Bob --json",
    "vote V1 e4 --player Di",
    "vote V1 e5 --player Ed",
    "show V1 --player Ann",
    "show V1 --json --player Ann",
    "show T1 --json --player Ann",
    "show T1 --json",
    "chat T1 --player Ann",
    "chat T1 --json --player Cy",
    "games --votes",
    "games --votes --json",
    "draw 2 --player Ann",
    "draw 2 --player Cy",
    "withdraw 2 --player Ann",
    "resign 3 --player Gil",
    "resign 3 white --player Ida",
    "show 3 --json",
  ),
  ["Ann", "Di", "Ed", "Flo"].map((name) => quietly(`draw 2 --player ${name}`)),
  run("run"),
  echo("comment suggestion prediction solve team_join team_talk vote draw withdraw resign seal"),
  ["e5", "g4", "Qh4#"].map((move, index) => [
    hour(25 * (index + 1)),
    run("run"),
    run(`vote V1 ${move} --player ${["Ed", "Ann", "Jörg"][index]}`),
  ]),
  hour(100),
  run("run"),
  echo("ballot_seal seal"),
  runs("games --all --json", "games --all --votes", "games --all --votes --json", "show V1"),
  runs("show V1 --json", "pgn V1", "pgn --all --votes", "vote V1 a3 --player Ann", "puzzle --json"),
  runs("analysis 1", "analysis 1 --json --player Ann", "analysis 4", "analysis 4 --json"),
  { read: "site/data/archive/1.json" },
];

const dropFile = "0\n0\n38400\nA BBS\n1\nKay Real\nKay\n10\n30\n0\n1\n";
const played = { pick: "You played .*?\\.(?=\\s*(\\x1b|$))" };

const door = [
  { write: "drop/DOOR32.SYS", text: dropFile },
  run("door alder/drop", { input: "4\re4\rQ\rQ\r", ...played }),
  run("door alder/drop/DOOR32.SYS --terminal cp437", { input: "5\rc4\rQ\rQ\r", ...played }),
  run("door --player Lou --terminal utf8", { input: "4\rc5\rQ\rQ\r", ...played }),
  run("door --player Lou --terminal ascii", { input: "SAY 4 Hello\r\rQ\r", only: ["exit"] }),
  quietly("door --player Lou --terminal vt52"),
  run("show 4 --json"),
  run("login Kay Real", { keep: { token: ["output", "token=(\\S+)"] } }),
];

const upkeep = [
  runs("ban", "ban 999:6/6", "ban 999:2/115 --player Troll"),
  mail("Troll", "MOVE 4 Nf3"),
  runs("unban 999:2/115 --player Troll", "unban 999:6/6", "unban 999:6/6"),
  { deliver: "STATS", from: "Ann", password: "WRONG", file: "inbound/0000aaaa.pkt" },
  run("run"),
  // The finding begins with a path, which is broken across lines if the scratch folder's is long.
  run("doctor", { pick: "^\\d+ to mend" }),
  runs("retoss 0000aaaa.pkt", "run", "retoss", "retoss absent.pkt"),
  runs("verify", "rebuild", "games --json", "backup copy.db", "export history.txt"),
  runs("import history.txt", "import absent.txt"),
  list("bulletins"),
];

export const commands = [newHive(), classicGames, talk, together, door, upkeep];

const everyKey = `address = 999:1/1
link = 999:1/100,PW
link = 999:1/101
timezone = Asia/Tokyo
echo = OTHER_SYNC
robot = Caissa
charset = CP866
replies_per_day = 1
log = other.log
mailer = sh -c "echo polled > mailer.txt"
mailer_time_limit = 30
inbound = in
outbox = out
site = www
bulletins = screens
eco = eco.pgn
templates = own
web_url = https://bbs.example.org/chess
web_secret = a-secret-of-the-host
host_secret = another-secret-of-the-host
run_soon_seconds = 0
door_idle_seconds = 60
engine = sh engine.sh
analysis_seconds = 5
min_active_games = 3
max_active_games = 4
min_moves_per_day = 4
moves_per_day_divisor = 3
game_abandon_days = 2
allow_self_reply = no
vote_games = no
team_games = off
draws = false
chat = 0
puzzles = No
analysis = no
vote_window_hours = 6
puzzle_file = puzzles.pgn
open_enrolment = yes
`;

const withConfig = (lines) => ({
  write: "chesshive.conf",
  text: `address = 999:1/1\nlink = 999:1/100,PW\n${lines}\n`,
});

export const config = [
  newHive(),
  echo("charter", keyOf("alder")),
  hour(1),
  { write: "chesshive.conf", text: everyKey },
  { write: "own/phrases.txt", text: "subject.reply = From Caissa\n" },
  { deliver: "STATS", from: "\x88\xa2\xa0\xad", latin1: true, to: "Caissa", file: "in/1.pkt" },
  quietly("run"),
  { collect: "out/999.1.100.0" },
  echo("charter"),
  { read: "mailer.txt" },
  { read: "other.log", pick: "netmail from [^:]*" },
  { read: "www/data/games.json" },
  list("screens"),
  run("login Ann", { keep: { token: ["output", "token=(\\S+)"] } }),
  runs("move 1 e4 --player Ann", "move 1 e5 --player Ann", "vote V1 e4 --player Ann"),
  runs("join-team white --player Ann", "draw 1 --player Ann", "say 1 Hello --player Ann"),
  runs("puzzle", "analysis 1"),
  // Its mailer sends nothing, so no time would count.
  { ...hour(1), dropsMailer: true },
  [7, 31, 55, 79].map((hours) => [steadily(hours), quietly("run")]),
  run("show 1 --json"),

  withConfig("bso_outbound = bso/out\nbso_zone = 999\nbso_flavour = hold"),
  quietly("move 4 e4 --player Ann"),
  run("run"),
  list("bso"),

  withConfig("; A comment\n# Another\nReplies-Per-Day = '5'"),
  quietly("games"),
  ["timezon = UTC", "chat = perhaps", "web_secret = short"].map((line) => [
    withConfig(line),
    run("games"),
  ]),
];
