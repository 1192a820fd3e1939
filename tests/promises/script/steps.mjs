// Short ways to write steps. stage.mjs says what each kind does.

const wordsOf = (line) => line.match(/'[^']*'|\S+/g).map((word) => word.replace(/^'|'$/g, ""));

export const run = (line, more) => ({ run: wordsOf(line), ...more });
export const runs = (...lines) => lines.map((line) => run(line));
export const bare = (line, more) => run(line, { bare: true, ...more });

/** A command whose text another step has recorded. */
export const quietly = (line) => run(line, { only: ["exit"] });

export const mail = (from, text, more) => ({ mail: text, from, ...more });
export const reply = (from, text) => mail(from, text, { proved: true });
export const echo = (types, more) => ({ echo: types.split(" "), grows: ["posts"], ...more });
export const list = (folder, more) => ({ list: folder, grows: ["files"], ...more });

export const serve = { serve: ["--listen", "127.0.0.1:0"] };
export const stop = { stop: true };
export const get = (target, more) => ({ http: `GET ${target}`, ...more });
export const ask = (query, more) => get(`/api?endpoint=${query}`, more);
export const post = (as, endpoint, body, more) => ({
  http: `POST /api?endpoint=${endpoint}`,
  as,
  body,
  ...more,
});

/** So many hours into the scene. */
export const hour = (hours) => ({
  at: new Date(Date.UTC(2026, 2, 2, 9 + hours)).toISOString().replace(".000", ""),
});

/** The same, with cron running on the way, so that the time counts. */
export const steadily = (hours) => ({ ...hour(hours), runsEvery: 3 });

export const hostSecret = "another-secret-of-the-host";
export const fingerprint = "(?:[0-9a-f]{4}-){4}[0-9a-f]{4}";

export const init = (home, address, flags = "") => [
  { enter: home, address },
  run(`init --address ${address} --link 999:1/100,PW --timezone UTC ${flags}`, {
    keep: { [`${home}_fingerprint`]: ["output", fingerprint] },
    pick: "^(Made|Its key) .*",
  }),
];

// Its scores follow from the number of moves alone, and a rook's pawn can always step in our games.
const engine = `while read -r line; do
  set -- $line
  case $1 in
    uci) echo uciok ;;
    isready) echo readyok ;;
    position) plies=$(($# - 3)) ;;
    go) echo "info depth 1 score cp $((plies * plies * 40))"
        [ $((plies % 2)) = 0 ] && echo bestmove a2a3 || echo bestmove a7a6 ;;
  esac
done
`;

const mateInTwo = "r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - - 1 1";

/** A new hive, alder, that depends on no file or program of the machine's but sh. */
export const newHive = (...settings) => [
  hour(0),
  init("alder", "999:1/1"),
  { write: "engine.sh", text: engine },
  { write: "eco.pgn", text: '[ECO "B00"]\n[Opening "King\'s pawn"]\n\n1. e4 *\n' },
  { write: "puzzles.pgn", text: `[Event "?"]\n[SetUp "1"]\n[FEN "${mateInTwo}"]\n\n*\n` },
  {
    configure: [
      "engine = sh engine.sh",
      "eco = eco.pgn",
      "puzzle_file = puzzles.pgn",
      "web_secret = a-secret-of-the-host",
      `host_secret = ${hostSecret}`,
      ...settings,
    ],
  },
  run("run"),
  run("status", { keep: { hive: ["output", "of hive (\\S+),"] }, pick: "^Node .*" }),
];

/** Keeps a home's public key from the first event of an `echo` step. */
export const keyOf = (home) => ({ keep: { [`${home}_key`]: ["posts[0].event.key"] } });

/** Each move is by the next of these players. */
export const playOut = (game, moves, players) =>
  moves
    .split(" ")
    .map((move, index) => quietly(`move ${game} ${move} --player ${players.split(" ")[index]}`));
