// The part of an answer that a program may rely on: fields, statuses and exit codes, but no wording.
import { isObject, mapLeaves } from "./values.mjs";

const wordedFields = [
  /^(output|errors|body)$/,
  /^json\.(message|notice|error|text|notices\[\d+\]|facts\.(usage|expected))$/,
  /(^mail|\.statement)\[\d+\]\.text$/,
];

// These print a format for programs, or the names of commands, flags and settings.
const printsData = [
  /^(pgn|invite|login|bot|--version)\b|--(help|pgn|list)\b/,
  /endpoint=pgn|\.(pgn|xml|conf)$/,
];

const isData = (step, text) =>
  text.startsWith("data-chess=") ||
  printsData.some((pattern) => pattern.test(step.run?.join(" ") ?? step.http ?? step.read ?? ""));

// Netmail has no status, so only these words show that the robot no longer knows a verb.
const gistOf = (text) =>
  /did\s+not\s+understand/.test(text) ? "<not understood>" : text && "<words>";

/**
 * An answer with each text for people reduced to whether there is one.
 * @param {object} step
 * @param {object} [answer] A recording leaves out an empty text.
 */
export function promised(step, answer) {
  return mapLeaves(answer && { output: "", errors: "", body: "", ...answer }, (leaf, path) => {
    const isWorded = typeof leaf === "string" && wordedFields.some((field) => field.test(path));
    return isWorded && !(/^(output|body)$/.test(path) && isData(step, leaf)) ? gistOf(leaf) : leaf;
  });
}

/**
 * A copy that has no field of these names, at any depth.
 * @param {unknown} value
 * @param {string[]} names
 */
export function without(value, names) {
  if (!isObject(value)) {
    return Array.isArray(value) ? value.map((item) => without(item, names)) : value;
  }
  const kept = Object.entries(value).filter(([name]) => !names.includes(name));
  return Object.fromEntries(kept.map(([name, inner]) => [name, without(inner, names)]));
}
