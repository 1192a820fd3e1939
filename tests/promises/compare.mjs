// Whether an answer still holds all that a recorded one did.
import { isDeepStrictEqual } from "node:util";
import { promised } from "./promised.mjs";
import { isObject, keysOf, pathTo, valueAt } from "./values.mjs";

const linesOf = (text) =>
  text
    .split("\n")
    .map((line) => line.trim().replace(/\s+/g, " "))
    .filter(Boolean);

// Each line needs a place of its own. One that is not there whole may have been wrapped anew.
function lostLines(recorded, present) {
  const unclaimed = linesOf(present);
  const moved = linesOf(recorded).filter((line) => {
    const index = unclaimed.indexOf(line);
    unclaimed.splice(index, index < 0 ? 0 : 1);
    return index < 0;
  });
  let rest = ` ${unclaimed.join(" ")} `;
  return moved.filter((line) => {
    const before = rest;
    rest = rest.replace(` ${line} `, " \n ");
    return rest === before;
  });
}

// Each recorded item needs an item of its own, anywhere. One with none is held against the nearest.
function inGrownList(recorded, present, compare) {
  const unclaimed = [...present];
  const lost = [...recorded.keys()].filter((index) => {
    const match = unclaimed.findIndex((item) => compare(index, item).length === 0);
    unclaimed.splice(match, match < 0 ? 0 : 1);
    return match < 0;
  });
  return lost.flatMap((index) => {
    const rivals = typeof recorded[index] === "object" ? unclaimed : [];
    const [nearest] = rivals
      .map((item) => compare(index, item))
      .sort((a, b) => a.length - b.length);
    return nearest ?? compare(index, undefined);
  });
}

/** A list of `{path, recorded, present}`. `grows` has the paths of the lists that may grow. */
export function differences(recorded, present, grows = [], path = "") {
  const compare = (key, item) => differences(recorded[key], item, grows, pathTo(path, key));
  if (isObject(recorded) && isObject(present)) {
    return Object.keys(recorded).flatMap((key) => compare(key, present[key]));
  }
  if (Array.isArray(recorded) && Array.isArray(present)) {
    if (grows.includes(path)) {
      return inGrownList(recorded, present, compare);
    }
    if (recorded.length === present.length) {
      return present.flatMap((item, index) => compare(index, item));
    }
  }
  const areStrings = typeof recorded === "string" && typeof present === "string";
  // A text of several lines, such as PGN, may gain some.
  if (areStrings && recorded.trim().includes("\n")) {
    const lost = lostLines(recorded, present);
    return lost.length > 0 ? [{ path, recorded: lost.join("\n"), present }] : [];
  }
  return recorded === present ? [] : [{ path, recorded, present }];
}

function corrected(answer, correction) {
  const root = { answer: structuredClone(answer) };
  const keys = ["answer", ...keysOf(correction.field)];
  const last = keys.pop();
  const parent = valueAt(root, keys.join("."));
  if (parent?.[last] !== undefined) {
    const { value } = correction;
    parent[last] = typeof value === "function" ? value(parent[last]) : value;
  }
  return root.answer;
}

/** How an answer differs from a step's corrected one, and the corrections that changed nothing. */
export function judge(step, present, corrections) {
  const under = (some) =>
    differences(
      promised(step, some.reduce(corrected, step.answer)),
      promised(step, present),
      step.grows,
    );
  const found = under(corrections);
  const unused = corrections.filter((correction) =>
    isDeepStrictEqual(found, under(corrections.filter((other) => other !== correction))),
  );
  return { found, unused };
}

export function describe(step, { path, recorded, present }) {
  const shown = (value) =>
    typeof value === "string" && value.includes("\n")
      ? `\n${value.trimEnd()}`.replaceAll("\n", "\n      | ")
      : (JSON.stringify(value) ?? "nothing");
  return [
    `step ${JSON.stringify(step.name)}`,
    `    field:    ${path}`,
    `    recorded: ${shown(recorded)}`,
    `    present:  ${shown(present)}`,
  ].join("\n");
}
