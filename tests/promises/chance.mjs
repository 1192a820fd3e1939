// What differs from one run to the next. A value is masked only if it has the right form.
// Recordings hold these names, so none may change.
import { mapLeaves } from "./values.mjs";

// Serials count all that a node has sent, and chance has a say in its syncs.
const fields = [
  [/\.nonce$/, "string", /^[\w-]{8}$/, "<nonce>"],
  [/\.signature\[[01]\]$/, "string", /^[\w-]{43}$/, "<signature>"],
  [/\.(comments|team_talk)\[\d+\]\.id$/, "string", /^[0-9a-f]{8}$/, "<id>"],
  [/\.news\[\d+\]\.id$/, "string", /^[0-9a-f]{12}$/, "<id>"],
  [/\.modes\.\w+\[\d+\]\[2\]$/, "number", /^\d+$/, "<sum of ids>"],
  [/\.brief_id$/, "string", /^D[0-9a-f]{5,13}$/, "<brief id>"],
  [/\.sequence$/, "number", /^\d+$/, "<serial>"],
  [/\.msgid$/, "string", /(?<= )[0-9a-f]{8}$/, "<serial>"],
  [/\.subject$/, "string", /^\[[G-Z][2-9][A-Z2-9]{8}\] /, ""],
  [/\.text$/, "string", /(?<=^Code for your reply: )[G-Z][2-9][A-Z2-9]{8}$/gm, "<code>"],
  [/^headers\.etag$/, "string", /^".+"$/, "<etag>"],
  [/(^output|\.text|\.message)$/, "string", /(?<=^\[)[0-9a-f]{8}(?=\] )/gm, "<id>"],
];

export const maskChance = (answer) =>
  mapLeaves(answer, (leaf, path) => {
    const found = fields.filter(
      ([place, type, form]) =>
        place.test(path) && typeof leaf === type && `${leaf}`.search(form) >= 0,
    );
    return found.reduce((text, [, , form, name]) => `${text}`.replace(form, name), leaf);
  });
