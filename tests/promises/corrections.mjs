// Where a recording does not bind later releases. A recording is never edited.

const offerWaits = "An offer of a draw on one's own turn waits for the move.";
const unplayed = "A game that is resigned before each side has moved has no result.";

// In the recorded steps each ballot closes this many seconds after its first vote.
const BALLOT = 25 * 3600;
const atClosing = (time) =>
  new Date(Date.parse(time) + 1000 * BALLOT).toISOString().replace(".000", "");
const movesAtClosing = (moves) =>
  moves.map((move) => ({ ...move, timestamp: atClosing(move.timestamp) }));
const pgnAtClosing = (pgn) =>
  pgn
    .replace(/\S+T\S+Z/g, (text) => text.replace(/\d[\d-]+T[\d:]+Z/, atClosing))
    .replaceAll('[Date "2026.03.02"]', '[Date "2026.03.03"]');
const sealAtClosing = ({ event, ...post }) => ({
  ...post,
  event:
    event.type === "ballot_seal"
      ? { ...event, plies: event.plies.map(([move, by, time]) => [move, by, time + BALLOT]) }
      : event,
});
const datedByClosing = [
  ["commands: echo ballot_seal seal", "posts", (posts) => posts.map(sealAtClosing)],
  ["commands: games --all --votes --json", "json[2].ended_at", atClosing],
  ["commands: show V1 --json", "json.ended_at", atClosing],
  ["commands: show V1 --json", "json.moves", movesAtClosing],
  ["commands: pgn V1", "output", pgnAtClosing],
  ["commands: pgn --all --votes", "output", pgnAtClosing],
  ["api: GET /api?endpoint=games&kind=vote&status=completed", "json[0].ended_at", atClosing],
  ["api: GET /api?endpoint=game&id=V1", "json.ended_at", atClosing],
  ["api: GET /api?endpoint=game&id=V1", "json.moves", movesAtClosing],
  ["api: GET /api?endpoint=pgn&game_id=V1", "body", pgnAtClosing],
].map(([step, field, value]) => ({
  release: "0.2.0",
  step,
  field,
  value,
  reason: "A ballot's move is made when the ballot closes, not when somebody first votes for it.",
}));

// Results that a release got wrong, and what they are now, as a value or a function of the recorded
// one. `field` is as a failure prints it, or a part of that. The replay fails if the step does as
// well without its correction.
export const corrections = [
  ...datedByClosing,
  {
    release: "0.2.0",
    step: "routes: GET /login?token=<token> (2)",
    field: "type",
    value: "text/html; charset=utf-8",
    reason: "A link that no longer works leads to a page, which says how to get another.",
  },
  {
    release: "0.2.0",
    step: "club: pgn <first>",
    field: "output",
    value: (pgn) => pgn.replace('[Round "<first>"]', '[Round "-"]'),
    reason: "A duel that is in no tournament has no round.",
  },
  {
    release: "0.2.0",
    step: "club: show <declined> --json",
    field: "json.black",
    value: null,
    reason: "The name of somebody who has never played is not published unless they accept.",
  },
  {
    release: "0.2.0",
    step: "commands: echo comment suggestion prediction solve team_join team_talk vote draw withdraw",
    field: "posts[9]",
    value: undefined,
    reason: "Anyone on the echo could read a plain `team_talk`, so none is posted.",
  },
  {
    release: "0.2.0",
    step: "routes: GET /events",
    field: "json.events",
    value: 30,
    reason: "Team talk travels encrypted, and the entry that brings its key is an event.",
  },
  {
    release: "0.2.0",
    step: "club: duels --player Bob --json",
    field: "json.duels[0].duel.draw_offered_by",
    value: null,
    reason: offerWaits,
  },
  {
    release: "0.2.0",
    step: "club: duels --player Bob --json",
    field: "json.duels[0].duel.own.is_offered_a_draw",
    value: false,
    reason: offerWaits,
  },
  {
    release: "0.2.0",
    step: "club: club --player Ann --json",
    field: "json.history",
    value: [],
    reason: unplayed,
  },
  {
    release: "0.2.0",
    step: "club: GET /api?endpoint=ratings",
    field: "json",
    value: [
      { player_name: "Bob", player_node: "999:1/1", rating: 1416, games: 1 },
      { player_name: "Ann", player_node: "999:1/1", rating: 1384, games: 1 },
    ],
    reason: unplayed,
  },
];

// The steps and the JSON fields that a release recorded, but that none of its docs shows.
export const undocumented = {
  "0.2.0": {
    steps: ["api: GET /api?endpoint=game&game_id=2"],
    fields: `brief_id destination entrant_count free_from games_finished has_bracket has_stakes
      is_open is_vouched_for lan last_heard opponent_node prize_shares remote_moves
      resigned`.split(/\s+/),
  },
};
