// Prints how long a live move takes to reach the other screen, with 20 games going. bench/live runs it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Home, signedInAt } from "../../browser/harness.mjs";
import { Door } from "./door.mjs";

const GAMES = 20;
const MOVES =
  `e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 c4 c6 cxb5 axb5
  Nc3 Bb7 Bg5 b4 Nb1 h6 Bh4 c5 dxe5 Nxe4 Bxe7 Qxe7 exd6 Qf6 Nbd2 Nxd6`.split(/\s+/);

const numbered = (ply) => `${(ply >> 1) + 1}${ply % 2 ? "..." : ". "}${MOVES[ply]}`;

function row(name, waits) {
  const sorted = [...waits].sort((one, other) => one - other);
  const at = (share) => `${sorted[Math.ceil(share * sorted.length) - 1].toFixed(1)} ms`;
  console.log(`| ${name} | ${waits.length} | ${at(0.5)} | ${at(0.95)} | ${at(1)} |`);
}

/** The time that its process has computed for, in milliseconds. */
const work = ({ child }) =>
  readFileSync(`/proc/${child.pid}/schedstat`, "utf8").split(" ")[0] / 1e6;

/** A player on the page of a live game, who is driven like one in the door. */
async function inABrowser(home, name, game) {
  const page = await signedInAt(home, name, `live.html#${game}`);
  await page.getByText("White to move").waitFor();
  return {
    move: (ply) =>
      page.evaluate((move) => {
        document.querySelector("#typed").value = move;
        document.querySelector(".entry").requestSubmit();
      }, MOVES[ply]),
    seesMove: (ply) =>
      page.evaluate(
        (number) =>
          new Promise((resolve) => {
            const viewer = document.querySelector(".pgnviewer");
            const look = () => viewer.querySelector(`[data-ply="${number}"]`) && resolve();
            viewer.addEventListener("show", look);
            look();
          }),
        ply + 1,
      ),
  };
}

async function inTheDoor(home, name) {
  const door = new Door(home, name);
  await door.sees("White to move");
  return {
    door,
    move: (ply) => door.type(`${MOVES[ply]}\r`),
    seesMove: (ply) => door.sees(numbered(ply)),
  };
}

/** Each move comes about a second after the last. It gives the waits for each side's moves. */
async function playOut(players) {
  const waits = [[], []];
  for (let ply = 0; ply < MOVES.length; ++ply) {
    await sleep(500 + 1000 * Math.random());
    const seen = players[(ply + 1) % 2].seesMove(ply);
    const began = performance.now();
    players[ply % 2].move(ply);
    await seen;
    waits[ply % 2].push(performance.now() - began);
  }
  return waits;
}

async function throughCat() {
  const cat = spawn("cat");
  const waits = [];
  for (const move of MOVES) {
    await sleep(500);
    const began = performance.now();
    cat.stdin.write(move);
    await once(cat.stdout, "data");
    waits.push(performance.now() - began);
  }
  cat.kill();
  return waits;
}

test("the waits", async () => {
  const home = await new Home().serve();
  const idle = new Door(home, "Idle");
  await idle.sees("Q quits");
  const tables = [];
  for (let number = 1; number <= GAMES; ++number) {
    const [white, black] = [`White${number}`, `Black${number}`];
    home.run("challenge", black, "--clock", "30+0", "--color", "white", "--player", white);
    home.run("accept", `Z${number}`, "--player", black);
    tables.push([
      await inTheDoor(home, white),
      await (number === GAMES ? inABrowser(home, black, `Z${number}`) : inTheDoor(home, black)),
    ]);
  }
  const [began, workBefore] = [performance.now(), work(idle)];
  const [peer, ...waits] = await Promise.all([throughCat(), ...tables.map(playOut)]);
  const share = (100 * (work(idle) - workBefore)) / (performance.now() - began);
  const [toPage, toDoor] = waits.pop();
  console.log(
    "| From one screen to the other | Moves | Median | 95th in 100 | Longest |\n|---|--:|--:|--:|--:|",
  );
  row("Door to door", waits.flat(2));
  row("Door to browser", toPage);
  row("Browser to door", toDoor);
  row("The same keys through `cat`", peer);
  console.log(`An idle caller used ${share.toFixed(2)}% of a core meanwhile.`);
  [idle, ...tables.flat().map(({ door }) => door)].forEach((door) => door?.hangUp());
});
