// Writes tests/releases/VERSION/interface.json: the script, and what a release answers to it.
//
//   CHESSHIVE=<released program> node tests/promises/record.mjs
import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, judge } from "./compare.mjs";
import { scenes } from "./script.mjs";
import { kindOf, play, programUnderTest, releases } from "./stage.mjs";
import { isObject } from "./values.mjs";

const program = programUnderTest();
const ask = (...words) => execFileSync(program, words, { encoding: "utf8" });

function refuse(reason) {
  console.error(reason);
  process.exit(1);
}

/** The commands and flags of --help that no step uses. */
function unscripted() {
  const calls = Object.values(scenes)
    .flat()
    .map((step) => (step.serve ? ["serve", ...step.serve] : (step.run ?? [])))
    .filter((words) => !words.includes("--help"));
  const flagsOf = (help) => help.match(/(?<=^ {2})--[a-z-]+/gm);
  const help = ask("--help");
  return help.match(/(?<=^ {2})[a-z][a-z-]*/gm).flatMap((command) => {
    const used = calls.filter(([first]) => first === command).flat();
    const own = flagsOf(ask(command, "--help")) ?? [];
    return [command, ...own.filter((flag) => !flagsOf(help).includes(flag))]
      .filter((word) => !used.includes(word))
      .map((word) => `${command}: ${word}`);
  });
}

function labelOf(step) {
  const kind = kindOf(step);
  const action = [step[kind]].flat().join(" ");
  const body = isObject(step.body) ? step.body : {};
  const label = {
    run: action,
    http: [action, step.as && `as ${step.as}`, ...Object.values(body)].filter(Boolean).join(" "),
    mail: `${step.from} writes ${action || step.subject}`,
    stop: "stop",
  }[kind];
  return (label ?? `${kind} ${action}`)
    .replace(/\n+/g, " / ")
    .replace(/\p{Cc}/gu, "?")
    .slice(0, 80)
    .trim();
}

// The replay takes a text that is left out to be empty.
const isWorthKeeping = ([key, value]) =>
  value !== "" && (key !== "headers" || Object.keys(value).length > 0);

async function record(scene, steps) {
  const answers = await play(program, steps);
  const counts = new Map();
  return steps.map((step, index) => {
    if (answers[index] instanceof Error) {
      refuse(`${scene}: ${JSON.stringify(step)}: ${answers[index].stack}`);
    }
    if (!answers[index]) {
      return step;
    }
    const label = `${scene}: ${labelOf(step)}`;
    const count = counts.set(label, (counts.get(label) ?? 0) + 1).get(label);
    const answer = Object.fromEntries(Object.entries(answers[index]).filter(isWorthKeeping));
    return { name: count > 1 ? `${label} (${count})` : label, ...step, answer };
  });
}

// A recording can never be mended, so it must be free of chance from the start.
async function checkRepeats(steps) {
  const again = await play(program, steps);
  const faults = steps.flatMap((step, index) =>
    judge(step, again[index], []).found.map((each) => describe(step, each)),
  );
  if (faults.length > 0) {
    refuse(`These differ from one run to the next:\n\n${faults.join("\n\n")}`);
  }
}

const release = ask("--version").trim().split(" ")[1];
const file = join(releases, release, "interface.json");
if (existsSync(file)) {
  refuse(`${file} exists, and a recording is never replaced.`);
}
if (!existsSync(dirname(file))) {
  refuse(`${dirname(file)} is missing; \`test_faults record\` makes it.`);
}
const missing = unscripted();
if (missing.length > 0) {
  refuse(`The script has no step for:\n  ${missing.join("\n  ")}`);
}

const parts = [];
for (const [scene, script] of Object.entries(scenes)) {
  const steps = await record(scene, script);
  await checkRepeats(steps);
  parts.push(`"${scene}": [\n${steps.map((step) => JSON.stringify(step)).join(",\n")}\n]`);
}
writeFileSync(file, `{"release": "${release}", "scenes": {\n${parts.join(",\n")}\n}}\n`, {
  flag: "wx",
});
console.log(`Wrote ${file}.`);
