// Where a recording does not bind later releases. A recording is never edited.

// Results that a release got wrong. Each has the `release`, the `step` by its name, the `field` as a
// failure prints it or a part of that, a `reason`, and the right `value`, or a function that makes
// it from the recorded one. The replay fails if the step does as well without its correction.
export const corrections = [];

// By release: the `steps` and the JSON `fields` that it recorded, but that none of its docs shows.
export const undocumented = {};
