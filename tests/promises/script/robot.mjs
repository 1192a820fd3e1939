// Every verb by netmail, as people write it.
import { mail, newHive, reply, run, steadily } from "./steps.mjs";

const moves = [
  mail("Ann", "HELP"),
  mail("Ann", "GAMES"),
  mail("Ann", "MOVE 1 f3"),
  mail("Jörg", "move #1 1...e7-e5"),
  mail("Cy", "", { subject: "MOVE 1 g2g4" }),
  mail("Di", "Hello,\n\n AB> MOVE 2 a3\n1 Qh4#\n\n-- \nMOVE 2 h3", { author: "999:2/115.7" }),
  mail("Ed", "BOARD 2", { keep: { board: ["mail[0].msgid"] } }),
  mail("Ed", "e4", { replyTo: "<board>" }),
  mail("Flo", "e5", { subject: "Re: ChessHive game #2, 1..." }),
  mail("Gil", "Please move 2 Nf3, thanks"),
  mail("Hal", "%MOVE 2 Nc6; /stats"),
  mail("J\x94rg", "MOVE 3 d4", { latin1: true }),
  mail("Cy", "MOVE 3 d5\nMOVE 4 e4"),
  mail("Gil", "MOVE 2 Bb5"),
  mail("Ida", "MOVE 2 Ke3\nMOVE 2 1. e4"),
  mail("Ida", "MOVE 1 a3\nMOVE 99 e4\nMOVE V1 e4\nMOVE e4"),
  mail("Ida", "MOVE 3 c4"),
  mail("Ida", "MOEV 2 e4\nPLAY 2 e4\nBOARD two\nDIGEST"),
  mail("Ida", "How are you all today?"),
];

const reading = [
  mail("Ann", "games open, GAMES MINE"),
  mail("Ann", "Board 3 ansi"),
  mail("Ann", "BOARD 1 TEXT\nBOARD 99"),
  mail("Ann", "HISTORY 1\nhistory #2\nPGN 1\npgn 99"),
  mail("ANN", "STATS\nTOP"),
  mail("Ann", "top 5 please", { to: "chesshive" }),
  mail("AreaFix", "HELP"),
  mail("Ann", "HELP", { subject: "Returned mail" }),
  mail("Ann", "HELP", { to: "Sysop" }),
  reply("Max", "UNWATCH 2\n".repeat(21)),
];

const settings = [
  reply("Ed", "WATCH 2\nwatch #3\nWATCH 1\nWATCH 99\nUNWATCH 3\nDIGEST ON"),
  reply("Flo", "digest on\nDigest Off\nunwatch all"),
  mail("Kay", "PROTECT", { keep: { key: ["mail[0].text", "KEY (\\S+)"] } }),
  mail("Kay", "KEY <key>\nSTATS"),
  mail("Kay", "STATS"),
  mail("Kay", "KEY 2222-2222-2222\nSTATS"),
  mail("Kay", "protect"),
  mail("Kay", "UNPROTECT", { subject: "<key>" }),
  mail("Kay", "LOGIN"),
  { configure: ["web_url = https://bbs.example.org/chess"] },
  mail("Kay", "login", { keep: { token: ["mail[0].text", "token=(\\S+)"] } }),
];

const modes = [
  mail("Ann", "VOTE V1 e4"),
  mail("Cy", "vote d4\nvote v1 1. e4\nVOTE V1 e5\nVOTE 2 a6"),
  mail("Ann", "JOIN T1 WHITE\nTEAM T1 Push, and keep pushing\nVOTE T1 c4\nCHAT T1"),
  mail("Cy", "TEAM T1 Hello\njoin black\nJOIN T1 WHITE\nVOTE T1 e4\nchat t1"),
  mail("Jörg", "SAY 2 Grüße; well played\nsay 2 1... was solid\nSAY 99 Hello"),
  mail("Ann", "SUGGEST 2 Bb5 the Spanish\nsuggest 2 f1c4\nSUGGEST 2 Ke3"),
  mail("Ann", "PREDICT 2 WHITE\npredict 3 draw\nPREDICT 4 0-1\nPREDICT 1 BLACK\nCHAT 2"),
  reply("Ed", "DRAW 2\nWITHDRAW 2\nwithdraw 2\nDRAW 3"),
  reply("Jörg", "RESIGN 3\nRESIGN 3 BLACK"),
  reply("Ida", "resign 3 white"),
  mail("Di", "PUZZLE\nSOLVE Qd7\nSOLVE Qd8+\nsolve Re8"),
  mail("Ed", "solve 2026-03-02 Qd8+ Bxd8 Re8#\nPUZZLE 2020-01-01"),
  mail("Ed", "ANALYSIS 2"),
  steadily(7),
  run("run"),
  steadily(25),
  run("run"),
  { collect: "outbox" },
  mail("Ann", "analysis 1\npuzzle 2026-03-02"),
  mail("Ann", "INBOX\nPLAYERS\nWHO\nFEN 2\nHELP DUELS\nLIVE"),
  mail("Nia", "STOP"),
  reply("Nia", "NOTIFY ON\nBLOCK Ann\nUNBLOCK Ann\nVACATION 2\nSTOP\nFORGET"),
  mail("Ann", "BOARD V1\nHISTORY V1\nPGN T1"),
];

export const robot = [newHive(), moves, reading, settings, modes];
