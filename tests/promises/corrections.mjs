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
const everyKind = "Vote and team games are games too.";
const predictMaybe = "api: POST /api?endpoint=predict as Cy 3 maybe";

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
  {
    release,
    step: "api: GET /api?endpoint=games&kind=blitz",
    field: "json.error",
    value: "kind must be one of all, classic, vote, team",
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
];
