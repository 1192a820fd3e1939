// What each release answered, today's program must answer too. CHESSHIVE is its path.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { describe, judge } from "./compare.mjs";
import { corrections, undocumented } from "./corrections.mjs";
import { without } from "./promised.mjs";
import { play, programUnderTest, releases } from "./stage.mjs";

const program = programUnderTest();
const recordings = readdirSync(releases)
  .map((release) => join(releases, release, "interface.json"))
  .filter(existsSync)
  .map((file) => JSON.parse(readFileSync(file, "utf8")));

function faultsOf(release, step, present) {
  const name = JSON.stringify(step.name ?? step);
  const { steps = [], fields = [] } = undocumented[release] ?? {};
  if (steps.includes(step.name)) {
    return [];
  }
  if (present instanceof Error) {
    return [`step ${name}\n    broke down: ${present.message}`];
  }
  const { found, unused } = judge(
    { ...step, answer: without(step.answer, fields) },
    present,
    corrections.filter((each) => each.release === release && each.step === step.name),
  );
  return [
    ...found.map((difference) => describe(step, difference)),
    ...unused.map(({ field }) => `step ${name}\n    the correction of "${field}" is unused`),
  ];
}

test("there is a recording", () => assert.notEqual(recordings.length, 0));

test("each correction has a reason, and names a recorded step", () => {
  for (const correction of corrections) {
    const { scenes = {} } = recordings.find(({ release }) => release === correction.release) ?? {};
    const names = Object.values(scenes).flatMap((steps) => steps.map(({ name }) => name));
    assert.ok(names.includes(correction.step), `no such step: ${correction.step}`);
    assert.ok(correction.reason && "value" in correction, `no reason or value: ${correction.step}`);
  }
});

for (const { release, scenes } of recordings) {
  for (const [scene, steps] of Object.entries(scenes)) {
    test(`${release}: ${scene}`, async () => {
      const answers = await play(program, steps);
      const faults = steps.flatMap((step, index) => faultsOf(release, step, answers[index]));
      if (faults.length > 0) {
        // A stack would only say it all again.
        throw Object.assign(new Error(faults.join("\n\n")), { stack: "" });
      }
    });
  }
}
