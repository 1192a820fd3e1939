// A replay is worth only as much as its comparison.
import assert from "node:assert/strict";
import { test } from "node:test";
import { maskChance } from "./chance.mjs";
import { differences, judge } from "./compare.mjs";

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

test("a correction is used only if the step does worse without it", () => {
  const step = { answer: { json: { a: ["old one"], b: 1 } } };
  const replace = { field: "json", replace: ["old", "new"] };
  const value = { field: "json.b", value: 2 };
  const astray = { field: "json.c", value: 2 };
  assert.deepEqual(judge(step, { json: { a: ["new one"], b: 2 } }, [replace, value, astray]), {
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
