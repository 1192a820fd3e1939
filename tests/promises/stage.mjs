// Carries out a scene's steps in a scratch folder. Recordings hold steps, so what a step means may
// never change. A step has one of the keys of `actions`, and may also have:
//
//   keep      {name: [field, pattern]}: a value that chance decides, such as a token. From then on
//             it is written <name>, both in steps and in answers.
//   pick      a pattern; of the output or body, only what matches it is the answer.
//   only      the fields that are the answer.
//   grows     the lists that may gain items, in any order.
//   unmasked  the ids and signatures are stored ones, so they are compared too.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { maskChance } from "./chance.mjs";
import { echomailIn, packet, packMessage } from "./packet.mjs";
import { mapStrings, valueAt } from "./values.mjs";

export const releases = fileURLToPath(new URL("../releases", import.meta.url));

const patience = 60_000;
const promisedHeaders = "allow content-disposition etag location retry-after set-cookie".split(" ");

export function programUnderTest() {
  if (!process.env.CHESSHIVE) {
    throw new Error("set CHESSHIVE to the program's path");
  }
  return fs.realpathSync(process.env.CHESSHIVE);
}

const filesUnder = (folder) =>
  (fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }) : [])
    .filter((name) => fs.statSync(join(folder, name)).isFile())
    .sort();

function write(file, bytes, flag = "w") {
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, bytes, { flag, mode: 0o600 });
}

/** `json` if the text is one value, `lines` if it is one to a line, and otherwise the text. */
function content(text, name) {
  try {
    return { json: JSON.parse(text) };
  } catch {
    try {
      return { lines: text.trim().split("\n").map(JSON.parse) };
    } catch {
      return { [name]: text };
    }
  }
}

async function bodyOf(response) {
  const isStream = response.headers["content-type"]?.startsWith("text/event-stream");
  let text = "";
  for await (const chunk of response.setEncoding("utf8")) {
    text += chunk;
    const first = isStream && /^((?:.+\n)*)data: ?(.*)\n\n/m.exec(text);
    if (first) {
      const event = /^event: ?(.*)/m.exec(first[1])?.[1] ?? "message";
      return { event, json: JSON.parse(first[2]) };
    }
  }
  return content(text, "body");
}

const actions = {
  /** Later steps are at this home, which may start as a copy of a release's. */
  enter(stage, { enter: name, address, release }) {
    stage.homes[name] ??= { folder: join(stage.folder, name), address, posted: [], uncarried: [] };
    stage.home = stage.homes[name];
    const source = release && join(releases, release, "home");
    for (const file of release ? filesUnder(source) : []) {
      write(stage.path(file), fs.readFileSync(join(source, file)));
    }
  },

  /** On the way, cron may run the present home every so many hours. */
  at(stage, { at, runsEvery, dropsMailer }) {
    if (dropsMailer && stage.home) {
      const config = stage.path("chesshive.conf");
      write(config, fs.readFileSync(config, "utf8").replace(/^mailer =.*\n/m, ""));
    }
    const step = runsEvery * 3_600_000;
    for (let time = Date.parse(stage.now) + step; time < Date.parse(at); time += step) {
      stage.now = new Date(time).toISOString();
      stage.run([...stage.options(), "run", "--no-publish"]);
    }
    stage.now = at;
  },

  write(stage, step) {
    write(stage.path(step.write), step.text);
  },

  configure(stage, { configure: lines }) {
    write(stage.path("chesshive.conf"), `${lines.join("\n")}\n`, "a");
  },

  /** A `bare` command gets no --home or --now. */
  run(stage, { run: words, bare, input, environment }) {
    return stage.run(bare ? words : [...stage.options(), ...words], input, environment);
  },

  read(stage, { read: file }) {
    return content(fs.readFileSync(stage.path(file), "utf8"), "body");
  },

  list(stage, { list: folder, except }) {
    const files = filesUnder(stage.path(folder));
    return { files: files.filter((name) => !except || !name.startsWith(except)) };
  },

  /** Writes a message as a packet, by default into the inbound. */
  deliver(stage, { deliver: text, file, password, ...headers }) {
    const message = packMessage({
      ...{ author: "999:2/115", to: "ChessHive", subject: "Chess", ...headers },
      ...{ text, recipient: stage.home.address, now: stage.now, serial: ++stage.serial },
    });
    stage.deliver(stage.home, [message], file, password);
  },

  /**
   * Delivers a message, runs, and answers with all the netmail that is then sent. A `proved` one has
   * the code of the answer to an empty mail, which is then read as part of its own answer.
   */
  mail(stage, { proved, ...step }) {
    const first = proved && actions.mail(stage, { ...step, mail: "" }).mail[0].text;
    const code = proved ? `\n${first.trim().split(" ").at(-1)}` : "";
    actions.deliver(stage, { ...step, deliver: step.mail + code });
    const answer = { ...stage.run([...stage.options(), "run"]), mail: stage.emptyOutbox("outbox") };
    if (proved) {
      answer.mail[0].text = first + answer.mail[0].text;
    }
    return answer;
  },

  /** Answers with the netmail that waits in a folder. */
  collect(stage, { collect: folder }) {
    return { mail: stage.emptyOutbox(folder) };
  },

  /** Answers with the events of these types that were posted since the last such step. */
  echo(stage, { echo: types, most }) {
    stage.emptyOutbox("outbox");
    const posts = stage.home.posted.splice(0).map(({ area, author, text }) => {
      const event = JSON.parse(text.slice(0, text.lastIndexOf("}") + 1).replace(/[\r\n]/g, ""));
      // What a sync carries is partly a matter of chance, and all a matter of policy.
      const carried = event.type === "sync" && Array.isArray(event.events) && { events: "<list>" };
      return { area, author, event: { ...event, ...carried } };
    });
    return { posts: posts.filter(({ event }) => types.includes(event.type)).slice(0, most) };
  },

  /** As the hub, passes this home's echomail on to others. */
  carry(stage, { carry: names }) {
    stage.emptyOutbox("outbox");
    const messages = stage.home.uncarried.splice(0);
    for (const name of messages.length > 0 ? names : []) {
      stage.deliver(stage.homes[name], messages);
    }
  },

  async serve(stage, { serve: words }) {
    stage.server = spawn(stage.program, [...stage.options(), "serve", ...words], {
      ...stage.surroundings(),
      stdio: ["ignore", "pipe", "inherit"],
    });
    stage.stopped = once(stage.server, "exit");
    const signal = AbortSignal.timeout(patience);
    const [said] = await Promise.race([
      once(stage.server.stdout, "data", { signal }),
      stage.stopped,
    ]);
    stage.kept.url = /http:\/\/127\.0\.0\.1:\d+/.exec(said)?.[0];
    return { output: `${said}` };
  },

  async stop(stage) {
    stage.server.kill("SIGTERM");
    const timer = setTimeout(() => stage.server.kill("SIGKILL"), patience);
    const [code, signal] = await stage.stopped;
    clearTimeout(timer);
    return { exit: code ?? signal };
  },

  /** `as` is a player whom the host vouches for. With `times`, the last response is the answer. */
  async http(stage, { http: line, as, headers, body, times = 1 }) {
    const [method, target] = line.split(" ");
    const vouching = as && {
      "X-ChessHive-User": Buffer.from(as).toString("latin1"),
      "X-ChessHive-Secret": "a-secret-of-the-host",
    };
    const options = { method, headers: { ...vouching, ...headers }, agent: false };
    const bytes = body && Buffer.from(typeof body === "string" ? body : JSON.stringify(body));
    let answer;
    while (times-- > 0) {
      const signal = AbortSignal.timeout(patience);
      const sent = request(stage.kept.url + target, { ...options, signal });
      const [response] = await once(sent.end(bytes), "response");
      const given = promisedHeaders.filter((name) => name in response.headers);
      answer = {
        status: response.statusCode,
        type: response.headers["content-type"],
        headers: Object.fromEntries(given.map((name) => [name, `${response.headers[name]}`])),
        ...(await bodyOf(response)),
      };
    }
    return answer;
  },
};

export const kindOf = (step) => Object.keys(actions).find((kind) => kind in step);

class Stage {
  folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "chesshive-")));
  homes = {};
  serial = 0;

  constructor(program) {
    this.program = program;
    this.kept = { program, scratch: this.folder };
  }

  path(name) {
    return join(this.home?.folder ?? this.folder, name);
  }

  options() {
    return ["--home", this.home.folder, "--now", this.now];
  }

  // No default may lead to the home of whoever runs the tests.
  surroundings(environment) {
    const env = { ...process.env, HOME: this.folder, TZ: "UTC", CHESSHIVE_HOME: undefined };
    return { cwd: this.folder, env: { ...env, ...environment } };
  }

  run(words, input, environment) {
    const options = { ...this.surroundings(environment), input, timeout: patience };
    const { status, signal, stdout, stderr } = spawnSync(this.program, words, options);
    return { exit: status ?? signal, ...content(`${stdout}`, "output"), errors: `${stderr}` };
  }

  deliver(home, messages, file, password) {
    file ??= `inbound/${(0x1000 + ++this.serial).toString(16).padStart(8, "0")}.pkt`;
    write(join(home.folder, file), packet(home.address, messages, password));
  }

  /** Gives the netmail, and puts the echomail by. */
  emptyOutbox(folder) {
    return filesUnder(this.path(folder)).flatMap((name) => {
      const file = this.path(join(folder, name));
      const [{ messages }] = this.run(["inspect", "--json", file]).json;
      this.home.posted.push(...messages.filter(({ area }) => area));
      this.home.uncarried.push(...echomailIn(fs.readFileSync(file)));
      fs.rmSync(file);
      return messages.filter(({ area }) => !area);
    });
  }

  async perform(written) {
    const step = mapStrings(written, (text) =>
      text.replace(/<(\w+)>/g, (whole, name) => this.kept[name] ?? whole),
    );
    const answer = await actions[kindOf(step)](this, step);
    for (const [name, [field, pattern = ".+"]] of Object.entries(step.keep ?? {})) {
      this.kept[name] = new RegExp(pattern).exec(valueAt(answer, field) ?? "")?.at(-1);
    }
    return answer && this.mask(narrowed(answer, step), step);
  }

  // The longest go first, since an invite holds the hive's id.
  mask(answer, { unmasked }) {
    const kept = Object.entries(this.kept).filter(([, value]) => value);
    kept.sort(([, one], [, other]) => other.length - one.length);
    const named = mapStrings(answer, (text) =>
      kept.reduce((masked, [name, value]) => masked.replaceAll(value, `<${name}>`), text),
    );
    return unmasked ? named : maskChance(named);
  }

  async clear() {
    this.server?.kill("SIGKILL");
    await this.stopped;
    fs.rmSync(this.folder, { recursive: true, maxRetries: 5 });
  }
}

function narrowed(answer, { only, pick }) {
  const picked = (text) => (text.match(new RegExp(pick, "gm")) ?? []).join("\n");
  return Object.fromEntries(
    Object.entries(answer)
      .filter(([key]) => only?.includes(key) ?? true)
      .map(([key, value]) => [key, pick && /^(output|body)$/.test(key) ? picked(value) : value]),
  );
}

/** An answer for each step: nothing if it only sets the scene, and an Error if it broke down. */
export async function play(program, steps) {
  const stage = new Stage(program);
  const answers = [];
  for (const step of steps) {
    answers.push(await stage.perform(step).catch((error) => error));
  }
  await stage.clear();
  return answers;
}
