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
export const corrections = [];
