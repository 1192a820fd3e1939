// Where a recording does not bind later releases. A recording is never edited.

const offerWaits = "An offer of a draw on one's own turn waits for the move.";
const unplayed = "A game that is resigned before each side has moved has no result.";

// Results that a release got wrong, and what they are now. `field` is as a failure prints it, or a
// part of that. The replay fails if the step does as well without its correction.
export const corrections = [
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
