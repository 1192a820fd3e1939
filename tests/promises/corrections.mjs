// Results that a release got wrong, and what they are now. A recording is never edited.
//
//   {
//     release: "0.1.0",
//     step: "api: GET /api?endpoint=game&id=1", // or a list of names
//     field: "json.moves[0].san", // as a failure prints it, a part of that, or "" for all
//     value: "e4", // or, for every string in the field, replace: ["old", "new"]
//     reason: "Why the recorded result was wrong.",
//   }
//
// The replay fails if any step that an entry names does as well without it.
const release = "0.1.0";
const onePerson = "A local player is at the BBS's address, as they are by netmail.";
const everyKind = "Vote games, team games and duels are games too.";
const moreEvents = "The arbiter posts a second puzzle and its ledgers too, and each is an event.";
const talkKey = "Team talk travels encrypted, and the entry that brings its key is an event.";
const predictMaybe = "api: POST /api?endpoint=predict as Cy 3 maybe";
const bonus = "Lichess's accuracy formula adds 1, which its published page leaves out.";

// In a game's JSON: White's accuracy, and that of the players at these places in the list.
const accuracies = (step, white, players) =>
  [
    ["white_accuracy", white],
    ...Object.entries(players).map(([place, value]) => [`players[${place}].accuracy`, value]),
  ].map(([name, value]) => ({
    release,
    step,
    field: `json.analysis.${name}`,
    value,
    reason: bonus,
  }));

const percentages = (step, ...recorded) =>
  recorded.map((percent) => ({
    release,
    step,
    field: "",
    replace: [` ${percent}%`, ` ${percent + 1}%`],
    reason: bonus,
  }));

export const corrections = [
  ...[
    ["point: show 6 --json", "json.moves[0].player_node"],
    ["point: GET /api?endpoint=session as Kay", "json.player.player_node"],
    ["point: echo move", "posts[2].event.player_node"],
  ].map(([step, field]) => ({ release, step, field, value: "999:1/100", reason: onePerson })),
  ...[
    ["commands: verify", "8 games", "11 games"],
    ["members: verify", "5 games", "7 games"],
    ["released: verify", "6 games", "8 games"],
  ].map(([step, ...replace]) => ({ release, step, field: "output", replace, reason: everyKind })),
  ...[
    ["commands: run --dry-run", "69a551bd", "69a551bf"],
    ["commands: verify", "54 events", "65 events"],
    ["commands: rebuild", "54 events", "65 events"],
    ["commands: export history.txt", "54 events", "65 events"],
    ["commands: import history.txt", "54 known", "65 known"],
    ["members: export history.txt", "12 events", "15 events"],
    ["members: import history.txt", "12 events", "15 events"],
    ["members: verify", "21 events", "27 events"],
    ["released: verify", "27 events", "29 events"],
  ].map(([step, ...replace]) => ({ release, step, field: "output", replace, reason: moreEvents })),
  { release, step: "routes: GET /events", field: "json.events", value: 30, reason: moreEvents },
  {
    release,
    step: "api: GET /api?endpoint=games&kind=blitz",
    field: "json.error",
    value: "kind must be one of all, classic, vote, team, duel",
    reason: everyKind,
  },
  {
    release,
    step: "api: POST /api?endpoint=tell-team as Di T1 Let me in",
    field: "json.error",
    value: "You are in no team in game T1. Join one first.",
    reason: "Nobody on a page sends commands.",
  },
  ...["json.error", "json.text"].map((field) => ({
    release,
    step: predictMaybe,
    field,
    value: "result must be white, black or draw.",
    reason: "A wrong field is named, not quoted as a line that nobody wrote.",
  })),
  {
    release,
    step: "commands: backup copy.db",
    field: "output",
    value: "Copied the database, key, settings and templates to <scratch>/copy.db.\n",
    reason: "A backup that lacks the key cannot bring a node back.",
  },
  ...["json.message", "json.text"].map((field) => ({
    release,
    step: "api: POST /api?endpoint=command as Kay GAMES",
    field,
    replace: ["today: 2, 3,", "today: 3, 2,"],
    reason: "A list for people leads with the furthest game, or no game of a small hive ends.",
  })),
  ...[
    ["commands: resign 3 white --player Ida", "output", "give the command"],
    ["robot: Ida writes resign 3 white", "mail[0].text", "send"],
  ].map(([step, field, words]) => ({
    release,
    step,
    field,
    replace: [`To play the next move, ${words}:\n  MOVE 3 2...<your move>`, ""],
    reason: "A move would undo the end that has been agreed.",
  })),
  ...accuracies("commands: show V1 --json", 50, { 1: 50, 2: 45 }),
  ...accuracies("api: GET /api?endpoint=game&id=V1", 50, { 0: 61 }),
  ...accuracies(
    [
      "commands: analysis 1 --json --player Ann",
      "api: GET /api?endpoint=analysis&game_id=1",
      "routes: GET /data/games/1.json",
    ],
    50,
    { 1: 86, 2: 45, 3: 13 },
  ),
  ...accuracies("released: show 1 --json", 40, { 2: 65, 3: 15 }),
  ...percentages(
    [
      "commands: show V1",
      "robot: Ida writes MOVE 1 a3 / MOVE 99 e4 / MOVE V1 e4 / MOVE e4",
      "robot: Ann writes BOARD 1 TEXT / BOARD 99",
    ],
    49,
  ),
  ...percentages(
    ["commands: analysis 1", "robot: Ann writes analysis 1 / puzzle 2026-03-02"],
    49,
    85,
    44,
    12,
  ),
  ...percentages("released: analysis 1", 39, 64, 14),
  ...["0.1.0", "0.2.0"].map((each) => ({
    release: each,
    step: "commands: echo comment suggestion prediction solve team_join team_talk vote draw withdraw",
    field: "posts[9]",
    value: undefined,
    reason: "Anyone on the echo could read a plain `team_talk`, so none is posted.",
  })),
  ...[
    [["commands: verify", "commands: rebuild", "commands: export history.txt"], "65 ev", "66 ev"],
    ["commands: import history.txt", "65 known", "66 known"],
  ].map(([step, ...replace]) => ({
    release: "0.2.0",
    step,
    field: "output",
    replace,
    reason: talkKey,
  })),
  {
    release: "0.2.0",
    step: "routes: GET /events",
    field: "json.events",
    value: 30,
    reason: talkKey,
  },
];
