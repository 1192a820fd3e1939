// A replay is worth only as much as its comparison.
import assert from "node:assert/strict";
import { test } from "node:test";
import { maskChance } from "./chance.mjs";
import { differences, judge } from "./compare.mjs";
import { without } from "./promised.mjs";

const paths = (...given) => differences(...given).map(({ path }) => path);

test("an object may gain fields, but not lose or change one", () => {
  assert.deepEqual(paths({ a: { b: 1 } }, { a: { b: 1, c: 2 }, d: 3 }), []);
  assert.deepEqual(paths({ a: null, b: [{ c: 1 }], d: "x" }, { b: [{ c: "1" }], d: "x y" }), [
    "a",
    "b[0].c",
    "d",
  ]);
});

test("a list keeps its length and order, unless it may grow", () => {
  assert.deepEqual(paths({ a: [1] }, { a: [1, 2] }), ["a"]);
  assert.deepEqual(paths({ a: [1, 2] }, { a: [2, 1] }), ["a[0]", "a[1]"]);
  assert.deepEqual(paths({ a: [1, 2] }, { a: [3, 2, 1] }, ["a"]), []);
  assert.deepEqual(paths({ a: [1, 1] }, { a: [1, 2] }, ["a"]), ["a[1]"]);
  assert.deepEqual(paths({ a: [{ b: 1, c: 2 }] }, { a: [{}, { b: 1, c: 3 }] }, ["a"]), ["a[0].c"]);
});

test("text may be wrapped anew and added to, but keeps every line", () => {
  const lost = (then, now) => differences({ output: then }, { output: now })[0]?.recorded;
  assert.equal(lost("one two\nthree\n", "zero\none\n two   three four\n"), undefined);
  assert.equal(lost("1 of 2\nkept", "1 of 20\nkept"), "1 of 2");
  assert.equal(lost("twice\ntwice", "twice"), "twice");
});

const faults = (step, present) => judge(step, present, []).found.map(({ path }) => path);

test("wording may change, but not an exit code, a reason or PGN", () => {
  const show = { run: ["show"], answer: { exit: 1, json: { error: "No game", reason: "none" } } };
  assert.deepEqual(faults(show, { exit: 1, json: { error: "Not a game", reason: "none" } }), []);
  assert.deepEqual(faults(show, { exit: 0, json: { error: "", reason: "gone" } }), [
    "exit",
    "json.error",
    "json.reason",
  ]);
  assert.deepEqual(faults({ run: ["pgn"], answer: { output: "1. e4" } }, { output: "1. d4" }), [
    "output",
  ]);
});

test("what was silent stays so, and what spoke does not fall silent", () => {
  const ran = (answer, present) => faults({ run: ["run"], answer }, present);
  assert.deepEqual(ran({ exit: 0 }, { exit: 0, output: "", errors: "" }), []);
  assert.deepEqual(ran({ exit: 0 }, { exit: 0, output: "Hi", errors: "Oh" }), ["output", "errors"]);
  assert.deepEqual(ran({ errors: "Oh" }, { errors: "" }), ["errors"]);
});

test("a verb that the robot understood stays understood", () => {
  const step = { mail: "TOP", answer: { mail: [{ text: "Most moves" }] } };
  assert.deepEqual(faults(step, { mail: [{ text: "The leaders" }] }), []);
  assert.deepEqual(faults(step, { mail: [{ text: "I did not understand" }] }), ["mail[0].text"]);
});

test("an undocumented field is left out wherever it is", () => {
  assert.deepEqual(without({ a: [{ b: 1, c: null }], b: 2 }, ["b"]), { a: [{ c: null }] });
});

test("a correction is used only if the step does worse without it", () => {
  const step = { answer: { json: { b: 1 } } };
  const value = { field: "json.b", value: 2 };
  const astray = { field: "json.c", value: 2 };
  assert.deepEqual(judge(step, { json: { b: 2 } }, [value, astray]), {
    found: [],
    unused: [astray],
  });
  assert.notDeepEqual(judge(step, step.answer, [value]).found, []);
});

test("a value of the wrong form is not masked", () => {
  const masked = (event) => maskChance({ event }).event;
  assert.deepEqual(masked({ nonce: "EkIaq3sz", sequence: 7 }), {
    nonce: "<nonce>",
    sequence: "<serial>",
  });
  assert.deepEqual(masked({ nonce: "short", sequence: "7" }), { nonce: "short", sequence: "7" });
});
